@constant = constant ptr null
@other = constant ptr null
define void @f(i1 %c, i1 %d) {
  %either = select i1 %c, ptr @constant, ptr @other
  %x = select i1 %d, ptr %either, ptr %either
  %r = call ptr @llvm.objc.retain(ptr %x)
  call void @use(ptr %x)
  call void @llvm.objc.release(ptr %x)
  ret void
}
declare void @use(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
