"""The window and its files: opening, editing, reloading, failing, cancelling and closing."""
import os
import re
from pathlib import Path

import pytest

from support import EXAMPLES, ROOT

PAIR = """declare void @flush()
declare void @draw(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
!0 = !{}
define void @first() {
  ret void
}
define void @show(ptr %view) {
entry:
  call ptr @llvm.objc.retain(ptr %view)
  call void @flush()
  call void @draw(ptr %view)
  call void @llvm.objc.release(ptr %view), !clang.imprecise_release !0
  ret void
}
"""
FLUSH = "  call void @flush()\n"
FLUSH_LINE = PAIR.splitlines(keepends=True).index(FLUSH) + 1
ZOOM = re.compile(r"^\d+%$")
KEPT, REMOVED = "retain %view in entry, kept", "retain %view in entry, removed"


@pytest.fixture
def pair(tmp_path):
    path = tmp_path / "pair.ll"
    path.write_text(PAIR)
    return path


def go_to_flush(window):
    window.find(KEPT)
    window.press("alt+3")
    editor = window.find("IR editor")
    window.wait(lambda: "@flush" in editor.text)
    window.press("ctrl+Home", *["Down"] * (FLUSH_LINE - 1))
    return editor


def comment_out_flush(window):
    editor = go_to_flush(window)
    window.type(";")
    window.find(REMOVED)
    return editor


def answer(window, choice, question="Save Changes?"):
    window.find(choice, "button", window.find(question, "dialog")).activate()
    window.wait_gone(question)
    window.focus(re.compile("arcscope"))


def test_typing_runs_the_optimizer_and_undo_and_save_work(launch, pair):
    window = launch(pair, "--function", "show", "--select", 0)
    comment_out_flush(window)
    window.find("Removed", "label")
    window.find("• pair.ll")
    assert pair.read_text() == PAIR
    window.press("ctrl+z")
    window.find(KEPT)
    window.press("ctrl+shift+z")
    window.find(REMOVED)
    window.press("ctrl+s")
    window.wait_gone("• pair.ll")
    assert pair.read_text() == PAIR.replace(FLUSH, ";" + FLUSH)


def test_saving_keeps_the_bytes_that_were_not_edited(launch, pair):
    saved = b"; caf\xe9\r\n" + PAIR.replace("\n", "\r\n").encode()
    pair.write_bytes(saved)
    window = launch(pair)
    go_to_flush(window)
    window.press("Down")
    window.type(";")
    window.find(REMOVED)
    window.press("ctrl+s")
    window.wait_gone("• pair.ll")
    assert pair.read_bytes() == saved.replace(b"  call void @flush", b";  call void @flush")


def test_an_error_shows_at_its_line_and_the_last_good_graph_stays(launch, pair):
    window = launch(pair)
    go_to_flush(window)
    window.type("oops")
    window.find(re.compile(f"^Line {FLUSH_LINE}: expected"), "label")
    window.find(KEPT)
    window.press("Home")
    window.type(";")
    window.find(REMOVED)
    window.wait_gone("Go to Error")


def test_unsaved_edits_are_not_discarded_without_asking(launch, pair):
    window = launch(pair)
    editor = comment_out_flush(window)
    window.press("ctrl+w")
    answer(window, "Cancel")
    assert ";" + FLUSH in editor.text
    window.press("ctrl+w")
    answer(window, "Save")
    window.find("Examples", "label")
    assert ";" + FLUSH in pair.read_text()


def test_quitting_asks_and_discarding_leaves_the_file(launch, pair):
    window = launch(pair)
    comment_out_flush(window)
    window.press("ctrl+q")
    window.focus("Save Changes?")
    window.press("alt+d")
    window.wait_for_exit()
    assert pair.read_text() == PAIR


def test_save_as_writes_another_file_and_follows_it(launch, pair):
    window = launch(pair)
    comment_out_flush(window)
    window.press("ctrl+shift+s")
    window.focus("Save IR")
    window.press("ctrl+a")
    window.type("copy.ll")
    window.press("Return")
    window.find("copy.ll – arcscope")
    assert (pair.read_text(), pair.with_name("copy.ll").read_text()) == (PAIR, PAIR.replace(FLUSH, ";" + FLUSH))


