; The outer pair keeps the document alive, so the inner pair is KnownSafe and goes.
define void @save(ptr %document) {
entry:
  %outer = call ptr @llvm.objc.retain(ptr %document)
  %inner = call ptr @llvm.objc.retain(ptr %document)
  call void @close_windows()
  call void @write_out(ptr %document)
  call void @llvm.objc.release(ptr %document), !clang.imprecise_release !0
  call void @llvm.objc.release(ptr %document), !clang.imprecise_release !0
  ret void
}

declare void @close_windows()
declare void @write_out(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
