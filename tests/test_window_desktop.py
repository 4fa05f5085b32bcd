"""The window among other programs: the file chooser, drops from a file manager, and a window manager."""
import itertools
import os
import re
import shutil
import subprocess
import sys

import pytest

from desktop import Screen, wait_for
from desktop.window import QUIET
from support import EXAMPLES, ROOT, need
from talks import MAIN, choose_path, leave, open_pair, toplevel, write_text_deck


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    """Of this module's own, since a window manager changes a screen for good."""
    need("Xvfb")
    with Screen(tmp_path_factory.mktemp("screen")) as own:
        yield own


def test_the_open_dialog_opens_a_file_and_cancelling_keeps_it(launch, tmp_path):
    path = shutil.copy(EXAMPLES / "sink-into-branch.ll", tmp_path / "naïve <b> 100%.ll")
    window = launch()
    window.find("Open a File…").activate()
    choose_path(window, "Open", path)
    window.find(path.name, "label")
    call = window.find(re.compile("^retain .*, moved$")).name
    window.focus(MAIN)
    window.press("ctrl+o")
    toplevel(window, "Open")
    leave(window)
    window.find(call)


def drop(window, address):
    """Drags it from another program, in a corner of the screen, to the middle of the window."""
    screen = window.screen
    source = screen.start(sys.executable, ROOT / "tests" / "desktop" / "drag_source.py", address,
                          env={**QUIET, "GTK_A11Y": "none", "G_DEBUG": ""})
    found = wait_for(lambda: screen.xdotool("search", "--onlyvisible", "--name", "^Drag Source$").strip(), "the source")
    screen.xdotool("windowmove", "--sync", found, 0, 0, "windowraise", found)
    screen.still_rows()

    def move_until(title, x, y):
        steps = itertools.cycle((0, 30, 60))
        window.wait(lambda: screen.xdotool("mousemove", x + next(steps), y, "getwindowname", found).strip() == title,
                    title)
    screen.xdotool("mousemove", 20, 20, "mousedown", 1)
    try:
        move_until("Dragging", 80, 80)
        move_until("Accepted", screen.size[0] // 2, screen.size[1] // 3)
    finally:
        screen.xdotool("mouseup", 1)
    return source


@pytest.mark.parametrize("kind", ["ir", "deck", "remote"])
def test_a_dropped_file_opens(launch, tmp_path, kind):
    address, shown = {
        "ir": (shutil.copy(EXAMPLES / "needed-pair.ll", tmp_path / "two words.ll").as_uri(), "two words.ll"),
        "deck": (write_text_deck(tmp_path / "talk.arcscope", "one", "two").as_uri(), "Slides (2)"),
        "remote": ("unknown:a.ll", "Only files on this computer can be opened"),
    }[kind]
    window = open_pair(launch)
    source = drop(window, address)
    window.find(shown)
    source.kill()
    source.wait()


def test_a_talk_fills_the_screen_under_a_window_manager_and_gives_it_back(launch, screen, tmp_path):
    need("openbox", "xprop")

    def ask(*arguments):
        return subprocess.run(["xprop", *arguments], env={**os.environ, **screen.environment}, capture_output=True,
                              text=True).stdout

    def active():
        found = screen.xdotool("getactivewindow").strip()
        return found and (screen.xdotool("getwindowname", found).strip(),
                          "_NET_WM_STATE_FULLSCREEN" in ask("-id", found, "_NET_WM_STATE"),
                          screen.xdotool("getwindowgeometry", "--shell", found).split()[1:5])
    manager = screen.start("openbox", "--sm-disable", env={"HOME": str(tmp_path)})
    try:
        wait_for(lambda: "window id" in ask("-root", "_NET_SUPPORTING_WM_CHECK"), "the window manager")
        window = open_pair(launch)
        before = window.wait(active)
        assert not before[1]
        window.press("F5")
        whole = ["X=0", "Y=0", f"WIDTH={screen.size[0]}", f"HEIGHT={screen.size[1]}"]
        window.wait(lambda: active() == ("Presentation", True, whole), active)
        # Nothing here moves the keyboard but the window manager.
        window.press("b")
        window.wait(lambda: not any(map(any, screen.rows())), "a black screen")
        window.press("b", "Escape")
        window.wait(lambda: active() == before, active)
        window.quit()
    finally:
        manager.terminate()
        manager.wait()
