"""Presenting, through real clicks and keys."""
import re
import subprocess

from talks import EVERY_KIND, PAIR, leave, open_pair, toplevel, write_text_deck


def slide_of(window, talk, number):
    """The picture in the presenter, once it is at that slide."""
    window.wait(lambda: talk.description.startswith(f"Slide {number} of "), lambda: talk.description)
    return window.find(re.compile("."), "image", talk)


def test_a_clicker_goes_through_the_story_and_escape_returns_to_the_same_view(arcscope, launch):
    window = open_pair(launch)
    window.press("comma", "comma", "comma")
    step = window.find(re.compile(r"^(\d+) / (?!\1)\d+$"), "label")
    window.screen.still_rows()
    before = step.name
    window.press("F5")
    talk = toplevel(window, "Presentation")
    pages = [slide_of(window, talk, 1).name]
    count = int(talk.description.split()[-1])
    for number in range(2, count + 1):
        window.press(("space", "Right", "Page_Down", "Down")[number % 4])
        pages.append(slide_of(window, talk, number).name)
    assert list(dict.fromkeys(page.splitlines()[1].split(" (")[0] for page in pages)) == [
        "The code", "The bottom-up walk", "The top-down walk", "The decision", "The result"]
    summary = arcscope.explain(*PAIR[:3])["render"]["calls"][0]["summary"]
    assert summary in [page.splitlines()[-1] for page in pages]
    window.press("space", "Page_Up", "Left")
    assert "%view" in slide_of(window, talk, count - 2).description
    leave(window)
    assert step.name == before


def test_each_slide_on_screen_is_the_page_of_the_pdf(arcscope, launch, screen, tmp_path):
    width, height = screen.size
    arcscope.run("export", EVERY_KIND, "-o", tmp_path / "talk.pdf")
    window = launch(EVERY_KIND, "--present")
    talk = toplevel(window, "Presentation")
    slide_of(window, talk, 1)
    count = int(talk.description.split()[-1])
    tall = round(width * 9 / 16)
    top = (height - tall) // 2

    def coarse(rows):
        """The mean of each cell of a grid, which the smoothing of edges hardly changes."""
        return [sum(sum(row[3 * x:3 * (x + 50)]) for row in rows[y:y + 20]) / 3000
                for y in range(0, tall - 20, 20) for x in range(0, width, 50)]
    for number in range(1, count + 1):
        slide_of(window, talk, number)
        rows = screen.still_rows()
        assert not any(rows[top - 2]) and not any(rows[top + tall + 2])
        page = subprocess.run(["pdftoppm", "-f", str(number), "-l", str(number), "-scale-to-x", str(width),
                               "-scale-to-y", str(tall), tmp_path / "talk.pdf"], capture_output=True, check=True).stdout
        pixels = page[-3 * width * tall:]
        printed = [pixels[3 * width * y:3 * width * (y + 1)] for y in range(tall)]
        assert max(abs(a - b) for a, b in zip(coarse(rows[top:]), coarse(printed))) < 20, f"slide {number}"
        window.press("space")
    leave(window)


def test_blanking_jumping_and_the_speaker_view_need_no_document(launch, screen, tmp_path):
    titles = [f"point {number}" for number in range(1, 13)]
    window = launch(write_text_deck(tmp_path / "talk.arcscope", *titles), "--present")
    talk = toplevel(window, "Presentation")
    assert slide_of(window, talk, 1).name == "point 1\n- about point 1"
    window.press("b")
    window.wait(lambda: not any(map(any, screen.rows())), "a black screen")
    window.press("space")
    assert slide_of(window, talk, 1).name.startswith("point 1\n")
    window.press("1", "1")
    window.find("Enter goes to slide 11", "label", talk)
    window.press("Return")
    assert slide_of(window, talk, 11).name.startswith("point 11\n")

    window.press("s")
    speaker = toplevel(window, "Speaker View")
    window.find("Say <point 11>", "label", speaker)
    window.find(re.compile(r"^\d+:\d\d$"), "label", speaker)
    window.press("9", "9", "Return")
    window.find("This is the last slide", "label", speaker)
    slide_of(window, talk, 12)
    window.press("b")
    window.find("The screen is blank", "label", speaker)
    leave(window)
    window.wait(lambda: len(window.root.children) == 1, "both windows to close")


def test_f5_presents_an_open_deck_and_ctrl_f5_the_story(launch):
    window = open_pair(launch)
    window.press("ctrl+d", "ctrl+d")
    window.find("Slides (2)")
    for key, place in ("F5", "Slide 1 of 2$"), ("shift+F5", "Slide 2 of 2$"), ("ctrl+F5", "Slide 1 of (?!2$)"):
        window.press(key)
        talk = toplevel(window, "Presentation")
        window.wait(lambda: re.match(place, talk.description), place)
        leave(window)
