"""Runs each test on the builds asked for, and ends the output with the totals."""
import pytest

from support import ROOT, Arcscope

pytest_plugins = ["browsers", "desktop.fixtures"]


def pytest_addoption(parser):
    parser.addoption("--build", default="build", help="the build folder to test")
    parser.addoption("--sanitized", action="store_true", help="test build-sanitize where a test can")


def pytest_generate_tests(metafunc):
    """With --sanitized, a test that takes `arcscope` runs on that build, unless a marker says otherwise."""
    if "arcscope" in metafunc.fixturenames:
        folders = [metafunc.config.getoption("build")]
        marked = metafunc.definition.get_closest_marker
        if metafunc.config.getoption("sanitized") and not marked("unsanitized"):
            folders = [*folders, "build-sanitize"] if marked("both_builds") else ["build-sanitize"]
        metafunc.parametrize("arcscope", [Arcscope(ROOT / folder) for folder in folders], ids=folders, scope="session")


@pytest.fixture(scope="session")
def optimised(pytestconfig):
    """The plain build alone, for long tests and those that cap memory."""
    return Arcscope(ROOT / pytestconfig.getoption("build"))


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors, skipped = (len(reporter.stats.get(outcome, []))
                                           for outcome in ("passed", "failed", "error", "skipped"))
        print(f"{passed} passed, {failed + errors} failed" + (f", {skipped} skipped" if skipped else ""))
