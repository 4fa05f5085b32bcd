"""With debug info, explanations use the programmer's names and start with one short sentence about the program."""
import html
import re

import pytest

from support import EXAMPLES, ROOT

SOURCE = ROOT / "tests" / "inputs" / "Names.m"
LINES = {match[1]: number for number, line in enumerate(SOURCE.read_text().splitlines(), 1)
         if (match := re.search(r"// @(\w+)$", line))}
TARGETS = {"apple": ["-target", "arm64-apple-macos14"], "gnustep": ["-fobjc-runtime=gnustep-2.0"]}
each_runtime = pytest.mark.parametrize("flags", TARGETS.values(), ids=TARGETS)

HEADLINES = {
    "temporary": [
        "[self next] returns an object that this method does not own, so ARC holds it until the full expression on "
        "line {temporary} ends.",
        "ARC retained the result of [self next], and releases it at the end of the full expression on line "
        "{temporary}."],
    "variable": [
        "[self next] returns an object that this method does not own, so ARC holds it as “target” until line "
        "{variable_end}.",
        "The scope of “target” ends on line {variable_end}, so ARC releases the object that [self next] returned on "
        "line {variable}."],
    "parameter:dirty:": ["[self poke] may free “view” before use(view) uses it, so the pair stays only on such paths."],
    "merged:": ["The scope of “chosen” ends on line {merged_end}, so ARC releases the object that it holds."],
    "assign:": ["“_item” gets a new value on line {assign}, so ARC releases whatever it held before."],
    "owned": ["[self copy] returns an object that this method owns, so ARC releases it at the end of the full "
              "expression on line {owned}."],
    "returned": ["The caller will not own “result”, so ARC autoreleases it on the way out of this method."],
    "loop": ["The loop over the result of [self next] ends on line {loop_end}, so ARC gives up the reference that it "
             "held for the loop."],
    "lock": ["@synchronized locks “_item” on line {lock}, so ARC holds it until line {lock_end}.",
             "The @synchronized block ends on line {lock_end}, so ARC releases “_item”, which it locked."],
    "assertion:": ["The assertion on line {assertion} calls [Obj currentHandler] only when it fails, and ARC holds "
                   "the result while the failure is reported."],
    "report:": ["The result of [self next] goes into “*error”, which does not own it, so ARC leaves it to the "
                "autorelease pool."],
    "literal": ["The literal “@[…]” gives an object that this method does not own, so ARC holds it until the full "
                "expression on line {literal} ends."],
    "blocks:": ["The caller only lends the parameter “o”, so ARC holds it until line {blocks_end}.",
                "ARC retains the parameter “o” for the block that captures it on line {block}.",
                "The block made on line {block} goes out of scope on line {blocks_end}, so ARC releases “o”, which "
                "it captured."],
    ".cxx_destruct": ["When an instance is deallocated, this compiler-made method releases the object in “_item”."],
}


def explain(arcscope, *arguments):
    return {function["display_name"]: function for function in arcscope.explain(SOURCE, *arguments).values()}


def calls_of(functions):
    return [call for function in functions.values() for call in function["calls"]]


@each_runtime
def test_headlines(arcscope, flags):
    functions = explain(arcscope, "--", *flags)
    for selector, expected in HEADLINES.items():
        said = {call["headline"] for call in functions[f"-[Job {selector}]"]["calls"]}
        assert {sentence.format(**LINES) for sentence in expected} <= said


@each_runtime
@pytest.mark.parametrize("source", [SOURCE, *sorted(EXAMPLES.glob("*.m"))], ids=lambda path: path.name)
def test_summaries_start_short_and_have_no_ir_name(arcscope, source, flags):
    for call in calls_of(arcscope.explain(source, "--", "-fobjc-arc-exceptions", *flags)):
        assert call["summary"].startswith(call["headline"]) and len(call["headline"].split()) <= 28
        assert not re.search(r"%[\w.]|lpad|if\.(then|end)|invoke\.cont", call["summary"])


@each_runtime
def test_a_variable_on_the_stack_has_its_own_name(arcscope, flags):
    assert explain(arcscope, "--", *flags)["-[Job slots]"]["calls"][0]["pointer_label"] == "[self at:size]"


WALK = """void use(id);
id parent(id);
id climb(__unsafe_unretained id start, int steps) {
    use(0);
    id place = start;
    for (int i = 0; i < steps; i++)
        place = parent(place);
    use(place);
    return place;
}
"""


