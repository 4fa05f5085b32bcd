; objc-arc deletes the pair. The first call may free the task, and the second trip passes it again.
define void @poll(ptr %task) {
entry:
  call ptr @llvm.objc.retain(ptr %task)
  br label %retry
retry:
  %pending = call i1 @advance(ptr %task)
  br i1 %pending, label %retry, label %done
done:
  call void @llvm.objc.release(ptr %task), !clang.imprecise_release !{}
  ret void
}

declare i1 @advance(ptr)
