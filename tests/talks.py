"""Steps that the window's tests of presenting, decks, notes and exporting share."""
import json
import re

from support import EXAMPLES, ROOT

PAIR = EXAMPLES / "tour.ll", "--function", "render", "--select", 0
SAMPLE = ROOT / "tests" / "inputs" / "version-1.arcscope"
EVERY_KIND = ROOT / "tests" / "inputs" / "version-2.arcscope"
MAIN = re.compile("arcscope$")


def open_pair(launch, *arguments, **options):
    window = launch(*arguments or PAIR, **options)
    window.find(re.compile("^The rule: "), "label")
    return window


def toplevel(window, title):
    """Waits for another of the program's windows, and gives it the keyboard."""
    window.focus(title)
    return window.wait(lambda: next((each for each in window.root.children if each.name == title), None))


def leave(window, back_to=MAIN):
    count = len(window.root.children)
    window.press("Escape")
    window.wait(lambda: len(window.root.children) < count, "the window to close")
    window.focus(back_to)


def choose_path(window, title, path):
    window.focus(title)
    window.screen.still_rows()
    window.press("ctrl+a")
    window.enter_path(path)


def answer(window, question, choice, back_to=MAIN):
    window.find(choice, "button", window.find(question, "dialog")).activate()
    window.wait_gone(question)
    window.focus(back_to)


def drag(window, start, end):
    middle = [(a + b) // 2 for a, b in zip(start, end)]
    window.screen.xdotool("mousemove", *start, "mousedown", 1)
    for point in middle, end:
        window.screen.xdotool("mousemove", *point)
        window.screen.still_rows()
    window.screen.xdotool("mouseup", 1)


def write_text_deck(path, *titles):
    slides = [{"kind": "text", "title": title, "text": f"- about {title}", "speaker_notes": f"Say <{title}>"}
              for title in titles]
    path.write_text(json.dumps({"arcscope_deck": 2, "slides": slides}))
    return path


def save(window, deck):
    """The slides, once Ctrl+S has changed the file."""
    before = deck.read_bytes()
    window.press("ctrl+s")
    window.wait(lambda: deck.read_bytes() != before, "the deck to be saved")
    return json.loads(deck.read_text())["slides"]


def open_export(window):
    window.press("ctrl+e")
    window.focus("Export")
    return window.find(re.compile(r"^\d+ × \d+$"), "label").name
