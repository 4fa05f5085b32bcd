define void @f({ ptr, i32 } %pair, ptr %new) {
  %local = alloca [4 x ptr]
  %slot = extractvalue { ptr, i32 } %pair, 0
  %old = load ptr, ptr %slot
  store i32 0, ptr %local
  %r = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
