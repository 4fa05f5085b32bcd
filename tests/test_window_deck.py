"""Editing, saving and restoring decks, through real clicks and keys."""
import json
import re
import shutil

from support import EXAMPLES
from talks import MAIN, PAIR, SAMPLE, answer, choose_path, drag, leave, open_pair, save, toplevel, write_text_deck

ROW = re.compile(r"^\d+\. ")


def open_deck(launch, deck, **options):
    window = launch(deck, **options)
    return window, toplevel(window, "Slides")


def expect_rows(window, editor, *names):
    def rows():
        return [row.name.split(". ", 1)[1] for row in window.all(ROW, "list item", editor)]
    window.wait(lambda: rows() == list(names), lambda: f"{names} in place of {rows()}")


def add(window, letter, count):
    window.press("alt+a")
    window.find("Text with Bullets")
    window.press(letter)
    window.find(f"Slides ({count})")
    window.wait_gone("Text with Bullets")


def fill(window, letter, text):
    window.press(f"alt+{letter}", "ctrl+a")
    window.type(text)


def test_arranging_slides_can_all_be_undone_and_redone(launch, tmp_path):
    deck = write_text_deck(tmp_path / "talk.arcscope", "a", "b", "c")
    window, editor = open_deck(launch, deck)
    states = ["abc"]

    def expect(titles):
        expect_rows(window, editor, *titles)
        states.append(titles)
    expect_rows(window, editor, *"abc")
    window.press("alt+Down")
    expect("bac")
    window.press("ctrl+d")
    expect("baac")
    x, y, width, height = window.place(window.find("4. c", "list item"))
    drag(window, (x + width // 2, y + height // 2), (x + width // 2, y + height // 2 - 3 * height))
    expect("cbaa")
    window.press("Down", "Delete")
    expect("caa")
    fill(window, "t", "typed")
    expect(["c", "typed", "a"])
    window.find("talk.arcscope (not saved)")
    for titles in reversed(states[:-1]):
        window.press("ctrl+z")
        expect_rows(window, editor, *titles)
    window.find("talk.arcscope", "label", editor)
    for titles in states[1:]:
        window.press("ctrl+shift+z")
        expect_rows(window, editor, *titles)
    assert [slide["title"] for slide in save(window, deck)] == ["c", "typed", "a"]


def test_a_talk_of_every_kind_is_built_and_saved(launch, tmp_path):
    deck = tmp_path / "talk.arcscope"
    window = launch(EXAMPLES / "Inbox.m", "--function", "-[Inbox deliver:]", cwd=tmp_path)
    window.find("Calls in -[Inbox deliver:]")
    window.press("alt+Down")
    window.find(re.compile("^The rule: "), "label")
    window.click("Slides", "button")
    editor = toplevel(window, "Slides")
    add(window, "t", 1)
    window.type("ARC <b>&")
    fill(window, "x", "by me")
    window.find("ARC <b>&\nby me", "image", editor)
    for count, letter in enumerate("xbsodmg", 2):
        add(window, letter, count)
    fill(window, "c", "my caption")
    fill(window, "n", "my notes")
    window.press("Tab", "Tab", "space")
    window.find(re.compile("\nmy caption$"), "image", editor)
    window.focus(MAIN)
    window.press("ctrl+2")
    window.focus("Slides")
    window.press("ctrl+u", "alt+a")
    window.find("Text with Bullets")
    window.press("c")
    window.find(re.compile(r"^Slides \(\d\d\)"))
    window.press("ctrl+s")
    choose_path(window, "Save Slides", deck)
    window.find("Saved talk.arcscope")
    slides = json.loads(deck.read_text())["slides"]
    assert [slide["kind"] for slide in slides[:8]] == [
        "title", "text", "side-by-side", "source", "source-and-graph", "diff-lines", "machines", "graph"]
    assert (slides[0]["title"], slides[0]["text"]) == ("ARC <b>&", "by me")
    assert "deliver:" in slides[3]["source_text"]
    assert [slides[7][key] for key in ("caption", "speaker_notes", "hide", "view")] == [
        "my caption", "my notes", "legend", "after"]
    assert slides[8]["hide_reasons"] and not slides[-1]["hide_reasons"]


def test_a_slide_is_refused_without_source_or_room(launch, tmp_path):
    window = open_pair(launch)
    window.press("F4")
    toplevel(window, "Slides")
    window.press("alt+a")
    window.find("Text with Bullets")
    window.press("s")
    window.find(re.compile("^This function has no source"))
    window.quit()

    deck = write_text_deck(tmp_path / "full.arcscope", *map(str, range(2000)))
    window = launch(deck)
    window.focus("Slides")
    window.press("ctrl+d", "Delete")
    assert [slide["title"] for slide in save(window, deck)] == list(map(str, range(1, 2000)))
    window.press("ctrl+w")


def test_the_editor_says_when_a_slide_is_too_small_to_read(arcscope, launch, tmp_path):
    deck = tmp_path / "talk.arcscope"
    arcscope.run("export", *PAIR, *(f"--note={line}:{'many words ' * 40}" for line in range(6)), "-o", deck)
    window, editor = open_deck(launch, deck)
    window.find(re.compile("the slide has text as small as"), "label", editor)
    add(window, "t", 2)
    window.wait_gone(re.compile("the slide has text as small as"))


def test_slides_survive_saving_and_opening_without_their_file(launch, tmp_path):
    source, deck = tmp_path / "tour.ll", tmp_path / "talk.arcscope"
    source.write_bytes(b"; caf\xe9\n" + PAIR[0].read_bytes())
    window = open_pair(launch, source, *PAIR[1:], "--assume", "drop:2", cwd=tmp_path)
    window.press("ctrl+d", "ctrl+2", "comma", "ctrl+d")
    window.click("Slides (2)", "button")
    editor = toplevel(window, "Slides")
    fill(window, "c", "a step")
    window.press("alt+Up")
    window.find("1. render: a step", "list item", editor)
    leave(window)
    window.press("ctrl+q")
    window.find("Save", "button", window.find("Save the Slides?", "dialog")).activate()
    choose_path(window, "Save Slides", deck.with_suffix(""))
    window.wait_for_exit()
    saved = deck.read_bytes()
    slides = json.loads(saved)["slides"]
    assert [(slide["view"], slide["select"]) for slide in slides] == [("after", 0), ("diff", 0)]
    assert slides[0]["to"] != "result" and slides[0]["assume"] == ["drop:2"]
    assert not copies(tmp_path)

    source.unlink()
    window, editor = open_deck(launch, deck)
    window.find(re.compile("\na step$"), "image", editor)
    window.find("Calls in render")
    deck.unlink()
    window.press("ctrl+s")
    window.find("Saved talk.arcscope")
    assert deck.read_bytes() == saved


def test_ctrl_s_saves_the_deck_and_asks_if_it_changed_on_disk(launch, tmp_path):
    deck = tmp_path / "talk.arcscope"
    shutil.copy(SAMPLE, deck)
    window, _ = open_deck(launch, deck)
    window.find("Calls in look_up")
    fill(window, "c", "mine")
    leave(window)
    assert save(window, deck)[0]["caption"] == "mine"
    mine = deck.read_text()
    theirs = mine.replace('"mine"', '"them"')
    deck.write_text(theirs)
    window.press("ctrl+s")
    answer(window, "Replace the Changed File?", "Cancel")
    assert deck.read_text() == theirs
    window.press("ctrl+s")
    answer(window, "Replace the Changed File?", "Replace")
    window.wait(lambda: deck.read_text() == mine, "the deck to be saved")


def test_a_deck_that_would_not_open_again_is_not_written(arcscope, launch, tmp_path):
    deck, programs = tmp_path / "talk.arcscope", arcscope.link_programs(tmp_path)
    shutil.copy(SAMPLE, deck)
    window, _ = open_deck(launch, deck, env={"ARCSCOPE_PROGRAMS": str(programs)})
    window.find("Calls in look_up")
    window.press("ctrl+d")
    (programs / "arcscope").unlink()
    window.press("ctrl+s")
    window.find(re.compile("would not open again"))
    answer(window, "The Slides Were Not Saved", "Close")
    assert deck.read_bytes() == SAMPLE.read_bytes()


def test_a_slide_of_another_file_brings_its_ir(launch, tmp_path):
    window, _ = open_deck(launch, shutil.copy(SAMPLE, tmp_path))
    window.find("Calls in look_up")
    window.press("End", "Return")
    window.find("Calls in count")
    window.find("Removed", "label")


def test_a_newer_deck_is_refused(launch, tmp_path):
    (tmp_path / "talk.arcscope").write_text('{"arcscope_deck": 7}')
    window = launch(tmp_path / "talk.arcscope")
    window.find(re.compile("talk.arcscope: the deck has version 7"))
    answer(window, "The Slides Could Not Be Opened", "Close")


def copies(tmp_path):
    return list(tmp_path.glob("home/arcscope/unsaved/*/slides.arcscope"))


def edit_and_wait_for_the_copy(window, tmp_path, title):
    fill(window, "t", title)
    window.wait(lambda: any(f'"{title}"' in copy.read_text() for copy in copies(tmp_path)), "the copy")


def test_unsaved_slides_are_offered_after_a_kill_until_they_are_saved(launch, tmp_path):
    deck = write_text_deck(tmp_path / "talk.arcscope", "a", "b")
    original = deck.read_bytes()
    window, _ = open_deck(launch, deck)
    window.press("Down")
    window.find(re.compile("^b\n"), "image")
    window.quit()
    assert not (tmp_path / "home" / "arcscope").exists()

    window, _ = open_deck(launch, deck)
    edit_and_wait_for_the_copy(window, tmp_path, "mine")
    window.crash()
    window = launch(deck)
    window.find(re.compile("its changes to talk.arcscope"))
    window.find("Slides (2)")
    assert "Slides" not in [each.name for each in window.root.children]
    answer(window, "Restore the Slides?", "Not Now", back_to="Slides")
    expect_rows(window, toplevel(window, "Slides"), "a", "b")
    window.quit()
    window = launch()
    answer(window, "Restore the Slides?", "Restore", back_to="Slides")
    expect_rows(window, toplevel(window, "Slides"), "mine", "b")
    assert deck.read_bytes() == original and len(copies(tmp_path)) == 1
    window.press("ctrl+s")
    choose_path(window, "Save Slides", tmp_path / "restored.arcscope")
    window.find("Saved restored.arcscope")
    window.wait(lambda: not copies(tmp_path), "the copy to go")


def test_a_running_window_keeps_its_unsaved_slides_to_itself(launch, tmp_path):
    deck = write_text_deck(tmp_path / "talk.arcscope", "a")
    first, _ = open_deck(launch, deck)
    edit_and_wait_for_the_copy(first, tmp_path, "first")
    second, _ = open_deck(launch, deck)
    assert not any(second.all("Restore the Slides?"))
    edit_and_wait_for_the_copy(second, tmp_path, "second")
    second.quit()
    kept, = copies(tmp_path)
    assert '"first"' in kept.read_text()
    first.crash()
    answer(launch(), "Restore the Slides?", "Discard")
    assert not list(tmp_path.glob("home/arcscope/unsaved/*"))
