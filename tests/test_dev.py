"""Where `./dev` takes its packages from, with scripts in place of the package managers."""
import shutil
import subprocess

import pytest

from support import ROOT

BASICS = "bash", "env", "dirname", "grep", "nproc"


@pytest.fixture
def build_with(tmp_path):
    """What `./dev build` says in an empty checkout, when these programs are all that there is. Each of them fails."""
    def build(*programs):
        shutil.copy(ROOT / "dev", tmp_path)
        for name in BASICS:
            (tmp_path / name).symlink_to(shutil.which(name))
        for name in programs:
            (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >>"{tmp_path}/calls"\nexit 1\n')
            (tmp_path / name).chmod(0o755)
        done = subprocess.run([tmp_path / "dev", "build"], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
        assert done.returncode == 1
        return done.stderr
    return build


@pytest.mark.parametrize("program", ["micromamba", "mamba", "conda"])
def test_without_apt_the_environment_is_conda_forges_and_inside_the_checkout(build_with, tmp_path, program):
    build_with(program)
    [call] = (tmp_path / "calls").read_text().splitlines()
    assert call.startswith(f"{program} create ")
    assert f"--prefix {tmp_path}/build-tools/conda --override-channels --channel conda-forge " in call


@pytest.mark.parametrize("programs, advice", [([], "LLVM 22"), (["brew"], "brew install meson")])
def test_without_either_one_line_says_what_to_install(build_with, programs, advice):
    [line] = build_with(*programs).splitlines()
    assert "micromamba" in line and advice in line
