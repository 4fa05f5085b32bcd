; objc-arc turns the autorelease into a release, since only ARC calls use the parameter. One of them is still to come.
define void @finish(ptr %entry) {
start:
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %entry)
  call void @log()
  call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %entry)
  ret void
}

declare void @log()