def test_a_changed_file_reloads_and_keeps_function_selection_and_zoom(launch, pair):
    window = launch(pair, "--function", "show", "--select", 3)
    window.find("Kept", "label")
    fitted = window.find(ZOOM, "label").name
    window.press("ctrl+minus")
    window.wait_gone(fitted, "label")
    zoom = window.find(ZOOM, "label").name
    replacement = pair.with_suffix(".new")
    replacement.write_text("define void @new(ptr %x) {\n  call ptr @llvm.objc.retain(ptr %x)\n  ret void\n}\n"
                           + PAIR.replace(FLUSH, ""))
    replacement.rename(pair)
    window.find("Removed", "label")
    assert window.names(window.find("Inspector"))[0] == "release %view"
    window.find("Calls in show")
    assert window.find(ZOOM, "label").name == zoom


def test_a_changed_file_never_replaces_unsaved_edits(launch, pair):
    window = launch(pair)
    editor = comment_out_flush(window)
    pair.write_text(PAIR.replace("@show", "@renamed"))
    window.find(re.compile("changed on disk"))
    assert "@show" in editor.text
    window.click("Reload…", "button")
    answer(window, "Discard")
    window.find("Calls in renamed")
    window.wait(lambda: editor.text == pair.read_text())


def test_saving_over_a_changed_file_asks_first(launch, pair):
    window = launch(pair)
    comment_out_flush(window)
    theirs = PAIR.replace("@show", "@renamed")
    pair.write_text(theirs)
    for choice, expected in [("Cancel", theirs), ("Replace", PAIR.replace(FLUSH, ";" + FLUSH))]:
        window.press("ctrl+s")
        answer(window, choice, "Replace the Changed File?")
        assert pair.read_text() == expected
    window.wait_gone("• pair.ll")


@pytest.mark.parametrize("name, cause", [("link.ll", "would destroy the source"), ("new.m", "end it in .ll")])
def test_ir_is_not_saved_as_source(launch, pair, name, cause):
    source = pair.with_name("Inbox.m")
    source.write_text("precious")
    pair.with_name("link.ll").symlink_to(source)
    window = launch(pair)
    window.find(KEPT)
    window.press("ctrl+shift+s")
    window.focus("Save IR")
    window.press("ctrl+a")
    window.type(name)
    window.screen.still_rows()
    window.press("Return")
    if name == "link.ll":
        window.find(re.compile("Replace$"), "button").activate()
    window.find(re.compile(cause))
    answer(window, "Close", "Could Not Save")
    assert source.read_text() == "precious" and not pair.with_name("new.m").exists()


def test_a_pipe_in_place_of_the_source_is_a_message(launch, tmp_path):
    source = tmp_path / "keep.m"
    source.write_text("void keep(id object) {}\n")
    window = launch(source)
    window.find("Calls in keep")
    source.unlink()
    os.mkfifo(source)
    window.press("alt+2", "ctrl+r")
    window.wait(lambda: len(list(window.all(re.compile("keep.m: this is a pipe"), "label"))) == 2, "both messages")


def test_bad_files_keep_the_document(launch, pair):
    window = launch(pair)
    window.find(KEPT)
    for contents, cause in [(PAIR[:150].encode(), r"pair.ll:\d+:\d+: "), (b"BC\xc0\xde" + bytes(40), "bitcode"),
                            (b"", "empty"), (b"\x7fELF\0\0\0" * 9, "pair.ll: ")]:
        pair.write_bytes(contents)
        window.find(re.compile(cause, re.IGNORECASE), "label")
        window.find(KEPT)
    pair.write_text(PAIR.replace(FLUSH, ""))
    window.find(REMOVED)
    window.wait_gone(re.compile("pair.ll:"))


def test_clang_errors_lead_to_its_flags(launch, tmp_path):
    source = tmp_path / "flag.m"
    source.write_text("#ifndef READY\n#error not ready\n#endif\nvoid ready(void) {}\n")
    window = launch(source)
    window.find(re.compile("flag.m:2:2: error: not ready"))
    window.click("Options…", "button")
    window.focus("Flags and Passes")
    window.type("-DREADY")
    window.press("Return")
    window.find(re.compile("^ready "), "list item")


