; What llvm-3.0.ll means, in today's syntax.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-a0:0:64-s0:64:64-n8:16:32:64"
target triple = "x86_64-apple-darwin11.0.0"

%pair = type { ptr, i64 }

$shared = comdat any

@format = private unnamed_addr constant [16 x i8] c"load i8* %p ;%d\00"
@fixup = private global ptr @format
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
@optional = extern_weak global [4 x i8]
@begin = weak alias void (), ptr @start

declare ptr @objc_msgSend(ptr, ptr, ...)
declare i32 @__objc_personality_v0(...)
declare void @fill(ptr noalias sret(%pair), ptr byval(%pair) align 8)

define linkonce_odr void @start() comdat($shared) {
  ret void
}

define ptr @memory(ptr %pair, ptr addrspace(1) %far, ptr %count) {
entry:
  %field = getelementptr inbounds %pair, ptr %pair, i64 0, i32 0
  %object = load ptr, ptr %field, align 8, !tbaa !1
  %number = load atomic volatile i32, ptr addrspace(1) %far syncscope("singlethread") acquire, align 4
  %old.pair = cmpxchg ptr %count, i32 %number, i32 1 acq_rel acquire
  %old = extractvalue { i32, i1 } %old.pair, 0
  store i32 %old, ptr %count
  call void @fill(ptr sret(%pair) %pair, ptr byval(%pair) align 8 %pair)
  ret ptr %object
}

define i32 @operands(ptr %cell, <2 x ptr> %cells) {
entry:
  %constant.1 = getelementptr [4 x i8], ptr @optional, i32 0, i32 1
  %constant.2 = icmp ne ptr %constant.1, null
  %constant.3 = icmp eq ptr @optional, null
  %constant.4 = zext i1 %constant.3 to i32
  %constant.5 = add nsw i32 %constant.4, 7
  call void asm "incl $0", "=*m,*m,~{flags}"(ptr elementtype(i32) %cell, ptr elementtype(i32) %cell)
  %next = getelementptr i32, <2 x ptr> %cells, <2 x i32> <i32 1, i32 1>
  br i1 %constant.2, label %present, label %present

present:
  ret i32 %constant.5
}

define void @calls(ptr %object) uwtable personality ptr @__objc_personality_v0 {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %object) nounwind
  %1 = invoke ptr (ptr, ptr, ...) @objc_msgSend(ptr %object, ptr null)
          to label %done unwind label %failed

done:
  call void (...) @llvm.objc.clang.arc.use(ptr %object)
  call void @llvm.objc.release(ptr %object) nounwind, !clang.imprecise_release !0
  ret void

failed:
  %2 = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %2
}

declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @llvm.objc.clang.arc.use(...)

!0 = !{}
!1 = !{!3, !3, i64 0}
!2 = !{!"Simple C/C++ TBAA"}
!3 = !{!"any pointer", !2}