@each_runtime
def test_a_release_under_another_name_is_shown_and_not_denied(arcscope, flags, tmp_path):
    (tmp_path / "walk.m").write_text(WALK)
    calls = arcscope.explain(tmp_path / "walk.m", "--", *flags)["climb"]["calls"]
    headline = "The parameter “start” is assigned to the strong variable “place”, so ARC holds it"
    (retain,) = [call for call in calls if call["headline"].startswith(headline)]
    assert "released under another name, as “place” on line 7. It gets there through a phi" in retain["summary"]
    assert "No release" not in retain["summary"]
    (release,) = [item["id"] for item in retain["evidence"] if item["role"] == "partner"]
    assert [call["kind"] for call in calls if call["id"] == release] == ["release"]


CAPTURE = """int run(void (^)(void));
void use(id);
int later(id item) {
    return run(^{
        use(item);
    });
}
"""


@each_runtime
def test_a_release_that_is_put_back_in_its_place_keeps_its_line(arcscope, flags, tmp_path):
    (tmp_path / "later.m").write_text(CAPTURE)
    calls = arcscope.explain(tmp_path / "later.m", "--", *flags)["later"]["calls"]
    assert [call["fate"] for call in calls if call["kind"] == "retain"] == ["kept", "moved"]
    assert calls[0]["headline"] == "The caller only lends the parameter “item”, so ARC holds it until line 7."


def test_an_exception_path_is_marked(arcscope):
    functions = explain(arcscope, "--", "-fobjc-arc-exceptions", *TARGETS["apple"])
    summary = functions["-[Job parameter:dirty:]"]["calls"][0]["summary"]
    assert re.search(r"\[self poke\] (throws|may throw) on line", summary)
    function = functions["-[Job variable]"]
    assert f"line {LINES['variable_end']} (exception)" in [block["label"] for block in function["blocks"]]
    assert function["calls"][-1]["headline"].startswith("If an exception ends the scope of “target” early")


def test_edges_are_named_by_their_conditions(arcscope, tmp_path):
    for selector, labels in [("parameter:dirty:", ["dirty", "!dirty"]),
                             ("loop", ["more items", "no more items", "mutated"])]:
        arcscope.run("export", SOURCE, "-f", f"-[Job {selector}]", "-o", tmp_path / "graph.dot", "--",
                     "-fobjc-arc-exceptions")
        assert all(f"label=<{label}>" in (tmp_path / "graph.dot").read_text() for label in labels)


def test_ir_names_stay_in_the_json_and_behind_the_option(arcscope):
    named, plain = (explain(arcscope, *options)["-[Job parameter:dirty:]"]["calls"][0]
                    for options in ([], ["--ir-names"]))
    for call in (named, plain):
        assert (call["pointer"], call["block"], call["text"]) == ("%view", "entry", "retain %view")
    assert (named["pointer_label"], named["block_label"], named["label"]) == (
        "view", f"line {LINES['test']}", "retain view")
    assert "%view" in plain["headline"] and plain["label"] == plain["text"]


@each_runtime
def test_variables_do_not_change_the_result(arcscope, flags):
    named, bare = (calls_of(explain(arcscope, "--", *flags, *debug)) for debug in ([], ["-gline-tables-only"]))
    assert [[call[key] for key in ("id", "kind", "fate", "reason")] for call in named] == [
        [call[key] for key in ("id", "kind", "fate", "reason")] for call in bare]
    assert not any("The scope of “target”" in call["summary"] for call in bare)


@each_runtime
def test_blocks_are_numbered_within_their_method(arcscope, flags):
    for edit in ([], ["-DUNRELATED"]):
        functions = explain(arcscope, "--", *flags, *edit)
        assert [name for name in functions if name.endswith(" in -[Job blocks:]")] == [
            f"block{number} in -[Job blocks:]" for number in ("", " #2", " #3")]
        symbol = functions["block #3 in -[Job blocks:]"]["name"]
        by_suffix = f"block {re.search(r'[0-9]+$', symbol)[0]} in -[Job blocks:]"
        assert list(arcscope.explain(SOURCE, "-f", by_suffix, "--", *flags, *edit)) == [symbol]


def test_a_safety_finding_has_the_sources_names(arcscope):
    path = ROOT / "tests" / "source" / "inlined-callee.m"
    finding, = arcscope.explain(path)["repeat"]["safety"]["findings"]
    assert finding["message"].startswith("“item” can now be freed during show(item)")


def test_a_block_variable_that_is_no_object_has_its_name(arcscope, tmp_path):
    (tmp_path / "a.m").write_text("void run(void (^)(void)), use(id);\n"
                                  "void f(id x) { __block int total = 3; run(^{ total--; }); if (total) use(x); }\n")
    arcscope.run("export", tmp_path / "a.m", "--function", "f", "-o", tmp_path / "f.dot")
    assert "if (total)" in (tmp_path / "f.dot").read_text()


