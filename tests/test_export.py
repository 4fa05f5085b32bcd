"""`arcscope export`: what a figure says, and that other programs can read it."""
import os
import re
import resource
import signal
import struct
import subprocess
import xml.etree.ElementTree as ET
from configparser import ConfigParser
from pathlib import Path

import pytest

import generator
from bench import shapes
from support import ENVIRONMENT, EXAMPLES, LLVM_TESTS

SVG = "{http://www.w3.org/2000/svg}"
TOUR = EXAMPLES / "tour.ll"
RENDER = (TOUR, "--function", "render")
PAIR = (*RENDER, "--select", 0)
FORMATS = ["svg", "pdf", "png", "dot"]


class Figure:
    """An exported SVG."""

    def __init__(self, path):
        self.root = ET.parse(path).getroot()
        self.size = tuple(map(float, self.root.get("viewBox").split()[2:]))

    def groups(self, *classes):
        return [group for group in self.root.iter(f"{SVG}g") if set(classes) <= set(group.get("class").split())]

    def part(self, name):
        return self.root.find(f".//*[@id='{name}']")

    def texts(self, name=None):
        return [text.text for text in (self.part(name) if name else self.root).iter(f"{SVG}text")]

    def words(self, name=None):
        return " ".join(self.texts(name))

    def boxes(self):
        return [group for group in self.groups("block") if group not in self.groups("chained")]

    def blocks(self):
        """Where each block is, and how the graph is put on the page."""
        return ([group.find(f"{SVG}rect").attrib | {"fill": None} for group in self.boxes()],
                [group.get("transform") for group in self.groups("graphs") + self.groups("graph")])

    def smallest(self):
        return min(size for _, _, size in self.text_boxes())

    def text_boxes(self, element=None, x=0.0, y=0.0, scale=1.0):
        """Each text with its left, top, right and bottom on the page, and its size."""
        for child in self.root if element is None else element:
            if child.tag == f"{SVG}g":
                dx, dy, factor = map(float, re.findall(r"[-\d.]+(?:e-\d+)?", child.get("transform", "0 0 1")))
                yield from self.text_boxes(child, x + dx * scale, y + dy * scale, scale * factor)
            elif child.tag == f"{SVG}text":
                size = float(child.get("font-size")) * scale
                width = float(child.get("textLength", 0)) * scale or size / 2
                left = x + float(child.get("x")) * scale - width * {None: 0, "middle": .5, "end": 1}[
                    child.get("text-anchor")]
                bottom = y + float(child.get("y")) * scale
                yield child.text, (left, bottom - size * .7, left + width, bottom), size


@pytest.fixture
def export(arcscope, tmp_path):
    def run(*arguments, name="figure.svg", **options):
        run.stderr = arcscope.run("export", *arguments, "-o", tmp_path / name, **options).stderr
        return Figure(tmp_path / name) if name == "figure.svg" else tmp_path / name
    return run


@pytest.fixture
def module(tmp_path):
    def write(text):
        (tmp_path / "module.ll").write_text(text)
        return tmp_path / "module.ll"
    return write


