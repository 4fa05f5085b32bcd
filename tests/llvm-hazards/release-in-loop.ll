; objc-arc deletes the pair, though the release runs once on every trip and the retain only once.
define void @drain(ptr %token, i32 %count) {
entry:
  call ptr @llvm.objc.retain(ptr %token)
  br label %next
next:
  %left = phi i32 [ %count, %entry ], [ %fewer, %next ]
  call void @llvm.objc.release(ptr %token)
  %fewer = sub i32 %left, 1
  %more = icmp ne i32 %fewer, 0
  br i1 %more, label %next, label %done
done:
  ret void
}
