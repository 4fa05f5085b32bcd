"""One function or a talk as one HTML file, clicked through from disk."""
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest
from selenium.webdriver import ActionChains, Keys

import generator
from bench import shapes
from browsers import HOSTILE
from support import ENVIRONMENT, EXAMPLES, ROOT
from test_source_names import OTHER_STEPS, TWICE

pytestmark = pytest.mark.xdist_group("browsers")  # each worker would start its own

TOUR = EXAMPLES / "tour.ll"
STATES = {"Retain", "CanRelease", "Use", "Stop", "MovableRelease"}
OPEN = "details[id][open]"


@pytest.fixture(scope="module")
def export(optimised, tmp_path_factory):
    def write(*arguments, **options):
        path = tmp_path_factory.mktemp("html") / "page.html"
        optimised.run("export", *arguments, "-o", path, **options)
        return path

    return write


@pytest.fixture(scope="module")
def render(export):
    return export(TOUR, "--function", "render")


@pytest.fixture(scope="module")
def talk(export):
    return export(EXAMPLES / "pairing.arcscope")


def graph_words(page):
    return page.texts("figure :not(.numbers) > text")


def test_clicking_a_call_shows_its_states_and_rationale(optimised, export, page):
    page.open(export(TOUR, "--function", "forward"))
    assert page.texts(OPEN) == [] and not STATES & set(graph_words(page))
    for call in optimised.explain(TOUR)["forward"]["calls"]:
        page.click(f"#line-{call['id']} text.k")
        assert page.texts(f"{OPEN} > p:first-of-type") == [call["summary"]]
        assert {"Retain", "CanRelease", "MovableRelease", "Use", "paired"} <= set(graph_words(page))
        assert page.attributes("figure .selected", "data-id") == [str(call["id"])]
        assert page.attributes("figure .partner", "data-id") == [str(partner) for partner in call["partners"]]
        assert page.texts("figure .evidence") == page.texts(f"{OPEN} .plot .evidence") == ["1", "2", "3"]
        assert page.address == f"#call-{call['id']}"


def test_a_step_of_the_plot_that_is_no_evidence_is_named(export, chromium, tmp_path):
    (tmp_path / "a.m").write_text(TWICE)
    chromium.open(export(tmp_path / "a.m", "--select", 0))
    assert chromium.texts(f"{OPEN} .steps") == [OTHER_STEPS]


@pytest.mark.parametrize("function, call", [("render", 0), ("forward", 1)])
def test_each_picture_is_the_one_that_export_draws(optimised, export, chromium, tmp_path, function, call):
    path = export(TOUR, "--function", function)
    for mode, focus in [("before", 0), ("after", 0), ("diff", 0), ("after", 1)]:
        optimised.run("export", TOUR, "--function", function, "--select", call, "--view", mode, *["--focus"] * focus,
                      "-o", tmp_path / "f.svg")
        graph = ElementTree.parse(tmp_path / "f.svg").find(".//*[@id='graph']")
        chromium.open(path, f"#call-{call}&mode={mode}&focus={focus}")
        texts = graph.findall(".//{*}text")
        assert graph_words(chromium) == [text.text for text in texts]
        for axis in "xy":
            drawn = chromium.attributes("figure :not(.numbers) > text", axis)
            assert list(map(float, drawn)) == pytest.approx([float(text.get(axis)) for text in texts], abs=0.06)
        assert len(chromium.texts("figure path")) == len(graph.findall(".//{*}path"))


def test_pictures_drawn_in_parts_are_those_drawn_whole(arcscope, optimised, tmp_path):
    paths = [tmp_path / "generated.ll", tmp_path / "source.ll", *EXAMPLES.glob("*-*.ll")]
    paths[0].write_text(generator.module(seed=3, count=12))
    optimised.run("opt", "--passes=none", ROOT / "tests" / "inputs" / "Shapes.mm", "-o", paths[1])
    done = subprocess.run([arcscope.build / "tests" / "unit" / "test-parts", *paths], capture_output=True, text=True,
                          errors="replace", cwd=ROOT, env={**os.environ, **ENVIRONMENT})
    assert done.returncode == 0 and f"ok {len(paths) + 1} " in done.stdout, done.stdout[-1000:] + done.stderr


