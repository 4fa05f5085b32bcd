; Edits that are hard to make through LLVM's C API, or to spell from the loaded text.
target triple = "arm64-apple-macos14"

%x = type { i64, ptr }

@inert = global i8 0 #0
@sectioned = global i8 0 #1
@target = global ptr blockaddress(@address_taken, %there)

declare ptr @make()
declare void @opaque()
declare void @use(ptr)
declare void @by_value(ptr byval(%x), ptr)
declare i32 @personality(...)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare ptr @llvm.objc.autorelease(ptr)
declare ptr @llvm.objc.autoreleaseReturnValue(ptr)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare void @llvm.objc.clang.arc.noop.use(...)
declare ptr @llvm.objc.initWeak(ptr, ptr)
declare ptr @llvm.objc.loadWeak(ptr)

define void @attributes_of_variables() {
  call ptr @llvm.objc.retain(ptr @inert)
  call ptr @llvm.objc.retain(ptr @sectioned)
  ret void
}

define void @address_taken(ptr %to) {
  indirectbr ptr %to, [label %there]
there:
  ret void
}

define void @type_named_like_a_value(ptr %p) {
  %x = call ptr @llvm.objc.retain(ptr %p)
  %field = getelementptr %x, ptr %x, i64 0, i32 1
  %whole = load %x, ptr %x
  call void @by_value(ptr byval(%x) %field, ptr %x)
  call void %x(%x %whole, ptr %x) [ "tag %x"(ptr %x) ]
  ret void
}

define ptr @split_edges(i1 %c) personality ptr @personality {
"a b":
  br i1 %c, label %loop, label %other
other:
  invoke void @opaque() to label %loop unwind label %pad
loop:
  %seen = phi ptr [ null, %"a b" ], [ %made, %loop ], [ null, %other ]
  %made = invoke ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
      to label %loop unwind label %pad, !llvm.loop !8
pad:
  %last = phi ptr [ %seen, %loop ], [ null, %other ]
  landingpad { ptr, i32 } cleanup
  ret ptr %last
}

define ptr @bundle_dropped_first() {
  %"m 1" = tail call fastcc noundef ptr @make() nounwind [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue), "x"(i32 1) ], !note !9
  call void (...) @llvm.objc.clang.arc.noop.use(ptr %"m 1")
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %"m 1")
  ret ptr %"m 1"
}

define ptr @bundle_dropped_last() {
  %m = tail call ptr @make() [ "x"(i32 1), "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  call ptr @llvm.objc.autoreleaseReturnValue(ptr %m)
  ret ptr %m
}

define void @operand_after_attached_call(ptr %p) {
  %r = call ptr @llvm.objc.retain(ptr %p)
  %m = call ptr %p() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue), "x"(ptr %p) ]
  ret void
}

define void @pushed_copy(i1 %c, ptr %p) {
entry:
  br i1 %c, label %some, label %join
some:
  call void @use(ptr %p)
  br label %join
join:
  %q = phi ptr [ %p, %some ], [ null, %entry ]
  %r = call fastcc nonnull ptr @llvm.objc.autorelease(ptr noundef %q), !note !9
  call void @use(ptr %q)
  ret void
}

define void @weak_null(ptr %slot) {
  call ptr @llvm.objc.initWeak(ptr %slot, ptr null)
  %gone = call ptr @llvm.objc.loadWeak(ptr null)
  call void @use(ptr %gone)
  ret void
}

define void @debug_records(ptr %p, i64 %n, ptr %q) !dbg !4 {
  %sum = add i64 %n, 3, !dbg !7
    #dbg_value(i64 %sum, !6, !DIExpression(), !7)
  %inner = getelementptr i32, ptr %p, i64 %sum, !dbg !7
    #dbg_value(ptr %inner, !6, !DIExpression(), !7)
  %r = call ptr @llvm.objc.retain(ptr %inner), !dbg !7
    #dbg_value(ptr %r, !6, !DIExpression(), !7)
  call void @llvm.objc.release(ptr %inner), !dbg !7
  call ptr @llvm.objc.retain(ptr %q), !dbg !7
    #dbg_value(ptr %q, !6, !DIExpression(), !7)
  call void @opaque(), !dbg !7
  call void @use(ptr %q), !dbg !7
  call void @llvm.objc.release(ptr %q), !dbg !7, !clang.imprecise_release !9
  ret void, !dbg !7
}

attributes #0 = { "objc_arc_inert" }
attributes #1 = { "bss-section"="objc_arc_inert" }

!llvm.module.flags = !{!0, !1}
!llvm.dbg.cu = !{!2}
!0 = !{i32 1, !"clang.arc.retainAutoreleasedReturnValueMarker", !"mov\09fp, fp"}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_ObjC, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "edits.m", directory: "/src")
!4 = distinct !DISubprogram(name: "debug_records", file: !3, line: 4, type: !5, unit: !2, spFlags: DISPFlagDefinition)
!5 = !DISubroutineType(types: !{})
!6 = !DILocalVariable(name: "v", scope: !4)
!7 = !DILocation(line: 5, column: 2, scope: !4)
!8 = distinct !{!8}
!9 = !{!"any node"}
