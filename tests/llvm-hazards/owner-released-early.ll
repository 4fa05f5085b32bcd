; objc-arc deletes the child's pair, since nothing inside it releases. It also lifts the parent's release into that
; stretch, and the parent may be the child's only owner.
define i64 @measure(ptr %parent) {
entry:
  call ptr @llvm.objc.retain(ptr %parent)
  call void @refresh()
  %child = load ptr, ptr %parent
  call ptr @llvm.objc.retain(ptr %child)
  %size = load i64, ptr %child
  call void @llvm.objc.release(ptr %child), !clang.imprecise_release !{}
  call void @llvm.objc.release(ptr %parent), !clang.imprecise_release !{}
  ret i64 %size
}

declare void @refresh()
