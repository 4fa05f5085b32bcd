; Nothing between the retain and the release can free the object, so both go.
define i64 @count(ptr %list) {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %list)
  %length = load i64, ptr %list
  call void @llvm.objc.release(ptr %list), !clang.imprecise_release !0
  ret i64 %length
}

declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
