declare void @llvm.dbg.value(metadata, metadata, metadata)
define ptr @f() !dbg !3 {
  %v = call ptr @make(), !dbg !5
  call void @llvm.dbg.value(metadata ptr %v, metadata !4, metadata !DIExpression()), !dbg !5
  %r = call ptr @llvm.objc.retain(ptr %v)
  ret ptr %r
}
define ptr @retain_rv() !dbg !7 {
  %v = call ptr @make(), !dbg !9
  call void @llvm.dbg.value(metadata ptr %v, metadata !8, metadata !DIExpression()), !dbg !9
  %r = call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %v)
  ret ptr %r
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!6}
!1 = distinct !DICompileUnit(language: DW_LANG_ObjC, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.m", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = distinct !DISubprogram(name: "retain_rv", unit: !1, spFlags: DISPFlagDefinition)
!8 = !DILocalVariable(name: "v", scope: !7)
!9 = !DILocation(line: 2, scope: !7)
declare ptr @llvm.objc.retain(ptr)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare ptr @make()
