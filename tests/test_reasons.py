"""Fates, reasons, evidence and words on the cases in tests/reasons, which between them give every reason.

A comment on an ARC call gives its fate, its reason, and any further reasons that it balances or went through. A comment
on any instruction lists the roles in which the function's calls cite it. `; says:` above a function quotes a summary
or a note, and `; options:` at the top of a file gives options for arcscope.
"""
import re

import pytest

from support import EXAMPLES, ROOT

CASES = ROOT / "tests" / "reasons"
PRELUDE = (CASES / "prelude.ll").read_text()
FATES = ("kept", "moved", "removed", "rewritten")
FUNCTION = re.compile(r"((?:^;.*\n)*)^define [^@]*@(\w+)\(.*\n((?s:.*?))^}", re.M)

# A safety net in LLVM, which no input is known to reach.
NEVER_SEEN = {"unbalanced-originals"}
GENERATED = {"assumed", "rv-after-debug-value", "too-many-pointers", "path-count-overflow", "one-sided-link"}
OF_OTHER_OPTIMIZERS = {"same-fate", "other-fate"}  # see test_other.py


def expectations(body):
    """The reasons of each call, after its fate, and the set of (id, role) that is cited."""
    calls, cited = {}, set()
    for number, line in enumerate(re.findall(r"^  .*", body, re.M)):
        for words in (part.split() for part in line.partition(" ; ")[2].split(",") if part):
            if words[0] in FATES:
                calls[number] = words
            else:
                cited.add((number, words[0]))
    return calls, cited


def cases():
    for path in sorted(set(CASES.glob("*.ll")) - {CASES / "prelude.ll"}):
        text = path.read_text()
        options = re.match(r"; options: (.*)", text)
        for function in FUNCTION.finditer(text):
            yield pytest.param(function[0], options[1].split() if options else [], id=f"{path.stem}-{function[2]}")


def explain(arcscope, function, *arguments):
    (explained,) = arcscope.explain("-", *arguments, input=PRELUDE + function).values()
    return explained


@pytest.mark.parametrize("text, options", list(cases()))
def test_case(arcscope, text, options):
    comments, _, body = FUNCTION.match(text).groups()
    expected, cited = expectations(body)
    calls = explain(arcscope, text, *options)["calls"]
    assert {call["id"]: [call["fate"], call["reason"]] for call in calls} == {
        number: words[:2] for number, words in expected.items()}
    for call in calls:
        assert set(expected[call["id"]][2:]) <= {call.get("balances"), *call["history"]}
    assert {(item["id"], item["role"]) for call in calls for item in call["evidence"]} == cited

    said = [call["summary"] for call in calls] + [item["note"] for call in calls for item in call["evidence"]]
    phrases = re.findall(r"^; says: (.*)", comments, re.M)
    assert phrases and [phrase for phrase in phrases if not any(phrase in words for words in said)] == []


def function(*lines):
    return "define void @f(ptr %x, i1 %c) {\n" + "\n".join(lines) + "\n  ret void\n}\n"


RETAIN = "  call ptr @llvm.objc.retain(ptr %x)"
RELEASE = "  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !0"


def verdicts(explained):
    return [(call["fate"], call["reason"]) for call in explained["calls"]]


def test_assumed(arcscope):
    explained = explain(arcscope, function(RETAIN, RELEASE), "--function", "f", "--assume", "drop:1")
    assert verdicts(explained) == [("kept", "pairing-not-run"), ("removed", "assumed")]
    assert explained["assumptions"] == ["drop:1"]


def test_rv_after_debug_value(arcscope):
    path = ROOT / "tests" / "versions" / "debug-value.ll"
    assert verdicts(arcscope.explain(path, "--llvm=19")["retain_rv"]) == [("kept", "not-pairable")]
    assert verdicts(arcscope.explain(path, "--llvm=18")["retain_rv"]) == [("rewritten", "rv-after-debug-value")]


def test_too_many_pointers(optimised):
    retains = [f"  %p{n} = call ptr @make()\n  call ptr @llvm.objc.retain(ptr %p{n})" for n in range(4096)]
    explained = explain(optimised, function(RETAIN, RELEASE, *retains))
    assert set(verdicts(explained)) == {("kept", "too-many-pointers")}
    assert [item["role"] for item in explained["calls"][0]["evidence"]] == ["barrier"]


def diamonds(count):
    return [f"  br i1 %c, label %a{n}, label %b{n}\na{n}:\n  br label %b{n}\nb{n}:" for n in range(count)]


@pytest.mark.parametrize("lines, phrase", [
    ([RETAIN, RELEASE, *diamonds(32)], "more paths run through"),
    ([RETAIN, *diamonds(33), RELEASE], "forgets %x and every other pointer"),
])
def test_path_count_overflow(arcscope, lines, phrase):
    explained = explain(arcscope, function(*lines))
    assert verdicts(explained) == [("kept", "path-count-overflow")] * 2
    assert all(phrase in call["summary"] for call in explained["calls"])


def test_one_sided_link(arcscope):
    explained = explain(arcscope, function(
        "  br i1 %c, label %many, label %few\nmany:", *diamonds(33), RETAIN, "  br label %done",
        "few:", RETAIN, "  br label %done\ndone:", RELEASE))
    assert verdicts(explained)[1] == ("kept", "one-sided-link")
    assert "a merge ignores all but its first edge" in explained["calls"][1]["summary"]


