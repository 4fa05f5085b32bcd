; Function Attrs: nounwind
declare i8* @llvm.objc.retain(i8*) #0

; Function Attrs: nounwind
declare void @llvm.objc.release(i8*) #0

declare void @work()

declare void @use(i8*)

define void @f(i8* %x) {
  %1 = tail call i8* @llvm.objc.retain(i8* %x) #0
  call void @work()
  call void @use(i8* %x)
  call void @llvm.objc.release(i8* %x) #0
  call void @work()
  ret void
}

attributes #0 = { nounwind }
