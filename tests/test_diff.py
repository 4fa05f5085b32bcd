"""`arcscope diff` marks what the optimizer removes and adds, and nothing else."""
from bench import shapes
from support import EXAMPLES


def marked(arcscope, *arguments, **options):
    return [line for line in arcscope.run("diff", *arguments, **options).stdout.splitlines()
            if line.startswith(("-", "+", "~"))]


def test_moved_pair(arcscope):
    assert arcscope.run("diff", EXAMPLES / "sink-into-branch.ll").stdout == """\
 define void @look_up(ptr %key, i1 %cached) {
 entry:
-  %0 = call ptr @llvm.objc.retain(ptr %key)
   br i1 %cached, label %fast, label %slow
 fast:
   br label %done
 slow:
+  %new.1 = tail call ptr @llvm.objc.retain(ptr %key) nounwind
   call void @evict()
   call void @fetch(ptr %key)
+  call void @llvm.objc.release(ptr %key) nounwind, !clang.imprecise_release !{}
   br label %done
 done:
-  call void @llvm.objc.release(ptr %key), !clang.imprecise_release !0
   ret void
 }

1 of 1 function changed.
"""


def test_pair_that_stays_in_place_is_no_change(arcscope):
    assert arcscope.run("diff", EXAMPLES / "needed-pair.ll").stdout == "0 of 1 function changed.\n"
    assert [line[0] for line in marked(arcscope, EXAMPLES / "needed-pair.ll", "--function=show")] == ["~", "~"]


def test_renumbering_does_not_flood_it(arcscope):
    loads = "".join("  load volatile ptr, ptr %slot\n" for _ in range(20))
    module = shapes.define("f", shapes.retain("%object") + shapes.release("%object") + loads + "  ret void\n")
    assert [line[0] for line in marked(arcscope, "-", input=module)] == ["-", "-"]


def test_assumptions_and_passes_apply(arcscope):
    lines = marked(arcscope, EXAMPLES / "needed-pair.ll", "--function=show", "--assume=readonly:1")
    assert [line[0] for line in lines] == ["-", "-"]
    assert marked(arcscope, EXAMPLES / "sink-into-branch.ll", "--passes=none") == []
