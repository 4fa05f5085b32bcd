"""Every pairing of many kinds of address and access tag, against opt-22: the generator meets few of them."""
from itertools import product

import pytest

from differential import Comparison

PRELUDE = """
%pair = type { ptr, ptr }
%triple = type { i32, ptr, [4 x ptr] }
@one = global %triple zeroinitializer
@two = global ptr null
@byte = global i8 0
@name = alias ptr, ptr @two
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare ptr @llvm.objc.loadWeak(ptr)
declare ptr @llvm.objc.storeWeak(ptr, ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @write(ptr) memory(argmem: write)
declare void @opaque()
declare noalias ptr @allocate()
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"pointer", !1, i64 0}
!3 = !{!"int", !1, i64 0}
!4 = !{!"inner", !2, i64 0, !2, i64 8}
!5 = !{!"outer", !3, i64 0, !4, i64 8, !2, i64 24}
!6 = !{!"other root"}
!7 = !{!"stranger", !6, i64 0}
"""
TAGS = ["!1, !1, i64 0", "!2, !2, i64 0", "!3, !3, i64 0", "!4, !2, i64 0", "!4, !2, i64 8", "!5, !3, i64 0",
        "!5, !2, i64 8", "!5, !2, i64 16", "!5, !2, i64 24", "!7, !7, i64 0", "!2, !2, i64 0, i64 1"]
VALUES = {
    "local": "alloca %triple",
    "dynamic": "alloca ptr, i64 %i",
    "fresh": "call ptr @allocate()",
    "loaded": "load ptr, ptr %q",
    "p4": "getelementptr inbounds i8, ptr %p, i64 4",
    "p8": "getelementptr inbounds i8, ptr %p, i64 8",
    "second": "getelementptr %pair, ptr %p, i64 0, i32 1",
    "before": "getelementptr i8, ptr %p, i64 -8",
    "nth": "getelementptr inbounds ptr, ptr %p, i64 %i",
    "nth_again": "getelementptr inbounds ptr, ptr %p, i64 %i",
    "after_nth": "getelementptr inbounds i8, ptr %nth, i64 8",
    "nth_first": "getelementptr inbounds %pair, ptr %p, i64 %i, i32 0",
    "mth_second": "getelementptr inbounds %pair, ptr %p, i64 %j, i32 1",
    "wrapping": "getelementptr %triple, ptr %p, i64 %j, i32 1",
    "field": "getelementptr inbounds %triple, ptr %local, i64 0, i32 1",
    "element": "getelementptr inbounds %triple, ptr %local, i64 0, i32 2, i64 %i",
    "deep": "getelementptr inbounds i8, ptr %loaded, i64 64",
    "either": "select i1 %c, ptr %p, ptr %p8",
    "other": "select i1 %c, ptr %p8, ptr %p",
    "mixed": "select i1 %c, ptr %local, ptr @two",
}
ADDRESSES = ["%p", "%q", "%own", "@one", "@two", "@byte", "@name", "getelementptr inbounds (i8, ptr @one, i64 8)",
             *(f"%{name}" for name in VALUES)]
WRITES = ["store ptr null, ptr {}", "store i32 0, ptr {}", "call void @write(ptr {})",
          "call void @llvm.memset.p0.i64(ptr {}, i8 0, i64 8, i1 false)"]
# Alias analysis knows more of these than their attributes say.
INTRINSICS = [
    "ptr @llvm.invariant.start.p0(i64 8, ptr {})",
    "void @llvm.invariant.end.p0(ptr %new, i64 8, ptr {})",
    "void @llvm.invariant.end.p0(ptr {}, i64 8, ptr %own)",
    'void (i1, ...) @llvm.experimental.guard(i1 %c) [ "deopt"(ptr {}) ]',
    "void @llvm.stackrestore.p0(ptr {})",
    "void @llvm.memcpy.inline.p0.p0.i64(ptr {}, ptr %new, i64 8, i1 false)",
    "void @llvm.memset.inline.p0.i64(ptr {}, i8 0, i64 8, i1 false)",
    "void @llvm.memset.element.unordered.atomic.p0.i64(ptr align 4 {}, i8 0, i64 8, i32 4)",
    "void @llvm.memmove.element.unordered.atomic.p0.p0.i64(ptr align 4 {}, ptr align 4 %new, i64 8, i32 4)",
]


def module(bodies):
    values = "".join(f"  %{name} = {text}\n" for name, text in VALUES.items())
    return PRELUDE + "".join(
        f"define ptr @f{number}(ptr %p, ptr %q, ptr noalias %own, ptr %new, i64 %i, i64 %j, i1 %c) {{\n"
        f"{values}{body}}}\n" for number, body in enumerate(bodies))


def assignment(slot, between, tag=""):
    return f"""  %old = load ptr, ptr {slot}{tag}
  {between}
  %held = call ptr @llvm.objc.retain(ptr %new)
  store ptr %new, ptr {slot}
  call void @llvm.objc.release(ptr %old)
  ret ptr null
"""


def assert_same(arcscope, passes, bodies):
    totals = Comparison(arcscope.path, passes).of_module(module(bodies))
    assert [difference.report for difference in totals.differences] == []
    assert totals.identical == len(bodies)


@pytest.mark.parametrize("write", WRITES)
def test_a_write_between_load_and_store(arcscope, write):
    bodies = [assignment(slot, write.format(other)) for slot, other in product(ADDRESSES, repeat=2)]
    assert_same(arcscope, "objc-arc-contract", bodies)


def test_an_intrinsic_between_load_and_store(arcscope):
    addresses = ["%p", "%p8", "%q", "%own", "%local", "%field", "%dynamic", "%mixed", "@two"]
    bodies = [assignment(slot, f"call {intrinsic.format(other)}")
              for intrinsic, slot, other in product(INTRINSICS, addresses, addresses)]
    assert_same(arcscope, "objc-arc-contract", bodies)


def test_type_tags(arcscope):
    bodies = [assignment("%p", f"{write}, !tbaa !{{{written}}}", f", !tbaa !{{{read}}}")
              for write in ("store ptr null, ptr %q", "call void @opaque()")
              for read, written in product(TAGS, repeat=2)]
    assert_same(arcscope, "objc-arc-contract", bodies)


def test_weak_slots(arcscope):
    bodies = [f"""  call ptr @llvm.objc.storeWeak(ptr {slot}, ptr %new)
  call ptr @llvm.objc.storeWeak(ptr {other}, ptr %q)
  %value = call ptr @llvm.objc.loadWeak(ptr {slot})
  ret ptr %value
""" for slot, other in product(ADDRESSES, repeat=2)]
    assert_same(arcscope, "objc-arc", bodies)
