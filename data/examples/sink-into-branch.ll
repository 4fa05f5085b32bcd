; Only the slow path needs the pair, so it moves there and the fast path runs neither call.
define void @look_up(ptr %key, i1 %cached) {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %key)
  br i1 %cached, label %fast, label %slow

fast:
  br label %done

slow:
  call void @evict()
  call void @fetch(ptr %key)
  br label %done

done:
  call void @llvm.objc.release(ptr %key), !clang.imprecise_release !0
  ret void
}

declare void @evict()
declare void @fetch(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
