declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

; The record is first rewritten in terms of %base and %index, and loses both when the load goes too.
define void @two_steps(ptr %slot, i64 %index) !dbg !3 {
  %base = load ptr, ptr %slot
  %object = getelementptr inbounds ptr, ptr %base, i64 %index
    #dbg_value(ptr %object, !5, !DIExpression(), !6)
  %held = call ptr @llvm.objc.retain(ptr %object)
  call void @llvm.objc.release(ptr %object)
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_ObjC, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "salvage.m", directory: "")
!3 = distinct !DISubprogram(name: "two_steps", file: !2, type: !4, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "object", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
