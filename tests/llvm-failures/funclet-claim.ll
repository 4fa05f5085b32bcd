; objc-arc replaces the two calls by a release that has no funclet bundle.
define void @fails(ptr %object, ptr %slot) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @opaque() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %object) [ "funclet"(token %pad) ]
  call ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr %object) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}

declare void @opaque()
declare i32 @__CxxFrameHandler3(...)
