; The early return hands the reference to the caller. A release is missing on that path, so the pair stays.
define ptr @take_if_ready(ptr %job, i1 %ready) {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %job)
  br i1 %ready, label %hand_over, label %give_up

hand_over:
  ret ptr %job

give_up:
  call void @llvm.objc.release(ptr %job), !clang.imprecise_release !0
  ret ptr null
}

declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
