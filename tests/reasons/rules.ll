; Rewrites of single calls, weak pointers, return values and pools.

; says: is always nil, so the call is removed
; says: @inert is a global marked objc_arc_inert
define void @inert_operands() {
  call ptr @llvm.objc.retain(ptr null) ; removed inert-operand
  call void @llvm.objc.release(ptr @inert), !clang.imprecise_release !0 ; removed inert-operand
  ret void
}

; The second call comes first in the layout, so its operand is still the first when it is looked at.
; says: is nil, handed on by a call
define void @null_root() {
entry:
  br label %first
second:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed null-operand
  ret void
first:
  %x = call ptr @llvm.objc.retainedObject(ptr null) ; removed noop-cast
  br label %second
}

; says: undefined behaviour
define void @null_slot() {
  call void @llvm.objc.destroyWeak(ptr null) ; removed null-weak-slot
  ret void
}

; says: and this follows opaque()
define void @retain_rv_apart() {
  %x = call ptr @make()
  call void @opaque() ; barrier
  call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %x) ; rewritten rv-not-adjacent
  ret void
}

; says: no ret or retainRV takes %x itself
define ptr @result_returned(ptr %x) {
  %r = call ptr @llvm.objc.autoreleaseReturnValue(ptr %x) ; rewritten rv-not-returned
  ret ptr %r
}

; The attached retain also counts as a taker, but is not the one to name.
; says: It stays because “ret %x” hands the object to the caller
; says: but here opaque() comes between them and may change its count
define ptr @returned() {
  %x = call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ] ; kept not-pairable
  call void @opaque() ; barrier
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %x) ; kept rv-returned, partner
  ret ptr %x ; use
}

; says: so the two cancel out
define void @handshake(ptr %x) {
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %x) ; removed rv-handshake, partner
  call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %x) ; removed rv-handshake, partner
  ret void
}

; says: a release takes its place
define void @claimed(ptr %x) {
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %x) ; removed rv-handshake, partner
  call ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr %x) ; rewritten rv-handshake, partner
  ret void
}

; says: nothing else uses %x
; says: use(%y) also uses %y
define void @autoreleases(ptr %x, ptr %y) {
  call ptr @llvm.objc.autorelease(ptr %x) ; rewritten autorelease-unused
  call ptr @llvm.objc.autorelease(ptr %y) ; kept autorelease-needed
  call void @use(ptr %y) ; use
  ret void
}

; says: so the call moved into then
define void @phi(ptr %x, i1 %c) {
entry:
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  %maybe = phi ptr [ %x, %then ], [ null, %entry ] ; producer
  call void @llvm.objc.release(ptr %maybe), !clang.imprecise_release !0 ; moved pushed-into-phi
  ret void
}

; says: had neither a use nor a side effect
define void @dead_carrier() {
  %x = call ptr @make() memory(none) nounwind willreturn [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ] ; removed dead-operand
  ret void
}

; says: already known from “loadWeak %slot”
; says: ends at use(%second)
define void @weak_loads(ptr %slot) {
  call ptr @llvm.objc.loadWeak(ptr %slot) ; removed weak-load-unused
  %first = call ptr @llvm.objc.loadWeak(ptr %slot) ; kept weak-load-first, partner
  %second = call ptr @llvm.objc.loadWeak(ptr %slot) ; removed weak-load-forwarded
  call void @use(ptr %second) ; barrier
  %third = call ptr @llvm.objc.loadWeak(ptr %slot) ; kept weak-load-blocked, partner
  %fourth = call ptr @llvm.objc.loadWeakRetained(ptr %slot) ; rewritten weak-load-forwarded
  call void @poke(ptr %first)
  call void @poke(ptr %third)
  ret void
}

; says: %dead is set and destroyed, but no read of it is left
; says: has to be destroyed because use(%live) uses it
define void @weak_slots(ptr %x) {
  %dead = alloca ptr ; producer
  %live = alloca ptr
  call ptr @llvm.objc.initWeak(ptr %dead, ptr %x) ; removed weak-slot-dead
  call void @llvm.objc.destroyWeak(ptr %dead) ; removed weak-slot-dead, partner
  call void @use(ptr %live) ; use
  call void @llvm.objc.destroyWeak(ptr %live) ; kept weak-slot-in-use
  ret void
}

; says: it is now returned as it came
define ptr @returned_directly() {
  %x = tail call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ] ; removed returned-directly, producer
  call void (...) @llvm.objc.clang.arc.noop.use(ptr %x) ; removed returned-directly
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %x) ; removed returned-directly, partner
  ret ptr %x
}

; says: that call is not marked tail
define ptr @not_tail() {
  %x = call ptr @make() ; producer, barrier
  call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %x) ; kept not-pairable, partner
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %x) ; kept return-not-tail, partner
  ret ptr %x
}

; says: but opaque() comes in between
define ptr @return_blocked() {
  %x = call ptr @make()
  call void @opaque() ; barrier
  call ptr @llvm.objc.retain(ptr %x) ; kept pairing-not-run
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %x) ; kept return-blocked, partner
  ret ptr %x
}

; says: the pool is not needed
; says: opaque() may autorelease an object into it
define void @pools() {
  %empty = call ptr @llvm.objc.autoreleasePoolPush() ; removed empty-pool, partner
  call void @llvm.objc.autoreleasePoolPop(ptr %empty) ; removed empty-pool, partner
  %full = call ptr @llvm.objc.autoreleasePoolPush() ; kept pool-in-use, partner
  call void @opaque() ; barrier
  call void @llvm.objc.autoreleasePoolPop(ptr %full) ; kept pool-in-use, partner
  %open = call ptr @llvm.objc.autoreleasePoolPush() ; kept pool-unmatched
  ret void
}