def test_flags_carry_over_to_the_next_source_and_not_to_ir(launch, pair):
    for name in ("first", "second"):
        pair.with_name(f"{name}.m").write_text(f"#ifdef READY\nvoid {name}(void) {{}}\n#endif\n")
    window = launch(pair.with_name("first.m"), "--", "-DREADY")
    window.find("first", "label")
    for path, shown in [(pair, KEPT), (pair.with_name("second.m"), "second")]:
        window.press("ctrl+o")
        window.focus("Open")
        window.enter_path(path)
        window.find(shown)
        window.focus(re.compile("arcscope"))
        assert not list(window.all(re.compile("flags for clang were not used")))


def test_unoptimized_ir_is_prepared_in_one_click(launch, tmp_path):
    path = tmp_path / "slots.ll"
    path.write_text(PAIR.replace("entry:\n", "entry:\n  %slot = alloca ptr\n  store ptr %view, ptr %slot\n"
                                 "  %copy = load ptr, ptr %slot\n").replace("retain(ptr %view)", "retain(ptr %copy)")
                    .replace(") {", ") noinline optnone {"))
    window = launch(path)
    window.click("Prepare", "button")
    window.click("Preparation", "button")
    window.wait(lambda: re.search("− .*alloca", window.find("IR before").text))
    assert "alloca" not in window.find("IR after").text


def test_the_welcome_page_has_examples_and_recent_files(launch, pair):
    window = launch(pair)
    window.find(KEPT)
    window.press("ctrl+w")
    window.click("Nested pairs", "button")
    window.find("Calls in save")
    window.find("Removed", "label")
    window.press("ctrl+w")
    window.find("pair.ll", "button").activate()
    window.find(KEPT)


def endless_source(folder):
    """A file on which clang waits for ever."""
    os.mkfifo(folder / "never.h")
    (folder / "slow.m").write_text('#include "never.h"\n')
    return folder / "slow.m"


def clang_is_running(window):
    return any(name.startswith("clang") for name in window.processes().values())


def test_cancel_ends_the_load_and_its_processes(launch, tmp_path):
    window = launch(endless_source(tmp_path))
    window.wait(lambda: clang_is_running(window))
    window.find("Loading slow.m…")
    window.click("Cancel", "button")
    window.find("Examples", "label")
    window.wait(lambda: list(window.processes()) == [window.process.pid], "the children to end")


def test_closing_during_a_load_leaves_no_process(launch, tmp_path):
    window = launch(endless_source(tmp_path))
    window.wait(lambda: clang_is_running(window))
    window.press("ctrl+q")
    window.wait_for_exit()


def private_kilobytes(window):
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{window.process.pid}/status").read_text())[1])


@pytest.mark.unsanitized  # AddressSanitizer holds freed memory back
def test_opening_and_closing_a_hundred_files_does_not_grow_memory(launch, tmp_path):
    # Each document has 1 MB of text, so keeping them would show.
    path = tmp_path / "again.ll"
    path.write_text((EXAMPLES / "tour.ll").read_text() + (";" + " padding" * 12 + "\n") * 10_000)
    window = launch(path)
    frame = window.find("again.ll – arcscope")
    window.press("ctrl+w")
    recent = window.find("Recent files", "label").parent

    def close_and_open(times):
        for _ in range(times):
            window.press("ctrl+w")
            window.wait(lambda: frame.name == "arcscope" and recent.children[1].children[0].extents[2] > 0)
            window.find("again.ll", "button", recent).activate()
            window.wait(lambda: frame.name == "again.ll – arcscope")
        return private_kilobytes(window)
    warm = close_and_open(10)
    assert close_and_open(100) - warm < 15_000


def test_ctrl_v_opens_the_clipboard_but_not_from_the_editor(launch, pair):
    window = launch(pair)
    go_to_flush(window)
    window.press("shift+Down", "ctrl+c", "Right", "ctrl+v")
    window.wait(lambda: window.find("IR editor").text.count(FLUSH) == 2)
    window.press("ctrl+s")
    window.find("pair.ll", "label")
    window.press("ctrl+a", "ctrl+c", "ctrl+w")
    window.find("Open a File…")
    window.press("ctrl+v")
    window.find("Untitled")
    window.find(KEPT)


