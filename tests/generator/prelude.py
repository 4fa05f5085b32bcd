"""What surrounds the generated functions: the target, globals, callees, declarations and shared metadata."""
import re

IMPRECISE = ", !clang.imprecise_release !0"
OTHER_IMPRECISE = ", !clang.imprecise_release !1"
TBAA_POINTER, TBAA_INT, TBAA_IMMUTABLE = ", !tbaa !5", ", !tbaa !6", ", !tbaa !7"
IN_SCOPE, OUTSIDE_SCOPE = ", !alias.scope !10", ", !noalias !10"
FILE, UNIT, SIGNATURE = "!11", "!12", "!13"
FIRST_FREE_METADATA = 100

METADATA = """\
!llvm.dbg.cu = !{!12}
!0 = !{}
!1 = !{i32 1}
!2 = !{!"types"}
!3 = !{!"pointer", !2, i64 0}
!4 = !{!"int", !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!4, !4, i64 0}
!7 = !{!3, !3, i64 0, i64 1}
!8 = !{!"domain"}
!9 = !{!"scope", !8}
!10 = !{!9}
!11 = !DIFile(filename: "generated.m", directory: "/")
!12 = distinct !DICompileUnit(language: DW_LANG_ObjC, file: !11, emissionKind: FullDebug)
!13 = !DISubroutineType(types: !0)
!14 = !{i32 2, !"Debug Info Version", i32 3}
!15 = !{i32 1, !"clang.arc.retainAutoreleasedReturnValueMarker", !"mov\\09fp, fp"}
!16 = !{i32 1, !"SemanticInterposition", i32 1}
"""

# The lengths of these two have no common factor, so consecutive seeds go through every combination.
TRIPLES = ("", "arm64-apple-macosx14.0.0", "x86_64-apple-macosx14.0.0", "arm64-apple-ios15.0.0",
           "arm64-apple-watchos9.0.0", "x86_64-unknown-linux-gnu", "arm64-apple-macosx12.0.0",
           "arm64-apple-ios16.0.0", "arm64-apple-xros1.0.0", "arm64-apple-darwin21", "arm64-apple-tvos16.0.0")
MODULE_FLAGS = ("!14", "!14, !15", "!14, !15, !16")

GLOBALS = """\
@alias = alias ptr, ptr @global
@weak_alias = weak alias ptr, ptr @global
@global = global ptr null
@other_global = external global ptr
@constant = constant ptr @other_global
@other_constant = external constant ptr
@inert = global i64 0 "objc_arc_inert"
@class_ref = global ptr null, section "__DATA,__objc_classrefs,regular,no_dead_strip"
@super_ref = global ptr null, section "__DATA,__objc_superrefs,regular,no_dead_strip"
@message_ref = global ptr null, section "__OBJC,__message_refs,literal_pointers"
@selector_ref = global ptr null, section "__DATA,__objc_selrefs,literal_pointers"
@method_name = global ptr null, section "__TEXT,__objc_methname,cstring_literals"
@string = global ptr null, section "__TEXT,__cstring,cstring_literals"
@"\\01l_objc_msgSend_fixup_alloc" = global ptr null
@per_thread = thread_local global ptr null
"""

