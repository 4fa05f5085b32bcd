; Debug info with fields that LLVM 22 no longer knows, and a call that really returns a function pointer.
declare void ()* @handler()
declare i8* @llvm.objc.msgSend(i8*, i8*, ...)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

define void @run(i8** %slot) !dbg !3 {
entry:
  call void @llvm.dbg.declare(metadata i8** %slot, metadata !5, metadata !DIExpression()), !dbg !4
  %object = load i8*, i8** %slot, !dbg !4
  %function = call void ()* @handler(), !dbg !4
  br label %loop

loop:
  %reply = call i8* (i8*, i8*, ...) @llvm.objc.msgSend(i8* %object, i8* null), !dbg !4
  call void %function()
  br label %loop, !dbg !4, !llvm.loop !6
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_ObjC, file: !2, emissionKind: 1, subprograms: !{!3})
!2 = !DIFile(filename: "run.m", directory: "/")
!3 = distinct !DISubprogram(name: "run", file: !2, line: 1, isDefinition: true, variables: !{!5})
!4 = !DILocation(line: 2, column: 3, scope: !3)
!5 = !DILocalVariable(name: "slot", arg: 1, scope: !3)
!6 = distinct !{!6, !4}
