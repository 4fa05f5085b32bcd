; objc-arc puts the release after the last use, which here is a terminator.
define void @fails(ptr %object) {
entry:
  call ptr @llvm.objc.retain(ptr %object)
  call void @opaque()
  callbr void asm "", "r,!i"(ptr %object) to label %next [label %other]
next:
  call void @llvm.objc.release(ptr %object), !clang.imprecise_release !{}
  ret void
other:
  call void @llvm.objc.release(ptr %object), !clang.imprecise_release !{}
  ret void
}

declare void @opaque()
