define void @f(ptr %x) {
  %a = call ptr @llvm.objc.retainAutorelease(ptr %x)
  %r = call ptr @llvm.objc.retain(ptr %a)
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0
  ret void
}
declare ptr @llvm.objc.retain(ptr)
declare ptr @llvm.objc.retainAutorelease(ptr)
declare void @llvm.objc.release(ptr)
!0 = !{}
