declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

; Below the store, a retain of the old value is a use like any other.
define void @old_value_retained_after_store(ptr %slot, ptr %new) {
  %old = load ptr, ptr %slot
  %held = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot
  %again = call ptr @llvm.objc.retain(ptr %old)
  call void @llvm.objc.release(ptr %old)
  ret void
}

; One address overrules type tags that disagree.
define void @tags_disagree(ptr %slot, ptr %new) {
  %old = load ptr, ptr %slot, !tbaa !0
  %held = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot, !tbaa !1
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Nothing counts as writing to this slot, not even the store.
define void @slot_promised_unchanged(ptr noalias readonly %slot, ptr %new) {
  %old = load ptr, ptr %slot
  %held = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; A call that returns twice may write even to a slot that nobody else can name.
define void @second_return(ptr noalias %slot, ptr %new) {
  %old = load ptr, ptr %slot
  call void @set_jump()
  %held = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; A lifetime marker writes only its own alloca, whose known size lets the comparison look through the select.
define void @lifetime_between(ptr %a, ptr %b, i1 %which, ptr %new) {
  %local = alloca ptr
  %owner = select i1 %which, ptr %a, ptr %b
  %slot = getelementptr i8, ptr %owner, i64 16
  %old = load ptr, ptr %slot
  call void @llvm.lifetime.start.p0(ptr %local)
  %held = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

declare void @set_jump() returns_twice
declare void @llvm.lifetime.start.p0(ptr)

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"one", !4, i64 0}
!3 = !{!"other", !4, i64 0}
!4 = !{!"root"}
