define void @f(ptr %new) null_pointer_is_valid {
  %slot = alloca ptr
  %r = call ptr @llvm.objc.retain(ptr %new)
  %old = load ptr, ptr %slot
  %test = icmp eq ptr %slot, null
  store i1 %test, ptr %old
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
