define void @f() {
  %v = call ptr @llvm.objc.loadWeak(ptr null)
  ret void
}
declare ptr @llvm.objc.loadWeak(ptr)