def test_the_compiler_is_a_setting_that_is_remembered(launch):
    window = launch(EXAMPLES / "Inbox.m")
    window.find(re.compile("clang 22"))
    window.press("ctrl+comma")
    window.focus("Flags and Passes")
    window.press("alt+m")
    window.type("clang-19")
    window.press("Return")
    window.find(re.compile("LLVM 19 reproduce the result of clang 19"))
    window.quit()
    launch(EXAMPLES / "Inbox.m").find(re.compile("LLVM 19 reproduce the result of clang 19"))


def test_other_passes_stand_on_the_timeline(launch):
    window = launch(ROOT / "tests" / "source" / "earlier-pass.m", "--function", "g")
    window.find("ObjCARCOpt in pass", "label")
    window.click("Inliner", "label")
    window.find(re.compile("InlinerPass removed 1 retainAutoreleasedReturnValue; added 1 retain"))
    assert "+  %1 = call ptr @llvm.objc.retain" in window.find("The pass's diff").text
    window.press("Escape")


def test_the_timeline_shows_only_whole_chips_and_arrows_lead_to_the_rest(launch):
    window = launch(EXAMPLES / "Importer.m")
    last = window.find("SimplifyCFG", "label")
    row = window.find("Result", "button").parent

    def is_whole(chip):
        (x, _, width, _), (left, _, room, _) = window.place(chip), window.place(row)
        return left <= x and x + width <= left + room
    # A chip is in the tree before it has its place.
    window.wait(lambda: is_whole(last), "the last chip to be whole")
    window.resize(900, 700)
    window.wait(lambda: row.extents[2] < 500, "the row to shrink")
    window.wait(lambda: is_whole(last), "the last chip to be whole in a narrow window")
    for _ in range(7):
        for arrow in window.all("Show Earlier Stages", "button", row):
            arrow.activate()
        window.screen.still_rows()
    window.click("Input", "button", row)
    window.find(re.compile(r"^0 / \d+$"))


def test_objective_c_is_edited_with_the_graph_following_and_saved_in_place(launch, tmp_path):
    (tmp_path / "use.h").write_text("void use(id);\n")
    source = tmp_path / "keep.m"
    text = '#include "use.h"\nvoid keep(id a) {\nuse(a);\n}\n'
    source.write_text(text)
    window = launch(source)
    window.find("2 removed", "label")
    window.press("alt+3")
    editor = window.find("Objective-C editor")
    window.wait(lambda: editor.text == text)
    window.press("ctrl+Home", "Down", "Down")
    window.type("use(a)")
    window.find(re.compile("^Line 3: error"))
    window.type(";")
    window.find("2 kept", "label")
    assert source.read_text() == text
    window.press("ctrl+s")
    window.wait(lambda: source.read_text() == text.replace("use(a)", "use(a);use(a)"), "the source to be saved")

    def shows_ir():
        for button in window.all("Edit IR", "button"):
            button.activate()
        return "void @keep(ptr" in editor.text
    window.wait(shows_ir, "the IR")


def test_advice_reads_the_edited_source(launch, tmp_path):
    source = tmp_path / "keep.m"
    source.write_text("void use(id);\nvoid keep(id a) {\nuse(a);\nuse(a);\n}\n")
    window = launch(source)
    window.find("2 kept", "label")
    window.press("alt+Down", "alt+3")
    editor = window.find("Objective-C editor")
    window.wait(lambda: editor.text == source.read_text())
    window.press("ctrl+Home", "Return", "Return")
    window.find("retain a in line 4, kept", "list item")
    window.find(re.compile("^Put __attribute__"))


def test_objective_c_plus_plus_opens_with_demangled_names_and_is_edited(launch, tmp_path):
    path = tmp_path / "Shapes.mm"
    path.write_text((ROOT / "tests" / "inputs" / path.name).read_text())
    window = launch(path, "--function", "guarded(objc_object*)")
    window.find("Calls in guarded(objc_object*)")
    window.find(re.compile(r"line \d+ \(exception\)"))
    window.press("alt+3")
    editor = window.find("Objective-C editor")
    window.wait(lambda: "template <typename T>" in editor.text)
    window.press("ctrl+End")
    window.type("namespace n { void added(id a) { consume(a); } }")
    window.find(re.compile(r"^n::added\("), "label")
