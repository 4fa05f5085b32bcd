; Whether %later is related to %p2, which is answered without following the chain, decides whether its pair goes.
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare ptr @make()
declare void @opaque()
declare void @use(ptr)

; Removed: an object that is never stored is unrelated to the load.
define void @load(ptr %slot, ptr %x, i1 %flag) {
entry:
  %first = load ptr, ptr %slot
  br label %top
top:
  br i1 %flag, label %new1, label %join1
new1:
  %n1 = call ptr @make()
  br label %join1
join1:
  %p1 = phi ptr [ %first, %top ], [ %n1, %new1 ]
  %p2 = select i1 %flag, ptr %p1, ptr %x
  %later = call ptr @make()
  call ptr @llvm.objc.retain(ptr %later)
  call void @opaque()
  call void @use(ptr %p2)
  call void @llvm.objc.release(ptr %later), !clang.imprecise_release !0
  br label %join2
join2:
  %kept = phi ptr [ %later, %join1 ]
  br i1 %flag, label %exit, label %exit
exit:
  ret void
}

; Kept: it is stored through a phi.
define void @stored(ptr %slot, ptr %x, i1 %flag) {
entry:
  %first = load ptr, ptr %slot
  br label %top
top:
  br i1 %flag, label %new1, label %join1
new1:
  %n1 = call ptr @make()
  br label %join1
join1:
  %p1 = phi ptr [ %first, %top ], [ %n1, %new1 ]
  %p2 = select i1 %flag, ptr %p1, ptr %x
  %later = call ptr @make()
  call ptr @llvm.objc.retain(ptr %later)
  call void @opaque()
  call void @use(ptr %p2)
  call void @llvm.objc.release(ptr %later), !clang.imprecise_release !0
  br label %join2
join2:
  %kept = phi ptr [ %later, %join1 ]
  br i1 %flag, label %exit, label %exit
exit:
  store ptr %kept, ptr %slot
  ret void
}

; Kept: LLVM takes a cycle of phis to be related.
define void @cycle(ptr %slot, ptr %x, i1 %flag) {
entry:
  %first = call ptr @make()
  br label %top
top:
  %p0 = phi ptr [ %first, %entry ], [ %p2, %join2 ]
  br i1 %flag, label %new1, label %join1
new1:
  %n1 = call ptr @make()
  br label %join1
join1:
  %p1 = phi ptr [ %p0, %top ], [ %n1, %new1 ]
  %p2 = select i1 %flag, ptr %p1, ptr %x
  %later = call ptr @make()
  call ptr @llvm.objc.retain(ptr %later)
  call void @opaque()
  call void @use(ptr %p2)
  call void @llvm.objc.release(ptr %later), !clang.imprecise_release !0
  br label %join2
join2:
  %kept = phi ptr [ %later, %join1 ]
  br i1 %flag, label %top, label %exit
exit:
  ret void
}

; Removed.
define void @no_cycle(ptr %slot, ptr %x, i1 %flag) {
entry:
  %first = call ptr @make()
  br label %top
top:
  br i1 %flag, label %new1, label %join1
new1:
  %n1 = call ptr @make()
  br label %join1
join1:
  %p1 = phi ptr [ %first, %top ], [ %n1, %new1 ]
  %p2 = select i1 %flag, ptr %p1, ptr %x
  %later = call ptr @make()
  call ptr @llvm.objc.retain(ptr %later)
  call void @opaque()
  call void @use(ptr %p2)
  call void @llvm.objc.release(ptr %later), !clang.imprecise_release !0
  br label %join2
join2:
  %kept = phi ptr [ %later, %join1 ]
  br i1 %flag, label %exit, label %exit
exit:
  ret void
}

!0 = !{}