def test_the_keyboard_selects_compares_and_steps(page, render):
    page.open(render)
    page.press("n")
    assert page.texts(f"{OPEN} li code") == ["retain %view", "flush()", "draw(%view)", "release %view"]
    assert "flush() only reads memory" in page.texts(".remedy")[0]
    assert len(page.texts("figure .removed")) == len(page.texts("figure .added")) == 2
    page.press("a")
    assert page.texts("figure .removed") == [] and "moved away" in graph_words(page)
    page.press("b")
    assert "moved away" not in graph_words(page) and page.address == "#call-0&mode=before"

    page.press("d", Keys.RIGHT)
    stages, seen = [], []
    while "step" in page.address:
        stages += page.texts(".stepper [aria-pressed=true]")
        seen += sorted(STATES.intersection(graph_words(page)).difference(seen))
        page.press(Keys.RIGHT)
    assert list(dict.fromkeys(stages)) == ["Input", "Round 1 ↑ bottom-up", "↓ top-down", "Placement"]
    assert seen == ["MovableRelease", "Use", "CanRelease", "Retain"]

    page.push("↓ top-down")
    caption = page.texts(".stepper p")
    page.driver.refresh()
    page.wait_for_start()
    assert page.texts(".stepper p") == caption and page.texts(".stepper [aria-pressed=true]") == ["↓ top-down"]
    page.press(Keys.ESCAPE)
    assert page.texts(OPEN) == [] and page.address == ""
    page.find("#call-0 > summary").send_keys(Keys.ENTER)
    assert page.address == "#call-0"


def test_focus_zoom_and_pan(export, page):
    page.open(export("-", input=shapes.diamonds(6)), "#call-1")
    blocks = len(page.texts("figure .block"))
    page.push("Focus")
    assert len(page.texts("figure .block")) < blocks / 2
    page.press("f", "0")
    whole = page.box("figure svg")
    assert len(page.texts("figure .block")) == blocks and whole["height"] <= page.box("figure")["height"]
    page.press(*"+++++")
    zoomed = page.box("figure svg")
    assert zoomed["width"] == pytest.approx(whole["width"] * 1.25**5, rel=0.02)
    ActionChains(page.driver, duration=0).click_and_hold(page.find("figure")).move_by_offset(0, 20) \
        .move_by_offset(0, 80).release().perform()
    assert page.box("figure svg")["top"] == pytest.approx(zoomed["top"] + 100, abs=21) and page.address == "#call-1"


def test_details_number_the_lines_that_they_cite(page, render):
    page.open(render, "#call-0")
    assert page.style("figure .numbers", "display") == "none"
    page.click(".more summary")
    cited = set(re.findall(r"#\d+", page.texts(".more pre")[0]))
    page.wait(lambda: page.style("figure .numbers", "display") != "none")
    assert len(cited) > 2 and set(page.texts("figure .numbers text")) == cited


def test_source_and_confirmed_edits(optimised, export, page):
    path = export(EXAMPLES / "Pairing.m", "--function", "render")
    page.open(path)
    assert page.texts(".listing code")[0].startswith("void render(")
    page.click(".listing [data-calls]")
    assert page.texts(f"{OPEN} > summary code") == ["retain view"]
    assert page.texts(".listing .cited code")[1:3] == ["flush();", "[view draw];"]
    page.click(".edit summary")
    assert "objc_externally_retained" in page.texts(".edit ins")[0]
    page.push("IR")
    assert ["retain" in line for line in page.texts(".listing .plus")] == [True, False]


def test_a_safety_finding_is_in_the_list_and_on_its_line(export, chromium, tmp_path):
    lines = (EXAMPLES / "needed-pair.ll").read_text().splitlines(keepends=True)
    (tmp_path / "patched.ll").write_text("".join(line for line in lines if not re.search("call .*@llvm.objc", line)))
    chromium.open(export(EXAMPLES / "needed-pair.ll", "--against", tmp_path / "patched.ll"))
    assert "can now be freed" in chromium.texts("p.finding")[0] and chromium.texts("#line-2 .finding") == ["!"]


def test_only_a_source_file_is_embedded(optimised, export, chromium, tmp_path):
    module = optimised.run("opt", EXAMPLES / "Pairing.m", "--passes=none").stdout
    for name, listings in ("Copy.m", ["Source", "IR"]), ("private.txt", ["IR"]):
        (tmp_path / name).write_text((EXAMPLES / "Pairing.m").read_text())
        (tmp_path / "f.ll").write_text(re.sub(r'"[^"]*Pairing\.m"', f'"{tmp_path / name}"', module))
        chromium.open(export(tmp_path / "f.ll", "--function", "render"))
        assert chromium.texts("header .joined:last-child button") == listings


