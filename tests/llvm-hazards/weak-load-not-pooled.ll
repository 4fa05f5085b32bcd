; objc-arc replaces the weak load by the stored value. The load would have retained and autoreleased it.
define void @greet(ptr %slot, ptr %peer) {
entry:
  call ptr @llvm.objc.storeWeak(ptr %slot, ptr %peer)
  %loaded = call ptr @llvm.objc.loadWeak(ptr %slot)
  call void @disconnect_all()
  call void @wave(ptr %loaded)
  ret void
}

declare void @disconnect_all()
declare void @wave(ptr)
