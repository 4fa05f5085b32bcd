"""Presenting, slides and the export dialog, through real clicks and keys."""
import json
import re
import shutil

from support import EXAMPLES, ROOT

PAIR = EXAMPLES / "tour.ll", "--function", "render", "--select", 0
SAMPLE = ROOT / "tests" / "inputs" / "version-1.arcscope"
MAIN = re.compile("arcscope$")


def open_pair(launch, *arguments, **options):
    window = launch(*arguments or PAIR, **options)
    window.find(re.compile("^The rule: "), "label")
    return window


def talk_of(window):
    window.focus("Presentation")
    return window.wait(lambda: next((each for each in window.root.children if each.name == "Presentation"), None))


def leave_talk(window):
    window.press("Escape")
    window.wait(lambda: len(window.root.children) == 1, "the presentation to end")
    window.focus(MAIN)


def choose_path(window, title, path):
    window.focus(title)
    window.screen.still_rows()
    window.press("ctrl+a")
    window.enter_path(path)


def add_slide(window, number, caption):
    window.press("ctrl+d")
    window.wait(lambda: len(list(window.all("Delete Slide", "button"))) == number, "the slide's row")
    window.type(caption)
    window.press("Return")
    window.wait_gone("Delete Slide")


def open_export(window):
    window.press("ctrl+e")
    window.focus("Export")
    return window.find(re.compile(r"^\d+ × \d+$"), "label").name


def test_a_clicker_goes_through_the_story_and_escape_returns_to_the_same_view(arcscope, launch):
    window = open_pair(launch)
    window.press("comma", "comma", "comma")
    step = window.find(re.compile(r"^(\d+) / (?!\1)\d+$"), "label")
    window.screen.still_rows()
    before = step.name
    window.press("F5")
    talk = talk_of(window)
    count = int(window.find(re.compile(r"^1 / \d+$"), "label", talk).name.split()[-1])
    pages = [window.names(talk)]
    for number in range(2, count + 1):
        window.press(("space", "Right", "Page_Down", "Down")[number % 4])
        window.find(f"{number} / {count}", "label", talk)
        pages.append(window.names(talk))
    assert list(dict.fromkeys(page[1] for page in pages)) == [
        "The code", "The bottom-up walk", "The top-down walk", "The decision", "The result"]
    summary = arcscope.explain(*PAIR[:3])["render"]["calls"][0]["summary"]
    assert summary in [page[-1] for page in pages if page[1] == "The decision"]
    window.press("space", "Page_Up", "Left")
    window.find(f"{count - 2} / {count}", "label", talk)
    leave_talk(window)
    assert step.name == before


def test_slides_survive_saving_and_opening_without_their_file(arcscope, launch, tmp_path):
    source, deck = tmp_path / "tour.ll", tmp_path / "talk.arcscope"
    source.write_bytes(b"; caf\xe9\n" + PAIR[0].read_bytes())
    window = open_pair(launch, source, *PAIR[1:], "--assume", "drop:2", cwd=tmp_path)
    add_slide(window, 1, "first <b>&")
    add_slide(window, 2, "unwanted")
    window.press("ctrl+2", "comma")
    add_slide(window, 3, "a step")
    window.click("Slides (3)", "label")
    window.find("Delete Slide")
    list(window.all("Delete Slide", "button"))[1].activate()
    window.find("Slides (2)")
    window.find("Move Down", "button").activate()
    window.wait(lambda: "a step" in window.find(re.compile("^render · ")).name, "the slides to change places")
    window.press("Escape")
    window.wait_gone("Delete Slide")

    window.press("ctrl+q")
    window.find("Save the Slides?")
    window.find(re.compile("Save$"), "button").activate()
    choose_path(window, "Save Slides", deck.with_suffix(""))
    window.wait_for_exit()
    saved = deck.read_bytes()
    slides = json.loads(saved)["slides"]
    assert [(slide["caption"], slide["view"], slide["select"]) for slide in slides] == [
        ("a step", "after", 0), ("first <b>&", "diff", 0)]
    assert slides[0]["to"] != "result" and slides[0]["assume"] == ["drop:2"]

    source.unlink()
    window = launch(deck, "--present")
    talk = talk_of(window)
    window.find("a step", "label", talk)
    window.press("space")
    window.find("first <b>&", "label", talk)
    leave_talk(window)
    window.find("Calls in render")
    deck.unlink()
    window.click("Slides (2)", "label")
    window.find(re.compile("Save$"), "button").activate()
    window.find("Saved talk.arcscope")
    assert deck.read_bytes() == saved


def answer(window, question, choice):
    window.find(choice, "button", window.find(question, "dialog")).activate()
    window.wait_gone(question)
    window.focus(MAIN)


def test_ctrl_s_saves_the_deck_and_asks_if_it_changed_on_disk(launch, tmp_path):
    deck = tmp_path / "talk.arcscope"
    shutil.copy(SAMPLE, deck)
    window = launch(deck)
    window.find("Calls in look_up")
    window.press("ctrl+d")
    window.wait(lambda: len(list(window.all("Delete Slide", "button"))) == 6, "the slide's row")
    window.type("mine")
    window.press("ctrl+s")
    window.find("Saved talk.arcscope")
    mine = deck.read_text()
    assert json.loads(mine)["slides"][5]["caption"] == "mine"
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
    window = launch(deck, env={"ARCSCOPE_PROGRAMS": str(programs)})
    window.find("Calls in look_up")
    add_slide(window, 6, "mine")
    (programs / "arcscope").unlink()
    window.press("ctrl+s")
    window.find(re.compile("would not open again"))
    answer(window, "The Slides Were Not Saved", "Close")
    assert deck.read_bytes() == SAMPLE.read_bytes()


def test_a_slide_of_another_file_brings_its_ir(launch, tmp_path):
    window = launch(shutil.copy(SAMPLE, tmp_path))
    window.find("Calls in look_up")
    window.click("Slides (5)", "label")
    window.find("Show Slide")
    list(window.all("Show Slide", "button"))[4].activate()
    window.find("Calls in count")
    window.find("Removed", "label")


def test_a_newer_deck_is_refused(launch, tmp_path):
    (tmp_path / "talk.arcscope").write_text('{"arcscope_deck": 7}')
    window = launch(tmp_path / "talk.arcscope")
    window.find(re.compile("talk.arcscope: the deck has version 7"))
    window.find(re.compile("Close$"), "button", window.root.children[-1]).activate()
    window.wait_gone("The Slides Could Not Be Opened")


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
