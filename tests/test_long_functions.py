"""The bounds that keep a very long function's time, memory and output in proportion."""
import json

import pytest

from bench import long_functions, shapes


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


@pytest.mark.parametrize("shape", ["writes to results", "writes to loads", "selects"])
def test_unasked_questions_leave_the_result_as_llvm_has_it(arcscope, tmp_path, shape):
    path = write(tmp_path, long_functions.SHAPES[shape][1](40)[1])
    assert json.loads(arcscope.run("check", "--json", path).stdout)["functions"][0]["llvm"]["outcome"] == "same"


def test_llvm_is_stopped_at_its_limit_of_memory(optimised, tmp_path):
    small = "define void @small() {\n  ret void\n}\n"
    done = optimised.run("check", "--json", write(tmp_path, shapes.diamonds(2500) + small))
    large, small = (function["llvm"] for function in json.loads(done.stdout)["functions"])
    assert (large["outcome"], small["outcome"]) == ("llvm-failed", "same")
    assert large["detail"] == "LLVM's pass was stopped at its limit of 1000 MB of memory."
