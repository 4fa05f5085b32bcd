; A phi that is one of its own values hides the other one, which is a phi too.
define void @f(ptr %a, ptr noalias %b, i1 %c) {
entry:
  br i1 %c, label %some, label %join
some:
  br label %join
join:
  %first = phi ptr [ %b, %some ], [ null, %entry ]
  br label %loop
loop:
  %carried = phi ptr [ %first, %join ], [ %carried, %loop ]
  br i1 %c, label %loop, label %done
done:
  %0 = call ptr @llvm.objc.retain(ptr %a)
  call void @opaque()
  call void @use(ptr %carried)
  call void @llvm.objc.release(ptr %a), !clang.imprecise_release !0
  ret void
}

declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @opaque()
declare void @use(ptr)
!0 = !{}