DECLARATIONS = """\
void @opaque()
void @use(ptr)
void @use_two(ptr, ptr)
void @borrow(ptr captures(none))
void @compare(ptr captures(address))
void @look() memory(read)
void @peek(ptr) memory(read)
void @pure(ptr) memory(none)
void @poke(ptr) memory(argmem: readwrite)
void @poke_nothing() memory(argmem: write)
void @hidden(ptr) memory(inaccessiblemem: readwrite)
void @set_errno(ptr) memory(argmem: read, errnomem: write)
void @read_all_write_argument(ptr captures(none)) memory(read, argmem: readwrite)
void @variadic(...)
i32 @set_jump() returns_twice
ptr @make()
ptr @make_from(ptr)
ptr @find(ptr) memory(read)
ptr @find_quietly(ptr) nounwind willreturn memory(read)
ptr @same(ptr returned)
ptr @same_quietly(ptr returned) nounwind willreturn memory(none)
noalias ptr @fresh()
noalias ptr @allocate(i64) nounwind willreturn allockind("alloc,uninitialized") allocsize(0)
ptr @retain_lookalike(ptr)
i32 @__objc_personality_v0(...)
i32 @__CxxFrameHandler3(...)
void @llvm.assume(i1)
void @llvm.donothing()
void @llvm.lifetime.start.p0(ptr)
void @llvm.lifetime.end.p0(ptr)
void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)
void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
void @llvm.memset.p0.i64(ptr, i8, i64, i1)
void @llvm.prefetch.p0(ptr, i32, i32, i32)
void @llvm.stackrestore.p0(ptr)
i64 @llvm.objectsize.i64.p0(ptr, i1, i1, i1)
ptr @llvm.invariant.start.p0(i64, ptr)
ptr @llvm.stacksave.p0()
ptr @llvm.returnaddress(i32)
ptr @llvm.launder.invariant.group.p0(ptr)
ptr @llvm.strip.invariant.group.p0(ptr)
ptr @llvm.ptrmask.p0.i64(ptr, i64)
ptr @llvm.threadlocal.address.p0(ptr)
ptr @llvm.objc.retain(ptr)
ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr)
ptr @llvm.objc.claimAutoreleasedReturnValue(ptr)
ptr @llvm.objc.retainBlock(ptr)
void @llvm.objc.release(ptr)
ptr @llvm.objc.autorelease(ptr)
ptr @llvm.objc.autoreleaseReturnValue(ptr)
ptr @llvm.objc.retainAutorelease(ptr)
ptr @llvm.objc.retain.autorelease(ptr)
ptr @llvm.objc.retainAutoreleaseReturnValue(ptr)
ptr @llvm.objc.autoreleasePoolPush()
void @llvm.objc.autoreleasePoolPop(ptr)
ptr @llvm.objc.retainedObject(ptr)
ptr @llvm.objc.unretainedObject(ptr)
ptr @llvm.objc.unretainedPointer(ptr)
ptr @llvm.objc.loadWeak(ptr)
ptr @llvm.objc.loadWeakRetained(ptr)
ptr @llvm.objc.storeWeak(ptr, ptr)
ptr @llvm.objc.initWeak(ptr, ptr)
void @llvm.objc.moveWeak(ptr, ptr)
void @llvm.objc.copyWeak(ptr, ptr)
void @llvm.objc.destroyWeak(ptr)
void @llvm.objc.storeStrong(ptr, ptr)
i32 @llvm.objc.sync.enter(ptr)
i32 @llvm.objc.sync.exit(ptr)
void @llvm.objc.clang.arc.use(...)
void @llvm.objc.clang.arc.noop.use(...)
void @llvm.objc.arc.annotation.topdown.bbstart(ptr, ptr)
""".splitlines()


def callee(name, *instructions, linkage="", attributes=""):
    body = "".join(f"  {instruction}\n" for instruction in (*instructions, "ret void"))
    return name, f"define {linkage}void @{name}(ptr %x){attributes} {{\n{body}}}\n"


WRITE = "store i8 0, ptr %x"
# The optimizer turns this into a release, so a caller's pool depends on which function comes first.
LONE_AUTORELEASE = "%r = call ptr @llvm.objc.autorelease(ptr %x)"

# Bodies for the pool analysis to read. Each comes before those that it calls.
EARLY_CALLEES = dict([
    *(callee(f"depth{depth}", f"call void @depth{depth - 1}(ptr %x)") for depth in range(7, 1, -1)),
    callee("depth1", WRITE),
    callee("local", WRITE, "call void @peek(ptr %x)", linkage="dso_local "),
    callee("internal", "call void @llvm.objc.release(ptr %x)", linkage="internal "),
    callee("replaceable", WRITE, linkage="weak "),
    callee("inlined", WRITE, linkage="linkonce_odr "),
    callee("borrowed", WRITE, linkage="available_externally "),
    callee("not_builtin", WRITE, attributes=" nobuiltin"),
    callee("recursive", "call void @recursive(ptr %x)"),
    callee("calls_out", "call void @opaque()"),
    callee("own_pool", "%pool = call ptr @llvm.objc.autoreleasePoolPush()", WRITE, LONE_AUTORELEASE,
           "call void @llvm.objc.autoreleasePoolPop(ptr %pool)"),
    callee("autoreleases_early", LONE_AUTORELEASE),
])
LATE_CALLEES = dict([callee("autoreleases_late", LONE_AUTORELEASE)])
DEFINED_CALLEES = (*EARLY_CALLEES, *LATE_CALLEES)

GLOBAL_NAME = re.compile(r"@([\w.]+)")


def needed_callees(callees, named):
    """Those that `named` holds, which grows by what they name in turn."""
    for name, text in callees.items():
        if name in named:
            named.update(GLOBAL_NAME.findall(text))
            yield text


def link(seed, functions):
    """A module of these functions. It declares only what is called, so that the passes have to add the rest."""
    body = "\n".join(functions)
    named = {match[1] for match in GLOBAL_NAME.finditer(body)}
    early = "\n".join(needed_callees(EARLY_CALLEES, named))
    late = "\n".join(needed_callees(LATE_CALLEES, named))
    declarations = "".join(f"declare {line}\n" for line in DECLARATIONS if GLOBAL_NAME.search(line)[1] in named)
    triple = TRIPLES[seed % len(TRIPLES)]
    target = f'target triple = "{triple}"\n' if triple else ""
    flags = f"!llvm.module.flags = !{{{MODULE_FLAGS[seed % len(MODULE_FLAGS)]}}}\n"
    return "\n".join((target + GLOBALS, early, body, late, declarations, flags + METADATA))
