; Sets that are deleted, moved or put back.

; says: so both are removed. The object is still alive when peek(%x) uses it
define void @only_used(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; removed no-release-between
  call void @peek(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed no-release-between
  ret void
}

; says: opaque() may release %x, but no later instruction counts as a use of it
define void @only_released(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; removed no-use-after-release
  call void @opaque() ; may-release
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed no-use-after-release
  ret void
}

; says: That call uses %x too
define void @one_call_does_both(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; removed no-use-after-release
  call void @use(ptr %x) ; may-release
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed no-use-after-release
  ret void
}

; says: No release can free @global, so this retain and its release are removed. The object is a constant
define void @static() {
  call ptr @llvm.objc.retain(ptr @global) ; removed static-object
  %x = load ptr, ptr @global
  call void @opaque()
  call void @llvm.objc.release(ptr @global) ; removed static-object
  ret void
}

; says: from the earlier retain to the later release
define void @nested(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; kept needed, keeper
  call ptr @llvm.objc.retain(ptr %x) ; removed known-safe
  call void @opaque() ; may-release
  call void @peek(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed known-safe
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept needed, keeper
  ret void
}

; says: It had to wait for round 2
define void @two_rounds(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; removed no-release-between
  call ptr @llvm.objc.retain(ptr %x) ; removed no-release-between
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed no-release-between
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed no-release-between
  ret void
}

; says: counts as a release of %x before use(%x) uses it, so the pair stays only on such paths.
define void @marker_on_some_paths(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; moved needed-on-some-paths
  br i1 %c, label %then, label %done
then:
  call void (...) @llvm.objc.clang.arc.use(ptr null) ; kept use-marker, may-release
  call void @opaque()
  call void @use(ptr %x) ; use
  br label %done
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; moved needed-on-some-paths
  ret void
}

; says: the bottom-up walk sees no possible release above a use, and so finds no place for the release
define void @needed_for_marker(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; kept unbalanced-placement
  call void (...) @llvm.objc.clang.arc.use(ptr %x) ; kept use-marker, may-release
  call void @peek(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept unbalanced-placement
  ret void
}

; says: opaque() may free %x before use(%x) uses it, so ARC's retain and release stay.
; says: Unknown callee: may release any object
define void @needed(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; kept needed
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept needed
  ret void
}

; says: The retain sank to just before that possible release, and the release rose to just after that use
define void @tightened(ptr %x, i32 %n) {
  call ptr @llvm.objc.retain(ptr %x) ; moved tightened
  %a = add i32 %n, 1
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  %b = add i32 %n, 2
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; moved tightened
  ret void
}

; says: This release stays where it is, while the retain moved
define void @only_the_retain_sinks(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; moved tightened
  call void @peek(ptr %x) ; use
  call void @opaque() ; may-release
  call void @llvm.objc.release(ptr %x) ; kept needed
  ret void
}

; says: only trades places
define void @trading_places(ptr %x, ptr %y) {
  call ptr @llvm.objc.retain(ptr %x) ; moved tightened
  call ptr @llvm.objc.retain(ptr %y) ; kept needed
  call void @opaque() ; may-release
  %same = icmp eq ptr %x, %y ; use
  call void @llvm.objc.release(ptr %y), !clang.imprecise_release !0 ; kept needed
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept needed
  ret void
}

; says: to the optimizer, no atomic operation can release an object
define void @past_an_atomic(ptr %x, ptr %slot) {
  call ptr @llvm.objc.retain(ptr %x) ; moved tightened
  %old = atomicrmw xchg ptr %slot, ptr %x seq_cst ; passed
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept needed
  ret void
}

; says: This release is removed, because its path no longer needs the pair
; says: The path through fast now runs neither call
define void @one_release_goes(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; moved needed-on-some-paths
  br i1 %c, label %slow, label %fast
slow:
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept needed
  ret void
fast:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed needed-on-some-paths
  ret void
}

; says: The path from entry straight to done now runs neither call
define void @triangle(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; moved needed-on-some-paths
  br i1 %c, label %slow, label %done
slow:
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  br label %done
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; moved needed-on-some-paths
  ret void
}

; says: Uses %loaded, which may be %x: one is loaded from memory, and the other is stored somewhere
; says: Writes only through its arguments, but is given %x
define void @related_by_a_store(ptr %x, ptr %slot) {
  store ptr %x, ptr %slot
  %loaded = load ptr, ptr @global
  call ptr @llvm.objc.retain(ptr %x) ; kept needed
  call void @poke(ptr %x) ; may-release
  call void @use(ptr %loaded) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept needed
  ret void
}

; says: Uses %either, which may be %x by way of a select
; says: Indirect call
define void @related_by_a_select(ptr %x, ptr %y, ptr %callee, i1 %c) {
  %either = select i1 %c, ptr %x, ptr %y
  call ptr @llvm.objc.retain(ptr %x) ; kept needed
  call void %callee() ; may-release
  call void @use(ptr %either) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept needed
  ret void
}

; says: The call is first rewritten as a plain retain. The pair is removed
define void @rewritten_then_paired(ptr %x) {
  call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %x) ; removed no-release-between rv-not-adjacent
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed no-release-between
  ret void
}

; says: Uses %other, which may be %x: one is loaded from memory
define void @related_use_by_a_call_with_a_result(ptr %x, ptr %slot, ptr %callee) {
  store ptr %x, ptr %slot
  call ptr @llvm.objc.retain(ptr %x) ; kept needed
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  %other = load ptr, ptr %slot
  %r = call ptr %callee(ptr %other) [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ] ; kept not-pairable, use
  call void @other_opaque()
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; moved tightened
  ret void
}
