"""A small window from which the address on the command line can be dragged, as from a file manager.

Its title tells when the window under the pointer would take the drop.
"""
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402


def show_state(drag, _):
    window.set_title("Accepted" if drag.get_selected_action() else "Dragging")


def begin(_, drag):
    drag.connect("notify::selected-action", show_state)
    show_state(drag, None)


addresses = GLib.Bytes.new(f"{sys.argv[1]}\r\n".encode())
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", addresses))
source.connect("drag-begin", begin)
window = Gtk.Window(title="Drag Source", child=Gtk.Label(label="Drag me"), decorated=False, default_width=200,
                    default_height=200)
window.get_child().add_controller(source)
window.present()
GLib.MainLoop().run()
