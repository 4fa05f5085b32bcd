; options: --passes=objc-arc,objc-arc,objc-arc-contract

; The first pass deletes the pool, and the second can then delete the pair.
; says: The call is first rewritten as a plain release
define void @freed_by_the_first_pass(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; removed no-release-between
  %pool = call ptr @llvm.objc.autoreleasePoolPush() ; removed empty-pool, partner
  call void @llvm.objc.autoreleasePoolPop(ptr %pool) ; removed empty-pool, partner
  call ptr @llvm.objc.autorelease(ptr %x) ; removed no-release-between autorelease-unused
  ret void
}

; says: The call is first pushed into the paths on which its phi is not nil. The pair is removed
define void @moved_then_deleted(ptr %x, i1 %c) {
entry:
  br i1 %c, label %then, label %done
then:
  call ptr @llvm.objc.retain(ptr %x) ; removed no-release-between
  br label %done
done:
  %maybe = phi ptr [ %x, %then ], [ null, %entry ]
  call void @llvm.objc.release(ptr %maybe), !clang.imprecise_release !0 ; removed no-release-between pushed-into-phi
  ret void
}

; says: objc-arc-contract turns it into a retainRV
define void @put_back_then_rewritten() {
  %x = call ptr @make() ; producer
  call ptr @llvm.objc.retain(ptr %x) ; rewritten became-retain-rv needed
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept needed
  ret void
}
