"""The writer's output is opt's to the byte, and valid where opt's is not."""
import subprocess

import pytest

import generator
from support import ROOT

EDITS = ROOT / "tests" / "inputs" / "edits.ll"
PIPELINES = ["objc-arc", "objc-arc-contract", "objc-arc-expand,objc-arc,objc-arc-contract"]

OTHER_SPACE = """
declare void @opaque()
declare void @use(ptr)
define void @f(ptr addrspace(1) %far) {
  %p = addrspacecast ptr addrspace(1) %far to ptr
  call ptr @llvm.objc.retain(ptr %p)
  call void @opaque()
  call void @use(ptr %p)
  call void @llvm.objc.release(ptr %p), !clang.imprecise_release !{}
  store i8 0, ptr addrspace(1) %far
  ret void
}
"""


def opt(passes, text):
    return subprocess.run(["opt-22", "-S", f"-passes={passes}"], input=text, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def without_heading(text):
    """The first two lines name the input."""
    return text.splitlines()[2:]


@pytest.mark.parametrize("passes", PIPELINES)
def test_awkward_edits_match_byte_for_byte(arcscope, passes):
    ours = arcscope.run("opt", f"--passes={passes}", EDITS).stdout
    assert without_heading(ours) == without_heading(opt(passes, EDITS.read_text()))


@pytest.mark.parametrize("passes", PIPELINES)
def test_root_in_another_address_space_is_cast(arcscope, passes):
    verified = opt("verify", arcscope.run("opt", f"--passes={passes}", "-", input=OTHER_SPACE).stdout)
    assert "@llvm.objc.retain(ptr %" in verified and "@llvm.objc.release(ptr %" in verified


def test_model_prints_what_the_writer_wrote(arcscope, tmp_path):
    path = tmp_path / "generated.ll"
    path.write_text(generator.module(7, 400))
    subprocess.run([arcscope.build / "tests" / "unit" / "test-print", path], cwd=ROOT, check=True)
