define ptr @f(ptr %a, ptr %b) {
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %a, ptr %b) ]
  %first = call ptr @llvm.objc.loadWeak(ptr %a)
  %stored = call ptr @llvm.objc.storeWeak(ptr %b, ptr %first)
  %second = call ptr @llvm.objc.loadWeak(ptr %a)
  ret ptr %second
}
declare void @llvm.assume(i1)
declare ptr @llvm.objc.loadWeak(ptr)
declare ptr @llvm.objc.storeWeak(ptr, ptr)
