"""The sample talk is what its script builds today, and every page of it can be read."""
import json
import subprocess
import sys

from support import EXAMPLES, ROOT
from test_export import Figure, assert_tidy

TALK = EXAMPLES / "pairing.arcscope"


def pages(arcscope, deck, folder):
    folder.mkdir()
    assert not arcscope.run("export", deck, "-o", folder / "page.svg").stderr
    return [Figure(path) for path in sorted(folder.iterdir())]


def test_the_talk_is_rebuilt(optimised, tmp_path):
    """After a change to its script or to the words of a story: ./dev figures"""
    rebuilt = tmp_path / "rebuilt.arcscope"
    subprocess.run([sys.executable, ROOT / "docs" / "figures" / "talk.py", optimised.path, rebuilt], check=True)
    assert json.loads(rebuilt.read_text())["slides"] == json.loads(TALK.read_text())["slides"]
    new, shipped = pages(optimised, rebuilt, tmp_path / "new"), pages(optimised, TALK, tmp_path / "shipped")
    assert [page.words() for page in new] == [page.words() for page in shipped]


def test_no_text_is_small_or_covered(arcscope, tmp_path):
    figures = pages(arcscope, TALK, tmp_path / "pages")
    assert len(figures) >= 20
    for figure in figures:
        assert figure.size == (1920, 1080) and min(size for _, _, size in figure.text_boxes()) >= 23.99
        assert_tidy(figure)


def test_a_figure_saved_as_a_deck_is_the_same_slide(arcscope, tmp_path):
    arguments = EXAMPLES / "tour.ll", "--function", "render", "--select", 0, "--note", "2:here", "--title", "One path"
    arcscope.run("export", *arguments, "--slide", "-o", tmp_path / "direct.svg")
    arcscope.run("export", *arguments, "-o", tmp_path / "one.arcscope")
    arcscope.run("export", tmp_path / "one.arcscope", "-o", tmp_path / "stored.svg")
    assert (tmp_path / "stored.svg").read_text() == (tmp_path / "direct.svg").read_text()
