"""A small window from which the address on the command line can be dragged, as from a file manager."""
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

addresses = GLib.Bytes.new(f"{sys.argv[1]}\r\n".encode())
label = Gtk.Label(label="Drag me")
label.add_controller(Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", addresses)))
Gtk.Window(title="Drag Source", child=label, decorated=False, default_width=100, default_height=100).present()
GLib.MainLoop().run()
