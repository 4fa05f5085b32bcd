; objc-arc deletes the calls on a dead weak slot, among them the one that it would visit next.
define void @fails(ptr %object) {
entry:
  %slot = alloca ptr
  call ptr @llvm.objc.initWeak(ptr %slot, ptr %object)
  call void @llvm.objc.destroyWeak(ptr %slot)
  call void @llvm.objc.destroyWeak(ptr %slot)
  ret void
}
