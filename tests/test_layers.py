"""The build refuses includes that go against the layers, and the programs link only what they should."""
import shutil
import subprocess

import pytest

from support import ROOT


def check_layers(root, folder):
    return subprocess.run([ROOT / "core" / "layers.py", root, folder / "stamp", folder / "depfile"],
                          capture_output=True, text=True)


def test_the_tree_keeps_to_its_layers(tmp_path):
    done = check_layers(ROOT, tmp_path)
    assert done.returncode == 0, done.stderr
    assert "core/arc/arc.c" in (tmp_path / "depfile").read_text()


@pytest.mark.parametrize("folder, header", [
    ("core/ir", '"core/journal/journal.h"'),
    ("core/graph", '"ui/model/session.h"'),
    ("core/graph/scene", '"core/export/figure/figure.h"'),
    ("core/export/html", "<gtk/gtk.h>"),
    ("core/arc", "<llvm-c/Core.h>"),
    ("core/explain/rationale", '"core/llvm/reader.h"'),
    ("core/check", '"core/arc/analysis/identity.h"'),
    ("ui", '"app/options.h"'),
    ("ui", "<gvc.h>"),
    ("ui/panes", '"core/arc/arc.h"'),
    ("core/graph/scene", '"core/journal/journal.h"'),
    ("core/export/json", '"core/explain/verdicts/trace.h"'),
    ("core/export/html", '"core/explain/text/finding.h"'),
])
def test_a_forbidden_include_is_refused(tmp_path, folder, header):
    (tmp_path / "core").mkdir()
    shutil.copy(ROOT / "core" / "meson.build", tmp_path / "core")
    (tmp_path / "core" / "explain" / "text").mkdir(parents=True)
    (tmp_path / "core" / "explain" / "text" / "finding.h").write_text('#include "core/check/check.h"\n')
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "stray.c").write_text(f"#include <glib.h>\n#include {header}\n")
    done = check_layers(tmp_path, tmp_path)
    assert done.returncode == 1 and not (tmp_path / "stamp").exists()
    assert f"{folder}/stray.c:2: error" in done.stderr and header[1:-1] in done.stderr


@pytest.mark.parametrize("program, expected", [
    ("arcscope", {"LLVM"}),
    ("arcscope-window", {"gtk_"}),
    ("arcscope-layout", {"gvLayout"}),
])
def test_each_program_has_one_large_library(optimised, program, expected):
    symbols = subprocess.run(["nm", optimised.path.with_name(program)], capture_output=True, text=True, check=True)
    assert {prefix for prefix in ("LLVM", "gtk_", "gvLayout") if f" {prefix}" in symbols.stdout} == expected
