; Nothing in the first pool can autorelease, so it goes. print() might, so the second stays.
define void @report(ptr %table) {
measure:
  %idle = call ptr @llvm.objc.autoreleasePoolPush()
  %rows = call i64 @count_rows(ptr %table)
  call void @llvm.objc.autoreleasePoolPop(ptr %idle)
  br label %output

output:
  %busy = call ptr @llvm.objc.autoreleasePoolPush()
  call void @print(i64 %rows)
  call void @llvm.objc.autoreleasePoolPop(ptr %busy)
  ret void
}

declare i64 @count_rows(ptr) memory(read)
declare void @print(i64)
declare ptr @llvm.objc.autoreleasePoolPush()
declare void @llvm.objc.autoreleasePoolPop(ptr)
