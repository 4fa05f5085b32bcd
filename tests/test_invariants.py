"""The properties of tests/unit/test-invariants.c hold on generated functions and on LLVM's test files."""
import os
import subprocess

import pytest

import generator
from support import ENVIRONMENT, LLVM_TESTS


def check(arcscope, *files):
    done = subprocess.run([arcscope.build / "tests" / "unit" / "test-invariants", *files], capture_output=True,
                          text=True, errors="replace", timeout=600, env={**os.environ, **ENVIRONMENT})
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    assert "\nok 6 " in done.stdout


@pytest.mark.both_builds
def test_generated_functions(arcscope, tmp_path):
    path = tmp_path / "generated.ll"
    path.write_text(generator.module(31, 40 if arcscope.sanitized else 300))
    check(arcscope, path)


@pytest.mark.skipif(not LLVM_TESTS.is_dir(), reason=f"{LLVM_TESTS} is absent")
def test_llvm_tests(optimised):
    check(optimised, LLVM_TESTS / "21" / "basic.ll", LLVM_TESTS / "21" / "invoke.ll")
