define void @f(i1 %c, i1 %d) {
entry:
  br i1 %c, label %a, label %j
a:
  %u = call ptr @make()
  %v = call ptr @make()
  br label %j
j:
  %p = phi ptr [ %u, %a ], [ null, %entry ]
  %q = phi ptr [ %v, %a ], [ null, %entry ]
  br i1 %d, label %x, label %y
x:
  br label %e
y:
  br label %e
e:
  %m = phi ptr [ %p, %x ], [ null, %y ]
  call void @llvm.objc.release(ptr %q)
  call void @llvm.objc.release(ptr %m), !clang.imprecise_release !0
  ret void
}
declare void @llvm.objc.release(ptr)
declare ptr @make()
!0 = !{}
