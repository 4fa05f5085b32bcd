"""One run of the program's window."""
import os
import re
import signal
import subprocess
from pathlib import Path

from gi.repository import GLib

from support import ENVIRONMENT

from .waiting import PATIENCE, wait_for

QUIET = {
    "GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl,vulkan", "GDK_BACKEND": "x11",
    "GTK_A11Y": "atspi",
    "GSETTINGS_BACKEND": "keyfile", "GIO_USE_VFS": "local", "GIO_USE_VOLUME_MONITOR": "unix",
    "ADW_DISABLE_PORTAL": "1", "LC_ALL": "C.UTF-8",
    # GLib abandons its first table of quarks on purpose, from a stack that no suppression can name.
    "ASAN_OPTIONS": f"{ENVIRONMENT['ASAN_OPTIONS']}:detect_leaks=0:handle_sigtrap=1",
}
# GTK 4.8 turns GL off by GDK_DEBUG. Later versions do it by GDK_DISABLE, and remark on the older way.
OLDER_SWITCH = 'Unrecognized value "gl-disable". Try GDK_DEBUG=help\n'
# Any other warning fails the test. The path bar of GTK 4.8's file chooser gives this one when its folder loads late.
PATH_BAR_FAULT = re.compile(r"\n.* Trying to snapshot GtkButton \w+ without a current allocation\n")
GTK_SETTINGS = "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\ngtk-font-name=Cantarell 11\n"


def _matches(wanted, text):
    return bool(wanted.search(text)) if isinstance(wanted, re.Pattern) else wanted == text


