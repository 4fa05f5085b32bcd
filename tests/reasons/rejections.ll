; Sets that grew, and were then rejected.

; says: The release of %x is precise and peek(%x) uses it
define void @precise_use(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; kept unbalanced-placement
  call void @peek(ptr %x) ; use
  call void @llvm.objc.release(ptr %x) ; kept unbalanced-placement
  ret void
}

; says: a precise release requires the object to live until then
define void @precise_release(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x) ; kept unbalanced-placement
  call void @opaque() ; may-release
  call void @llvm.objc.release(ptr %x) ; kept unbalanced-placement
  ret void
}

; says: the path from entry to done would have a retain and no release
define void @release_on_one_path(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept unbalanced-placement
  call void @opaque() ; may-release
  br i1 %c, label %then, label %done ; edge
then:
  call void @use(ptr %x) ; use
  br label %done
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept unbalanced-placement
  ret void
}

; says: the path from entry to done would have a release and no retain
define void @retain_on_one_path(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept unbalanced-placement
  br i1 %c, label %then, label %done ; edge
then:
  call void @opaque() ; may-release
  br label %done
done:
  call void @use(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept unbalanced-placement
  ret void
}

; says: it enters the loop headed by loop
define void @loop_header(ptr %x, i1 %c) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept cfg-hazard
  br label %loop
loop:
  br i1 %c, label %loop, label %done ; edge
done:
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept cfg-hazard
  ret void
}

; says: which the unreachable dead also enters
define void @unreachable_predecessor(ptr %x) {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept cfg-hazard
  br label %done
dead:
  br label %done ; edge
done:
  call void @opaque() ; may-release
  call void @use(ptr %x) ; use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept cfg-hazard
  ret void
}

; says: a moved call would come between %f(%x) and its attached call
define void @attached(ptr %x, ptr %f) {
  call ptr @llvm.objc.retain(ptr %x) ; kept cfg-hazard
  call void @opaque() ; may-release
  %r = call ptr %f(ptr %x) [ "clang.arc.attachedcall"(ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue) ] ; kept not-pairable, use
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept cfg-hazard
  ret void
}

; says: holds a catchswitch
define void @catchswitch(ptr %x) personality ptr @__CxxFrameHandler3 {
entry:
  call ptr @llvm.objc.retain(ptr %x) ; kept cfg-hazard
  call void @opaque() ; may-release
  invoke void @use(ptr %x) to label %done unwind label %dispatch ; use
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller ; barrier
handler:
  %pad = catchpad within %switch []
  catchret from %pad to label %caught
caught:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept cfg-hazard
  ret void
done:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0 ; kept cfg-hazard
  ret void
}
