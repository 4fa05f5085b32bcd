"""`arcscope report`, clicked through in headless Chromium."""
import os
import shutil
from collections import Counter

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from bench import shapes
from support import EXAMPLES

TOUR = EXAMPLES / "tour.ll"
SHOWN = "[...document.querySelectorAll(arguments[0])].filter((element) => element.checkVisibility())"
HOSTILE = """<img src=x onerror=alert(1)>&amp;"']]></script>"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "window-size=1400,900",
                 f"user-data-dir={tmp_path_factory.mktemp('profile')}"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


def prefer(browser, scheme):
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                            {"features": [{"name": "prefers-color-scheme", "value": scheme}]})


@pytest.fixture
def page(browser):
    """The browser, which must have no script error or failed load to tell of afterwards."""
    prefer(browser, "light")
    yield browser
    assert browser.get_log("browser") == []


@pytest.fixture(scope="module")
def tour(optimised, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tour")
    optimised.run("report", TOUR, "-o", folder)
    return (folder / "index.html").as_uri()


def shown(page, selector):
    return page.execute_script(f"return {SHOWN}", selector)


def texts(page, selector):
    return page.execute_script(f"return {SHOWN}.map((element) => element.textContent)", selector)


def names(page):
    return texts(page, "tbody td:first-child")


def test_totals_and_reasons_agree_with_explain(optimised, page, tour):
    calls = [call for function in optimised.explain(TOUR).values() for call in function["calls"]
             if not call.get("marker")]
    fates = Counter(call["fate"] for call in calls)
    page.get(tour)
    assert texts(page, "#totals b") == [str(count) for count in (
        len(calls), fates["kept"], fates["moved"], fates["removed"], fates["rewritten"])]
    reasons = Counter(call["reason"] for call in calls)
    listed = [button.get_attribute("data-reason") for button in shown(page, "#reasons button")]
    assert [reasons[reason] for reason in listed] == [count for _, count in reasons.most_common(10)]
    assert texts(page, "#reasons b") == [str(reasons[reason]) for reason in listed]


def test_a_wide_graph_opens_on_its_entry(arcscope, page, tmp_path):
    cases = " ".join(f"i32 {i}, label %case{i}" for i in range(15))
    body = (shapes.retain("%object") + f"  switch i32 0, label %case15 [{cases}]\n"
            + "".join(f"case{i}:\n{shapes.release('%object')}  ret void\n" for i in range(16)))
    arcscope.run("report", "-", "-o", tmp_path, input=shapes.define("f", body))
    page.get((tmp_path / "index.html").as_uri())
    page.find_element(By.LINK_TEXT, "f").click()
    entry, = shown(page, '.block[id$="-block-0"]')
    box = page.execute_script("return arguments[0].getBoundingClientRect()", entry)
    assert 0 < box["left"] and box["right"] < page.find_element(By.TAG_NAME, "aside").rect["x"]


def test_callees_are_ranked_by_the_pairs_they_keep(arcscope, page, tmp_path):
    def pair(between):
        return (shapes.retain("%object") + f"  call void @{between}\n  call void @use(ptr %object)\n"
                + shapes.release("%object"))

    module = shapes.define("f", pair("use(ptr %slot)") + pair("opaque()") * 2 + "  ret void\n")
    arcscope.run("report", "-", "-o", tmp_path, input=module)
    page.get((tmp_path / "index.html").as_uri())
    assert list(zip(texts(page, "#callees code"), texts(page, "#callees b"))) == [("opaque()", "2"), ("use()", "1")]


def test_table_sorts_and_filters(optimised, page, tour):
    functions = optimised.explain(TOUR)
    page.get(tour)
    assert len(names(page)) == len(functions)
    for is_descending in (True, False):
        page.find_element(By.XPATH, "//th/button[.='Removed']").click()
        removed = [int(text) for text in texts(page, "tbody td:nth-child(6)")]
        assert removed == sorted(removed, reverse=is_descending) and len(set(removed)) > 1

    page.find_element(By.CSS_SELECTOR, "button[data-reason=needed-on-some-paths]").click()
    assert "render" in names(page) and len(names(page)) < len(functions)
    page.find_element(By.CSS_SELECTOR, "input").send_keys("REND")
    assert names(page) == ["render"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_clicking_a_call_shows_its_rationale(optimised, page, tour, scheme):
    prefer(page, scheme)
    page.get(tour)
    page.find_element(By.LINK_TEXT, "render").click()
    assert [figure.get_attribute("class") for figure in shown(page, "figure")] == [scheme]
    assert texts(page, ".summary") == []

    for call in optimised.explain(TOUR)["render"]["calls"]:
        page.find_element(By.CSS_SELECTOR, f"figure.{scheme} [data-id='{call['id']}'] text").click()
        assert texts(page, ".summary") == [call["summary"]]
        assert texts(page, "text.badge") == ["1", "2", "3", "4"]
        assert texts(page, ".evidence code") == ["retain %view", "flush()", "draw(%view)", "release %view"]
        assert len(shown(page, f"figure.{scheme} .edge.taken")) == 2
        assert call["remedies"][0]["summary"] in texts(page, ".remedies li")[0]
        page.refresh()
        assert texts(page, ".summary") == [call["summary"]]

    shown(page, "details[open] > summary")[0].click()
    assert texts(page, ".summary") == [] and shown(page, ".mark") == []


def test_carries_on_past_bad_files(arcscope, page, tmp_path):
    (tmp_path / "broken.ll").write_text("define void @f() {\n  nonsense\n}\n")
    done = arcscope.run("report", "broken.ll", EXAMPLES / "needed-pair.ll", "missing.ll", "-o", "out", cwd=tmp_path,
                        status=2)
    assert "[1/3] broken.ll" in done.stderr and "[3/3] missing.ll" in done.stderr
    page.get((tmp_path / "out" / "index.html").as_uri())
    assert texts(page, "#failures dt") == ["broken.ll", "missing.ll"]
    assert texts(page, "#failures dd")[0].startswith("broken.ll:2:3: ")
    assert names(page) == ["show"]


def test_names_stay_text(arcscope, page, tmp_path):
    name = '"\\01' + HOSTILE.replace('"', "\\22") + '\\FF"'
    module = (EXAMPLES / "needed-pair.ll").read_text().replace("entry:", f"{name}:").replace("@show", f"@{name}")
    module = module.replace("%image", f'%{name[:-1]}1"').replace("@clear_cache", f'@{name[:-1]}2"')
    path = tmp_path / (HOSTILE.replace("/", "") + "\udcff.ll")
    path.write_text(module)
    arcscope.run("report", path, "-o", tmp_path / "out")
    for written in (tmp_path / "out").rglob("*.html"):
        assert "<img" not in written.read_text(encoding="utf-8")

    page.get((tmp_path / "out" / "index.html").as_uri())
    assert HOSTILE in names(page)[0] and HOSTILE[:10] in texts(page, "#callees code")[0]
    page.find_element(By.CSS_SELECTOR, "tbody a").click()
    shown(page, "figure [data-call] text")[0].click()
    assert HOSTILE in page.title and HOSTILE[:10] in texts(page, ".summary")[0]


def test_same_input_gives_the_same_bytes(arcscope, tmp_path):
    def written(folder):
        arcscope.run("report", EXAMPLES / "nested-pairs.ll", "-o", folder)
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    assert written(tmp_path / "first") == written(tmp_path / "second")


def test_long_run_shows_progress(optimised, tmp_path):
    module = "".join(f"define void @f{i}() {{\n  ret void\n}}\n" for i in range(101))
    assert "100 of 101 functions" in optimised.run("report", "-", "-o", tmp_path, input=module).stderr


def test_needs_a_folder_that_it_can_write(arcscope, tmp_path):
    assert "-o DIR" in arcscope.run("report", TOUR, status=2).stderr
    (tmp_path / "file").write_text("kept")
    assert f"{tmp_path / 'file'}: Not a directory" in arcscope.run("report", TOUR, "-o", tmp_path / "file",
                                                                   status=2).stderr
    assert (tmp_path / "file").read_text() == "kept"
