"""The author's title, notes and highlights in exported figures."""
import itertools
import subprocess

import pytest

from support import EXAMPLES
from test_export import PAIR, Figure

NOTES = {"2": "may free the view", "3": "uses it", "block-2": "most frames go this way", "edge-0": "dirty"}


def options(notes):
    return [f"--note={anchor}:{text}" for anchor, text in notes.items()]


def draw(arcscope, folder, *arguments):
    arcscope.run("export", *arguments, "-o", folder / "figure.svg")
    return Figure(folder / "figure.svg")


def box(group):
    rect = [child for child in group if child.tag.endswith("rect")][-1]
    return tuple(float(rect.get(key)) for key in ("x", "y", "width", "height"))


def overlap(a, b):
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


@pytest.mark.parametrize("notes", [options(NOTES), [f"--note=2:note {number}" for number in range(32)]])
def test_notes_cover_neither_blocks_nor_one_another(arcscope, tmp_path, notes):
    figure = draw(arcscope, tmp_path, *PAIR, *notes)
    boxes = [box(group) for group in figure.groups("note")]
    blocks = [box([next(child for child in group if child.tag.endswith("rect"))]) for group in figure.groups("block")]
    assert len(boxes) == len(notes) and len(blocks) == 4
    assert not any(overlap(*pair) for pair in [*itertools.combinations(boxes, 2), *itertools.product(boxes, blocks)])


def test_notes_keep_their_places_in_every_view_and_step(arcscope, tmp_path):
    arcscope.run("export", *PAIR, *options(NOTES), "--steps", "-o", tmp_path / "step.svg")
    figures = [Figure(path) for path in tmp_path.glob("step-*.svg")]
    assert len(figures) > 5 and len({tuple(map(box, figure.groups("note"))) for figure in figures}) == 1
    before, after = (draw(arcscope, tmp_path, *PAIR, *options(NOTES), "--view", view) for view in ("before", "after"))
    assert list(map(box, before.groups("note"))) == list(map(box, after.groups("note")))


@pytest.mark.parametrize("view", ["diff", "side-by-side", "diff-lines"])
def test_words_are_text_in_every_format(arcscope, tmp_path, view):
    arguments = *PAIR, "--view", view, "--title", "<b>One & all", "--note", '2:"x"<y>\\N', "--note", "3:"
    figure = draw(arcscope, tmp_path, *arguments)
    assert "<b>One & all" in figure.words("title") and len(figure.groups("highlight")) == 1
    for name in "figure.pdf", "figure.dot":
        arcscope.run("export", *arguments, "-o", tmp_path / name)
    subprocess.run(["dot", "-Tpdf", "-o", "dot.pdf", "figure.dot"], cwd=tmp_path, check=True)
    texts = [subprocess.run(["pdftotext", tmp_path / name, "-"], capture_output=True, text=True, check=True).stdout
             for name in ("figure.pdf", "dot.pdf")]
    assert all('"x"<y>\\N' in text for text in (figure.words(), *texts))


def test_a_noted_line_is_never_folded(arcscope, tmp_path):
    calls = "".join(f"  call void @idle(i32 {number})\n" for number in range(20))
    (tmp_path / "f.ll").write_text(
        "declare ptr @llvm.objc.retain(ptr)\ndeclare void @idle(i32) memory(none)\n"
        f"define void @f(ptr %x) {{\n  call ptr @llvm.objc.retain(ptr %x)\n{calls}  ret void\n}}")
    arguments = tmp_path / "f.ll", "--select", 0, "--focus"
    assert "idle(9)" not in draw(arcscope, tmp_path, *arguments).texts()
    assert "idle(9)" in draw(arcscope, tmp_path, *arguments, "--note", "10:here").texts()


def test_source_has_its_lines_and_calls(arcscope, tmp_path):
    figure = draw(arcscope, tmp_path, EXAMPLES / "Inbox.m", "-f", "-[Inbox deliver:]", "--view", "source")
    texts = figure.texts("source")
    assert texts[:3] == ["+1", "20", "- (void)deliver:(Message *)message {"] and texts[-3:] == ["−1", "23", "}"]


@pytest.mark.parametrize("option, cause", [
    ("--note=2", "ID:TEXT"), ("--note=x:y", "ID:TEXT"), ("--note=99:y", "no line 99"), ("--note=edge-9:y", "no edge 9"),
    ("--note=2:" + "x" * 501, "500 characters"), ("--hide=graph", "can be hidden"), ("--view=source", "not known"),
    ("--view=title", "--view must be"),
], ids=lambda value: value[:16])
def test_a_bad_option_is_named(arcscope, tmp_path, option, cause):
    assert cause in arcscope.run("export", *PAIR, option, "-o", tmp_path / "f.svg", status=2).stderr
