; The pair would fit more tightly inside the loop, but would then run on every turn. It stays outside.
define void @animate(ptr %layer) {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %layer)
  br label %frame

frame:
  call void @run_events()
  %more = call i1 @advance(ptr %layer)
  br i1 %more, label %frame, label %done

done:
  call void @llvm.objc.release(ptr %layer), !clang.imprecise_release !0
  ret void
}

declare void @run_events()
declare i1 @advance(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