def test_a_set_meets_faults_in_llvms_order(arcscope):
    """LLVM weighs the retain that a set starts from only after its releases have named it back."""
    calls = explain(arcscope, function(
        *diamonds(32), "  br i1 %c, label %left, label %right\nleft:", RETAIN, "  br label %join",
        "right:", RETAIN, "  br label %join\njoin:", RELEASE))["calls"]
    left, right, release = calls
    assert f"rejected as path-count-overflow at #{release['id']}" in left["details"]
    assert f"rejected as one-sided-link at #{release['id']}" in right["details"]
    assert [call["reason"] for call in calls] == ["path-count-overflow", "one-sided-link", "path-count-overflow"]
    assert all(re.findall(r"; weight (\w+)", call["details"])[0] == "overflows" for call in calls)


def test_partners_outlast_a_round(arcscope):
    """The nested pairs on @global cause a second round, whose set holds the calls that the first one created."""
    ending = ["  call void @use(ptr %x)", "  call void @opaque()", RELEASE]
    calls = explain(arcscope, function(
        *(line.replace("%x", "@global") for line in (RETAIN, RETAIN, RELEASE, RELEASE)), RETAIN,
        "  call void @opaque()", "  br i1 %c, label %a, label %b\na:", *ending, "  ret void\nb:", *ending))["calls"]
    assert {call["id"]: call["partners"] for call in calls[4:]} == {4: [9, 13], 9: [4, 13], 13: [4, 9]}
    assert re.search(r"round 2 .*\nReleases: #9′ in a .*, #13′ in b ", calls[4]["details"], re.S)


def test_every_reason_has_a_case(optimised):
    listed = set(re.findall(r"^- `(.*?)`", optimised.run("glossary").stdout.partition("## Reasons")[2], re.M))
    tested = {reason for case in cases() for words in expectations(FUNCTION.match(case.values[0])[3])[0].values()
              for reason in words[1:]}
    assert tested | GENERATED | OF_OTHER_OPTIMIZERS == listed - NEVER_SEEN


def test_glossary_page_is_current(optimised):
    """After a change to the glossary: arcscope glossary > docs/glossary.md"""
    assert optimised.run("glossary").stdout == (ROOT / "docs" / "glossary.md").read_text()


def test_glossary_entries(arcscope):
    assert arcscope.run("glossary", "knownsafe").stdout.startswith("KnownSafe: Alive for another reason\n")
    assert arcscope.run("glossary", "Use").stdout != arcscope.run("glossary", "use").stdout
    assert "no entry nonsense" in arcscope.run("glossary", "nonsense", status=2).stderr


def test_render_in_json(arcscope):
    render = arcscope.explain(EXAMPLES / "tour.ll")["render"]
    assert render["blocks"][1] == {
        "name": "redraw", "label": "redraw",
        "top_down": {"top": {"%view": "Retain"}, "bottom": {"%view": "Use"}},
        "bottom_up": {"top": {"%view": "CanRelease"}, "bottom": {"%view": "MovableRelease"}}}
    retain = render["calls"][0]
    expected = {"id": 0, "kind": "retain", "pointer": "%view", "block": "entry", "fate": "moved",
                "reason": "needed-on-some-paths", "partners": [6], "path": ["entry", "redraw", "done"],
                "headline": "flush() may free %view before draw(%view) uses it, so the pair stays only on such paths.",
                "summary": "flush() may free %view before draw(%view) uses it, so the pair stays only on such paths. "
                           "The pair moved into redraw, the only path on which %view can be released and then used. "
                           "The path through skip now runs neither call."}
    assert {key: retain[key] for key in expected} == expected
    assert [(item["id"], item["role"]) for item in retain["evidence"]] == [(2, "may-release"), (3, "use")]
    assert (retain["remedies"][0]["assume"], retain["remedies"][0]["summary"]) == (
        ["readonly:2"], "flush() only reads memory")


def test_states_follow_the_hazard_check(arcscope):
    entry = arcscope.explain(EXAMPLES / "early-return.ll").popitem()[1]["blocks"][0]
    assert entry["top_down"]["bottom"] == entry["bottom_up"]["bottom"] == {}


def test_text(arcscope):
    text = arcscope.run("explain", EXAMPLES / "tour.ll", "-f", "render", "--details").stdout
    assert text.startswith("render: 2 moved\n")
    for line in ("2. #2 flush() — Unknown callee: may release any object", "See #0 for the evidence.",
                 "It would go if flush() only reads memory (--assume=readonly:2).",
                 "| Retain points: #2 in redraw (1×1); weight 1"):
        assert line in text
    assumed = arcscope.run("explain", EXAMPLES / "tour.ll", "-f", "render", "--assume=readonly:2").stdout
    assert assumed.startswith("render: 2 removed\n  Assuming that flush() only reads memory (readonly:2)\n")


def test_no_arc_calls(arcscope):
    assert arcscope.run("explain", "-", input=function()).stdout == "f: no ARC calls\n"
    assert "defines no functions" in arcscope.run("explain", "-", input="declare void @f()").stdout
