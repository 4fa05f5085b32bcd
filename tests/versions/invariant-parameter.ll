define void @f(ptr noalias readonly %slot, ptr %new) {
  %r = call ptr @llvm.objc.retain(ptr %new)
  %old = load ptr, ptr %slot
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