def test_options_choose_the_first_view(export, chromium):
    chromium.open(export(TOUR, "--function", "render", "--select", 0, "--view", "after", "--theme", "dark", "--title",
                         "Sinking", "--caption", "Under it", "--note", "2:May free it", "--hide", "plot,legend"))
    assert chromium.texts("h1, .caption, header [aria-pressed=true]") == ["Sinking", "After", "Under it"]
    assert "May free it" in graph_words(chromium) and chromium.texts(".plot, .legend") == []
    assert chromium.attributes(OPEN, "id") == ["call-0"]
    assert chromium.style("body", "backgroundColor") == "rgb(29, 29, 32)"


def test_dark_mode_colours_the_same_figure(page, render):
    for scheme, paper, text in (("light", "rgb(255, 255, 255)", "rgb(28, 30, 34)"),
                                ("dark", "rgb(29, 29, 32)", "rgb(240, 240, 243)")):
        page.embed(render, "#call-0", scheme=scheme)
        assert page.style("body", "backgroundColor") == paper and page.style("#line-2 text.k", "fill") == text


def test_a_phone_shows_the_whole_width_and_the_start_of_each_rationale(page, render):
    page.embed(render, width=360, height=700)
    assert page.box("figure svg")["width"] <= 360 and page.run("return document.documentElement.scrollWidth") <= 360
    for call in page.attributes("details[id]", "id"):
        page.click(f"#{call} > summary")
        assert 0 <= page.box(f"#{call}")["top"] - page.box("aside")["top"] < 20
        assert page.box("figure")["top"] < page.box("figure .selected")["top"] < page.box("figure")["bottom"]


def test_two_fingers_zoom_the_figure(chromium, render):
    chromium.open(render)
    before, view = chromium.box("figure svg")["width"], chromium.box("figure")
    x, y = view["x"] + view["width"] / 2, view["y"] + view["height"] / 2
    for kind, spans in ("touchStart", [50]), ("touchMove", [75, 100]), ("touchEnd", [0]):
        for span in spans:
            fingers = [{"x": x - span, "y": y, "id": 0}, {"x": x + span, "y": y, "id": 1}] if span else []
            chromium.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    chromium.wait(lambda: chromium.box("figure svg")["width"] == pytest.approx(2 * before, abs=3))
    assert chromium.run("return visualViewport.scale") == 1


def test_the_legend_has_only_what_the_function_shows(chromium, export, render):
    chromium.open(render)
    assert {"moves to", "marked path", "the optimizer is here"} <= set(chromium.texts(".legend text"))
    assert "safety finding" not in chromium.texts(".legend text")
    chromium.open(export(TOUR, "--function", "render", "--hide", "legend"))
    assert chromium.texts(".legend") == []


def test_print_has_every_block_and_rationale(export, page):
    page.open(export("-", input=shapes.diamonds(5)))
    printed = page.printed()
    assert all(f"{name}{i}" in printed for name in ("left", "right", "join") for i in range(5))
    assert printed.count("References held") == 10


def test_without_scripts_the_figure_and_rationales_are_there(optimised, chromium, render):
    chromium.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        chromium.driver.get(render.as_uri())
        assert "draw(%view)" in chromium.find("figure").text and chromium.texts("button") == []
        for call in optimised.explain(TOUR)["render"]["calls"]:
            chromium.click(f"#call-{call['id']} > summary")
            assert call["summary"] in chromium.find(f"#call-{call['id']}").text
    finally:
        chromium.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})


def test_a_link_to_a_call_that_is_gone_says_so(chromium, render):
    chromium.open(render, "#call-77&step=999&mode=x")
    assert "no call #77" in chromium.texts(".notice")[0] and "draw(%view)" in graph_words(chromium)


def test_a_huge_function_stays_small_and_says_what_is_left_out(optimised, chromium, tmp_path):
    optimised.run("report", "-", "-o", tmp_path, input=shapes.diamonds(300))
    path, = (tmp_path / "functions").glob("*.*.html")
    assert path.stat().st_size < 3e6
    last = re.findall(r'id="(call-\d+)"', path.read_text())[-1]
    chromium.open(path, f"#{last}")
    assert "of its 600 calls have no picture" in chromium.texts(".reduced")[0]
    assert chromium.attributes("figure .chosen", "data-call") == [last.removeprefix("call-")]


