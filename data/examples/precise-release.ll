; A precise release keeps its object alive up to that very point; an imprecise one, only up to the last use.
; The two halves differ in nothing else. The first pair stays and the second goes.
define void @lifetimes(ptr %lock, ptr %cache) {
precise:
  %0 = call ptr @llvm.objc.retain(ptr %lock)
  call void @work()
  call void @llvm.objc.release(ptr %lock)
  br label %imprecise

imprecise:
  %1 = call ptr @llvm.objc.retain(ptr %cache)
  call void @work()
  call void @llvm.objc.release(ptr %cache), !clang.imprecise_release !0
  ret void
}

declare void @work()
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
