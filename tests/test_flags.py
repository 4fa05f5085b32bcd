"""The flags that clang gets: from compile_commands.json, from response files and from the user."""
import json
import shutil

import pytest

from support import EXAMPLES

INBOX = EXAMPLES / "Inbox.m"


@pytest.fixture
def project(tmp_path):
    for folder in "src", "my headers":
        (tmp_path / folder).mkdir()
    (tmp_path / "my headers" / "base.h").write_text("#define BASE 40\n")
    (tmp_path / "src" / "a.m").write_text('#import "base.h"\nint answer(void) { return BASE + EXTRA; }\n')
    return tmp_path


@pytest.mark.parametrize("command", [
    {"command": "cc -I 'my headers' -DEXTRA=2 -O0 -Werror -MD -MF a.d -fplugin=absent.so -c src/a.m -o a.o"},
    {"arguments": ["cc", "-Imy headers", "-D", "EXTRA=2", "-Xclang", "-load", "-Xclang", "absent.so", "src/a.m"]},
], ids=["command", "arguments"])
def test_a_database_above_the_file_supplies_flags(arcscope, project, command):
    other = {"directory": "/", "file": "a.m", "command": "cc -DEXTRA=9"}
    entries = [other, {"directory": str(project), "file": "src/a.m", **command}]
    (project / "compile_commands.json").write_text(json.dumps(entries))
    files = sorted(project.rglob("*"))
    assert "ret i32 42" in arcscope.run("opt", "a.m", cwd=project / "src").stdout
    assert "ret i32 43" in arcscope.run("opt", project / "src" / "a.m", "--", "-UEXTRA", "-DEXTRA=3").stdout
    assert sorted(project.rglob("*")) == files


@pytest.mark.parametrize("text", ["[{", "{}", '[{"file": "Inbox.m", "command": "cc \'"}]'])
def test_a_damaged_database_is_named(arcscope, tmp_path, text):
    (tmp_path / "compile_commands.json").write_text(text)
    message = arcscope.run("opt", shutil.copy(INBOX, tmp_path), status=2).stderr
    assert message.startswith(f"{tmp_path}/compile_commands.json: cannot read")
