; objc-arc replaces the weak load by a retain that has no funclet bundle.
define void @fails(ptr %object, ptr %slot) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @opaque() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call ptr @llvm.objc.storeWeak(ptr %slot, ptr %object) [ "funclet"(token %pad) ]
  call ptr @llvm.objc.loadWeakRetained(ptr %slot) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}

declare void @opaque()
declare i32 @__CxxFrameHandler3(...)
