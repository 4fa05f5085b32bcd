; A first look: a pair that moves, pairs that go, and two methods as clang compiles them.
target triple = "arm64-apple-macosx14.0.0"

@OBJC_METH_VAR_NAME_ = private unnamed_addr constant [9 x i8] c"validate\00", section "__TEXT,__objc_methname,cstring_literals"
@OBJC_SELECTOR_REFERENCES_ = internal externally_initialized global ptr @OBJC_METH_VAR_NAME_, section "__DATA,__objc_selrefs,literal_pointers,no_dead_strip"
@OBJC_METH_VAR_NAME_.1 = private unnamed_addr constant [11 x i8] c"addObject:\00", section "__TEXT,__objc_methname,cstring_literals"
@OBJC_SELECTOR_REFERENCES_.2 = internal externally_initialized global ptr @OBJC_METH_VAR_NAME_.1, section "__DATA,__objc_selrefs,literal_pointers,no_dead_strip"
@OBJC_METH_VAR_NAME_.3 = private unnamed_addr constant [7 x i8] c"sender\00", section "__TEXT,__objc_methname,cstring_literals"
@OBJC_SELECTOR_REFERENCES_.4 = internal externally_initialized global ptr @OBJC_METH_VAR_NAME_.3, section "__DATA,__objc_selrefs,literal_pointers,no_dead_strip"
@OBJC_METH_VAR_NAME_.5 = private unnamed_addr constant [8 x i8] c"notify:\00", section "__TEXT,__objc_methname,cstring_literals"
@OBJC_SELECTOR_REFERENCES_.6 = internal externally_initialized global ptr @OBJC_METH_VAR_NAME_.5, section "__DATA,__objc_selrefs,literal_pointers,no_dead_strip"
@OBJC_METH_VAR_NAME_.7 = private unnamed_addr constant [6 x i8] c"fetch\00", section "__TEXT,__objc_methname,cstring_literals"
@OBJC_SELECTOR_REFERENCES_.8 = internal externally_initialized global ptr @OBJC_METH_VAR_NAME_.7, section "__DATA,__objc_selrefs,literal_pointers,no_dead_strip"
@OBJC_METH_VAR_NAME_.9 = private unnamed_addr constant [16 x i8] c"inboxDidChange:\00", section "__TEXT,__objc_methname,cstring_literals"
@OBJC_SELECTOR_REFERENCES_.10 = internal externally_initialized global ptr @OBJC_METH_VAR_NAME_.9, section "__DATA,__objc_selrefs,literal_pointers,no_dead_strip"
@"OBJC_IVAR_$_Inbox._messages" = hidden global i32 8, section "__DATA, __objc_ivar"
@"OBJC_IVAR_$_Inbox._delegate" = hidden global i32 16, section "__DATA, __objc_ivar"

define void @render(ptr %view, i1 %dirty) {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %view)
  br i1 %dirty, label %redraw, label %skip

redraw:
  call void @flush()
  call void @draw(ptr %view)
  br label %done

skip:
  br label %done

done:
  call void @llvm.objc.release(ptr %view), !clang.imprecise_release !0
  ret void
}

define void @forward(ptr %target, ptr %event) {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %target)
  %1 = call ptr @llvm.objc.retain(ptr %event)
  call void @dispatch(ptr %target, ptr %event)
  call void @llvm.objc.release(ptr %event), !clang.imprecise_release !0
  call void @llvm.objc.release(ptr %target), !clang.imprecise_release !0
  ret void
}

; - (void)deliver:(Message *)message {
;     if (![message validate]) return;
;     { Array *messages = _messages; [messages addObject:message]; }
;     [self notify:[message sender]];
; }
define void @"\01-[Inbox deliver:]"(ptr %self, ptr %_cmd, ptr %message) {
entry:
  %0 = tail call ptr @llvm.objc.retain(ptr %message)
  %1 = load ptr, ptr @OBJC_SELECTOR_REFERENCES_, align 8, !invariant.load !0
  %valid = tail call zeroext i1 @objc_msgSend(ptr %message, ptr %1), !clang.arc.no_objc_arc_exceptions !0
  br i1 %valid, label %if.end, label %cleanup

if.end:
  %ivar = load i32, ptr @"OBJC_IVAR_$_Inbox._messages", align 4, !invariant.load !0
  %ivar.conv = sext i32 %ivar to i64
  %add.ptr = getelementptr inbounds i8, ptr %self, i64 %ivar.conv
  %messages = load ptr, ptr %add.ptr, align 8
  %2 = tail call ptr @llvm.objc.retain(ptr %messages)
  %3 = load ptr, ptr @OBJC_SELECTOR_REFERENCES_.2, align 8, !invariant.load !0
  tail call void @objc_msgSend(ptr %messages, ptr %3, ptr %message), !clang.arc.no_objc_arc_exceptions !0
  tail call void @llvm.objc.release(ptr %messages), !clang.imprecise_release !0
  %4 = load ptr, ptr @OBJC_SELECTOR_REFERENCES_.4, align 8, !invariant.load !0
  %sender = tail call ptr @objc_msgSend(ptr %message, ptr %4) [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ], !clang.arc.no_objc_arc_exceptions !0
  tail call void (...) @llvm.objc.clang.arc.noop.use(ptr %sender)
  %5 = load ptr, ptr @OBJC_SELECTOR_REFERENCES_.6, align 8, !invariant.load !0
  tail call void @objc_msgSend(ptr %self, ptr %5, ptr %sender), !clang.arc.no_objc_arc_exceptions !0
  tail call void @llvm.objc.release(ptr %sender), !clang.imprecise_release !0
  br label %cleanup

cleanup:
  tail call void @llvm.objc.release(ptr %message), !clang.imprecise_release !0
  ret void
}

; - (void)refresh {
;     id delegate = _delegate;
;     [self fetch];
;     [delegate inboxDidChange:self];
; }
define void @"\01-[Inbox refresh]"(ptr %self, ptr %_cmd) {
entry:
  %ivar = load i32, ptr @"OBJC_IVAR_$_Inbox._delegate", align 4, !invariant.load !0
  %ivar.conv = sext i32 %ivar to i64
  %add.ptr = getelementptr inbounds i8, ptr %self, i64 %ivar.conv
  %delegate = load ptr, ptr %add.ptr, align 8
  %0 = tail call ptr @llvm.objc.retain(ptr %delegate)
  %1 = load ptr, ptr @OBJC_SELECTOR_REFERENCES_.8, align 8, !invariant.load !0
  tail call void @objc_msgSend(ptr %self, ptr %1), !clang.arc.no_objc_arc_exceptions !0
  %2 = load ptr, ptr @OBJC_SELECTOR_REFERENCES_.10, align 8, !invariant.load !0
  tail call void @objc_msgSend(ptr %delegate, ptr %2, ptr %self), !clang.arc.no_objc_arc_exceptions !0
  tail call void @llvm.objc.release(ptr %delegate), !clang.imprecise_release !0
  ret void
}

declare void @flush()
declare void @draw(ptr)
declare void @dispatch(ptr, ptr)
declare ptr @objc_msgSend(ptr, ptr, ...)
declare ptr @llvm.objc.retain(ptr)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare void @llvm.objc.release(ptr)
declare void @llvm.objc.clang.arc.noop.use(...)

!0 = !{}
