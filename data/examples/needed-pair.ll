; clear_cache() may drop the last other reference to the image, and draw() uses it afterwards.
define void @show(ptr %image) {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %image)
  call void @clear_cache()
  call void @draw(ptr %image)
  call void @llvm.objc.release(ptr %image), !clang.imprecise_release !0
  ret void
}

declare void @clear_cache()
declare void @draw(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
