; Sequences that a walk lost. Each call gets the root cause, whichever walk or set showed the symptom.

; says: the path from entry to bail returns without releasing %x
define void @early_return(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept missing-on-a-path
  br i1 %c, label %bail, label %go ; edge
bail:
  ret void
go:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept missing-on-a-path
  ret void
}

; The top-down walk gives up at the end of entry, but the fault lies further on.
; says: the path from middle to trap ends in unreachable
define void @fault_further_on(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept missing-on-a-path
  br label %middle
middle:
  br i1 %c, label %trap, label %go ; edge
trap:
  unreachable
go:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept missing-on-a-path
  ret void
}

; says: the path to thrown, taken when opaque() throws, unwinds without releasing %x
define void @unwind(ptr %x) personality ptr @personality {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept missing-on-a-path
  invoke void @opaque() to label %go unwind label %thrown ; edge
go:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept missing-on-a-path
  ret void
thrown:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

; says: the path from test to body loops back without releasing %x
define void @top_tested_loop(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept missing-on-a-path
  br label %test
test:
  br i1 %c, label %body, label %done ; edge
body:
  br label %test ; edge
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept missing-on-a-path
  ret void
}

; says: the path from entry to done comes without a retain of %x
define void @retain_on_one_path(ptr %x, i1 %c) {
entry:
  br i1 %c, label %then, label %done ; edge
then:
  call ptr @llvm.objc.retain(ptr %x) ; kept missing-on-a-path release-unmatched
  br label %done
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept missing-on-a-path
  ret void
}

; says: can start its next turn after the retain of %x and before any release
define void @retain_in_a_loop(ptr %x, i1 %c) {
entry:
  br label %loop
loop:
  call ptr @llvm.objc.retain(ptr %x) ; kept successor-not-in-sequence
  br i1 %c, label %loop, label %done ; edge
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept successor-not-in-sequence
  ret void
}

; says: the same can happen on the next turn of the loop headed by loop
define void @conflict_in_a_loop(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept successor-state-conflict
  br label %loop
loop:
  call void @opaque() ; may-release
  call void @peek(ptr %x) ; use
  br i1 %c, label %loop, label %done ; edge
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept successor-state-conflict
  ret void
}

; says: the way to done does not use it again, while another does
define void @conflict_at_a_branch(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept successor-state-conflict
  call void @opaque() ; may-release
  br i1 %c, label %then, label %done ; edge
then:
  call void @other_opaque()
  call void @peek(ptr %x)
  br label %done
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept successor-state-conflict
  ret void
}

; says: on the paths that part in inner, and there is another branch in entry
define void @two_splits(ptr %x, i1 %c, i1 %d) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept second-partial-merge
  br i1 %c, label %inner, label %done ; edge
inner:
  br i1 %d, label %user, label %done ; edge
user:
  call void @peek(ptr %x) ; use
  br label %done
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept second-partial-merge
  ret void
}

; says: An autorelease pool is drained
define void @pool(ptr %x, ptr %token) {
  call ptr @llvm.objc.retain(ptr %x) ; kept pool-pop
  call void @llvm.objc.autoreleasePoolPop(ptr %token) ; kept pool-unmatched, barrier
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept pool-pop
  ret void
}

; The merge in entry finds no sequence on one side, but only because of the pop there.
; says: An autorelease pool is drained in then
define void @pool_on_one_path(ptr %x, ptr %token, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept pool-pop
  br i1 %c, label %then, label %done
then:
  call void @llvm.objc.autoreleasePoolPop(ptr %token) ; kept pool-unmatched, barrier
  br label %done
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept pool-pop
  ret void
}

; The set that grows from the first retain fails for want of the second one's record.
; says: A retainRV ends the search
define void @retain_rv(ptr %x, i1 %c) {
entry:
  br i1 %c, label %plain, label %other
plain:
  call ptr @llvm.objc.retain(ptr %x) ; kept stopped-by-retain-rv retain-unmatched
  br label %done
other:
  call ptr @llvm.objc.retain(ptr %x) ; kept stopped-by-retain-rv
  %y = call ptr @same(ptr %x) [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ] ; kept not-pairable implied-call, barrier
  br label %done
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept stopped-by-retain-rv
  ret void
}

; says: The inner pair was removed, but no further round ran: that needs an imprecise outer release
define void @nested_precise(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; kept taken-by-nested
  call ptr @llvm.objc.retain(ptr %x) ; removed no-release-between, barrier
  call void @llvm.objc.release(ptr %x) ; removed no-release-between, barrier
  call void @llvm.objc.release(ptr %x) ; kept taken-by-nested
  ret void
}

; says: The retain of %x above is matched with an earlier release, so none is left for this one
define void @one_release_too_many(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; removed no-release-between
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; removed no-release-between, barrier
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept taken-by-nested balances-parameter
  ret void
}

; says: No path from the entry reaches dead
define void @unreachable(ptr %x) {
entry:
  ret void
dead:
  call ptr @llvm.objc.retain(ptr %x) ; kept unreachable-block
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept unreachable-block
  ret void
}

; The partial sequence is lost at the second of three edges, and the third passes that on.
; says: belongs in different places on the paths that join in first, and there is another join in second
define void @three_way_join(ptr %x, i1 %c, i32 %n) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept second-partial-merge
  switch i32 %n, label %p [ i32 0, label %q  i32 1, label %s ]
p:
  br i1 %c, label %risk, label %first ; edge
risk:
  call void @opaque() ; may-release
  br label %first
first:
  br label %second
q:
  br label %second ; edge
s:
  br label %second
second:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept second-partial-merge
  ret void
}

; says: also loses track of this retain at the autorelease pool's pop after it
define void @pop_before_nearer_retain(ptr %x, ptr %pool) {
  call ptr @llvm.objc.retain(ptr %x) ; kept taken-by-nested
  call void @llvm.objc.autoreleasePoolPop(ptr %pool) ; kept pool-unmatched, barrier
  call ptr @llvm.objc.retain(ptr %x) ; kept needed, barrier
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  call void @llvm.objc.release(ptr %x) ; kept needed
  ret void
}
