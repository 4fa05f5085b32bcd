; Each instruction without a location says whose it should take.
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare ptr @make()

define void @f(ptr %given) !dbg !3 {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %given) ; the heading's
  %made = call ptr @make(), !dbg !DILocation(line: 11, scope: !3)
  %other = call ptr @make(), !dbg !DILocation(line: 12, scope: !3)
  %1 = call ptr @llvm.objc.retain(ptr %made) ; that of its object
  call void @llvm.objc.release(ptr %other), !dbg !DILocation(line: 12, scope: !3)
  br label %next, !dbg !DILocation(line: 13, scope: !3)

next:
  %2 = call ptr @llvm.objc.retain(ptr %made) ; that of the code which it prepares for
  %last = call ptr @make(), !dbg !DILocation(line: 14, scope: !3)
  br label %bare, !dbg !DILocation(line: 15, scope: !3)

bare:
  call void @llvm.objc.release(ptr %made) ; that of the branch here
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_ObjC, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "f.m", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 10, spFlags: DISPFlagDefinition, unit: !1)
