define void @f(ptr %slot, ptr %new) {
  %old = load ptr, ptr %slot
  call void @set_errno()
  %r = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}
declare void @set_errno() memory(errnomem: write)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
