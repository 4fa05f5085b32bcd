declare i32 @__CxxFrameHandler3(...)

define void @f(ptr %x) personality ptr @__CxxFrameHandler3 {
  invoke void @work()
          to label %out unwind label %pad

pad:                                              ; preds = %0
  %t = cleanuppad within none []
  %1 = tail call ptr @llvm.objc.retain(ptr %x) #0
  call void @work() [ "funclet"(token %t) ]
  call void @use(ptr %x) [ "funclet"(token %t) ]
  call void @llvm.objc.release(ptr %x) #0, !clang.imprecise_release !0
  cleanupret from %t unwind to caller

out:                                              ; preds = %0
  ret void
}

; Function Attrs: nounwind
declare ptr @llvm.objc.retain(ptr) #0

; Function Attrs: nounwind
declare ptr @llvm.objc.retainAutorelease(ptr) #0

; Function Attrs: nounwind
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr) #0

; Function Attrs: nounwind
declare ptr @llvm.objc.autorelease(ptr) #0

; Function Attrs: nounwind
declare void @llvm.objc.release(ptr) #0

; Function Attrs: nounwind
declare ptr @llvm.objc.autoreleasePoolPush() #0

; Function Attrs: nounwind
declare void @llvm.objc.autoreleasePoolPop(ptr) #0

; Function Attrs: nounwind
declare ptr @llvm.objc.loadWeak(ptr) #0

declare ptr @make()

declare void @work()

declare void @use(ptr)

attributes #0 = { nounwind }

!0 = !{}
