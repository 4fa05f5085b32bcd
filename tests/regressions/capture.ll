declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @opaque()
declare void @peek(ptr) memory(read)

; A read-only call without a result does not capture, even if it may unwind. So %local is not %object.
define void @peeked_local(ptr %slot) {
  %local = alloca ptr
  %is_null = icmp eq ptr %local, null
  store i1 %is_null, ptr %slot
  %object = load ptr, ptr %slot
  %held = call ptr @llvm.objc.retain(ptr %object)
  call void @opaque()
  %field = getelementptr i8, ptr %local, i64 0
  call void @peek(ptr %field)
  call void @llvm.objc.release(ptr %object), !clang.imprecise_release !{}
  ret void
}
