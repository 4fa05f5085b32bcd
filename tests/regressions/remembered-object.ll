declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @opaque()
declare void @peek(ptr) memory(read)

; In round 1, ten steps from %g10 reach the retain and so %b. Once the retain is gone they would stop at %field,
; which might be %a; but round 2 still has the first answer.
define void @ten_steps(ptr %a, ptr %b) {
  %field = getelementptr i8, ptr %b, i64 0
  %held = call ptr @llvm.objc.retain(ptr %field)
  call void @llvm.objc.release(ptr %b), !clang.imprecise_release !{}
  %g1 = getelementptr i8, ptr %held, i64 1
  %g2 = getelementptr i8, ptr %g1, i64 1
  %g3 = getelementptr i8, ptr %g2, i64 1
  %g4 = getelementptr i8, ptr %g3, i64 1
  %g5 = getelementptr i8, ptr %g4, i64 1
  %g6 = getelementptr i8, ptr %g5, i64 1
  %g7 = getelementptr i8, ptr %g6, i64 1
  %g8 = getelementptr i8, ptr %g7, i64 1
  %g9 = getelementptr i8, ptr %g8, i64 1
  %g10 = getelementptr i8, ptr %g9, i64 1
  %outer = call ptr @llvm.objc.retain(ptr %a)
  %inner = call ptr @llvm.objc.retain(ptr %a)
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !{}
  call void @opaque()
  call void @peek(ptr %g10)
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !{}
  ret void
}
