define void @f(ptr %x) {
  %c = bitcast ptr %x to ptr
  %r = call ptr @llvm.objc.retain(ptr %x)
  call void @use(ptr %c)
  ret void
}
declare ptr @llvm.objc.retain(ptr)
declare void @use(ptr)
