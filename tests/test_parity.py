"""On LLVM's own test files, every function comes out as opt-22 prints it."""
import os
import subprocess
import sys

import pytest

from differential import PASS_LISTS
from support import ENVIRONMENT, LLVM_TESTS, SHARED

pytestmark = pytest.mark.skipif(not LLVM_TESTS.is_dir(), reason=f"{LLVM_TESTS} is absent")


@pytest.mark.parametrize("version, passes, functions",
                         [*(("21", passes, 358) for passes in PASS_LISTS), ("14", "objc-arc", 157)])
def test_every_function_is_identical(arcscope, version, passes, functions):
    files = sorted((LLVM_TESTS / version).glob("*.ll"))
    done = subprocess.run([sys.executable, SHARED / "tools" / "parity", "--verbose", "--arcscope", arcscope.path,
                           "--passes", passes, *files], capture_output=True, text=True,
                          env={**os.environ, **ENVIRONMENT})
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"{functions} of {functions} functions identical" in done.stdout
