"""Logs of LLVM's dumps, IR as it is pasted, and the history of a function's ARC calls."""
import json
import re
import subprocess

import pytest

from ir_text import count_calls, definitions
from support import EXAMPLES, ROOT

PASTED = ROOT / "tests" / "pasted"
EARLIER = ROOT / "tests" / "source" / "earlier-pass.m"
FUNCTION = """define void @f(ptr %x) {
entry:
  %r = call ptr @llvm.objc.retain(ptr %x)
  call void @work()
  call void @use(ptr %x)
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0
  %s = call ptr @llvm.objc.retain(ptr %x)
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0
  ret void
}
"""
MODULE = FUNCTION + """declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @work()
declare void @use(ptr)
!0 = !{}
"""
BEFORE, AFTER = (f"; *** IR Dump {side} ObjCARCOptPass on f ***\n" for side in ("Before", "After"))
FORMS = ["-print-before=objc-arc", "-print-before=objc-arc -print-after=objc-arc", "-print-before-all",
         "-print-after-all", "-print-changed", "-print-changed=quiet"]


def each_line(prefix, text):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


def clang_log(clang, source, form):
    flags = [word for flag in form.split() for word in ("-mllvm", flag)]
    return subprocess.run([clang, "-fobjc-arc", "-fblocks", "-fobjc-runtime=gnustep-2.0", "-O2", "-g", "-c",
                           "-fno-discard-value-names", "-o/dev/null", *flags, source],
                          capture_output=True, text=True, check=True).stderr


def verdicts(functions):
    return {name: [(call["fate"], call["reason"]) for call in function["calls"]]
            for name, function in functions.items() if function["calls"]}


@pytest.mark.parametrize("scope", ["", " -print-module-scope"], ids=["functions", "modules"])
@pytest.mark.parametrize("form", FORMS)
def test_a_log_of_clang_gives_the_verdicts_of_its_source(arcscope, form, scope):
    log = clang_log("clang-22", EARLIER, form + scope)
    document = json.loads(arcscope.run("explain", "--json", "-", input=log).stdout)
    expected = verdicts(arcscope.explain(EARLIER))
    assert len(expected) == 3 and verdicts({each["name"]: each for each in document["functions"]}) == expected
    assert len(document["notices"]) == (0 if scope else 1)


@pytest.mark.parametrize("clang", ["clang-14", "clang-19"])
def test_a_log_of_an_older_clang(arcscope, clang):
    log = clang_log(clang, EXAMPLES / "Inbox.m", FORMS[1])
    assert "another result" not in arcscope.run("opt", "-", input=log).stderr
    expected = verdicts(arcscope.explain(EXAMPLES / "Inbox.m", "--clang", clang))
    assert verdicts(arcscope.explain("-", input=log)) == expected


