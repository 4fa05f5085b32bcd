; Calls with nothing to pair with, and what they balance.

; says: ARC retained the result of make(), and releases it. This release balances the retain attached to that call
; says: pairing never runs
define void @attached() {
  %x = call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ] ; kept not-pairable, producer
  call void (...) @llvm.objc.clang.arc.noop.use(ptr %x) ; kept result-marker
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept pairing-not-run balances-attached-retain
  ret void
}

; says: This retainRV directly follows that call
define void @retain_rv() {
  %x = call ptr @make() ; producer
  call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %x) ; kept not-pairable rv-adjacent, producer
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept no-retain-above balances-runtime-call
  ret void
}

; says: may copy %x to the heap
define void @block(ptr %x) {
  %copy = call ptr @llvm.objc.retainBlock(ptr %x) ; kept not-pairable, producer
  call void @llvm.objc.release(ptr %copy), !clang.imprecise_release !0 ; kept no-retain-above balances-runtime-call
  ret void
}

; says: appears to balance a +1 result of make()
define void @result() {
  %x = call ptr @make() ; producer
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept pairing-not-run balances-result
  ret void
}

; says: %slot gets a new value, so ARC releases whatever it held before
; says: to store it in %slot
define void @assignment(ptr %slot, ptr %new) {
  call ptr @llvm.objc.retain(ptr %new) ; kept no-release-below
  %old = load ptr, ptr %slot ; producer
  store ptr %new, ptr %slot ; producer, use
  call void @llvm.objc.release(ptr %old) ; kept no-retain-above balances-old-value
  ret void
}

; says: %x is loaded from %slot
define void @loaded(ptr %slot) {
  %x = load ptr, ptr %slot ; producer
  call void @llvm.objc.release(ptr %x) ; kept pairing-not-run balances-loaded
  ret void
}

; says: the caller passed in with %x
define void @parameter(ptr %x) {
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept pairing-not-run balances-parameter
  ret void
}

; says: flows into the select %either
; says: The object is released under another name, as %either further on. It gets there through a select
; says: No plain retain of the select itself comes before the release
define void @merged(ptr %x, ptr %y, i1 %c) {
  call ptr @llvm.objc.retain(ptr %x) ; kept no-release-below
  %either = select i1 %c, ptr %x, ptr %y ; producer, barrier
  call void @llvm.objc.release(ptr %either), !clang.imprecise_release !0 ; kept no-retain-above balances-merged, partner
  ret void
}

; says: The object is released under another name, as %last in done. It gets there through a phi
; says: On this path, %first is the retained object
define void @merged_twice(ptr %x, ptr %y, i1 %c, i1 %d) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept no-release-below
  br i1 %c, label %mid, label %other ; edge
other:
  br label %mid
mid:
  %first = phi ptr [ %x, %entry ], [ %y, %other ]
  br i1 %d, label %done, label %more
more:
  br label %done ; edge
done:
  %last = phi ptr [ %y, %mid ], [ %first, %more ] ; producer
  call void @llvm.objc.release(ptr %last) ; kept no-retain-above balances-merged, partner
  ret void
}

; says: The object is released under another name, as %old further on
define void @released_next_turn(ptr %x, i1 %c) {
entry:
  br label %loop
loop:
  %old = phi ptr [ %x, %entry ], [ %new, %loop ] ; producer
  %new = load ptr, ptr %old
  call ptr @llvm.objc.retain(ptr %new) ; kept no-release-below
  call void @llvm.objc.release(ptr %old) ; kept no-retain-above balances-merged, partner
  br i1 %c, label %loop, label %done ; edge
done:
  ret void
}

; The phi has %x only on the path that does not retain it.
; says: No release of %x follows the retain
define void @merged_on_another_path(ptr %x, ptr %y, i1 %c) {
entry:
  br i1 %c, label %then, label %done
then:
  call ptr @llvm.objc.retain(ptr %x) ; kept no-release-below
  br label %done
done:
  %either = phi ptr [ %x, %entry ], [ %y, %then ] ; producer
  call void @llvm.objc.release(ptr %either) ; kept no-retain-above balances-merged
  ret void
}

; says: The object goes into %slot, and whatever that holds is released further on
define void @through_memory(ptr %x, ptr %slot) {
  call ptr @llvm.objc.retain(ptr %x) ; kept no-release-below
  store ptr %x, ptr %slot ; use
  %held = load ptr, ptr %slot ; producer
  call void @llvm.objc.release(ptr %held) ; kept no-retain-above balances-loaded, partner
  ret void
}

; says: does not show where
define void @unseen(i64 %bits) {
  %x = inttoptr i64 %bits to ptr ; producer
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept pairing-not-run balances-unseen
  ret void
}

; says: The function has no release
define ptr @no_release(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; kept pairing-not-run call-marks
  ret ptr %x ; use
}

; says: both retains and autoreleases %x
; says: No rule of the optimizer removes, moves or rewrites a call of sync.enter
define void @untouched(ptr %x, ptr %slot) {
  call ptr @llvm.objc.retainAutorelease(ptr %x) ; kept not-pairable
  call void @llvm.objc.storeStrong(ptr %slot, ptr %x) ; kept strong-store
  call ptr @llvm.objc.storeWeak(ptr %slot, ptr %x) ; kept weak-update
  call void (...) @llvm.objc.clang.arc.use(ptr %x) ; kept use-marker
  call i32 @llvm.objc.sync.enter(ptr %x) ; kept no-rule
  ret void
}

; says: marked optnone
define void @optnone(ptr %x) noinline optnone {
  call ptr @llvm.objc.retain(ptr %x) ; kept not-optimized
  call ptr @llvm.objc.autorelease(ptr %x) ; kept not-optimized
  ret void
}

; says: fails LLVM's verifier
define void @invalid() {
  call ptr @llvm.objc.retain(ptr %x) ; kept invalid-function
  %x = call ptr @make()
  ret void
}

; says: A path leads from the retain of %x in body to the release in done, but only by way of a loop's back edge
define void @retain_in_top_tested_loop(ptr %x, i1 %c) {
entry:
  br label %head
head:
  br i1 %c, label %body, label %done
body:
  call ptr @llvm.objc.retain(ptr %x) ; kept across-back-edge
  br label %head ; edge
done:
  call void @llvm.objc.release(ptr %x) ; kept across-back-edge
  ret void
}

; Each turn makes another object, so the release of the next turn is no partner.
; says: No release of %x follows the retain
define void @new_object_each_turn(i1 %c) {
entry:
  br label %loop
loop:
  %x = call ptr @make() ; producer
  call void @llvm.objc.release(ptr %x) ; kept no-retain-above
  call ptr @llvm.objc.retain(ptr %x) ; kept no-release-below
  br i1 %c, label %loop, label %done
done:
  ret void
}

; says: No release of %x is left after the retain
; says: went with another pair in an earlier round
define void @partner_gone(ptr %x, ptr %y) {
  call ptr @llvm.objc.retain(ptr %y) ; removed no-release-between
  call ptr @llvm.objc.retain(ptr %y) ; removed no-release-between
  call void @llvm.objc.release(ptr %y), !clang.imprecise_release !0 ; removed no-release-between
  call void @llvm.objc.release(ptr %y), !clang.imprecise_release !0 ; removed no-release-between
  call ptr @llvm.objc.retain(ptr %x) ; kept no-release-below
  call ptr @llvm.objc.retain(ptr %x) ; removed no-release-between
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed no-release-between, barrier
  ret void
}
