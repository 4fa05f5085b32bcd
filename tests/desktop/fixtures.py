"""The fixtures of window tests."""
import pytest

from support import need

from . import Screen, Window


@pytest.fixture(scope="session")
def screen(tmp_path_factory):
    need("Xvfb")
    with Screen(tmp_path_factory.mktemp("screen")) as started:
        yield started


@pytest.fixture
def launch(arcscope, screen, tmp_path, request):
    """Opens the window with these arguments. Runs in one test share their settings."""
    windows = []

    def start(*arguments, **options):
        windows.append(Window(screen, arcscope.path, arguments, tmp_path / "home", **options))
        return windows[-1]
    failures = request.session.testsfailed
    yield start
    try:
        if request.session.testsfailed == failures:
            for window in windows:
                if not window.crashed:
                    window.quit()
    finally:
        for window in windows:
            window.kill()
