"""Slides and figures of a given width: what they keep, what they leave out, and that they can be read."""
import os
import re
import subprocess
from configparser import ConfigParser

import pytest

import generator
import test_export
from bench import shapes
from support import ENVIRONMENT, EXAMPLES
from test_export import PAIR, RENDER, SVG, Figure, assert_tidy, output_of, png_header

# The same fixtures.
export, module = test_export.export, test_export.module

CALL = "  call void @opaque()\n"
USE = "  call void @use(ptr %x)\n"


def long_pair(diamonds=6):
    """A retain and its release, with a call that may release and a use far apart between them."""
    def branches(first):
        return "".join(f"  br i1 %c, label %t{i}, label %j{i}\nt{i}:\n  br label %j{i}\nj{i}:\n"
                       for i in range(first, first + diamonds))
    body = (shapes.retain("%x") + branches(0) + CALL + branches(100) + USE + branches(200) + shapes.release("%x"))
    return (f"define void @far(ptr %x, i1 %c) {{\nentry:\n{body}  ret void\n}}\n"
            + shapes.DECLARATIONS)


def gallery():
    parser = ConfigParser(interpolation=None)
    parser.read(EXAMPLES / "gallery.ini")
    return [(EXAMPLES / name, "--function", parser[name]["Function"], "--select", parser[name]["Select"])
            for name in parser.sections()]


def test_a_slide_is_its_graph_under_the_headline(arcscope, export):
    slide = export(*PAIR, "--slide")
    summary = arcscope.explain(*RENDER)["render"]["calls"][0]["summary"]
    assert slide.texts("title") == ["render"] and summary.startswith(slide.words("caption"))
    assert len(slide.boxes()) == 4 and slide.smallest() >= 24 and not export.stderr
    assert 30 <= next(size for text, _, size in slide.text_boxes() if text == "flush()") <= 36
    assert export(*PAIR, "--slide", "--caption", "Mine").texts("caption") == ["Mine"]


@pytest.mark.parametrize("view", ["diff", "side-by-side"])
def test_the_examples_make_legible_slides(export, view):
    for example in gallery():
        slide = export(*example, "--slide", "--view", view)
        assert slide.smallest() >= 24 and "small" not in export.stderr, example
        assert_tidy(slide)


def test_every_retain_keeps_its_evidence_and_nearly_all_are_legible(arcscope, module):
    environment = {**os.environ, **ENVIRONMENT, "ARCSCOPE_PROGRAMS": str(arcscope.build / "app")}
    for text in (shapes.diamonds(20), generator.module(7, 12)):
        done = subprocess.run([arcscope.build / "tests" / "unit" / "test-slides", module(text)], check=True,
                              capture_output=True, text=True, env=environment)
        rows = [line.split("\t") for line in done.stdout.splitlines() if "\t" in line]
        legible = [row for row in rows if float(row[5]) >= 24 and float(row[6]) >= 28 and row[7] == "legible"]
        assert len(rows) >= 20 and len(legible) >= 0.95 * len(rows)


def test_a_chain_may_jump_to_where_it_throws(export, module):
    """Its exit then has no line of the jump to start from."""
    assert_tidy(export(module(generator.module(7, 40)), "--function", "f35", "--select", 39, "--width", "3.33in"))


def test_a_large_function_becomes_an_excerpt(export, module):
    path = module(long_pair())
    slide = export(path, "--select", 0, "--slide", "--note", "2:pinned")
    assert {"retain %x", "opaque()", "use(%x)", "release %x", "pinned"} <= set(slide.texts("graph"))
    assert slide.part("line-2") is not None and slide.smallest() >= 24 and not export.stderr
    assert re.search(r"Excerpt from \d of 37 blocks", slide.words("subtitle"))
    assert slide.groups("indirect", "witness")
    assert_tidy(slide)
    output_of("dot", "-Tplain", export(path, "--select", 0, "--slide", name="a.dot"))


