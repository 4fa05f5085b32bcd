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

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"one", !4, i64 0}
!3 = !{!"other", !4, i64 0}
!4 = !{!"root"}
