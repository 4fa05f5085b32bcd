"""The window on a project: its hot spots, the way to a graph, and source edits."""
import re

from test_hotspots import HEAD, LOOP, ONCE, write
from test_suggest import HEADER, TWICE


def rows(window):
    return [name.split(" · ")[1].split()[0] for name in window.names(window.find("Hot spots", "list"), "list item")
            if " · " in name]


def test_a_row_leads_to_its_call_and_back(launch, tmp_path):
    project = write(tmp_path / "project", {"once.m": ONCE, "loop.m": LOOP, "broken.m": "nonsense"})
    window = launch(project)
    window.find("4 calls survive in 2 files.")
    assert rows(window) == ["loop.m:4", "once.m:3"]
    window.wait(lambda: window.find("Source heat map").text == LOOP, "the heaviest line's file")
    window.click(re.compile("^Files that failed: 1"))
    window.wait(lambda: "broken.m:1:1: error" in window.find("Source heat map").text, "the error")
    window.click(re.compile("^All hot spots"))
    window.wait(lambda: len(rows(window)) == 2)
    list(window.all("Graph", "button"))[1].activate()
    window.find(re.compile(r"^make\(\) returns an object"), inside=window.find("Inspector"))
    window.focus("once.m – arcscope")
    window.find("Hot Spots", "button").activate()
    window.focus("project – arcscope")
    window.wait(lambda: rows(window) == ["loop.m:4", "once.m:3"])


def clang_that(folder, script):
    (folder / "clang").write_text(f'#!/bin/sh\n{script}\nexec clang-22 "$@"\n')
    (folder / "clang").chmod(0o755)
    return folder / "clang"


def test_a_changed_file_is_done_again_alone(launch, tmp_path):
    project = write(tmp_path / "project", {"once.m": ONCE, "loop.m": LOOP})
    log = tmp_path / "runs"
    window = launch(project, "--clang", clang_that(tmp_path, f'echo "$@" >>{log}'))
    window.find("4 calls survive in 2 files.")
    log.unlink()
    write(project, {"loop.m": HEAD})
    window.find("2 calls survive in 2 files.")
    write(project, {"new.m": LOOP})
    window.find("4 calls survive in 3 files.")
    assert "once.m" not in log.read_text() and "loop.m" in log.read_text()


def test_results_come_early_and_cancel_ends_the_workers(launch, tmp_path):
    project = write(tmp_path / "project", {"a.m": ONCE, "slow.m": LOOP})
    window = launch(project, "--clang", clang_that(tmp_path, 'case "$*" in *slow.m*) exec sleep 600; esac'))
    window.find("2 calls survive in 1 file.")
    window.find("Cancel", "button").activate()
    window.find("Start Again", "button")
    window.wait(lambda: len(window.processes()) == 1, "the workers to end")
    assert rows(window) == ["a.m:3"]


def test_an_edit_is_previewed_applied_and_undone(launch, tmp_path):
    path = write(tmp_path / "project", {"Obj.h": HEADER, "a.m": TWICE}) / "a.m"
    window = launch(path, "--function", "-[Box work]")
    window.find("-[Box work] 4 kept")
    window.find("Find Edits That Remove Calls", "button").activate()
    window.find("Preview", "button").activate()
    assert "+    Obj *item = self.item;" in window.find("Patch").text
    window.find("-[Box work] 2 kept")
    assert path.read_text() == TWICE
    window.find("Leave Preview", "button").activate()
    window.find("-[Box work] 4 kept")
    window.find("Preview", "button").activate()
    window.find("-[Box work] 2 kept")
    window.find("Apply to File", "button").activate()
    undo = window.find("Undo", "button")
    edited = path.read_text()
    assert "use(item);" in edited
    path.write_text(edited + "// mine\n")
    undo.activate()
    window.find(re.compile("has changed since"))
    assert path.read_text().endswith("// mine\n")
    path.write_text(edited)
    undo.activate()
    window.wait(lambda: path.read_text() == TWICE, "the old text")
    window.find("-[Box work] 4 kept")


def test_an_edit_is_undone_or_previewed_again_while_clang_is_still_at_work(launch, tmp_path):
    path = write(tmp_path / "project", {"Obj.h": HEADER, "a.m": TWICE}) / "a.m"
    hold = tmp_path / "hold"
    clang = clang_that(tmp_path, f"while [ -e {hold} ]; do sleep 0.1; done")
    window = launch(path, "--function", "-[Box work]", "--clang", clang)
    window.find("Find Edits That Remove Calls", "button").activate()
    window.find("Preview", "button").activate()
    window.find("-[Box work] 2 kept")
    hold.touch()
    window.find("Leave Preview", "button").activate()
    window.wait_gone("Leave Preview", "button")
    window.find("Preview", "button").activate()
    window.find("Apply to File", "button").activate()
    undo = window.find("Undo", "button")
    assert "use(item);" in path.read_text()
    undo.activate()
    window.wait(lambda: path.read_text() == TWICE, "the old text")
    hold.unlink()
    window.find("-[Box work] 4 kept")
