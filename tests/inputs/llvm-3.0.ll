; Every construct that the upgrade step rewrites, as LLVM 3.0 to 3.5 printed it. llvm-3.0-upgraded.ll says the same today.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-a0:0:64-s0:64:64-n8:16:32:64"
target triple = "x86_64-apple-darwin11.0.0"
deplibs = ["objc"]

%pair = type { i8*, i64 }

$shared = comdat any

@format = linker_private unnamed_addr constant [16 x i8] c"load i8* %p ;%d\00"
@fixup = linker_private_weak hidden global i8* getelementptr inbounds ([16 x i8]* @format, i32 0, i32 0)
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @start }]
@optional = extern_weak global [4 x i8]
@begin = alias weak void ()* @start

declare i8* @objc_retain(i8*)
declare void @objc_release(i8*)
declare i8* @objc_msgSend(i8*, i8*, ...)
declare void @clang.arc.use(...)
declare i32 @__objc_personality_v0(...)
declare void @fill(%pair* noalias sret, %pair* byval align 8)
declare void @llvm.dbg.value(metadata, i64, metadata) nounwind readnone

define linkonce_odr_auto_hide void @start() comdat $shared {
  ret void
}

define i8* @memory(%pair* %pair, i32 addrspace(1)* %far, i32* %count) {
entry:
  %field = getelementptr inbounds %pair* %pair, i64 0, i32 0
  %object = load i8** %field, align 8, !tbaa !1
  %number = load atomic volatile i32 addrspace(1)* %far singlethread acquire, align 4
  %old = cmpxchg i32* %count, i32 %number, i32 1 acq_rel
  store i32 %old, i32* %count
  call void @fill(%pair* sret %pair, %pair* byval align 8 %pair)
  ret i8* %object
}

define i32 @operands(i32* %cell, <2 x i32*> %cells) {
entry:
  call void asm "incl $0", "=*m,*m,~{flags}"(i32* %cell, i32* %cell)
  %next = getelementptr <2 x i32*> %cells, <2 x i32> <i32 1, i32 1>
  br i1 icmp ne (i8* getelementptr ([4 x i8]* @optional, i32 0, i32 1), i8* null), label %present, label %present

present:
  ret i32 add nsw (i32 zext (i1 icmp eq ([4 x i8]* @optional, [4 x i8]* null) to i32), i32 7)
}

define void @calls(i8* %object) uwtable {
entry:
  %0 = call i8* @objc_retain(i8* %object) nounwind
  tail call void @llvm.dbg.value(metadata !{i8* %object}, i64 0, metadata !3), !dbg !4
  %1 = invoke i8* (i8*, i8*, ...)* @objc_msgSend(i8* %object, i8* null)
          to label %done unwind label %failed, !dbg !4

done:
  call void (...)* @clang.arc.use(i8* %object)
  call void @objc_release(i8* %object) nounwind, !clang.imprecise_release !0
  ret void

failed:
  %2 = landingpad { i8*, i32 } personality i8* bitcast (i32 (...)* @__objc_personality_v0 to i8*)
          cleanup
  resume { i8*, i32 } %2
}

!llvm.dbg.sp = !{!3}

!0 = metadata !{}
!1 = metadata !{metadata !"any pointer", metadata !2}
!2 = metadata !{metadata !"Simple C/C++ TBAA", null}
!3 = metadata !{i32 720942, i32 0, null, metadata !"calls", void (i8*)* @calls}
!4 = metadata !{i32 7, i32 3, metadata !3, null}
