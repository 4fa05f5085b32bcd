"""Widgets as AT-SPI presents them. It is spoken directly: libatspi caches answers and allows one bus a process."""
from collections import defaultdict
from dataclasses import dataclass, field

from gi.repository import Gio, GLib

ROOT = "/org/a11y/atspi/accessible/root"
STATES = {"active": 1, "checked": 4, "editable": 7, "focused": 12, "pressed": 20, "selected": 23, "sensitive": 24}
WINDOW_COORDINATES = 1
LABELLED_BY = 2
ASK_ITEMS = "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems"
ASK_NAME = "org.freedesktop.DBus.Properties", "Get", GLib.Variant("(ss)", ("org.a11y.atspi.Accessible", "Name"))
ASK_CHILDREN = "org.a11y.atspi.Accessible", "GetChildren", None
ASK_RELATIONS = "org.a11y.atspi.Accessible", "GetRelationSet", None
ASK_TEXT = "org.a11y.atspi.Text", "GetText", GLib.Variant("(ii)", (0, -1))


def _spoken(name):
    """GTK 4.8 calls a button with a mnemonic "_Save Save"."""
    first, second = name[:len(name) // 2], name[len(name) // 2 + 1:]
    return second if "_" in first and first.replace("_", "") == second else name


class Bus:
    def __init__(self, address):
        flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
        self._connection = Gio.DBusConnection.new_for_address_sync(address, flags, None, None)
        self.relations = {}  # by a widget's path; they are set when it is made

    def call(self, owner, path, interface, method, signature="()", *arguments):
        results = self._connection.call_sync(owner, path, interface, method, GLib.Variant(signature, arguments), None,
                                             Gio.DBusCallFlags.NONE, 600_000, None).unpack()
        return results[0] if len(results) == 1 else results

    def call_all(self, calls):
        """The first result of each, or None where it fails. They travel together, which is many times quicker."""
        results = {}

        def answered(connection, answer, index):
            try:
                results[index] = connection.call_finish(answer).unpack()[0]
            except GLib.Error:
                results[index] = None
        for index, call in enumerate(calls):
            self._connection.call(*call, None, Gio.DBusCallFlags.NONE, 600_000, None, answered, index)
        while len(results) < len(calls):
            GLib.MainContext.default().iteration(True)
        return [results[index] for index in range(len(calls))]

    def survey(self, owner):
        """Two dicts by path: names, and the paths of children. One message, in place of two for each widget.

        They lack the widgets that nobody has asked for yet, and the children of those widgets' parents."""
        items = self._connection.call_sync(owner, *ASK_ITEMS, None, None, Gio.DBusCallFlags.NONE, 600_000,
                                           None).get_child_value(0)
        names, counts, below = {}, {}, defaultdict(list)
        # Field by field, since unpack() is written in Python and takes several times as long.
        for field_at in (items.get_child_value(index).get_child_value for index in range(items.n_children())):
            path, parent = (field_at(index).get_child_value(1).get_string() for index in (0, 2))
            # GTK 4.8 lists a stack's pages here, which are no widgets, and not among the stack's children.
            if "org.a11y.atspi.Component" in field_at(5).get_strv():
                names[path], counts[path] = field_at(6).get_string(), field_at(4).get_int32()
                below[parent].append((field_at(3).get_int32(), path))
        return names, {path: [child for _, child in sorted(below[path])] for path, count in counts.items()
                       if sorted(index for index, _ in below[path]) == list(range(count))}

    def _ask_daemon(self, method, name):
        return self.call("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", method, "(s)", name)

    def has_registry(self):
        return self._ask_daemon("NameHasOwner", "org.a11y.atspi.Registry")

    def application(self, pid):
        """None until that process has registered."""
        for owner, _ in self.call("org.a11y.atspi.Registry", ROOT, "org.a11y.atspi.Accessible", "GetChildren"):
            try:
                if self._ask_daemon("GetConnectionUnixProcessID", owner) == pid:
                    return Widget(self, owner, ROOT)
            except GLib.Error:
                continue  # an earlier window, which has just gone
        return None


@dataclass
class Widget:
    """Every property is read anew. One that has been destroyed raises GLib.Error."""

    bus: Bus = field(repr=False)
    owner: str
    path: str
    parent: "Widget" = field(default=None, repr=False, compare=False)

    def _call(self, interface, method, *arguments):
        return self.bus.call(self.owner, self.path, f"org.a11y.atspi.{interface}", method, *arguments)

    @property
    def name(self):
        return _spoken(self.bus.call(self.owner, self.path, "org.freedesktop.DBus.Properties", "Get", "(ss)",
                                     "org.a11y.atspi.Accessible", "Name"))

    @property
    def description(self):
        return self.bus.call(self.owner, self.path, "org.freedesktop.DBus.Properties", "Get", "(ss)",
                             "org.a11y.atspi.Accessible", "Description")

    @property
    def role(self):
        """GTK 4.8 does not tell toggle buttons from others."""
        return self._call("Accessible", "GetRoleName").removeprefix("toggle ")

    @property
    def text(self):
        """Of an entry or a text view."""
        return self._call("Text", "GetText", "(ii)", 0, -1)

    @property
    def extents(self):
        """x, y, width and height in its window."""
        return self._call("Component", "GetExtents", "(u)", WINDOW_COORDINATES)

    @property
    def children(self):
        return [Widget(self.bus, self.owner, path, self) for _, path in self._call("Accessible", "GetChildren")]

    @property
    def toplevel(self):
        return self if self.parent.path == ROOT else self.parent.toplevel

    def has_state(self, state):
        return bool(self._call("Accessible", "GetState")[0] >> STATES[state] & 1)

    def set_text(self, text):
        assert self._call("EditableText", "SetTextContents", "(s)", text)

    def activate(self):
        """Its default action, as a screen reader would ask for it."""
        assert self._call("Action", "DoAction", "(i)", 0)

    def named_descendants(self):
        """Each widget below with its name, in reading order. Those that go meanwhile are left out."""
        names, children = self.bus.survey(self.owner) if self.path == ROOT else ({}, {})
        found, level = [], [((), self)]
        while level:
            new = [widget.path for _, widget in level if widget.path not in children]
            answers = self.bus.call_all([(self.owner, path, *question)
                                         for path in new for question in (ASK_NAME, ASK_CHILDREN)])
            for path, name, below in zip(new, answers[0::2], answers[1::2]):
                names[path], children[path] = name, [child for _, child in below or []]
            found += [(place, widget, _spoken(names[widget.path])) for place, widget in level
                      if place and names[widget.path] is not None]
            level = [((*place, index), Widget(self.bus, self.owner, path, widget))
                     for place, widget in level for index, path in enumerate(children[widget.path])]
        labels = self._label_texts([widget.path for _, widget, name in found if not name])
        return [(widget, name or labels.get(widget.path) or "")
                for _, widget, name in sorted(found, key=lambda entry: entry[0])]

    def _label_texts(self, paths):
        """The text that labels each of these widgets, by path. In GTK 4.22, a menu's items have that and no name."""
        new = [path for path in paths if path not in self.bus.relations]
        self.bus.relations.update(zip(new, self.bus.call_all([(self.owner, path, *ASK_RELATIONS) for path in new])))
        labels = {path: targets[0] for path in paths for kind, targets in self.bus.relations[path] or []
                  if kind == LABELLED_BY and targets}
        return dict(zip(labels, self.bus.call_all([(*label, *ASK_TEXT) for label in labels.values()])))