def test_the_two_ways_of_a_branch_are_named_alike(export, tmp_path):
    """One of the names is just short enough for an edge, and its negation is not."""
    kinds = set()
    filler = "".join(f"if (n == {i}) use(0); " for i in range(12))
    for name in ("n" * length for length in range(20, 32)):
        (tmp_path / "a.m").write_text(
            f"void use(id);\nvoid f(id item, int {name}, int other, volatile int n) {{\n{filler}\n"
            f"if ({name})\n    use(item);\nelse if (other)\n    use(0), use(item), use(0);\n}}\n")
        slide = export(tmp_path / "a.m", "--select", 1, "--slide")
        assert "Excerpt" in slide.words("subtitle")
        kinds.add(frozenset(text.replace(name, "name") for text in slide.texts("graph"))
                  & {"name", "!name", "true", "false"})
    assert kinds == {frozenset({"name", "!name"}), frozenset({"true", "false"})}


def test_a_slide_without_a_selection_is_legible_or_says_so(export, module):
    assert export(module(long_pair()), "--slide").smallest() >= 24 and not export.stderr
    assert export(module(shapes.diamonds(20)), "--slide").smallest() < 24
    assert "where 24 is legible" in export.stderr


def test_a_story_keeps_its_places_and_gives_nothing_away(export, tmp_path):
    export(*PAIR, "--slide", "--steps", name="talk.svg")
    pages = [Figure(path) for path in sorted(tmp_path.glob("talk-??.svg"))]
    assert all(page.smallest() >= 24 for page in pages)
    places = [([(block["x"], block["y"]) for block in page.blocks()[0]], page.blocks()[1]) for page in pages]
    assert len(places) > 5 and all(place == places[0] for place in places)
    assert not pages[0].groups("evidence") and not re.search("move|stays", pages[0].words())


def test_a_story_asks_about_an_attached_call_and_not_its_carrier(arcscope, export, tmp_path):
    source = tmp_path / "a.m"
    source.write_text("id make(void); void use(id);\nvoid f(void) { use(make()); }\n")
    for call in (call for call in arcscope.explain(source)["f"]["calls"] if not call.get("marker")):
        export(source, "--select", call["id"], "--slide", "--steps", name=f"{call['kind']}.svg")
    questions = [Figure(path).words("caption") for path in tmp_path.glob("*-01.svg")]
    assert questions == 2 * ["Can the optimizer do without the call attached to make() and “release make()”?"]


def test_a_story_names_no_hidden_block(export, module, tmp_path):
    export(module(long_pair()), "--select", 0, "--slide", "--steps", name="talk.svg")
    named = 0
    for page in map(Figure, tmp_path.glob("talk-??.svg")):
        blocks = set(re.findall(r"\b(?:entry|[tj]\d+)\b", page.words("caption")))
        assert blocks <= set(page.texts("graph")) and page.smallest() >= 24
        named += len(blocks)
    assert named >= 4


def test_slides_of_before_and_after_have_the_same_places(export):
    before, after = (export(*PAIR, "--slide", "--view", view, "--note", "2:here") for view in ("before", "after"))
    assert before.blocks() == after.blocks()
    assert [box.attrib for box in before.part("note-0")] == [box.attrib for box in after.part("note-0")]


def test_a_slide_keeps_what_qualifies_its_result(export):
    slide = export(*PAIR, "--slide", "--assume", "readonly:2", "--hide", "title,rationale")
    assert "flush() only reads memory" in slide.words("assumptions") and slide.smallest() >= 24
    slide = export(EXAMPLES / "atomic-fault.ll", "--slide")
    assert "atomicrmw" in slide.words("findings") and "!" in slide.texts("line-1") and slide.smallest() >= 24


@pytest.mark.parametrize("options", [("--slide",), ("--width", "3.33in")])
def test_a_long_title_breaks_between_selector_parts(export, options):
    words = "data cache queue owner reply error".split()
    title = "-[Loader " + "".join(f"{word}ForTheRequest:" for word in words) + "]"
    lines = [line for line in export(*PAIR, *options, "--title", title).texts("title") if "objc-arc" not in line]
    assert len(lines) > 1 and all(line.endswith((":", ":]", "Loader")) for line in lines)
    assert "".join(lines).replace(" ", "") == title.replace(" ", "")


