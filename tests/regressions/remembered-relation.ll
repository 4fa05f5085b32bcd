; Once %held is gone, %y is stored, which would relate %slot to %x. But round 1 has already found them unrelated, at a
; call outside any sequence, and round 2 still has that answer. The two releases of %a bring about that round.
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @opaque()
declare void @poke(ptr) memory(argmem: readwrite)

define void @asked_bottom_up(ptr %a, ptr %slot) {
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !{}
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !{}
  %x = load ptr, ptr %slot
  call void @poke(ptr %slot)
  %outer = call ptr @llvm.objc.retain(ptr %x)
  %inner = call ptr @llvm.objc.retain(ptr %x)
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !{}
  %y = load ptr, ptr %x
  %held = call ptr @llvm.objc.retain(ptr %y)
  store ptr %held, ptr %a
  call void @opaque()
  %again = load ptr, ptr %slot
  call void @llvm.objc.release(ptr %y), !clang.imprecise_release !{}
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !{}
  ret void
}

define void @asked_top_down(ptr %a, ptr %slot) {
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !{}
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !{}
  %x = load ptr, ptr %slot
  %outer = call ptr @llvm.objc.retain(ptr %x)
  %inner = call ptr @llvm.objc.retain(ptr %x)
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !{}
  %y = load ptr, ptr %x
  %held = call ptr @llvm.objc.retain(ptr %y)
  store ptr %held, ptr %a
  call void @opaque()
  %again = load ptr, ptr %slot
  call void @llvm.objc.release(ptr %y), !clang.imprecise_release !{}
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !{}
  call void @poke(ptr %slot)
  ret void
}

define void @not_asked(ptr %a, ptr %slot) {
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !{}
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !{}
  %x = load ptr, ptr %slot
  %outer = call ptr @llvm.objc.retain(ptr %x)
  %inner = call ptr @llvm.objc.retain(ptr %x)
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !{}
  %y = load ptr, ptr %x
  %held = call ptr @llvm.objc.retain(ptr %y)
  store ptr %held, ptr %a
  call void @opaque()
  %again = load ptr, ptr %slot
  call void @llvm.objc.release(ptr %y), !clang.imprecise_release !{}
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !{}
  ret void
}
