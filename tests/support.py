"""What every test needs: the project's folders and a way to run the program."""
import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "data" / "examples"
SHARED = ROOT.parent / "shared"
LLVM_TESTS = SHARED / "llvm-tests"

# A status of their own tells a sanitizer's report from the program's findings (1) and errors (2).
SANITIZER_STATUS = 99
ENVIRONMENT = {
    "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
    "UBSAN_OPTIONS": f"halt_on_error=1:print_stacktrace=1:exitcode={SANITIZER_STATUS}",
    "LSAN_OPTIONS": f"suppressions={ROOT / 'tests' / 'leaks.supp'}:print_suppressions=0",
    "G_DEBUG": "fatal-criticals",
    "G_SLICE": "always-malloc",
}


needs_gnustep = pytest.mark.skipif(not os.path.isdir("/usr/include/GNUstep"), reason="needs GNUstep's headers")


def need(*programs):
    """Skips a test where these are missing. Only for programs that conda-forge lacks, and so `./dev` may not get."""
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


@dataclass(frozen=True)
class Arcscope:
    """The program in one build folder."""

    build: Path

    @property
    def path(self):
        return self.build / "app" / "arcscope"

    @property
    def sanitized(self):
        return self.build.name == "build-sanitize"

    def link_programs(self, folder):
        """A folder for ARCSCOPE_PROGRAMS in which a test may replace a program or change an example."""
        shutil.copytree(EXAMPLES, folder / "examples")
        for entry in self.path.parent.iterdir():
            if entry.name != "examples":
                (folder / entry.name).symlink_to(entry)
        return folder

    def run(self, *arguments, status=0, env=None, **options):
        """Runs a command and checks its exit status, unless that is None."""
        def attempt(sanitizer_options):
            return subprocess.run([self.path, *map(str, arguments)], capture_output=True, encoding="utf-8",
                                  errors="surrogateescape", timeout=600,
                                  env={**os.environ, **ENVIRONMENT, "ASAN_OPTIONS": sanitizer_options, **(env or {})},
                                  **options)

        # Reading symbols for Fontconfig's suppressed leaks would take twice as long as an export.
        done = attempt(ENVIRONMENT["ASAN_OPTIONS"] + ":symbolize=0")
        if done.returncode == SANITIZER_STATUS:
            pytest.fail(f"{done.stderr}\nAgain, with symbols:\n{attempt(ENVIRONMENT['ASAN_OPTIONS']).stderr}")
        assert status is None or done.returncode == status, done.stderr or done.stdout
        return done

    def explain(self, *arguments, **options):
        """The functions of `explain --json`, by name."""
        document = json.loads(self.run("explain", "--json", *arguments, **options).stdout)
        return {function["name"]: function for function in document["functions"]}
