define void @f(ptr %slot, ptr %new) {
  %old = load ptr, ptr %slot
  call void @count() [ "deopt"(i32 0) ]
  %r = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}
declare void @count() inaccessiblememonly
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
