"""Decks on the command line: each version opens, and a damaged one is refused with its cause."""
import json
import subprocess
from xml.etree import ElementTree

import pytest

from support import ROOT

SAMPLE = ROOT / "tests" / "inputs" / "version-1.arcscope"
SECOND = SAMPLE.with_name("version-2.arcscope")


def sample():
    return json.loads(SAMPLE.read_text())


def text_of(svg):
    return " ".join(" ".join(ElementTree.parse(svg).getroot().itertext()).split())


def refusal(arcscope, folder, contents):
    """The message for a deck, which must leave an earlier export alone."""
    deck, output = folder / "talk.arcscope", folder / "talk.pdf"
    deck.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
    output.write_text("earlier")
    message = arcscope.run("export", deck, "-o", output, status=2).stderr
    assert str(deck) in message and output.read_text() == "earlier"
    return message


def test_version_1_gives_a_page_for_each_slide(arcscope, tmp_path):
    arcscope.run("export", SAMPLE, "-o", tmp_path / "talk.pdf")
    text = subprocess.run(["pdftotext", tmp_path / "talk.pdf", "-"], capture_output=True, text=True, check=True).stdout
    pages = text.split("\f")[:-1]
    assert len(pages) == len(sample()["slides"])
    for page, slide in zip(pages, sample()["slides"]):
        assert slide["caption"] in page


def test_each_slide_has_its_own_source_assumptions_and_view(arcscope, tmp_path):
    arcscope.run("export", SAMPLE, "-o", tmp_path / "talk.svg")
    pages = [text_of(path) for path in sorted(tmp_path.glob("talk-*.svg"))]
    assert ["look_up" in page for page in pages] == [True, True, True, True, False]
    assert ["evict() only reads memory" in page for page in pages] == [False, False, False, True, False]
    assert ["@llvm.objc.retain" in page for page in pages] == [False, False, False, False, True]


def test_a_deck_saved_by_another_editor_gives_the_same_pages(arcscope, tmp_path):
    other = tmp_path / "Mein Vortrag é.ARCSCOPE"
    other.write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    arcscope.run("export", SAMPLE, "-o", tmp_path / "plain.pdf")
    arcscope.run("export", other, "-o", tmp_path / "other.pdf")
    assert (tmp_path / "plain.pdf").read_bytes() == (tmp_path / "other.pdf").read_bytes()


def test_a_caption_stays_text(arcscope, tmp_path):
    deck = sample()
    deck["slides"] = [{"source": 0, "function": 0, "caption": "<b>R&D</b> \"]]>\" \u0001 é", "unknown": 1}]
    (tmp_path / "talk.arcscope").write_text(json.dumps(deck))
    arcscope.run("export", tmp_path / "talk.arcscope", "-o", tmp_path / "talk.svg")
    assert "<b>R&D</b> \"]]>\"" in text_of(tmp_path / "talk.svg")


