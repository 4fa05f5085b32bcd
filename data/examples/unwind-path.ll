; If parse() throws, nothing releases the text, so the pair stays. With a release on that path too, all three calls go.
define void @leaks_on_throw(ptr %text) personality ptr @__objc_personality_v0 {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %text)
  invoke void @parse(ptr %text) to label %parsed unwind label %thrown

parsed:
  call void @llvm.objc.release(ptr %text), !clang.imprecise_release !0
  ret void

thrown:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

define void @cleans_up(ptr %text) personality ptr @__objc_personality_v0 {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %text)
  invoke void @parse(ptr %text) to label %parsed unwind label %thrown

parsed:
  call void @llvm.objc.release(ptr %text), !clang.imprecise_release !0
  ret void

thrown:
  %exception = landingpad { ptr, i32 } cleanup
  call void @llvm.objc.release(ptr %text), !clang.imprecise_release !0
  resume { ptr, i32 } %exception
}

declare void @parse(ptr)
declare i32 @__objc_personality_v0(...)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
