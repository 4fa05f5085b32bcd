"""What an explanation says about the source is true of the source, where the IR alone suggests something else."""
import re

import pytest

from support import ROOT

SOURCE = ROOT / "tests" / "inputs" / "Claims.m"
LINES = {match[1]: number for number, line in enumerate(SOURCE.read_text().splitlines(), 1)
         if (match := re.search(r"// @(\w+)$", line))}

CLAIMS = [
    ("statement", "ARC retained the result of [o next], and releases it at the end of the full expression on "
                  "line {statement}."),
    ("statement", "and so does the release at the end of the full expression on line {statement}."),
    ("continued", "so ARC holds it until the full expression on line {continued} ends."),
    ("continued", "ARC retained the result of [o next], and releases it at the end of the full expression on "
                  "line {continued}."),
    ("fallback", "for the full expression on line {fallback}, and releases it when that ends."),
    ("either", "No release of the chosen value itself follows the retain"),
    ("not_escaping", "ARC retains “kept” for the block that captures it on line {not_escaping}."),
    ("returned_block", "goes out of scope at the end of the full expression on line {returned_block}, so ARC "
                       "releases “o”"),
    ("returned_block", "No plain retain of the loaded value itself comes before the release"),
    ("early_return", "leads from an earlier retain of “o” to that one before any release"),
    ("walk", "this retain and a temporary's release on line"),
    ("long_condition", "“more() == 2” on line {long_condition}"),
    ("walk", "release of another value of “o”"),
    ("returned_past_cleanup", "ARC retains “result” on line {result} so that it is still alive when this function"),
    ("shared", "ARC retains the parameter “o” to store it in “current” on line {shared}."),
    ("lock", "@synchronized locks the parameter “o” on line {lock}, so ARC holds it until the block ends."),
    ("handler", "so ARC holds the object assigned to it until line {handler_end}."),
    ("reassigned", "returns without releasing “o”, as far as the optimizer can tell."),
    ("sometimes", "comes without a retain of “found” that the optimizer can pair."),
    ("moved", "until line {moved_end} at the latest"),
    ("returned_local", "between the retain on line {returned_local} and this release, so both are removed."),
    ("captured_local", "this release with the plain retain on line {captured_local}, since it never pairs the one"),
    ("left_loop", "through a phi with a single input"),
    ("left_loop", "the optimizer sees no use of the parameter “o” once it could be freed"),
    ("second_argument", "may free “o” before take(a part of items, o) uses it"),
]


def summaries(arcscope, name_part):
    functions = arcscope.explain(SOURCE, "--", "-target", "arm64-apple-macos14")
    return [call["summary"] for name, function in functions.items() if re.fullmatch(name_part, name)
            for call in function["calls"]]


@pytest.mark.parametrize(("function", "claim"), CLAIMS)
def test_claim(arcscope, function, claim):
    assert claim.format(**LINES) in " ".join(summaries(arcscope, function))


def test_a_weak_capture_holds_no_reference(arcscope):
    said = summaries(arcscope, r"__(copy|destroy)_helper_block_e8_32w")
    assert len(said) == 2 and all("holds a weak reference" in summary for summary in said)


def test_the_end_of_a_handler_is_no_cleanup(arcscope):
    assert not any("f an exception is thrown" in summary for summary in summaries(arcscope, "handler"))


@pytest.mark.parametrize("debug", ["-g", "-gline-tables-only"])
def test_a_closing_brace_ends_no_expression(arcscope, debug):
    calls = arcscope.explain(SOURCE, "--", "-target", "arm64-apple-macos14", debug)["one_line"]["calls"]
    assert calls and not any("full expression" in call["summary"] for call in calls)


def test_a_variable_outlives_a_temporary_with_the_same_object(arcscope):
    said = summaries(arcscope, "fallback")
    assert not any("has finished with “chosen”" in summary for summary in said)
    assert any("strong variable" in summary for summary in said)
    assert not any(re.search("strong variable[^.]*full expression", summary) for summary in said)


def test_a_retain_is_not_given_the_fate_of_a_later_one(arcscope):
    parameter = summaries(arcscope, "returned_block")[0]
    assert parameter.startswith("The caller only lends") and parameter.endswith("so none is left for this one.")


def test_a_tagged_string_is_a_constant(arcscope, tmp_path):
    (tmp_path / "a.m").write_text('id slot;\nvoid use(id);\nid pick(int n) { if (n) { use(0); return @"a"; } use(0); '
                                  'use(0); return slot; }\nvoid f(void) { id s = @"hr"; use(0); slot = s; }\n')
    calls = [call for function in arcscope.explain(tmp_path / "a.m", "--", "-fobjc-runtime=gnustep-2.0").values()
             for call in function["calls"] if call["kind"] == "retain" and '@"' in call["label"]]
    assert calls and not any("must stay alive" in call["summary"] for call in calls)


def test_a_lifetime_marker_is_not_blamed_for_a_weak_variable_that_a_block_captures(arcscope):
    said = " ".join(summaries(arcscope, "weak_local"))
    assert "has to be destroyed because “copyWeak" in said and "lifetime" not in said


def test_both_calls_of_a_returned_result_name_what_comes_between_them(arcscope):
    said = [summary for summary in summaries(arcscope, "returned_past_release") if "only returned" in summary]
    assert len(said) == 2 and all("but here the release of “first”" in summary for summary in said)


def test_a_variable_keeps_its_name_when_it_is_copied_to_another(arcscope):
    scopes = [summary.split(" ends")[0] for summary in summaries(arcscope, "copied_phi") if "The scope of" in summary]
    assert scopes == ["The scope of “node”", "The scope of “candidate”", "The scope of “o”"]