@pytest.mark.parametrize("contents, cause", [
    (b"", "not a deck"),
    (b"[1, 2]", "not a deck"),
    (b'{"format": 1}', "not a deck"),
    (b"\xff\xfe\x00", "not JSON"),
    (SAMPLE.read_bytes()[:700], "not JSON"),
    (b"[" * 1_000_000, "nested more than"),
    (b"[\n1,]", "not JSON: line 2:"),
    # Each would hide from a count of brackets how deep the text is.
    (b"""['"',""" + b"[" * 1_000_000, "line 1 has a single quote"),
    (b"[\n" + b"[/*]*/" * 200_000, "line 2 has a comment"),
    (br'["\u0",",' + b"[" * 1_000_000, "a broken escape"),
    (br'["\ud800",",' + b"[" * 1_000_000, "a broken escape"),
    (br'["\377"]', "a broken escape"),
    (br'["\ud83d\ude00 \u00e9 \" \\ /"]', "not a deck"),
    (b'{"arcscope_deck": 3, "slides": "of another shape"}', "has version 3"),
    (b'{"arcscope_deck": 1}', "no sources"),
    ({**sample(), "slides": []}, "no slides"),
    ({**sample(), "slides": [7]}, '"slides" has the wrong type'),
    ({**sample(), "sources": [{}]}, 'source 1: "ir" is missing'),
    ({**sample(), "sources": [{"ir": "\ndefine nonsense"}]}, "source 1: ir:2:"),
    ({**sample(), "sources": [{"ir": "", "passes": "licm"}]}, "licm"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_damaged_or_newer_file_is_refused(arcscope, tmp_path, contents, cause):
    assert cause in refusal(arcscope, tmp_path, contents)


@pytest.mark.parametrize("key, value", [
    ("source", 2), ("source", None), ("function", 1), ("function", -1), ("function", "look_up"),
    ("select", 1000), ("select", 8), ("select", 2 ** 40), ("pointer", 1000), ("turns", [4]), ("turns", [0] * 17),
    ("opened", [-2]), ("opened", 3), ("view", "sideways"), ("to", "stage:100000"), ("to", "instruction:1:1000"),
    ("to", "soon"), ("from", "result"), ("focus", "yes"), ("caption", 3), ("assume", [3]),
])
def test_every_stored_value_is_checked(arcscope, tmp_path, key, value):
    deck = sample()
    deck["slides"][1][key] = value
    assert f'damaged deck: slide 2: "{key}"' in refusal(arcscope, tmp_path, deck)


@pytest.mark.parametrize("assumption", ["readonly:1000", "precise:3", "wishful:3"])
def test_assumptions_are_checked(arcscope, tmp_path, assumption):
    deck = sample()
    deck["slides"][1]["assume"] = [assumption]
    assert "damaged deck: slide 2: " in refusal(arcscope, tmp_path, deck)


def pages_of(arcscope, folder, deck):
    (folder / "talk.arcscope").write_text(json.dumps(deck))
    arcscope.run("export", folder / "talk.arcscope", "-o", folder / "page.svg")
    return [text_of(path) for path in sorted(folder.glob("page*.svg"))]


def test_version_2_has_every_kind_of_slide(arcscope, tmp_path):
    wanted = ["A sample of every kind", "Bottom-up", "may free the key", "Before", "evict()", "only reads memory",
              "anything may happen", "use(view)", "MovableRelease", "patched-opt"]
    pages = pages_of(arcscope, tmp_path, json.loads(SECOND.read_text()))
    assert [words for words, page in zip(wanted, pages, strict=True) if words not in page] == []
    assert not any("Say hello" in page for page in pages)
    for extension in "pdf", "png", "dot":
        arcscope.run("export", SECOND, "-o", tmp_path / f"talk.{extension}")
    subprocess.run(["dot", "-Tsvg", "-O", *tmp_path.glob("*.dot")], check=True)


def test_a_step_that_the_run_lacks_becomes_the_end_of_its_phase(arcscope, tmp_path):
    deck = json.loads(SECOND.read_text())
    steps = "bottom-up:1:instruction:3#9", "bottom-up:1:instruction:0", "bottom-up:1:instruction:3", "weak:0:stage"
    deck["slides"] = [{"source": 0, "function": 0, "to": step} for step in (*steps, "result")]
    gone, last, other, no_phase, result = pages_of(arcscope, tmp_path, deck)
    assert gone == last != other and no_phase == result


@pytest.mark.parametrize("key, value", [
    ("kind", "movie"), ("hide", "everything"), ("title", 3), ("to", "instruction:12:3"), ("notes", [3]),
    ("notes", [{"line": 8}]), ("notes", [{"block": 4}]), ("notes", [{"edge": 4}]), ("notes", [{"line": 0}] * 33),
    ("notes", [{"line": 0, "text": "x" * 501}]),
])
def test_every_value_of_version_2_is_checked(arcscope, tmp_path, key, value):
    deck = json.loads(SECOND.read_text())
    deck["slides"][2][key] = value
    assert f'damaged deck: slide 3: "{key}"' in refusal(arcscope, tmp_path, deck)


def test_a_deck_runs_and_reads_nothing_that_it_names(arcscope, tmp_path):
    program = tmp_path / "other.m"
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    program.chmod(0o755)
    deck = json.loads(SECOND.read_text())
    deck["sources"][2].update(other_name=str(program), opt=str(program), clang=str(program))
    assert "other.m" in pages_of(arcscope, tmp_path, deck)[-1] and not (tmp_path / "ran").exists()
