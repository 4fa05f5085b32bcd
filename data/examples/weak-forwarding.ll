; A weak variable is read right after it is set. The read becomes the value stored, and the variable goes.
define void @notify(ptr %observer) {
entry:
  %weak = alloca ptr
  %0 = call ptr @llvm.objc.initWeak(ptr %weak, ptr %observer)
  %current = call ptr @llvm.objc.loadWeak(ptr %weak)
  call void @ping(ptr %current)
  call void @llvm.objc.destroyWeak(ptr %weak)
  ret void
}

declare void @ping(ptr)
declare ptr @llvm.objc.initWeak(ptr, ptr)
declare ptr @llvm.objc.loadWeak(ptr)
declare void @llvm.objc.destroyWeak(ptr)
