declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %x) personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %out unwind label %pad
pad:
  %t = cleanuppad within none []
  %r = call ptr @llvm.objc.retain(ptr %x) [ "funclet"(token %t) ]
  call void @work() [ "funclet"(token %t) ]
  call void @use(ptr %x) [ "funclet"(token %t) ]
  call void @llvm.objc.release(ptr %x) [ "funclet"(token %t) ], !clang.imprecise_release !0
  cleanupret from %t unwind to caller
out:
  ret void
}
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @work()
declare void @use(ptr)
!0 = !{}
