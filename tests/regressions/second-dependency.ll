; The search above the last release has two dependencies before it reaches `pairs`. There it relates %object to %a,
; while %weak is still a call. That answer outlasts the forwarding of %weak, and lets both pairs go.
define void @f(ptr %a, ptr %b, i32 %n) {
entry:
  %slot = alloca ptr
  %0 = call ptr @llvm.objc.initWeak(ptr %slot, ptr %a)
  %weak = call ptr @llvm.objc.loadWeak(ptr %slot)
  switch i32 %n, label %none [ i32 0, label %some ]
some:
  br label %join
none:
  br label %join
join:
  %object = phi ptr [ %weak, %some ], [ null, %none ]
  switch i32 %n, label %one [ i32 1, label %two
                              i32 2, label %pairs ]
one:
  call void @use(ptr %object)
  br label %done
two:
  call void @use(ptr %object)
  br label %done
pairs:
  %1 = call ptr @llvm.objc.retain(ptr %object)
  %2 = call ptr @llvm.objc.retain(ptr %object)
  call void @llvm.objc.release(ptr %object), !clang.imprecise_release !0
  call void @llvm.objc.release(ptr %object)
  call void @use(ptr %a)
  br label %far
far:
  br label %done
done:
  call void @llvm.objc.release(ptr %object), !clang.imprecise_release !0
  ret void
}

declare ptr @llvm.objc.initWeak(ptr, ptr)
declare ptr @llvm.objc.loadWeak(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @use(ptr)
!0 = !{}
