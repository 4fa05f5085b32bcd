"""Runs the C test programs of tests/unit."""
import os
import subprocess

import pytest

from support import ENVIRONMENT, ROOT


@pytest.mark.parametrize("program", sorted(source.stem for source in (ROOT / "tests" / "unit").glob("test-*.c")))
def test_program(arcscope, program):
    done = subprocess.run([arcscope.build / "tests" / "unit" / program], capture_output=True, text=True,
                          errors="replace", cwd=ROOT, timeout=600, env={**os.environ, **ENVIRONMENT})
    assert done.returncode == 0, done.stdout + done.stderr
    assert "\nok 1 " in done.stdout
