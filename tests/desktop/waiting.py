"""Waiting for a condition, with patience enough for a loaded machine."""
import os
import time

PATIENCE = float(os.environ.get("ARCSCOPE_TEST_PATIENCE", 120))


def wait_for(condition, what="the condition"):
    """The first true value of `condition()`. `what` is for the failure, and may be a function that gives it."""
    deadline = time.monotonic() + PATIENCE
    pause = 0.01
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.4)
    return value