LABELS = ROOT / "tests" / "inputs" / "Labels.m"
SHOWN = {
    "-[Job init]": ["super.receiver = self", "super.class = "],
    "constants": ['[o with:@""]', "[o at:&key]", "[o at:(void *)16]", '[o at:"name"]', "[o at:use]"],
    "places": ["[o check:(a temporary)]", "store slot in memory", "[o with:items[…]]", "objects[0] = o",
               "objects[1] = "],
    "captures": ["^{block} captures o", "destroyWeak &^{block}->weak"],
    "paths": ["go to lines 47–48"],
    "tests": ["if (other && count > 2)", "if ((o) && (other))", "if (caught here)"],
    "structure": ["[o range:[o extent]]"],
    "numbers": ["[o character] == '<'", "[o character] == 1)", "[o flag:YES count:1]", "[o index] == NSNotFound",
                "[o index] == 60", "(~mask)", "[o range:range]", " ?: o)", "case 7", r"case '\\''"],
}


@each_runtime
@pytest.mark.parametrize("function", SHOWN)
def test_lines_are_spelled_as_source(arcscope, flags, function, tmp_path):
    arcscope.run("export", LABELS, "-f", function, "-o", tmp_path / "graph.dot", "--", *flags)
    text = html.unescape((tmp_path / "graph.dot").read_text())
    assert [label for label in SHOWN[function] if label not in text] == []


def test_a_jump_within_a_line_does_not_name_that_line(arcscope, tmp_path):
    arcscope.run("export", EXAMPLES / "Importer.m", "-o", tmp_path / "graph.dot")
    text = (tmp_path / "graph.dot").read_text()
    assert "go on" in text and "go to line 79" in text


@each_runtime
def test_a_phi_of_one_variable_does_not_assign_it_to_itself(arcscope, flags):
    calls = arcscope.explain(LABELS, "--", *flags)["paths"]["calls"]
    assert "found = its value on the path taken" in [item["label"] for call in calls for item in call["evidence"]]


TWICE = """void use(id);
void twice(id item) {
    id other = item;
    use(0);
    use(other);
    use(0);
    use(item);
}
"""
OTHER_STEPS = "Other steps: +1\xa0retain on line\xa03, −1\xa0release on line\xa08"


@pytest.mark.parametrize("size", [[], ["--slide"]], ids=["figure", "slide"])
def test_a_step_of_the_plot_that_is_no_evidence_is_named(arcscope, size, tmp_path):
    (tmp_path / "a.m").write_text(TWICE)
    arcscope.run("export", tmp_path / "a.m", "--select", 0, *size, "-o", tmp_path / "a.svg")
    words = " ".join(re.sub("<[^>]*>", " ", (tmp_path / "a.svg").read_text()).split())
    assert " ".join(OTHER_STEPS.split()) in words


def test_a_branch_is_named_by_its_condition(arcscope, tmp_path):
    (tmp_path / "a.m").write_text("""void use(id);
void f(id item, int first, int second) {
    use(0);
    if (first)
        use(item);
    else if (second)
        use(0), use(item), use(0);
}
""")
    summary = arcscope.explain(tmp_path / "a.m")["f"]["calls"][0]["summary"]
    assert "the test of “second” on line 6" in summary and "the test of “first” on line 4" in summary


def test_a_function_whose_lines_are_a_headers_says_so(arcscope, tmp_path):
    (tmp_path / "Box.h").write_text("__attribute__((objc_root_class))\n@interface Box\n"
                                    "@property(nonatomic) id item;\n@end\n")
    (tmp_path / "Box.m").write_text('#import "Box.h"\n@implementation Box\n- (void)work {}\n@end\n')
    functions = {each["display_name"]: each for each in arcscope.explain(tmp_path / "Box.m").values()}
    assert functions["-[Box setItem:]"]["notices"] == ["This function's line numbers are those of Box.h."]
    assert functions["-[Box work]"]["notices"] == []


@each_runtime
def test_a_conditional_cleanup_says_where_its_test_and_its_object_come_from(arcscope, flags):
    call = next(call for call in arcscope.explain(LABELS, "--", *flags)["cleanup"]["calls"]
                if call["label"] == "retain other")
    assert "the test of “count == 3” on line 93 (as computed on line 87)" in call["summary"]
    assert "the test of “size()” on line 89." in call["summary"]
    assert [item["label"] for item in call["evidence"] if "release" in item["label"]] == ["release other"]


@pytest.mark.parametrize(("function", "label", "summary"), [
    ("-[Job temporary]", "retainRV [self next]", "The retain is attached to that call and takes over its result"),
    ("-[Job temporary]", "release [self next]", "This release balances the retain attached to that call."),
    ("-[Job assign:]", "release _item (precise)", "it held before. No plain retain"),
])
def test_a_summary_does_not_repeat_its_headline(arcscope, function, label, summary):
    calls = explain(arcscope, "--", *TARGETS["apple"])[function]["calls"]
    assert summary in next(call["summary"] for call in calls if call["label"] == label)
