define ptr @f(ptr %x) {
  %slot = alloca ptr
  %first = call ptr @llvm.objc.loadWeak(ptr %slot)
  %stored = call ptr @llvm.objc.storeWeak(ptr inttoptr (i64 16 to ptr), ptr %first)
  %second = call ptr @llvm.objc.loadWeak(ptr %slot)
  ret ptr %second
}
declare ptr @llvm.objc.loadWeak(ptr)
declare ptr @llvm.objc.storeWeak(ptr, ptr)
