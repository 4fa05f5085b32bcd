"""Notes in the graph, and the export dialog, through real clicks and keys."""
import json
import re

from talks import MAIN, PAIR, choose_path, drag, open_export, open_pair, toplevel

NOTE_FILL = bytes.fromhex("fff6c8")


def test_the_dialog_writes_the_bytes_of_the_command(arcscope, launch, tmp_path):
    window = open_pair(launch, cwd=tmp_path)
    open_export(window)
    window.press("Return")
    choose_path(window, "Export Figure", tmp_path / "window.svg")
    window.find("Exported window.svg")
    arcscope.run("export", *PAIR, "-o", tmp_path / "command.svg")
    assert (tmp_path / "window.svg").read_bytes() == (tmp_path / "command.svg").read_bytes()

    window.focus(MAIN)
    open_export(window)
    window.press("alt+o", "alt+t")
    window.find(re.compile("^Page 1 of"))
    window.find("Next Page").activate()
    window.find(re.compile("^Page 2 of"))
    window.press("alt+e")
    choose_path(window, "Export Figure", tmp_path / "window.pdf")
    window.find("Exported window.pdf")
    arcscope.run("export", *PAIR, "--focus", "--steps", "-o", tmp_path / "command.pdf")
    assert (tmp_path / "window.pdf").read_bytes() == (tmp_path / "command.pdf").read_bytes()


def test_the_dialog_writes_the_viewer(arcscope, launch, tmp_path):
    window = open_pair(launch, cwd=tmp_path)
    open_export(window)
    window.press("Return")
    choose_path(window, "Export Figure", tmp_path / "window.html")
    window.find("Exported window.html")
    arcscope.run("export", *PAIR, "-o", tmp_path / "command.html")
    assert (tmp_path / "window.html").read_bytes() == (tmp_path / "command.html").read_bytes()


def test_a_failed_export_is_a_message_and_the_figure_can_still_be_copied(launch, tmp_path):
    (tmp_path / "steps-01.svg").mkdir()
    window = open_pair(launch, cwd=tmp_path)
    open_export(window)
    window.press("alt+t")
    window.find(re.compile("^Page 1 of"))
    window.press("alt+e")
    choose_path(window, "Export Figure", tmp_path / "steps.svg")
    window.find(re.compile("steps-01.svg: .*(directory|folder)"))
    window.focus("Export")
    window.press("ctrl+c")
    window.find("Copied the figure")


def add_note(window, key, text):
    window.press(key)
    finish_note(window, text)


def finish_note(window, text):
    window.wait(lambda: any(each.has_state("editable") for each in window.all("Note")), "the note's entry")
    window.type(text)
    window.press("Return")
    window.wait_gone("Note")


def wait_for_notes(window, ending):
    graph = window.graph()
    window.wait(lambda: re.search(ending, graph.description), lambda: f"{ending!r} in {graph.description!r}")


def note_on_screen(window):
    """A point just inside the top left corner of the highest note."""
    def search():
        for y, row in enumerate(window.screen.still_rows()):
            if (x := row.find(NOTE_FILL * 20)) >= 0:
                return x // 3 + 8, y + 6
    return window.wait(search, "a note")


def test_notes_words_and_hidden_parts_export_as_the_command_does(arcscope, launch, tmp_path):
    window = open_pair(launch, cwd=tmp_path)
    add_note(window, "n", "why <this> & that")
    window.press("h")
    wait_for_notes(window, r"\. Note: why <this> & that\. Highlighted$")
    add_note(window, "shift+n", "a block")
    window.press("shift+F10")
    window.find("Note on an Edge")
    window.press("Up", "Up", "Up", "Up", "Return")
    window.find(re.compile("^To .*…$"))
    window.press("Down", "Return")
    finish_note(window, "an edge")
    open_export(window)
    window.press("alt+i")
    window.type("My title")
    window.press("alt+a")
    window.type("My caption")
    window.press("Tab", "Tab", "space")
    window.press("alt+e")
    choose_path(window, "Export Figure", tmp_path / "window.svg")
    window.find("Exported window.svg")
    notes = "0:why <this> & that", "0:", "block-0:a block", "edge-0:an edge"
    arcscope.run("export", *PAIR, *(f"--note={note}" for note in notes), "--title", "My title", "--caption",
                 "My caption", "--hide", "legend", "-o", tmp_path / "command.svg")
    assert (tmp_path / "window.svg").read_bytes() == (tmp_path / "command.svg").read_bytes()


def test_a_width_is_checked_and_exported_with_outlines(arcscope, launch, tmp_path):
    window = open_pair(launch, cwd=tmp_path)
    open_export(window)
    window.press("alt+w")
    window.type("3.33")
    button = window.find("Copy", "button")
    window.wait(lambda: not button.has_state("sensitive"), "a width without a unit to be refused")
    window.type("in")
    window.press("alt+l", "alt+e")
    choose_path(window, "Export Figure", tmp_path / "window.svg")
    window.find(re.compile("^Exported window.svg"))
    arcscope.run("export", *PAIR, "--width", "3.33in", "--outlines", "-o", tmp_path / "command.svg")
    assert (tmp_path / "window.svg").read_bytes() == (tmp_path / "command.svg").read_bytes()


def test_a_note_is_dragged_edited_kept_with_its_slide_and_deleted(launch, tmp_path):
    window = open_pair(launch, cwd=tmp_path)
    add_note(window, "n", "the first words")
    x, y = note_on_screen(window)
    drag(window, (x, y), (x - 30, y + 60))
    moved_x, moved_y = note_on_screen(window)
    assert abs(moved_x - (x - 30)) <= 2 and abs(moved_y - (y + 60)) <= 2
    window.click_at(moved_x, moved_y)
    finish_note(window, "the second words")
    wait_for_notes(window, "Note: the second words$")
    window.press("ctrl+d")
    window.find("Added slide 1")
    window.click_at(*note_on_screen(window), button=3)
    window.find("Delete the Note")
    window.press("Up", "Return")
    wait_for_notes(window, "^(?!.*Note)")

    window.press("F4")
    toplevel(window, "Slides")
    window.press("ctrl+s")
    choose_path(window, "Save Slides", tmp_path / "talk.arcscope")
    window.find("Saved talk.arcscope")
    note, = json.loads((tmp_path / "talk.arcscope").read_text())["slides"][0]["notes"]
    assert (note["line"], note["text"]) == (0, "the second words") and "x" in note
    window.focus("Slides")
    window.press("alt+h")
    wait_for_notes(window, "Note: the second words$")


def test_a_note_follows_its_line_through_an_edit_of_the_file(launch, tmp_path):
    path = tmp_path / "tour.ll"
    text = PAIR[0].read_text()
    path.write_text(text)
    window = open_pair(launch, path, *PAIR[1:])
    add_note(window, "n", "still here")
    wait_for_notes(window, "Note: still here$")
    path.write_text(re.sub(r"(define [^\n]*@render\(.*?\nentry:[^\n]*\n)", r"\1  %added = alloca i8\n", text,
                           flags=re.S))
    window.find(re.compile("%added"))
    wait_for_notes(window, "retain.*Note: still here$")