def test_users_text_stays_text(arcscope, chromium, tmp_path):
    name = '"\\01' + HOSTILE.replace('"', "\\22") + '\\FF"'
    module = (EXAMPLES / "needed-pair.ll").read_text().replace("entry:", f"{name}:").replace("@show", f"@{name}")
    module = module.replace("%image", f'%{name[:-1]}1"').replace("@clear_cache", f'@{name[:-1]}2"')
    for options in [], ["--slide"]:
        arcscope.run("export", "-", *options, "--caption", HOSTILE, "--note", f"1:{HOSTILE}", "-o", tmp_path / "f.html",
                     input=module)
        assert "<img" not in (tmp_path / "f.html").read_text()
        chromium.open(tmp_path / "f.html")
        chromium.press(*["e"] * len(options))
        chromium.wait(lambda: chromium.texts(".viewer.ready"))
        chromium.press("n", "s", Keys.RIGHT, Keys.RIGHT, Keys.RIGHT)
        assert HOSTILE in chromium.driver.title and chromium.run("return document.images.length") == 0
        for place in "figure", OPEN, ".more", ".listing", ".stepper":
            assert HOSTILE[:10] in chromium.texts(place)[0], place


def test_the_same_input_gives_the_same_bytes(arcscope, tmp_path):
    for name in "a.html", "b.html":
        arcscope.run("export", EXAMPLES / "Pairing.m", "--function", "nest", "-o", tmp_path / name)
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    assert "do not apply" in arcscope.run("export", TOUR, "--width", "3in", "-o", tmp_path / "a.html", status=2).stderr


# Talks.

def test_a_talk_has_the_presenters_keys(page, talk):
    page.open(talk)
    count = page.run("return document.querySelectorAll('.slide').length")
    for keys, slide in [([" "], 2), ([Keys.RIGHT, Keys.PAGE_DOWN], 4), ([Keys.LEFT], 3), ([Keys.END], count),
                        (["1", "2", Keys.ENTER], 12), (["b", " "], 12), ([Keys.HOME], 1)]:
        page.press(*keys)
        assert page.attributes(".slide", "id") == [f"slide-{slide}"] and page.address == f"#slide-{slide}"
    page.press(".")
    assert page.texts(".slide") == []
    page.press(".", "t")
    assert page.texts(".slide-notes") == [page.run("return document.querySelector('.notes').textContent")]
    page.push("Full screen")
    page.wait(lambda: page.run("return document.fullscreenElement !== null"))
    page.press("f")
    page.wait(lambda: page.run("return document.fullscreenElement === null"))


def test_the_speaker_view_follows_and_leads(page, talk):
    page.open(talk, "#slide-2")
    audience = page.driver.current_window_handle
    page.push("Speaker")
    page.wait(lambda: len(page.driver.window_handles) == 2)
    page.driver.switch_to.window(*set(page.driver.window_handles) - {audience})
    try:
        page.press(Keys.RIGHT)
        assert page.texts(".clock")[0].startswith("Slide 3 of") and len(page.texts(".speaker > svg")) == 2
    finally:
        page.driver.close()
        page.driver.switch_to.window(audience)
    assert page.address == "#slide-3"


def test_a_slides_graph_answers_a_question(export, page):
    page.open(export(TOUR, "--function", "render", "--select", 0, "--steps", "--slide"))
    assert page.run("document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'End', bubbles: true}));"
                    "return document.getAnimations().length") > 0
    slide = page.address
    page.wait(lambda: page.run("return document.getAnimations().length") == 0)
    page.click(".shown [data-call]:not([data-call='0']) text.k")
    assert page.wait(lambda: page.texts(f"{OPEN} > summary code")) == ["release %view"]
    page.press(Keys.LEFT)
    assert page.texts(".stepper [aria-pressed=true]") == ["Placement"]
    page.press(Keys.ESCAPE)
    assert page.texts(".viewer") == [] and page.attributes(".slide", "id") == [slide[1:]]


def test_a_talk_prints_a_slide_to_a_page(arcscope, chromium, tmp_path):
    arcscope.run("export", EXAMPLES / "pairing.arcscope", "-o", tmp_path / "talk.html")
    chromium.open(tmp_path / "talk.html")
    assert chromium.printed().count("\f") == chromium.run("return document.querySelectorAll('.slide').length")