def test_source_stands_beside_the_graph(export):
    slide = export(*next(each for each in gallery() if each[0].suffix == ".m"), "--view", "source-and-graph")
    assert slide.texts("source") and slide.groups("selected") and slide.smallest() >= 24
    assert_tidy(slide)


@pytest.mark.parametrize("caption", [(), ("--caption", "word " * 30)])
def test_machine_slides_are_legible(export, caption):
    slide = export("--machines", "--slide", "--title", "Two walks", *caption)
    assert slide.texts("title") == ["Two walks"] and slide.smallest() >= 24
    assert_tidy(slide)


WORDS_OF_PARTS = {"title": "moves 2 calls", "legend": "of %view", "rationale": "may free", "plot": "References held",
                  "top-down": "↓ top-down|top-down on", "bottom-up": "MovableRelease"}


@pytest.mark.parametrize("part", WORDS_OF_PARTS)
def test_each_part_can_be_hidden_in_each_format(export, part):
    def parts(*options):
        texts = [export(*PAIR, *options).words(), export(*PAIR, *options, name="a.dot").read_text(),
                 output_of("pdftotext", export(*PAIR, *options, name="a.pdf"), "-").decode()]
        return [{name for name, words in WORDS_OF_PARTS.items() if re.search(words, text)} for text in texts]
    svg, dot, pdf = (shown - {part} for shown in parts())
    # In DOT, only the legend names the walks.
    assert parts("--hide", part) == [svg, dot - {"top-down"} if part == "legend" else dot, pdf]
    assert not re.search(WORDS_OF_PARTS[part], export(*PAIR, "--slide", "--hide", part).words())


@pytest.mark.parametrize("options", [(), ("--view", "side-by-side"), ("--machines",), ("--exact",),
                                     ("--note", "2:This may free the view", "--note", "block-2:Most frames")])
def test_four_blocks_fit_a_column(export, options):
    figure = export(*PAIR, "--width", "3.33in", *options)
    assert figure.root.get("width") == "3.33in" and not export.stderr
    assert figure.smallest() * 3.33 * 72 / figure.size[0] >= 6
    assert len(figure.boxes()) == (8 if "side-by-side" in options else 4)
    assert_tidy(figure)


def test_a_width_has_its_unit_in_each_format(export):
    assert png_header(export(*PAIR, "--width", "801px", name="a.png"))[0] == 801
    assert png_header(export(*PAIR, "--width", "127mm", name="a.png"))[0] == 1500
    assert png_header(export(*PAIR, "--width", "960px", "--slide", name="a.png"))[:2] == (960, 540)
    assert re.search(rb"Page size: +240 x", output_of("pdfinfo", export(*PAIR, "--width", "240pt", name="a.pdf")))
    export(*PAIR, "--width", "1in")
    assert "where 6 is legible" in export.stderr


@pytest.mark.parametrize("width", ["3", "in", "3cm", "-3in", "0px", "nanin", "1e9mm", ""])
def test_a_bad_width_is_refused(export, width):
    export(*PAIR, f"--width={width}", name="a.svg", status=2)
    assert "a width must be" in export.stderr


@pytest.mark.parametrize("options", [(), ("--slide",), ("--width", "3.33in"), ("--machines",)])
def test_svg_holds_in_a_wider_font_without_text_length(export, options):
    """rsvg ignores textLength. These are the widths of DejaVu Sans against our font's."""
    for example in gallery():
        figure = export(*example, *options)
        for text in figure.root.iter(f"{SVG}text"):
            if text.get("textLength") and not text.get("font-family"):
                text.set("textLength", str(float(text.get("textLength")) * (1.24 if text.get("font-weight") else 1.15)))
        assert_tidy(figure)


def test_outlines_need_no_font(export):
    texts = export(*PAIR).texts()
    outlined = export(*PAIR, "--outlines")
    paths = [path for path in outlined.root.iter(f"{SVG}path") if path.get("class") == "text"]
    assert not outlined.texts() and [path.get("aria-label") for path in paths] == texts
    assert all("Z" in path.get("d") for path in paths)
    assert len(output_of("pdffonts", export(*PAIR, "--outlines", name="a.pdf")).splitlines()) == 2
