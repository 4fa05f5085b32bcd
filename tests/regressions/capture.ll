declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @opaque()
declare void @peek(ptr) memory(read)

declare ptr @make()

; What is known to have 64 bytes cannot be the 8-byte copy, so peeking at it is no use of %copy.
define void @too_small(ptr byval(ptr) %copy, i1 %which) {
entry:
  %large = call dereferenceable(64) ptr @make()
  br label %loop
loop:
  %carried = phi ptr [ %large, %entry ], [ %carried, %loop ]
  br i1 %which, label %loop, label %done
done:
  %held = call ptr @llvm.objc.retain(ptr %copy)
  call void @opaque()
  call void @peek(ptr %carried)
  call void @llvm.objc.release(ptr %copy)
  ret void
}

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
