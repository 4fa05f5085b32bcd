; What is known of a variable GEP index decides whether the store to %other stops a storeStrong.
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

; Fused: the index of a GEP that is both nusw and nuw is not negative.
define void @non_negative(ptr %p, ptr %x, i64 %i, i32 %n) {
  %bit = and i64 %i, 1
  %slot = getelementptr inbounds ptr, ptr %p, i64 %bit
  %rest = getelementptr inbounds i8, ptr %p, i64 32
  %other = getelementptr inbounds nuw ptr, ptr %rest, i32 %n
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Not fused: nuw alone does not say so.
define void @only_nuw(ptr %p, ptr %x, i64 %i, i32 %n) {
  %bit = and i64 %i, 1
  %slot = getelementptr inbounds ptr, ptr %p, i64 %bit
  %rest = getelementptr inbounds i8, ptr %p, i64 32
  %other = getelementptr nuw ptr, ptr %rest, i32 %n
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Fused: nor is the operand of a `shl nsw` negative then.
define void @shifted(ptr %p, ptr %x, i64 %i, i32 %n) {
  %bit = and i64 %i, 1
  %slot = getelementptr inbounds ptr, ptr %p, i64 %bit
  %rest = getelementptr inbounds i8, ptr %p, i64 32
  %twice = shl nsw i32 %n, 1
  %other = getelementptr inbounds nuw ptr, ptr %rest, i32 %twice
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Not fused: LLVM does not conclude that of a `mul nsw`.
define void @multiplied(ptr %p, ptr %x, i64 %i, i32 %n) {
  %bit = and i64 %i, 1
  %slot = getelementptr inbounds ptr, ptr %p, i64 %bit
  %rest = getelementptr inbounds i8, ptr %p, i64 32
  %twice = mul nsw i32 %n, 2
  %other = getelementptr inbounds nuw ptr, ptr %rest, i32 %twice
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Fused: the index stays non-negative when a multiple of it is subtracted.
define void @subtracted(ptr %p, ptr %x, i64 %i, i32 %n) {
  %twice = mul nsw i32 %n, 2
  %rest = getelementptr inbounds i8, ptr %p, i64 8
  %slot = getelementptr inbounds ptr, ptr %rest, i32 %twice
  %other = getelementptr inbounds nuw ptr, ptr %p, i32 %n
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Fused: an `add nuw` that is not negative is at least its constant.
define void @unsigned_sum(ptr %p, ptr %x, i64 %i, i32 %n) {
  %sum = add nuw i32 %n, 2
  %slot = getelementptr inbounds i8, ptr %p, i64 8
  %other = getelementptr inbounds nuw ptr, ptr %p, i32 %sum
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Fused: two sums with different constants are unequal, even if they wrap.
define void @unequal_sums(ptr %p, ptr %x, i64 %i, i32 %n) {
  %a = add i32 %n, 2
  %b = add i32 %n, 1
  %wide.a = zext i32 %a to i64
  %wide.b = zext i32 %b to i64
  %slot = getelementptr ptr, ptr %p, i64 %wide.a
  %rest = getelementptr i8, ptr %p, i64 4
  %other = getelementptr ptr, ptr %rest, i64 %wide.b
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Fused: so are two differences.
define void @unequal_differences(ptr %p, ptr %x, i64 %i, i32 %n) {
  %a = sub i32 %n, 1
  %b = sub i32 %n, 2
  %wide.a = zext i32 %a to i64
  %wide.b = zext i32 %b to i64
  %slot = getelementptr ptr, ptr %p, i64 %wide.a
  %rest = getelementptr i8, ptr %p, i64 4
  %other = getelementptr ptr, ptr %rest, i64 %wide.b
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}

; Not fused.
define void @equal_sums(ptr %p, ptr %x, i64 %i, i32 %n) {
  %a = add i32 %n, 1
  %b = add i32 %n, 1
  %wide.a = zext i32 %a to i64
  %wide.b = zext i32 %b to i64
  %slot = getelementptr ptr, ptr %p, i64 %wide.a
  %rest = getelementptr i8, ptr %p, i64 4
  %other = getelementptr ptr, ptr %rest, i64 %wide.b
  %new = call ptr @llvm.objc.retain(ptr %x)
  %old = load ptr, ptr %slot
  store i32 0, ptr %other
  store ptr %new, ptr %slot
  call void @llvm.objc.release(ptr %old)
  ret void
}