def output_of(*command):
    done = subprocess.run(command, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def png_header(path):
    """Width, height and colour type."""
    return struct.unpack(">IIxB", path.read_bytes()[16:26])


def assert_tidy(figure):
    boxes = sorted((box, text) for text, box, _ in figure.text_boxes())
    for index, ((left, top, right, bottom), text) in enumerate(boxes):
        assert 0 <= left and right <= figure.size[0] and 0 <= top and bottom <= figure.size[1], text
        for (other_left, other_top, _, other_bottom), other in boxes[index + 1:]:
            assert other_left >= right or other_top >= bottom or top >= other_bottom, (text, other)


def test_figure_stands_alone(arcscope, export):
    figure = export(*PAIR)
    call = arcscope.explain(*RENDER)["render"]["calls"][0]
    assert figure.texts("title") == ["render", "objc-arc moves 2 calls"]
    assert call["summary"] in figure.words("rationale")
    assert {"removed", "added", "moves to", "marked path", "MovableRelease"} <= set(figure.texts("legend"))
    for number, instruction in enumerate([0, 2, 3, 6], 1):
        assert str(number) in figure.texts(f"line-{instruction}")
    assert [group.get("id") for group in figure.groups("selected")] == ["line-0"]
    assert figure.part("line-6") in figure.groups("partner")
    assert (len(figure.groups("move")), len(figure.groups("witness")), len(figure.groups("plot"))) == (2, 2, 1)


def test_states_are_named_where_they_change_and_at_a_blocks_ends(export):
    figure = export(*PAIR)
    assert (figure.texts("top-1"), figure.texts("bottom-1")) == (["Retain", "CanRelease"], ["Use", "MovableRelease"])
    assert figure.texts("line-0")[-2:] == ["Retain", "paired"]
    assert figure.texts("line-3")[-2:] == ["Use", "Use"]
    slide = export(*PAIR, "--slide")
    assert slide.texts("top-1") == [] and slide.texts("line-3")[-2:] == ["Use", "Use"]


def test_other_pointers_and_unchanged_lines_take_no_ink(export, module):
    names = [f"%p{i}" for i in range(7)]
    body = ("".join(f"  {name} = load ptr, ptr %slot\n" + shapes.retain(name) for name in names) + shapes.diamond(0)
            + "".join(map(shapes.release, names)) + "  ret void\n")
    path = module(shapes.define("many", body))
    figure = export(path, "--select", 1)
    assert len(figure.texts("top-1")) == 2 and figure.texts("line-3")[1:] == ["retain %p1"]
    assert "%p6 in Retain" in figure.part("top-1").find(f"{SVG}title").text
    unselected = export(path).texts("graph")
    assert "removed" in unselected and not {"↓ top-down", "↑ bottom-up", "None"} & set(unselected)


def test_insertion_points_explain_a_move(export):
    for view in ("before", "diff"):
        figure = export(*PAIR, "--view", view)
        assert [figure.texts(group.get("id")) for group in figure.groups("insertion-point")] == [
            ["sinks to here"], ["rises to here"]]
    assert not export(EXAMPLES / "needed-pair.ll", "--select", 0).groups("insertion-point")


def test_a_chain_of_invokes_is_one_box(export, module):
    figure = export(module(shapes.invokes(6)))
    assert (len(figure.groups("block")), len(figure.groups("chained")), len(figure.groups("cold"))) == (8, 6, 1)
    assert {f"edge-{number}" for number in range(12)} <= {group.get("id") for group in figure.groups("edge")}
    assert figure.texts().count("unwind") == 1
    assert_tidy(figure)


def throwing(count):
    """Each invoke has a landing pad of its own, which passes the exception on to one cleanup."""
    body = "".join(f"  invoke void @use(ptr %object) to label %next{i} unwind label %pad{i}\nnext{i}:\n"
                   for i in range(count))
    pads = "".join(f"pad{i}:\n  landingpad {{ ptr, i32 }} cleanup\n  br label %cleanup\n" for i in range(count))
    release = shapes.release("%object")
    return shapes.define("f", f"{shapes.retain('%object')}{body}{release}  ret void\n{pads}"
                         f"cleanup:\n{release}  resume {{ ptr, i32 }} poison\n",
                         " personality ptr @__objc_personality_v0")


def test_unwind_paths_stand_apart_until_they_are_evidence(arcscope, export, module):
    path = module(throwing(8))
    figure = export(path)
    assert [group.get("class") for group in figure.boxes()] == ["block", "block fold cold", "block cold"]
    assert "from 8 calls" in figure.texts() and len(figure.groups("throw", "stub")) == 8
    assert "may throw" in figure.words("legend")
    assert output_of("dot", "-Tplain", export(path, name="a.dot")).count(b"\nedge ") == 2
    selected = export(path, "--select", arcscope.explain(path)["f"]["calls"][-1]["id"])
    assert [group.get("class") for group in selected.groups("throw", "witness")] == ["edge throw witness"]
    assert [box["y"] for box in selected.blocks()[0]] == [box["y"] for box in figure.blocks()[0]]
    assert_tidy(selected)


def test_invokes_that_leave_a_state_as_it_was_take_no_pill(export, module):
    figure = export(module(throwing(8)), "--select", 0)
    chain = [text.text for group in figure.groups("chained") for text in group.iter(f"{SVG}text")]
    assert chain.count("invoke use(%object)") == 7 and chain.count("lost") == 1


def test_the_marked_path_goes_round_a_failed_assertion(export, module):
    body = shapes.retain("%object") + shapes.diamond(0, "  call void @__assert_rtn()\n") + shapes.release("%object")
    path = module(shapes.define("f", body + "  ret void\n") + "declare void @__assert_rtn() memory(none)\n")
    figure = export(path, "--select", 0)
    assert [group.get("id") for group in figure.groups("witness")] == ["edge-1", "edge-3"]


def test_a_loop_outside_the_focus_folds_whole(export, module):
    body = ("  br label %head\nhead:\n  br i1 %flag, label %latch, label %after\nlatch:\n  br label %head\nafter:\n"
            + shapes.retain("%object") + shapes.release("%object") + "  ret void\n")
    figure = export(module(shapes.define("f", body)), "--select", 3, "--focus")
    assert len(figure.groups("block")) == 2 and not figure.groups("back")


def test_a_merge_has_the_life_of_what_it_merges(export, module):
    left = "  %made = load ptr, ptr %slot\n" + shapes.retain("%made") + "  call void @opaque()\n"
    body = (shapes.diamond(0, left, "  call void @opaque()\n")
            + "  %either = phi ptr [%made, %left0], [null, %right0]\n"
            + "  call void @use(ptr %either)\n" + shapes.release("%either") + "  call void @opaque()\n  ret void\n")
    figure = export(module(shapes.define("f", body)), "--select", 7)
    signs = {line.get("id"): [text.text for text in group] for line in figure.groups("line")
             for group in line if group.get("class") == "life"}
    assert {line: texts[-1] for line, texts in signs.items()} == {
        "line-1": "def", "line-2": "+1", "line-3": "−1?", "line-8": "use", "line-9": "−1"}


def test_loops_and_failures_are_marked(export, module):
    figure = export(module("""define void @f(i1 %c) {
entry:
  br label %head
head:
  br i1 %c, label %report, label %latch
report:
  call void @__assert_rtn()
  br label %latch
latch:
  br i1 %c, label %head, label %after
after:
  br i1 %c, label %trap, label %done
trap:
  unreachable
done:
  ret void
}
declare void @__assert_rtn()
"""))
    assert [[group.get("id") for group in figure.groups(name)] for name in ("loop", "cold")] == [
        ["block-1", "block-2", "block-3"], ["block-2", "block-5"]]
    assert "↻ loop" in figure.texts("block-1")


def test_views_keep_their_blocks_in_place(export):
    before, after, diff = (export(*PAIR, "--view", view) for view in ("before", "after", "diff"))
    assert before.blocks()[0] == after.blocks()[0] == diff.blocks()[0]
    assert [("retain %view" in figure.texts("block-0"), "retain %view" in figure.texts("block-1"))
            for figure in (before, after, diff)] == [(True, False), (False, True), (True, True)]
    both = export(*PAIR, "--view", "side-by-side")
    assert both.texts("before-graph") == before.texts("graph")
    assert both.texts("after-graph") == after.texts("graph")
    ids = [element.get("id") for element in both.root.iter() if element.get("id")]
    assert len(ids) == len(set(ids))


def test_a_rewritten_call_shows_both_forms(export, module):
    body = "  call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %object)\n  ret void\n"
    figure = export(module(shapes.define("f", body) + "declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)\n"))
    assert figure.texts("line-0")[:2] == ["−", "retainRV %object"]
    assert figure.texts("rewrite-0") == ["+", "retain %object"]


def test_hovering_needs_no_script(arcscope, export):
    figure = export(*RENDER)
    for call in arcscope.explain(*RENDER)["render"]["calls"]:
        assert call["summary"] in figure.part(f"line-{call['id']}").find(f"{SVG}title").text
    assert {element.tag.removeprefix(SVG) for element in figure.root.iter()} == {
        "svg", "g", "rect", "path", "text", "title"}


def test_folds_and_long_lines(export, module):
    sums = "".join(f"  %s{i} = add i32 {i}, 1\n" for i in range(5))
    arguments = ", ".join(["ptr %object"] * 30)
    body = f"{sums}  call void (...) @log({arguments})\n{shapes.release('%object')}  ret void\n"
    path = module(shapes.define("f", body) + "declare void @log(...)\n")
    figure = export(path)
    assert figure.texts("line-0") == ["… 5 lines"]
    assert figure.texts("line-5")[0].endswith("…")
    assert figure.part("line-5").find(f"{SVG}title").text.count("%object") == 30
    assert export(path, "--exact").texts("line-4") == ["%s4 = add i32 4, 1"]


def test_a_function_without_calls_is_not_folded(export, module):
    sums = "".join(f"  %s{i} = add i32 {i}, 1\n" for i in range(5))
    figure = export(module(shapes.define("f", sums + "  ret void\n")))
    assert len(figure.groups("line")) == 6 and "no ARC calls" in figure.words("legend")


def test_calls_that_become_one_each_have_an_arrow(export, module):
    uses = "  call void @opaque()\n  call void @use(ptr %object)\n"
    body = shapes.diamond(0, *[shapes.retain("%object")] * 2) + f"  store i32 0, ptr %slot\n{uses}"
    figure = export(module(shapes.define("f", body + shapes.release("%object") + "  ret void\n")))
    assert (len(figure.groups("added")), len(figure.groups("move"))) == (1, 2)


def test_assumptions_and_findings_are_shown(export):
    figure = export(*PAIR, "--assume", "readonly:2", "--assume", "drop:3")
    assert "flush() only reads memory" in figure.words("assumptions")
    assert "assumed readonly" in figure.texts("line-2") and "assumed drop" in figure.texts("line-3")
    figure = export(EXAMPLES / "atomic-fault.ll")
    assert "atomicrmw" in figure.words("findings") and "!" in figure.texts("line-1")
    cited = export(EXAMPLES / "atomic-fault.ll", "--select", 0).texts("line-1")
    assert {"%previous = atomicrmw xchg %mailbox, %item", "2", "!"} <= set(cited)


@pytest.mark.parametrize("options", [(), ("--slide",), ("--slide", "--focus", "--view", "side-by-side"), ("--exact",)])
def test_no_text_overlaps_or_is_clipped(optimised, tmp_path, options):
    gallery = ConfigParser(interpolation=None)
    gallery.read(EXAMPLES / "gallery.ini")
    for name in gallery.sections():
        optimised.run("export", EXAMPLES / name, "--function", gallery[name]["Function"], "--select",
                      gallery[name]["Select"], *options, "-o", tmp_path / "figure.svg")
        assert_tidy(Figure(tmp_path / "figure.svg"))


def check_scenes(arcscope, *paths):
    done = subprocess.run([arcscope.build / "tests" / "unit" / "test-scene", *paths], capture_output=True, text=True,
                          errors="replace", cwd=EXAMPLES.parent.parent, env={**os.environ, **ENVIRONMENT})
    assert done.returncode == 0, done.stdout[-1000:] + done.stderr
    assert f"/scene/rules/{len(paths)}" in done.stdout


def test_scenes_of_generated_functions(arcscope, module):
    check_scenes(arcscope, module(generator.module(7, 40)), *EXAMPLES.glob("*.ll"))
    check_scenes(arcscope, module(throwing(8)))


@pytest.mark.skipif(not LLVM_TESTS.is_dir(), reason="LLVM's tests are absent")
def test_scenes_of_llvm_tests(optimised):
    check_scenes(optimised, LLVM_TESTS / "21" / "basic.ll")


def test_steps_as_numbered_svgs(export, tmp_path):
    export(*PAIR, "--steps", name="talk.svg")
    pages = [Figure(path) for path in sorted(tmp_path.glob("talk-??.svg"))]
    assert not (tmp_path / "talk.svg").exists() and len(pages) > 5
    assert all(page.blocks() == pages[0].blocks() and page.size == pages[0].size for page in pages)
    assert len({page.words("caption") for page in pages}) == len(pages)
    assert [group.get("id") for group in pages[1].groups("current")] == ["line-6"]
    assert [page.texts("line-6")[1:] for page in pages[:2]] == [[], ["MovableRelease"]]
    merge = next(page for page in pages if "bottom of entry" in page.words("caption"))
    assert merge.texts("line-1") == ["br %dirty", "CanRelease"]
    assert not pages[0].groups("evidence") and pages[-1].groups("move")
    for page in pages:
        assert_tidy(page)

    text = output_of("pdftotext", export(*PAIR, "--steps", name="talk.pdf"), "-").decode()
    assert text.count("\f") == len(pages) and "retain %view" in text


def test_a_value_shows_its_life(export):
    figure = export(*RENDER, "--select", 3)
    assert "−1?" in figure.texts("line-2") and "use" in figure.texts("line-3")
    assert "parameter %view" in figure.texts("graph")
    assert "1 retain, 1 use, 2 possible releases, 1 release" in figure.words("legend")


@pytest.mark.parametrize("options", [(), ("--slide",)])
def test_the_machines_alone(export, options):
    figure = export("--machines", *options)
    assert {"Retain", "CanRelease", "Use", "paired", "lost"} <= set(figure.texts("machine-top-down"))
    assert {"Stop", "MovableRelease"} <= set(figure.texts("machine-bottom-up")) - set(figure.texts("machine-top-down"))
    assert {"paired", "lost", "*", "†"} <= set(figure.texts("machine-key"))
    assert len(figure.groups("transition")) == 13 and not figure.groups("current")
    assert_tidy(figure)


def test_the_machines_export_in_every_format(export):
    assert png_header(export("--machines", "--slide", name="a.png"))[:2] == (1920, 1080)
    assert b"MovableRelease" in output_of("pdftotext", export("--machines", name="a.pdf"), "-")
    assert output_of("dot", "-Tplain", export("--machines", name="a.dot")).count(b"\nedge ") == 13
    export("--machines", "--steps", name="a.svg", status=2)
    assert "need a FILE" in export.stderr


@pytest.mark.parametrize("options", [(), ("--slide",)])
def test_the_machines_light_each_transition_of_a_story(export, tmp_path, options):
    export(*PAIR, "--steps", "--machines", *options, name="talk.svg")
    pages = [Figure(path) for path in sorted(tmp_path.glob("talk-??.svg"))]
    assert [group.find(f"{SVG}text").text for page in pages for group in page.groups("transition", "current")] == [
        "imprecise release", "use", "may release", "retain", "retain", "may release", "use", "release"]
    for page in pages:
        assert_tidy(page)


def test_themes_and_transparency(export):
    fills = [export(*PAIR, "--theme", theme).part("background")[0].get("fill") for theme in ("light", "dark")]
    assert fills == ["#ffffff", "#1d1d20"]
    assert export(*PAIR, "--transparent").part("background") is None
    assert png_header(export(*PAIR, "--slide", name="a.png")) == (1920, 1080, 2)
    assert png_header(export(*PAIR, "--slide", "--transparent", name="a.PNG")) == (1920, 1080, 6)


@pytest.mark.parametrize("extension", FORMATS)
def test_same_input_same_bytes(export, extension):
    first = export(*PAIR, name=f"a.{extension}").read_bytes()
    assert export(*PAIR, name=f"b.{extension}", env={"TZ": "Asia/Tokyo"}).read_bytes() == first
    assert not re.search(rb"CreationDate \(D?:?\d", first)


def test_numbers_ignore_the_locale(export, tmp_path):
    (tmp_path / "comma").write_text('LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n')
    subprocess.run(["localedef", "-c", "-i", tmp_path / "comma", tmp_path / "xx_XX"], capture_output=True)
    locale = {"LOCPATH": str(tmp_path), "LC_ALL": "", "LANG": "C", "LC_NUMERIC": "xx_XX"}
    if subprocess.run(["/usr/bin/printf", "%.1f", "1"], capture_output=True, env=locale).stdout != b"1,0":
        pytest.skip("no locale with a decimal comma can be made here")
    assert export(*PAIR, "--slide", name="a.svg", env=locale).read_bytes() == export(
        *PAIR, "--slide", name="b.svg").read_bytes()


@pytest.mark.parametrize("extension", FORMATS)
def test_odd_names_stay_text(export, module, extension):
    odd = r"<b>&amp;\22']]>\01\FF\5CN\EF\BF\BE"
    body = (shapes.retain(f'%"{odd}"') + f'  br label %"b{odd}"\n"b{odd}":\n  call void @"c{odd}"(ptr %"{odd}")\n'
            + shapes.release(f'%"{odd}"') + "  ret void\n")
    path = module(f'define void @"\\01f{odd}"(ptr %"{odd}") {{\n{body}}}\ndeclare void @"c{odd}"(ptr)\n'
                  + shapes.DECLARATIONS)
    out = export(path, "--select", 0, "--caption", "<i>&\x01\udcff]]>", name=f"odd.{extension}")
    if extension == "png":
        assert png_header(out)[0] > 1000
    elif extension == "pdf":
        assert "f<b>&amp;\"']]>" in output_of("pdftotext", out, "-").decode()
    else:
        svg = out.read_bytes() if extension == "svg" else output_of("dot", "-Tsvg", out)
        words = " ".join(text.text for text in ET.fromstring(svg).iter(f"{SVG}text"))
        assert "f<b>&amp;\"']]>" in words and "\\N" in words and r"<i>&\01\FF]]>" in words
        assert extension == "dot" or output_of("rsvg-convert", out).startswith(b"\x89PNG")


def test_edges_into_a_shared_block_are_stubs(export, module):
    body = "".join(f"  br i1 %flag, label %exit, label %next{i}\nnext{i}:\n" for i in range(200))
    figure = export(module(f"define void @f(i1 %flag) {{\n{body}  ret void\nexit:\n  ret void\n}}\n"))
    assert export.stderr == ""
    assert len(figure.groups("stub")) == figure.texts().count("true: exit") == 199
    assert "from 199 more" in figure.texts()


def test_a_huge_graph_is_layered_simply_and_its_png_scaled(export, module):
    path = export(module(shapes.blocks(1500)), name="huge.png")
    width, height, _ = png_header(path)
    assert "simple layered layout" in export.stderr and f"scaled down to {width} by {height}" in export.stderr
    assert 32000 < height <= 32767


@pytest.mark.parametrize("script, notice", [(None, "could not be started"), ("kill -KILL $$", "stopped before"),
                                            ("echo nonsense", "stopped before"), ("exec sleep 600", "took more than")])
def test_without_graphviz(export, tmp_path, script, notice):
    program = tmp_path / "arcscope-layout"
    if script:
        program.write_text(f"#!/bin/sh\necho $$ > {tmp_path}/pid\n{script}\n")
        program.chmod(0o755)
    figure = export(*PAIR, env={"ARCSCOPE_PROGRAMS": str(tmp_path)})
    assert notice in export.stderr and "simple layered layout" in export.stderr
    assert len(figure.groups("block")) == 4
    assert_tidy(figure)
    assert not script or not Path("/proc", (tmp_path / "pid").read_text().strip()).exists()


@pytest.mark.parametrize("extension", FORMATS)
def test_a_failed_write_keeps_the_old_file(optimised, tmp_path, extension):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    out = tmp_path / f"figure.{extension}"
    out.write_text("old")
    assert out.name in optimised.run("export", *PAIR, "-o", out, status=2, preexec_fn=limit_file_size).stderr
    assert list(tmp_path.iterdir()) == [out] and out.read_text() == "old"


def test_first_function_with_calls_by_default(export, module):
    figure = export(module("define void @empty() {\n  ret void\n}\n" + shapes.blocks(4)))
    assert figure.texts("title")[0] == "blocks" and "--function chooses another" in export.stderr


@pytest.mark.parametrize("arguments, message", [
    ((), "-o must name"), (("-o", "a.gif"), "a.gif: the name must end in .svg, .pdf, .png, .dot or .html"),
    (("-o", "a.svg", "--view", "x"), "--view must be"), (("-o", "a.svg", "--theme", "x"), "--theme must be"),
    (("-o", "a.svg", "--focus"), "--focus needs --select"), (("-o", "a.svg", "--select", 99), "99"),
    (("-o", "a.svg", "--select", 2, "--focus"), "flush() is not an ARC call"),
    (("-o", "a.svg", "--steps", "--view", "after"), "--steps has its own"),
    (("-o", "missing/a.svg"), "missing/a.svg")])
def test_bad_usage(arcscope, tmp_path, arguments, message):
    assert message in arcscope.run("export", *RENDER, *arguments, status=2, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_module_without_functions(export, module):
    export(module("declare void @f()\n"), name="none.svg", status=2)
    assert "defines no function" in export.stderr
