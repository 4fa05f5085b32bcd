declare ptr @llvm.objc.storeWeak(ptr, ptr)
declare ptr @llvm.objc.loadWeak(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @llvm.assume(i1)
declare void @opaque()

; The assumption lets the load look past the second store.
define ptr @assumed_at_once(ptr %p, ptr %q, ptr %object) {
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %p, ptr %q) ]
  call ptr @llvm.objc.storeWeak(ptr %p, ptr %object)
  call ptr @llvm.objc.storeWeak(ptr %q, ptr null)
  %value = call ptr @llvm.objc.loadWeak(ptr %p)
  ret ptr %value
}

; It does not hold where the parameters are defined, since the call may never return.
define ptr @assumed_too_late(ptr %p, ptr %q, ptr %object) {
  call void @opaque()
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %p, ptr %q) ]
  call ptr @llvm.objc.storeWeak(ptr %p, ptr %object)
  call ptr @llvm.objc.storeWeak(ptr %q, ptr null)
  %value = call ptr @llvm.objc.loadWeak(ptr %p)
  ret ptr %value
}

; An assumption does not capture, so the call cannot write to the slot.
define void @assumed_local(ptr %new) {
  %slot = alloca ptr
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %slot) ]
  %old = load ptr, ptr %slot
  call void @opaque()
  %held = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}
