; objc-arc gives the moved calls the root as it is, without a cast.
define void @fails(ptr addrspace(1) %far) {
entry:
  %object = addrspacecast ptr addrspace(1) %far to ptr
  call ptr @llvm.objc.retain(ptr %object)
  call void @opaque()
  call void @use(ptr %object)
  call void @llvm.objc.release(ptr %object), !clang.imprecise_release !{}
  ret void
}

declare void @opaque()
declare void @use(ptr)