class Window:
    """Names are strings to equal or compiled patterns to search for. `home` keeps the settings."""

    def __init__(self, screen, program, arguments, home, env=None, **options):
        self.screen = screen
        self.crashed = False
        self.excused = None  # a pattern to leave out of the log
        (home / "gtk-4.0").mkdir(parents=True, exist_ok=True)
        (home / "gtk-4.0" / "settings.ini").write_text(GTK_SETTINGS)
        self._log = home / "window.log"
        environment = {**os.environ, **ENVIRONMENT, **QUIET, **screen.environment, "XDG_CONFIG_HOME": str(home),
                       "XDG_DATA_HOME": str(home), "XDG_STATE_HOME": str(home), **(env or {})}
        self._scale = int(environment.get("GDK_SCALE", 1))
        screen.xdotool("mousemove", screen.size[0] // 3, 2)
        with self._log.open("w") as log:
            self.process = subprocess.Popen([program, *map(str, arguments)], stdout=log, stderr=log, env=environment,
                                            start_new_session=True, **options)
        self.root = self.wait(lambda: screen.bus.application(self.process.pid), "the program to register")
        self.focus(re.compile("arcscope"))

    @property
    def log(self):
        text = PATH_BAR_FAULT.sub("", self._log.read_text(errors="replace").replace(OLDER_SWITCH, ""))
        return self.excused.sub("", text) if self.excused else text

    def wait(self, condition, what="the condition"):
        """Like wait_for(), but fails at once if the program ends, and tries again if a widget is destroyed."""
        def checked():
            assert self.process.poll() is None, f"the window ended with status {self.process.returncode}\n{self.log}"
            try:
                return condition()
            except GLib.Error:
                return None
        return wait_for(checked, what)

    def all(self, name, role=None, inside=None):
        """Yields the widgets that have this name now."""
        for widget, found in (inside or self.root).named_descendants():
            try:
                if _matches(name, found) and (role is None or role == widget.role):
                    yield widget
            except GLib.Error:
                continue

    def names(self, inside=None, role="label"):
        return [widget.name for widget in self.all(re.compile("."), role, inside)]

    def find(self, name, role=None, inside=None):
        """Waits for a widget."""
        return self.wait(lambda: next(self.all(name, role, inside), None),
                         lambda: f"{name!r} among {self.names(inside, role or 'label')}")

    def graph(self):
        """Waits for it to be shown. The widget is there already while the file loads."""
        graph = self.find("Control-flow graph")
        self.wait(lambda: graph.extents[2] > 0, "the graph to be shown")
        return graph

    def wait_gone(self, name, role=None, inside=None):
        self.wait(lambda: not any(self.all(name, role, inside)), f"{name!r} to go")

    def _x_window(self, title):
        def search():
            for found in self.screen.xdotool("search", "--onlyvisible", "--pid", self.process.pid).split():
                if _matches(title, self.screen.xdotool("getwindowname", found).rstrip("\n")):
                    return found
        return self.wait(search, f"a window called {title!r}")

    def focus(self, title):
        """Gives a window the keyboard, as a window manager would. Needed after a dialog opens or closes."""
        found = self._x_window(title)
        self.wait(lambda: self.screen.xdotool("windowfocus", found, "getwindowfocus", "-f").strip() == found,
                  "the focus")

    def resize(self, width, height):
        self.screen.xdotool("windowsize", self._x_window(re.compile("arcscope$")), width, height)

    def place(self, widget):
        """x, y, width and height on the screen, once it has come to rest there.

        GTK 4.22 leaves out the padding of the widget's ancestors, so activate a small widget within much padding."""
        seen = []

        def settled():
            seen.append(widget.extents)
            return seen[-1][2] > 0 and seen[-3:].count(seen[-1]) == 3
        self.wait(settled, "a widget to take its place")
        toplevel = widget.toplevel
        shell = self.screen.xdotool("getwindowgeometry", "--shell", self._x_window(toplevel.name))
        frame = {key: int(value) for key, value in (line.split("=") for line in shell.split())}
        # GTK 4.8 leaves the window's frame out of its size. GTK 4.22 includes it, and shifts everything by its width.
        shift, _, inner_width, _ = toplevel.extents
        border = (frame["WIDTH"] - inner_width * self._scale) // 2 - 2 * shift * self._scale
        x, y, width, height = (number * self._scale for number in seen[-1])
        return frame["X"] + border + x, frame["Y"] + border + y, width, height

    def click(self, target, role=None, inside=None, button=1):
        """Clicks the middle of a widget, which may be given by name."""
        widget = self.find(target, role, inside) if isinstance(target, (str, re.Pattern)) else target
        x, y, width, height = self.place(widget)
        self.click_at(x + width // 2, y + height // 2, button)

    def click_at(self, x, y, button=1):
        self.screen.xdotool("mousemove", x, y, "click", button)

    def press(self, *keys):
        """Keys as xdotool spells them: "ctrl+k", "Return"."""
        self.screen.xdotool("key", *keys)

    def type(self, text):
        self.screen.xdotool("type", "--", text)

    def enter_path(self, path):
        """In a file chooser. It is set at once, because GTK 4.22's completion breaks under quick typing."""
        def entry():
            # GTK 4.8 gives its name and no text, and GTK 4.22 the opposite.
            return next((widget for widget in self.all(re.compile(""), "text box")
                         if re.search("GtkFileChooserEntry|Name:", widget.name)
                         or widget.has_state("editable") and widget.text.startswith("/")), None)
        self.type("/")
        self.wait(entry, "the chooser's entry").set_text(str(path))
        self.screen.still_rows()
        self.press("Return")

    def processes(self):
        """The command name of every live process that the program has started, itself included, by id."""
        found = {}
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                name, rest = stat.read_text().split("(", 1)[1].rsplit(") ", 1)
            except OSError:
                continue
            state, _, _, session = rest.split()[:4]
            if int(session) == self.process.pid and state != "Z":
                found[int(stat.parent.name)] = name
        return found

    def wait_for_exit(self):
        status = self.process.wait(PATIENCE)
        assert (status, self.log) == (0, ""), f"the window ended with status {status}\n{self.log}"
        wait_for(lambda: not self.processes(), lambda: f"the end of {self.processes()}")

    def quit(self):
        """Quits as a user would, giving up unsaved edits and slides."""
        if self.process.poll() is None:
            self.focus(re.compile("arcscope$"))
            self.press("ctrl+q")

        def ended():
            try:
                for button in self.all("Discard", "button"):
                    button.activate()
            except GLib.Error:
                pass
            return self.process.poll() is not None
        wait_for(ended, "the window to quit")
        self.wait_for_exit()

    def crash(self):
        """Kills it on purpose, so that it need not quit cleanly when the test ends."""
        assert self.log == ""
        self.crashed = True
        self.kill()

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
