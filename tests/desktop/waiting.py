"""Waiting for a condition, with patience enough for a loaded machine."""
import os
import time

PATIENCE = float(os.environ.get("ARCSCOPE_TEST_PATIENCE", 120))
LONGEST_PAUSE = 0.4


def wait_for(condition, what="the condition"):
    """The first true value of `condition()`. `what` is for the failure, and may be a function that gives it."""
    deadline = time.monotonic() + PATIENCE
    pause = 0.01
    while True:
        asked = time.monotonic()
        if value := condition():
            return value
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        # A search of the widgets keeps the window busy, so it gets as long again for its own work.
        time.sleep(min(max(pause, time.monotonic() - asked), LONGEST_PAUSE))
        pause = min(pause * 1.5, LONGEST_PAUSE)
