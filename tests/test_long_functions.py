"""The bounds that keep a very long function's time, memory and output in proportion."""
import json
import re

import pytest

from bench import long_functions, shapes
from differential import OPT


def write(tmp_path, text):
    (tmp_path / "long.ll").write_text(text)
    return tmp_path / "long.ll"


@pytest.mark.parametrize("blocks, is_cut", [(61, False), (301, True)])
def test_a_long_path_is_cut_short_and_says_so(arcscope, tmp_path, blocks, is_cut):
    retain = arcscope.explain(write(tmp_path, shapes.blocks(blocks)))["blocks"]["calls"][0]
    assert retain.get("path_cut_short", False) == is_cut
    assert len(retain["path"]) == (65 if is_cut else 41)
    assert retain["path"][::2] == ["entry", *(f"join{i}" for i in range(len(retain["path"]) // 2))]


def test_only_details_list_the_states_of_very_many_pointers(arcscope, tmp_path):
    body = (long_functions.repeat(40, "  %p$ = load ptr, ptr %slot\n" + shapes.retain("%p$"))
            + "  br label %last\nlast:\n" + long_functions.repeat(40, shapes.release("%p$")) + "  ret void\n")
    path = write(tmp_path, shapes.define("f", body))
    for options, count in ([], 32), (["--details"], 40):
        entry = arcscope.explain(path, *options)["f"]["blocks"][0]
        assert len(entry["top_down"]["bottom"]) == count
        assert entry.get("states_cut_short", False) == (count < 40)


def test_a_wide_phi_is_shortened_in_evidence(arcscope, tmp_path):
    extension, text = long_functions.SHAPES["switch"][1](20)
    (tmp_path / f"wide{extension}").write_text(text)
    calls = arcscope.explain(tmp_path / f"wide{extension}")["shape"]["calls"]
    phis = {cited["text"] for call in calls for cited in call["evidence"] if " = phi " in cited["text"]}
    assert phis and all(phi.endswith(", and 5 more") for phi in phis)


def check(arcscope, *arguments):
    return json.loads(arcscope.run("check", "--json", *arguments).stdout)["functions"]


@pytest.mark.parametrize("shape", ["writes to results", "writes to loads", "selects", "phis", "reassignments",
                                   "dictionary", "dictionary, C++"])
def test_unasked_questions_leave_the_result_as_llvm_has_it(arcscope, tmp_path, shape):
    extension, text = long_functions.SHAPES[shape][1](40)
    (tmp_path / f"shape{extension}").write_text(text)
    assert check(arcscope, tmp_path / f"shape{extension}")[0]["llvm"]["outcome"] == "same"


def pair_around_use(pointer, operands):
    """The pair stays if the last call may use the pointer."""
    arguments = ", ".join(f"ptr {operand}" for operand in operands)
    return (shapes.retain(pointer) + f"  call void @opaque()\n  call void (...) @read({arguments})\n"
            + shapes.release(pointer))


def first_call(arcscope, tmp_path, body):
    declarations = "declare ptr @make()\ndeclare void @read(...) memory(read)\n"
    path = write(tmp_path, shapes.define("f", body + "  ret void\n") + declarations)
    assert check(arcscope, path)[0]["llvm"]["outcome"] == "same"
    return arcscope.explain(path)["f"]["calls"][0]


@pytest.mark.parametrize("last, fate", [("%p0", "removed"), ("%new", "kept"), ("%loaded", "kept"), ("%inner", "kept")])
def test_one_related_operand_among_many_is_found(arcscope, tmp_path, last, fate):
    body = (long_functions.repeat(20, "  %p$ = call ptr @make()")
            + "  %new = call ptr @make()\n  store ptr %new, ptr @make\n  %loaded = load ptr, ptr %slot\n"
            + "  %inner = getelementptr i8, ptr %new, i64 8\n"
            + pair_around_use("%new", [*(f"%p{i}" for i in range(20)), last]))
    assert first_call(arcscope, tmp_path, body)["fate"] == fate


@pytest.mark.parametrize("first, on_back_edge, fate", [
    ("null", "%object", "removed"), ("%object", "%object", "removed"),
    ("%loaded", "%object", "kept"), ("null", "%new", "kept"), ("null", "%p20", "kept")])
def test_a_chain_of_choices_may_hold_a_later_object(arcscope, tmp_path, first, on_back_edge, fate):
    body = ("  %loaded = load ptr, ptr %slot\n  br label %loop\nloop:\n"
            f"  %p0 = phi ptr [{first}, %entry], [{on_back_edge}, %loop]\n"
            + long_functions.repeat(20, "  %n$ = call ptr @make()\n  %p^ = select i1 %flag, ptr %p$, ptr %n$")
            + "  %new = call ptr @make()\n  store ptr %new, ptr @make\n" + pair_around_use("%new", ["%p20"])
            + "  br i1 %flag, label %loop, label %done\ndone:\n")
    assert first_call(arcscope, tmp_path, body)["fate"] == fate


def loaded_pointers(count, inside):
    """Each pointer has a pair, and all pairs are open around `inside`."""
    return (long_functions.repeat(count, "  %p$ = load ptr, ptr %slot\n" + shapes.retain("%p$")) + inside
            + long_functions.repeat(count, shapes.release("%p$")) + "  ret void\n")


SMALL = "define void @small() {\n  ret void\n}\n"


@pytest.mark.parametrize("count, options, outcome", [
    (512, [], "same"), (513, [], "not-compared"),
    (513, ["--passes=objc-arc-contract"], "same"), (513, ["--opt", OPT], "same")])
def test_llvm_is_not_asked_about_very_many_pointers(optimised, tmp_path, count, options, outcome):
    path = write(tmp_path, shapes.define("f", loaded_pointers(count, "")) + SMALL)
    assert [function["llvm"]["outcome"] for function in check(optimised, path, *options)] == [outcome, "same"]


def test_check_says_why_it_did_not_compare(arcscope, tmp_path):
    path = write(tmp_path, shapes.define("f", loaded_pointers(513, "")) + SMALL)
    detail = check(arcscope, path)[0]["llvm"]["detail"]
    assert "513 pointers" in detail and "at most 512" in detail and "--opt" in detail
    first, *_, totals = arcscope.run("check", path).stdout.splitlines()
    assert first == f"f: Not compared with LLVM 22. {detail} No safety findings."
    assert totals == "2 functions: 1 identical to LLVM's, 1 not compared with LLVM 22, 0 safety findings."


@pytest.mark.parametrize("count, coverage", [(150, "complete"), (600, "partial")])
def test_the_safety_check_has_steps_in_proportion_to_the_function(optimised, tmp_path, count, coverage):
    """Each object is followed through each block. The smaller function already needs more than the fixed part."""
    before = shapes.define("f", loaded_pointers(count, "".join(map(shapes.diamond, range(count)))))
    (tmp_path / "after.ll").write_text(re.sub(r"  call .*@llvm.objc.*\n", "", before))
    assert check(optimised, write(tmp_path, before), "--against", tmp_path / "after.ll")[0]["coverage"] == coverage


def test_objects_that_join_one_chain_of_phis_are_checked_together(optimised, tmp_path):
    link = ("  br label %test$\ntest$:\n  %c$ = call i1 @test()\n  br i1 %c$, label %new$, label %join$\n"
            "new$:\n  %n$ = call ptr @make()\n  br label %join$\n"
            "join$:\n  %p^ = phi ptr [%p$, %test$], [%n$, %new$]\n" + shapes.retain("%p^") + shapes.release("%p^"))
    function = check(optimised, write(tmp_path, long_functions.chain(1000, link)[1]))[0]
    assert (function["coverage"], function["findings"]) == ("complete", [])


def test_the_search_for_remedies_has_work_in_proportion_to_the_function(optimised, tmp_path):
    """A trial costs at least the function's 10,000 instructions, so the fixed part alone pays for fewer than 60."""
    pair = ("  %p$ = call ptr @make()\n" + shapes.retain("%p$") + "  call void @opaque()\n  call void @use(ptr %p$)\n"
            + shapes.release("%p$"))
    body = long_functions.repeat(200, pair) + long_functions.repeat(9000, "  %f$ = xor i1 %flag, true") + "  ret void\n"
    calls = optimised.explain(write(tmp_path, shapes.define("f", body) + "declare ptr @make()\n"))["f"]["calls"]
    assert all(call["remedies"] for call in calls[:2 * 100])
    assert calls[-1]["remedies"] == [] and calls[-1]["remedies_cut_short"]


def test_llvm_is_stopped_at_its_limit_of_memory(optimised, tmp_path):
    blocks = long_functions.repeat(20000, "  br label %b$\nb$:")
    path = write(tmp_path, shapes.define("f", loaded_pointers(500, blocks)) + SMALL)
    large, small = (function["llvm"] for function in check(optimised, path))
    assert (large["outcome"], small["outcome"]) == ("llvm-failed", "same")
    assert large["detail"] == "LLVM's pass was stopped at its limit of 1000 MB of memory."


def cleanups(count, first=""):
    """Each object is made by an invoke, and a chain of cleanups releases those before it, as for a literal in C++."""
    body = (first + "  br label %make0\n" + long_functions.repeat(count, (
        "make$:\n  %p$ = invoke ptr @make() to label %make^ unwind label %pad$\n"
        "pad$:\n  landingpad { ptr, i32 } cleanup\n  br label %cleanup$\n"
        "cleanup^:\n" + shapes.release("%p$") + "  br label %cleanup$"))
        + f"make{count}:\n" + long_functions.repeat(count, shapes.release("%p$"))
        + "  ret void\ncleanup0:\n  ret void\n")
    return shapes.define("f", body, " personality ptr @__objc_personality_v0") + "declare ptr @make()\n"


PAIR = shapes.retain("%object") + shapes.release("%object")


@pytest.mark.parametrize("count, is_cut", [(20, False), (400, True)])
def test_pointers_that_cannot_be_paired_are_left_out_of_a_long_walk(arcscope, tmp_path, count, is_cut):
    path = write(tmp_path, cleanups(count, PAIR))
    assert check(arcscope, path)[0]["llvm"]["outcome"] == "same"
    function = arcscope.explain(path, "--details")["f"]
    assert [call["fate"] for call in function["calls"]] == ["removed"] * 2 + ["kept"] * 2 * count
    assert function["calls"][2]["reason"] == function["calls"][-1]["reason"] == "no-retain-above"
    block = next(block for block in function["blocks"] if block["name"] == "cleanup3")
    assert (len(block["bottom_up"]["top"]), block.get("states_cut_short", False)) == (0 if is_cut else 3, is_cut)
    words = " ".join(arcscope.run("explain", path).stdout.split())
    assert (f"states of {count} pointers are left out" in words) == is_cut


@pytest.mark.parametrize("releases, removed", [(1, 2), (2, 4)])
def test_nested_releases_of_such_a_pointer_still_bring_a_second_round(arcscope, tmp_path, releases, removed):
    """The pairs' own releases are precise, and so do not count as nested."""
    precise = "  call void @llvm.objc.release(ptr %object)\n"
    path = write(tmp_path, cleanups(400, 2 * shapes.retain("%object") + 2 * precise + "  %q = call ptr @make()\n"
                                    + releases * shapes.release("%q")))
    assert check(arcscope, path)[0]["llvm"]["outcome"] == "same"
    function = arcscope.explain(path)["f"]
    assert [call["fate"] for call in function["calls"]].count("removed") == removed
