; options: --llvm=18

; says: deletes no autorelease pool before LLVM 22
define void @empty_pool() {
  %pool = call ptr @llvm.objc.autoreleasePoolPush() ; kept pools-not-optimized
  call void @llvm.objc.autoreleasePoolPop(ptr %pool) ; kept pools-not-optimized
  ret void
}
