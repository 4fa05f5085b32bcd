; objc-arc-contract hands the retain's result to a lifetime marker, which accepts only an alloca.
define void @fails() {
entry:
  %block = alloca ptr
  call ptr @llvm.objc.retain(ptr %block)
  call void @llvm.lifetime.end.p0(ptr %block)
  ret void
}