@pytest.mark.parametrize("form", [*FORMS[:3], "-print-changed"])
def test_a_log_of_opt_with_its_output_among_it(arcscope, form):
    log = subprocess.run(["opt-22", "-S", "-passes=objc-arc", *form.split()], input=MODULE, text=True, check=True,
                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    expected = verdicts(arcscope.explain("-", input=MODULE))
    assert verdicts(arcscope.explain("-", input="$ opt -S a.ll\n" + log)) == expected


def test_a_dump_without_a_banner_is_the_input(arcscope):
    done = arcscope.run("opt", PASTED / "two-dumps.log", "--passes=none")
    assert count_calls(definitions(done.stdout)["f"], "retain") == 2 and not done.stderr


def test_a_log_with_another_result_says_so(arcscope):
    assert "The log has another result than arcscope for f" in arcscope.run(
        "opt", "-", input=BEFORE + FUNCTION + AFTER + FUNCTION).stderr


@pytest.mark.parametrize("log, words", [
    (AFTER + FUNCTION, "second run"),
    (AFTER + MODULE, "second run"),
    ("*** IR Dump After SROAPass on f ***\n" + FUNCTION, "no dump of an ARC pass"),
    ("*** IR Dump Before ObjC ARC contraction (objc-arc-contract) ***\n" + FUNCTION, "Try --passes=objc-arc-contract"),
    (BEFORE + FUNCTION + AFTER + FUNCTION[:90], "The dump after the pass cannot be read"),
    ("; RUN: opt -passes=objc-arc-contract -S < %s\n" + MODULE, "Try --passes=objc-arc-contract"),
    ("; RUN: opt -objc-arc -objc-arc-contract -S < %s\n" + MODULE, "Try --passes=objc-arc,objc-arc-contract"),
])
def test_a_notice_says_when_the_file_is_about_something_else(arcscope, log, words):
    assert words in arcscope.run("opt", "-", input=log).stderr


def test_a_run_line_of_the_shown_pass_gets_no_notice(arcscope):
    text = "; RUN: opt -passes=objc-arc-expand\n; RUN: opt -passes=objc-arc\n" + MODULE
    assert not arcscope.run("opt", "-", input=text).stderr


def test_an_error_cites_the_line_of_the_log(arcscope):
    log = "warning: x\n" + BEFORE.replace("on f", "on e") + FUNCTION.replace("@f", "@e")
    log += "noise\n" + BEFORE + FUNCTION.replace("@use(ptr", "@use(ptx")
    line = next(number for number, text in enumerate(log.splitlines(), 1) if "ptx" in text)
    assert arcscope.run("opt", "-", input=log, status=2).stderr.startswith(f"<stdin>:{line}:")


@pytest.mark.parametrize("pasted", [
    f"I see this:\n```sh\n$ opt a.ll\n```\n```llvm\n{MODULE}```\nWhy?\n",
    "On Monday, someone wrote:\n" + each_line("> ", MODULE) + "\nThanks\n",
    each_line("> > ", f"~~~\n{MODULE}~~~\n").replace("\n", "\r\n"),
    MODULE.replace("call", "\x1b[1;35mcall\x1b[0m\x1b[K"),
    MODULE.replace(" ", "\u00a0"),
    "```\n" + each_line("    ", BEFORE + MODULE) + "```\n",
    (BEFORE + MODULE).replace("\n", "\r"),
    each_line("> ", MODULE).replace("\n", "\r"),
], ids=["fence", "quote", "both", "colour", "no-break", "log", "log-cr", "quote-cr"])
def test_a_paste_gives_the_clean_files_result(arcscope, pasted):
    done = arcscope.run("opt", "-", input=pasted)
    assert done.stdout == arcscope.run("opt", "-", input=MODULE).stdout and not done.stderr


@pytest.mark.parametrize("text, words", [
    ("".join(f"{number:4}  {line}\n" for number, line in enumerate(MODULE.splitlines(), 1)), "line numbers"),
    ("--- a.ll\n+++ b.ll\n@@ -0,0 +1,15 @@\n" + each_line("+", MODULE), "a diff"),
    (MODULE.replace("  %s =", "-  %s ="), "a diff"),
    ("*** IR Dump At Start ***\n" + MODULE + AFTER + " entry:\n-  %s = call ptr @llvm.objc.retain(ptr %x)\n", "a diff"),
    ("me@mac src % cat a.ll\n" + MODULE, "shell prompt"),
    (MODULE + "$ opt a.ll\n", "shell prompt"),
    ("\x7fELF\2\1\1\0\0", "object file"),
    ("!<arch>\na.o/  0 0 0 644 4 `\n", "archive"),
])
def test_other_forms_are_refused_by_name(arcscope, text, words):
    assert words in arcscope.run("opt", "-", input=text, status=2).stderr


def test_a_function_alone_says_what_was_assumed(arcscope):
    done = arcscope.run("opt", "-", input=FUNCTION)
    assert "@work, @use" in done.stderr and "!clang.imprecise_release" in done.stdout
    calls = arcscope.explain("-", input=FUNCTION)["f"]["calls"]
    assert ["missing declaration of @work" in call["summary"] for call in calls] == [True, True, False, False]
    assert not any("missing" in call["summary"] for call in arcscope.explain("-", input=MODULE)["f"]["calls"])


def test_a_function_alone_with_all_that_clang_puts_in_one(arcscope):
    text = """; Function Attrs: noinline optnone
define linkonce_odr void @g(ptr %p, %0* %old) #4 comdat personality ptr @__objc_personality_v0 !dbg !7 {
  %s = alloca %struct.S, align 8
    #dbg_value(ptr %p, !9, !DIExpression(), !10)
  %field = getelementptr inbounds %struct.S, ptr %s, i32 0, i32 2, i32 1, !dbg !11
  %selector = load ptr, ptr @OBJC_SELECTOR_REFERENCES_.4, !invariant.load !3, !tbaa !12
  %o = call ptr @objc_msgSend(ptr @1, ptr %selector) #5 \
[ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  call void @llvm.experimental.noalias.scope.decl(metadata !20)
  store ptr @0, ptr %field
  call void @objc_release(ptr %o) #2
  ret void
}
"""
    done = arcscope.run("opt", "-", input=text)
    assert "call void @llvm.objc.release(ptr %o)" in done.stdout and "!invariant.load" in done.stdout
    assert "{ noinline optnone }" in done.stdout and "__objc_selrefs" in done.stdout
    assert "Undefined types" in done.stderr


def test_an_error_in_a_function_alone_keeps_its_place(arcscope):
    text = FUNCTION.replace("@work()", "@work() #3, !dbg !12 oops")
    column = text.splitlines()[3].index("oops") + 1
    assert arcscope.run("opt", "-", input=text, status=2).stderr.startswith(f"<stdin>:4:{column}:")


def test_swift_gets_a_notice_and_no_advice(arcscope):
    text = (PASTED / "swift.ll").read_text()
    assert "Swift's own optimizer" in arcscope.run("explain", "-", input=text).stderr
    precise = MODULE.replace(", !clang.imprecise_release !0", "").replace("  call void @use(ptr %x)\n", "")
    for name, advised in (("@f(", True), ('@"$s4main1fyyF"(', False)):
        done = arcscope.run("explain", "-", input=precise.replace("@f(", name))
        assert ("objc_precise_lifetime" in done.stdout) == advised


def changes(history):
    return [(each["pass"], each["retains"], each["releases"]) for each in history["passes"]]


def history_of(arcscope, *arguments, **options):
    return json.loads(arcscope.run("history", "--json", *arguments, **options).stdout)


@pytest.mark.parametrize("clang", ["clang-22", "clang-14"])
@pytest.mark.parametrize("form", [None, "-print-changed", "-print-before-all", "-print-after-all -print-module-scope"])
def test_history_names_the_inliner_and_a_callees_own_run(arcscope, clang, form):
    history = (history_of(arcscope, "-", "-f", "g", input=clang_log(clang, EARLIER, form)) if form
               else history_of(arcscope, EARLIER, "-f", "g", "--clang", clang))
    assert history["format"] == 1 and history["start"] == {"retains": 1, "releases": 1}
    assert changes(history) == [("InlinerPass", 1, 1), ("ObjCARCOptPass", 0, 0)]
    assert re.search(r"^-.*@llvm.objc.release", history["passes"][1]["diff"], re.M)
    assert [(callee["function"], changes(callee)) for callee in history["inlined"]] == [
        ("pass", [("ObjCARCOptPass", 0, 0)])]


def test_history_shows_no_line_that_was_only_renumbered(arcscope):
    def dump(side, *lines):
        body = "".join(f"  {line}\n" for line in lines)
        return f"; *** IR Dump {side} ObjCARCOptPass on f ***\ndefine void @f(ptr %0) {{\n{body}  ret void\n}}\n"

    def loads(first):
        return [line for i in range(8) for line in (f"%{first + i} = load ptr, ptr @g{i}",
                                                    f"call void @use(ptr %{first + i})")]

    log = (dump("Before", "%2 = call ptr @llvm.objc.retain(ptr %0)", *loads(3), "call void @use(ptr %3)")
           + dump("After", *loads(2), "%10 = call ptr @make()", "call void @use(ptr %3)"))
    diff = history_of(arcscope, "-", "-f", "f", input=log)["passes"][0]["diff"]
    assert re.findall(r"^[-+].*", diff, re.M) == ["-  %2 = call ptr @llvm.objc.retain(ptr %0)",
                                                  "-  call void @use(ptr %3)", "+  %new.10 = call ptr @make()",
                                                  "+  call void @use(ptr %4)"]


def test_history_names_a_loop_pass_and_the_code_generators_contraction(arcscope, tmp_path):
    source = tmp_path / "loop.m"
    source.write_text("id make(void); id G;\nvoid f(void) { for (int i = 0; i < 3; i++) make(); }\n"
                      "void set(id x) { G = x; }\n")
    (unrolled,) = (each for each in history_of(arcscope, source, "-f", "f")["passes"] if "added" in each["summary"])
    assert "LoopFullUnrollPass" in unrolled["pass"]
    last = history_of(arcscope, source, "-f", "set", "--clang", "clang-19")["passes"][-1]
    assert "contraction" in last["pass"] and "added 1 storeStrong" in last["summary"]


@pytest.mark.parametrize("damage", ["attributes #0", "attributes #0 = {"])
def test_history_reads_past_a_line_that_was_cut_short(arcscope, damage):
    later = f"; *** IR Dump After DCEPass on f ***\ndefine void @f() {{\n{damage}\n  ret void\n}}\n"
    history = history_of(arcscope, "-", "-f", "f", input=(PASTED / "two-dumps.log").read_text() + later)
    assert changes(history) == [("ObjCARCOptPass", 1, 1), ("DCEPass", 0, 0)]


def test_history_as_text_and_its_refusals(arcscope):
    assert "\nObjCARCOptPass removed 1 retain, 1 release. Left: 1 retain, 1 release.\n@@" in arcscope.run(
        "history", PASTED / "two-dumps.log", "-f", "f").stdout
    assert "IR has no history" in arcscope.run("history", "-", "-f", "f", input=MODULE, status=2).stderr
    assert "no --function" in arcscope.run("history", EARLIER, status=2).stderr
