"""`arcscope report`, clicked through from disk."""
import json
import re
import shutil
from collections import Counter

import pytest
from selenium.webdriver.support.select import Select

from bench import shapes
from browsers import HOSTILE
from support import EXAMPLES

pytestmark = pytest.mark.xdist_group("browsers")  # each worker would start its own

TOUR = EXAMPLES / "tour.ll"
FUNCTIONS = "#list=functions"


@pytest.fixture(scope="module")
def tour(optimised, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tour")
    optimised.run("report", TOUR, "-o", folder)
    return folder / "index.html"


def names(page):
    return page.texts("tbody td:first-child a")


def pages(folder):
    return sorted((folder / "functions").glob("*.*.html"))


def test_totals_and_rankings_agree_with_the_commands(optimised, chromium, tour):
    calls = [call for function in optimised.explain(TOUR).values() for call in function["calls"]
             if not call.get("marker")]
    fates = Counter(call["fate"] for call in calls)
    chromium.open(tour)
    assert chromium.texts("#totals strong") == [str(count) for count in (
        len(calls), fates["kept"], fates["moved"], fates["removed"], fates["rewritten"])]
    places = json.loads(optimised.run("hotspots", "--json", TOUR).stdout)["places"]
    assert chromium.texts(".places div > a") == [place["function"] for place in places]
    chromium.push("Functions")
    offered = chromium.run("return [...document.querySelectorAll('option')].map((option) => option.value)")
    assert set(offered[1:]) == {call["reason"] for call in calls}


@pytest.mark.parametrize("linkage", ["", "static"])
def test_the_index_says_why_its_two_counts_differ(arcscope, tmp_path, linkage):
    (tmp_path / "a.m").write_text("id make(void);\nvoid use(id);\n"
                                  f"{linkage} void inner(void) {{ use(make()); }}\nvoid outer(void) {{ inner(); }}\n")
    arcscope.run("report", tmp_path / "a.m", "-o", tmp_path / "report")
    text = (tmp_path / "report" / "index.html").read_text()
    assert "<strong>4</strong>ARC calls" in text and f"{2 if linkage else 4} calls survive" in text
    assert ("inlined everywhere" in text) == bool(linkage)


def test_every_listed_call_has_a_line_in_its_figure(arcscope, tmp_path):
    arcscope.run("report", EXAMPLES, "-o", tmp_path)
    for path in pages(tmp_path):
        text = path.read_text()
        assert set(re.findall(r'<details id="call-(\d+)"', text)) <= set(re.findall(r'data-call="(\d+)"', text)), path
    assert sum(path.stat().st_size for path in pages(tmp_path)) / len(pages(tmp_path)) < 20_000


def test_a_wide_graph_opens_on_its_entry(optimised, chromium, tmp_path):
    cases = " ".join(f"i32 {i}, label %case{i}" for i in range(15))
    body = (shapes.retain("%object") + f"  switch i32 0, label %case15 [{cases}]\n"
            + "".join(f"case{i}:\n{shapes.release('%object')}  ret void\n" for i in range(16)))
    optimised.run("report", "-", "-o", tmp_path, input=shapes.define("f", body))
    chromium.open(*pages(tmp_path))
    assert 0 < chromium.box("#block-0")["left"] and chromium.box("#block-0")["right"] < chromium.box("aside")["left"]


def test_a_callee_leads_to_its_calls(optimised, page, tmp_path):
    def pair(between):
        return (shapes.retain("%object") + f"  call void @{between}\n  call void @use(ptr %object)\n"
                + shapes.release("%object"))

    module = shapes.define("f", pair("use(ptr %slot)") + pair("opaque()") * 2 + "  ret void\n")
    optimised.run("report", "-", "-o", tmp_path, input=module + "define void @g() {\n  ret void\n}\n")
    page.open(tmp_path / "index.html", FUNCTIONS)
    page.press("/", "OPAQUE ")
    assert names(page) == ["f"]
    assert page.texts("#callees a :is(span, i)") == ["opaque()", "2 pairs", "use()", "1 pair"]
    page.click("#callees a")
    assert page.wait(lambda: page.texts(".places .chips a")) == ["retain %object"] * 2
    page.follow(".places .chips a")
    assert "opaque()" in page.texts("details[open] li code")


def test_every_ranking_leads_to_as_many_calls_as_it_counts(chromium, tour):
    chromium.open(tour)
    entries = list(zip(chromium.attributes(".rankings a", "href"), chromium.texts(".rankings i")))
    assert {href.split("=")[0] for href, _ in entries} == {"#reason", "#callee", "#edit"}
    for href, count in entries:
        chromium.run("location.hash = arguments[0]", href)
        chromium.wait(lambda: chromium.attributes("[aria-current]", "href") == [href])
        assert len(chromium.texts(".places .chips a")) == int(count.split()[0]), href


def test_filter_search_and_order_survive_a_visit_to_a_function(optimised, page, tour):
    page.open(tour, FUNCTIONS)
    assert len(names(page)) == len(optimised.explain(TOUR))
    for is_descending in (True, False):
        page.push("Removed")
        removed = [int(text) for text in page.texts("tbody td:nth-child(7)")]
        assert removed == sorted(removed, reverse=is_descending) and len(set(removed)) > 1
    Select(page.find("select")).select_by_value("needed-on-some-paths")
    page.find("input").send_keys("REND ")

    for come_back in page.driver.back, lambda: page.follow(".back"), None:
        page.wait(lambda: page.texts("#shown"))
        assert names(page) == ["render"] and page.texts("th[aria-sort=ascending]") == ["Removed"]
        assert [page.find(each).get_property("value") for each in ("input", "select")] == [
            "REND ", "needed-on-some-paths"]
        if come_back:
            page.follow("tbody a")
            assert page.texts("details[open] > summary code") == ["retain %view"]
            come_back()


def test_the_index_fits_a_phone(page, tour):
    for address in "", FUNCTIONS:
        page.embed(tour, address, width=360)
        assert page.run("return document.documentElement.scrollWidth") <= 360
    assert page.box("tbody td")["width"] > 280


def test_a_long_list_comes_in_parts(optimised, chromium, tmp_path):
    optimised.run("report", "-", "-o", tmp_path,
                  input="".join(f"define void @f{i}() {{\n  ret void\n}}\n" for i in range(150)))
    chromium.open(tmp_path / "index.html", FUNCTIONS)
    assert len(names(chromium)) == 50
    chromium.click(".list > button")
    assert names(chromium) == [f"f{i}" for i in range(150)]


def test_edits_are_confirmed_on_request(arcscope, chromium, tmp_path):
    for options in [], ["--suggest"]:
        arcscope.run("report", EXAMPLES / "Pairing.m", *options, "-o", tmp_path)
        chromium.open(tmp_path / "index.html", FUNCTIONS + "&q=render")
        assert chromium.texts("td b") == ["1 confirmed edit"] * len(options)
        chromium.follow("tbody a")
        assert len(chromium.texts(".edit")) == len(options) and "render" in chromium.texts(".listing code")[0]


def test_pages_are_written_though_no_edit_can_be_confirmed(arcscope, chromium, tmp_path):
    clang = tmp_path / "clang"
    clang.write_text('#!/bin/sh\ncase "$*" in *ast-dump*) echo "no tree" >&2; exit 1;; esac\nexec clang-22 "$@"\n')
    clang.chmod(0o755)
    arcscope.run("report", EXAMPLES / "Pairing.m", "--suggest", "--clang", clang, "-o", tmp_path / "out")
    assert "No edits could be confirmed" in (tmp_path / "out" / "index.html").read_text()
    chromium.open(tmp_path / "out" / "index.html", FUNCTIONS + "&q=render")
    chromium.follow("tbody a")
    assert chromium.texts(".edit") == [] and chromium.texts("details[id]") != []


# Addresses.

def test_a_numbered_address_leads_to_the_call(page, tour):
    page.open(tour, FUNCTIONS)
    number = names(page).index("render") + 1
    page.open(tour.parent / "functions" / f"1-{number}.html", "#call-0")
    assert page.texts("h1") == ["render"] and page.attributes("details[open]", "id") == ["call-0"]


def test_old_links_never_open_another_function(arcscope, chromium, tmp_path):
    def report(*files):
        arcscope.run("report", *files, "-o", "out", cwd=tmp_path)
        return pages(tmp_path / "out")

    for name in "a", "b":
        (tmp_path / f"{name}.ll").write_text(shapes.define(f"in_{name}", "  ret void\n"))
    folder = tmp_path / "out" / "functions"
    page_a, = report("a.ll")
    mine = [folder / "notes.html", folder / "7-7.html", folder / "a.b.01234567.html"]
    for path in mine:
        path.write_text("mine")
    shutil.copy(page_a, folder / "saved.html")

    assert page_a in report("b.ll", "a.ll")
    chromium.open(folder / "1-1.html")
    assert "out of date" in chromium.texts("h1")[0] and chromium.texts("a code") == ["in_a", "in_b"]
    chromium.open(folder / "2-1.html")
    assert chromium.texts("h1") == ["in_a"]

    report("b.ll")
    for path in page_a, folder / "1-1.html", folder / "2-1.html":
        chromium.open(path)
        assert re.match(r".*in_a.* is no longer in this report", chromium.texts("p")[0])
    assert page_a not in report("b.ll")
    assert [path.read_text() for path in mine] == ["mine"] * 3 and "viewer" in (folder / "saved.html").read_text()


def test_a_page_of_the_first_release_keeps_its_function(arcscope, chromium, tmp_path):
    (tmp_path / "a.ll").write_text(shapes.define("f", "  ret void\n"))
    (tmp_path / "functions").mkdir()
    for name, function in ("1-1", "gone"), ("1-2", "f"):
        (tmp_path / "functions" / f"{name}.html").write_text(
            '<link rel="stylesheet" href="../report.css">\n<script src="../report.js" defer></script>\n'
            f'<h1><code>{function}</code></h1>\n<span class="quiet">a.ll</span>\n')
    arcscope.run("report", "a.ll", "-o", ".", cwd=tmp_path)
    chromium.open(tmp_path / "functions" / "1-1.html")
    assert "gone in a.ll, which is no longer" in chromium.texts("p")[0]
    chromium.open(tmp_path / "functions" / "1-2.html")
    assert chromium.texts("h1") == ["f"]


# Bad input.

def test_carries_on_past_bad_files(arcscope, chromium, tmp_path):
    (tmp_path / "broken.ll").write_text("define void @f() {\n  nonsense\n}\n")
    done = arcscope.run("report", "broken.ll", EXAMPLES / "needed-pair.ll", "missing.ll", "-o", "out", cwd=tmp_path,
                        status=2)
    assert "[1/3] broken.ll" in done.stderr and "[3/3] missing.ll" in done.stderr
    chromium.open(tmp_path / "out" / "index.html", FUNCTIONS)
    assert chromium.texts("#failures dt") == ["broken.ll", "missing.ll"]
    assert chromium.texts("#failures dd")[0].startswith("broken.ll:2:3: ")
    assert names(chromium) == ["show"]


def test_names_stay_text(arcscope, chromium, tmp_path):
    name = '"\\01' + HOSTILE.replace('"', "\\22") + '\\FF"'
    module = (EXAMPLES / "needed-pair.ll").read_text().replace("entry:", f"{name}:").replace("@show", f"@{name}")
    module = module.replace("%image", f'%{name[:-1]}1"').replace("@clear_cache", f'@{name[:-1]}2"')
    path = tmp_path / (HOSTILE.replace("/", "") + "\udcff.ll")
    path.write_text(module)
    arcscope.run("report", path, "-o", tmp_path / "out")
    chromium.open(tmp_path / "out" / "index.html")
    assert HOSTILE[:10] in chromium.texts("#callees span")[1]
    chromium.click("#callees a")
    chromium.wait(lambda: chromium.texts("[aria-current]"))
    assert HOSTILE in chromium.texts(".places a")[0]
    chromium.follow(".places a")
    assert HOSTILE in chromium.driver.title and HOSTILE[:10] in chromium.texts("details[open] > p")[0]

    for _ in range(2):
        assert all("<img" not in written.read_text(encoding="utf-8") for written in (tmp_path / "out").rglob("*.html"))
        arcscope.run("report", EXAMPLES / "needed-pair.ll", "-o", tmp_path / "out")


def test_same_input_gives_the_same_bytes(arcscope, tmp_path):
    def written(folder):
        arcscope.run("report", EXAMPLES / "nested-pairs.ll", EXAMPLES / "needed-pair.ll", "-o", folder)
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    assert written(tmp_path / "first") == written(tmp_path / "second") == written(tmp_path / "second")


def test_needs_a_folder_that_it_can_write(arcscope, tmp_path):
    assert "-o DIR" in arcscope.run("report", TOUR, status=2).stderr
    (tmp_path / "file").write_text("kept")
    assert f"{tmp_path / 'file'}: Not a directory" in arcscope.run("report", TOUR, "-o", tmp_path / "file",
                                                                   status=2).stderr
    assert (tmp_path / "file").read_text() == "kept"
