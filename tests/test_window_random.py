"""Seeded random clicks and keys. ARCSCOPE_RANDOM_EVENTS and ARCSCOPE_RANDOM_SEED make the run longer or another."""
import os
import random
import re

import pytest
from gi.repository import GLib

EVENTS = int(os.environ.get("ARCSCOPE_RANDOM_EVENTS", 200))
SEED = int(os.environ.get("ARCSCOPE_RANDOM_SEED", 1))

# GTK 4.8 sometimes miscounts presses by itself. Any other warning fails the test when the window quits.
GTK_FAULT = re.compile(r"\n.*Gtk-WARNING.*Broken accounting of active state.*\n")

KEYS = """Up Down Down Left Right Right shift+Down shift+Left Page_Up Page_Down Home End Return space Escape Escape Tab
    Tab shift+Tab Menu BackSpace period period period comma bracketright bracketleft braceright braceleft p f f z o
    shift+o plus minus 0 r e percent F1 F5 shift+F5 F9 ctrl+f ctrl+d ctrl+e ctrl+i ctrl+k ctrl+r ctrl+s ctrl+z ctrl+1
    ctrl+2 ctrl+3 ctrl+shift+c ctrl+comma alt+Left alt+Right alt+Up alt+Down alt+Down alt+1 alt+2 alt+3
    n shift+n h b s F4 ctrl+F5 ctrl+u ctrl+shift+z Delete""".split()


def random_event(dice, width, height):
    """As arguments of xdotool. Half of the pointer's events fall where the graph is."""
    def point(top=0):
        margin = dice.choice((0, 0.2))
        x, y = dice.uniform(margin, 1 - margin), dice.uniform(top, 1 - 2 * margin)
        return ["mousemove", int(width * x), int(height * y)]
    return dice.choices([
        ["key", dice.choice(KEYS)],
        [*point(), "click", 1],
        [*point(), "click", 3],
        [*point(), "click", "--repeat", dice.randint(1, 6), "--delay", 1, dice.choice((4, 5))],
        # Below the header bars: dragging one is a job for a window manager, and there is none.
        [*point(top=0.08), "mousedown", 1, *point(), "mouseup", 1],
        [*point(), "keydown", "shift", "click", 1, "keyup", "shift"],
    ], weights=(45, 38, 5, 5, 5, 2))[0]


class Monkey:
    def __init__(self, window):
        self.window = window
        self.top = None

    def is_alive(self):
        """Waits for the window to answer, and gives the keyboard to its newest toplevel. Dialogs are dismissed before
        they see another event, so that no file chooser is led out of the test's folder."""
        while self.window.process.poll() is None:
            try:
                toplevels = self.window.root.children
                dialogs = [each for each in toplevels if each.role in ("dialog", "file chooser")]
                top = (dialogs or toplevels)[-1]
                if top != self.top:
                    self.top = top
                    self.window.screen.xdotool("search", "--onlyvisible", "--name", f"^{top.name}$", "windowfocus")
                if not dialogs:
                    return True
                self.top = None
                self.window.press("Escape")
            except (GLib.Error, IndexError):
                continue
        return False


@pytest.mark.parametrize("example", ["tour.ll", "Inbox.m"])
def test_random_clicks_and_keys_raise_no_warning(arcscope, launch, screen, tmp_path, example):
    # The editor can save over an example.
    programs = arcscope.link_programs(tmp_path / "programs")
    dice = random.Random(f"{SEED} {example}")
    remaining = EVENTS // 2
    while remaining:
        window = launch(programs / "examples" / example, cwd=tmp_path,
                        env={"ARCSCOPE_PROGRAMS": str(programs), "HOME": str(tmp_path)})
        window.excused = GTK_FAULT
        monkey = Monkey(window)
        while remaining and monkey.is_alive():
            screen.xdotool(*random_event(dice, *screen.size))
            remaining -= 1
        while monkey.is_alive() and len(window.root.children) > 1:
            window.press("Escape")
        window.press("Escape", "Escape")
        window.quit()
