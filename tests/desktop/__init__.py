"""Runs the real window on a display of its own, clicks and types with xdotool, and reads it as a screen reader does.

A test takes the `launch` fixture:

    window = launch(EXAMPLES / "tour.ll", "--function", "render")
    window.click("retain %view in entry, moved")
    window.find("Moved", role="label")

Everything waits for a condition. When a test ends, the window must quit cleanly, with no warning and no process left.
"""
from .screen import Screen
from .waiting import wait_for
from .window import Window

__all__ = ["Screen", "Window", "wait_for"]
