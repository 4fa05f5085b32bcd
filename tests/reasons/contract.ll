; options: --passes=objc-arc-expand,objc-arc-contract

; says: into one call of retainAutorelease
define void @fused(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; rewritten fused-autorelease
  call void @opaque()
  call ptr @llvm.objc.autorelease(ptr %x) ; rewritten fused-autorelease, partner
  ret void
}

; says: into one call of storeStrong
define void @assignment(ptr %slot, ptr %new) {
  call ptr @llvm.objc.retain(ptr %new) ; rewritten store-strong
  %old = load ptr, ptr %slot
  store ptr %new, ptr %slot ; partner
  call void @llvm.objc.release(ptr %old) ; rewritten store-strong
  ret void
}

; says: because it directly follows make()
define void @becomes_retain_rv() {
  %x = call ptr @make() ; producer
  call ptr @llvm.objc.retain(ptr %x) ; rewritten became-retain-rv rv-marker
  ret void
}

; says: into claimRV
define void @attached() {
  %x = call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ] ; rewritten attached-claim
  call void (...) @llvm.objc.clang.arc.noop.use(ptr %x) ; removed use-marker-dropped
  ret void
}

; says: starts as nil
define void @nil_weak(ptr %slot) {
  call ptr @llvm.objc.initWeak(ptr %slot, ptr null) ; removed null-init-weak
  ret void
}

; says: objc-arc-expand made the users of its result use its argument
; says: which saves a register
define ptr @redirected(ptr %x) {
  %r = call ptr @llvm.objc.retain(ptr %x) ; kept optimizer-not-run result-expanded result-reused
  ret ptr %r
}
