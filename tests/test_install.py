"""What `meson install` leaves is valid, and describes the program as it is."""
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from support import EXAMPLES, need, needs_gnustep

pytestmark = pytest.mark.xdist_group("installed")  # each worker would install its own

ID = "org.arcscope.Arcscope"


def output(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def prefix(optimised, tmp_path_factory):
    """An installed tree that has been moved."""
    stage = tmp_path_factory.mktemp("stage")
    output("meson", "install", "-C", optimised.build, "--no-rebuild", "--destdir", stage)
    options = json.loads(output("meson", "introspect", "--buildoptions", optimised.build))
    installed = stage / Path(next(option["value"] for option in options if option["name"] == "prefix")).relative_to("/")
    return installed.rename(tmp_path_factory.mktemp("moved") / "two words")


def test_every_link_stays_inside_the_tree(prefix):
    links = [path for path in prefix.rglob("*") if path.is_symlink()]
    assert {link.name for link in links} == {"arcscope", "examples", "gnustep"}
    assert all(link.resolve(strict=True).is_relative_to(prefix) for link in links)


@needs_gnustep
def test_the_installed_program_ranks_a_project_that_imports_foundation(prefix, tmp_path):
    (tmp_path / "a.m").write_text("#import <Foundation/Foundation.h>\n"
                                  "void show(NSArray *list) { NSLog(@\"a\"); [list count]; }\n")
    places = json.loads(output(prefix / "bin" / "arcscope", "hotspots", ".", "--json", cwd=tmp_path))["places"]
    assert [(place["function"], place["calls"]) for place in places] == [("show", 2)]


def test_the_installed_program_exports(prefix, tmp_path):
    examples = prefix / "libexec" / "arcscope" / "examples"
    assert sorted(os.listdir(examples)) == sorted(os.listdir(EXAMPLES))
    # A notice would say that the layout program was not found.
    assert output(prefix / "bin" / "arcscope", "export", examples / "sink-into-branch.ll", "-o", "out.svg",
                  cwd=tmp_path) == ""
    assert "retain %" in (tmp_path / "out.svg").read_text()


def test_the_settings_schema_is_beside_the_window(prefix):
    assert output("gsettings", "--schemadir", prefix / "libexec" / "arcscope", "list-keys", ID).split()
    output("glib-compile-schemas", "--strict", "--dry-run", prefix / "share" / "glib-2.0" / "schemas")


def test_desktop_file_icon_and_appstream_data_are_valid(prefix, tmp_path):
    need("desktop-file-validate")
    share = prefix / "share"
    assert output("desktop-file-validate", share / "applications" / f"{ID}.desktop") == ""
    checked = subprocess.run(["appstreamcli", "validate", "--no-net", share / "metainfo" / f"{ID}.metainfo.xml"],
                             capture_output=True, text=True)
    # AppStream 1.0 asks for a home page, and there is none.
    assert checked.returncode == 0 or re.findall(r"^[EW]: \S+ (\S+)", checked.stdout, re.M) == ["url-homepage-missing"]
    output("rsvg-convert", "-o", tmp_path / "icon.png",
           share / "icons" / "hicolor" / "scalable" / "apps" / f"{ID}.svg")


@pytest.mark.parametrize("name, contents, expected", [
    ("a.ll", b"declare void @f()\n", "text/x-llvm"),
    ("bitcode", b"BC\xc0\xde\x35\x14\0\0", "application/x-llvm-bitcode"),
    ("talk.arcscope", b"{}", "application/x-arcscope-deck+json"),
])
def test_files_get_a_type_that_the_desktop_file_opens(prefix, tmp_path, name, contents, expected):
    need("update-mime-database")
    share = prefix / "share"
    environment = {**os.environ, "XDG_DATA_HOME": str(share), "GIO_USE_VFS": "local"}
    assert output("update-mime-database", share / "mime", env=environment) == ""
    (tmp_path / name).write_bytes(contents)
    assert expected in output("gio", "info", "-a", "standard::content-type", tmp_path / name, env=environment)
    assert f"{expected};" in (share / "applications" / f"{ID}.desktop").read_text()


def test_the_manual_page_has_every_command_and_option(optimised, prefix):
    page = prefix / "share" / "man" / "man1" / "arcscope.1"
    assert output("groff", "-man", "-ww", "-z", page) == ""
    text = page.read_text().replace("\\-", "-")
    overview = optimised.run("--help").stdout
    commands = re.findall(r"^  arcscope ([a-z]+)", overview, re.M)
    assert "explain" in commands
    assert [command for command in commands if f"\n.B {command}\n" not in text] == []
    helps = overview + "".join(optimised.run(command, "--help").stdout for command in commands)
    option = r"--[a-z][a-z-]*"
    assert set(re.findall(option, text)) == set(re.findall(option, helps))


def completions(prefix, *words):
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _arcscope "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    return output("bash", "-c", script, "bash", prefix / "share" / "bash-completion" / "completions" / "arcscope",
                  prefix / "bin" / "arcscope", *words, cwd=EXAMPLES).split()


@pytest.mark.parametrize("words, expected", [
    (["ex"], ["explain", "export"]),
    (["re"], ["report", "reduce", "return-value.ll"]),
    (["ho"], ["hotspots"]),
    (["su"], ["suggest"]),
    (["hotspots", ".", "--ba"], ["--baseline"]),
    (["suggest", "a.m", "--da"], ["--database"]),
    (["--pres"], ["--present"]),
    (["export", "a.ll", "--th"], ["--theme"]),
    (["explain", "a.ll", "--th"], []),
    (["export", "a.ll", "--view", "=", "a"], ["after"]),
    (["opt", "--passes", "objc-arc-c"], ["objc-arc-contract"]),
])
def test_bash_completes(prefix, words, expected):
    assert completions(prefix, *words) == expected


@pytest.mark.parametrize("option", ["--view", "--theme", "--hide", "--width"])
def test_export_takes_every_completed_value(optimised, prefix, tmp_path, option):
    values = completions(prefix, "export", option, "")
    assert len(values) > 1
    for value in values:
        optimised.run("export", EXAMPLES / "Pairing.m", option, value, "-o", tmp_path / "out.svg")
