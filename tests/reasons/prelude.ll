; What the cases in this folder call. tests/test_reasons.py appends it to each of them.
target triple = "arm64-apple-macosx14.0.0"

@inert = global i8 0 #0
@global = global ptr null

declare void @opaque()
declare void @other_opaque()
declare void @use(ptr)
declare void @peek(ptr) memory(read)
declare void @poke(ptr) memory(argmem: readwrite)
declare ptr @make()
declare ptr @same(ptr returned) memory(read)
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)
declare ptr @llvm.objc.retain(ptr)
declare ptr @llvm.objc.retainBlock(ptr)
declare ptr @llvm.objc.retainAutorelease(ptr)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr)
declare void @llvm.objc.release(ptr)
declare ptr @llvm.objc.autorelease(ptr)
declare ptr @llvm.objc.autoreleaseReturnValue(ptr)
declare ptr @llvm.objc.retainedObject(ptr)
declare ptr @llvm.objc.autoreleasePoolPush()
declare void @llvm.objc.autoreleasePoolPop(ptr)
declare ptr @llvm.objc.loadWeak(ptr)
declare ptr @llvm.objc.loadWeakRetained(ptr)
declare ptr @llvm.objc.initWeak(ptr, ptr)
declare ptr @llvm.objc.storeWeak(ptr, ptr)
declare void @llvm.objc.destroyWeak(ptr)
declare void @llvm.objc.storeStrong(ptr, ptr)
declare void @llvm.objc.clang.arc.use(...)
declare void @llvm.objc.clang.arc.noop.use(...)
declare i32 @llvm.objc.sync.enter(ptr)

attributes #0 = { "objc_arc_inert" }

!llvm.module.flags = !{!1}
!0 = !{}
!1 = !{i32 1, !"clang.arc.retainAutoreleasedReturnValueMarker", !"mov fp, fp"}
