"""Someone else's files cannot act on the terminal or hold a command up, and no output destroys the user's."""
import fcntl
import json
import lzma
import os
import re
import resource
import shutil
import signal
import subprocess

import pytest

from desktop import wait_for
from ir_text import INPUTS, PAIR, llvm_opt, without_name
from support import EXAMPLES

pytestmark = pytest.mark.both_builds  # they differ in their allocator, and in how they end and print errors

CONTROLS = "\x1b]0;T\x07\r\x1f\x7f\x9b\u202e\u2066"
IN_IR = "".join(f"\\{byte:02X}" for byte in CONTROLS.encode())
ANY_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\udc80-\udcff]")
SOURCE = "void keep(id object) {}\n"


def contents_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


# Long names.

def test_a_deck_with_very_long_names_opens(optimised, tmp_path):
    deck = tmp_path / "long-names.arcscope"
    deck.write_bytes(lzma.decompress((INPUTS / "long-names.arcscope.xz").read_bytes()))
    optimised.run("export", deck, "-o", tmp_path / "slide.dot")
    assert len(list(tmp_path.glob("slide*.dot"))) == len(json.loads(deck.read_text())["slides"])


def test_names_that_differ_only_at_their_far_end_stay_apart_and_llvm_reads_the_result(arcscope):
    def module(stem):
        return (f"define i8 @f(i8 %{stem}a) {{\n{stem}b:\n  %{stem}c = add i8 %{stem}a, 1\n"
                f"  %{stem}d = mul i8 %{stem}c, %{stem}a\n  ret i8 %{stem}d\n}}\n")

    output = arcscope.run("opt", "-", input=module("v" * 1100)).stdout
    assert llvm_opt("-S", "-passes=strip", input=output) == llvm_opt("-S", "-passes=strip", input=module("v"))


def test_names_that_passes_lengthen_can_be_read_again(optimised, tmp_path):
    source = tmp_path / "literal.mm"
    source.write_text("@interface NSDictionary\n+ (id)dictionaryWithObjects:(const id *)o forKeys:(const id *)k "
                      "count:(unsigned long)n;\n@end\nid make(int);\nid f(void) { return @{"
                      + "".join(f"make({i}): make({i})," for i in range(200)) + "}; }\n")
    output = optimised.run("opt", source).stdout
    assert ".pn" * 300 in output
    assert "define" in llvm_opt("-S", input=output)
    assert optimised.run("check", "-", input=output).stderr == ""
    assert "define" in optimised.run("opt", "-", input=output).stdout
    assert "same" in optimised.run("check", source).stdout.lower()


# Outputs.

@pytest.mark.parametrize("command, output", [
    (["opt", "Inbox.m"], "Inbox.m"), (["opt", "Inbox.m"], "folder/../Inbox.m"), (["opt", "Inbox.m"], "source.ll"),
    (["opt", "pair.ll"], "Inbox.m"), (["opt", "pair.ll"], "talk.arcscope"), (["opt", "alias.m"], "plain"),
    (["export", "Inbox.m"], "source.svg"), (["export", "ir.svg"], "./ir.svg"),
    (["export", "talk.arcscope"], "deck.pdf"), (["export", "talk.arcscope"], "page.svg"),
    (["report", "pair.ll"], "folder"),
], ids=lambda value: value if isinstance(value, str) else "-".join(value))
def test_an_output_never_destroys_a_file_of_another_kind(arcscope, tmp_path, command, output):
    (tmp_path / "folder").mkdir()
    shutil.copy(INPUTS / "version-1.arcscope", tmp_path / "talk.arcscope")
    for name, text in {"Inbox.m": SOURCE, "plain": SOURCE, "pair.ll": PAIR, "ir.svg": PAIR}.items():
        (tmp_path / name).write_text(text)
    for link, target in {"source.ll": "Inbox.m", "source.svg": "Inbox.m", "alias.m": "plain", "page-03.svg": "pair.ll",
                         "deck.pdf": "talk.arcscope", "folder/index.html": "../pair.ll"}.items():
        (tmp_path / link).symlink_to(target)
    before = contents_of(tmp_path)
    assert "would destroy the" in arcscope.run(*command, "-o", output, cwd=tmp_path, status=2).stderr
    assert contents_of(tmp_path) == before


def test_ir_may_replace_ir(arcscope, tmp_path):
    path = tmp_path / "pair"
    path.write_text(PAIR)
    arcscope.run("opt", path, "-o", path)
    assert "@pair" in path.read_text() and "call" not in path.read_text()


@pytest.fixture
def earlier_report(optimised, tmp_path):
    optimised.run("report", "-", "-o", tmp_path / "report", input=PAIR)
    return tmp_path / "report"


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGKILL], ids=["SIGINT", "SIGKILL"])
def test_an_interrupted_report_leaves_the_earlier_one(optimised, earlier_report, interrupt):
    before = contents_of(earlier_report)
    with subprocess.Popen([optimised.path, "report", EXAMPLES / "needed-pair.ll", "-", "-o", earlier_report],
                          stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert any(line.startswith("[1/2]") for line in process.stderr)
        process.send_signal(interrupt)
    assert process.returncode == -interrupt and contents_of(earlier_report) == before


def drafts_in(folder):
    return sorted(folder.rglob(".arcscope-draft-*"))


@pytest.mark.parametrize("command, output, left", [
    ("opt", "a.ll", "."), ("export", "a.svg", "."), ("report", ".", "functions")])
def test_the_next_run_clears_drafts_and_nothing_else(arcscope, tmp_path, command, output, left):
    (tmp_path / left).mkdir(exist_ok=True)
    draft, *others = (tmp_path / left / f".arcscope-{name}" for name in ("draft-a1B2c3", "backup", "draft-of-my-talk"))
    for path in draft, *others:
        path.write_text("text")
    arcscope.run(command, EXAMPLES / "needed-pair.ll", "-o", output, cwd=tmp_path)
    assert not draft.exists() and all(path.exists() for path in others)


def test_a_draft_stays_while_its_run_lives_and_goes_once_that_is_killed(arcscope, tmp_path):
    clang = tmp_path / "clang"
    clang.write_text('#!/bin/sh\ncase "$*" in *-remap-file*) exec sleep 600;; esac\nexec clang-22 "$@"\n')
    clang.chmod(0o755)
    with subprocess.Popen([arcscope.path, "suggest", EXAMPLES / "Inbox.m", "--clang", clang],
                          env={**os.environ, "TMPDIR": str(tmp_path)}) as process:
        try:
            drafts = wait_for(lambda: drafts_in(tmp_path), "an edited copy")
            arcscope.run("opt", "-", "-o", tmp_path / "a.ll", input=PAIR)
            assert all(draft.exists() for draft in drafts)
        finally:
            process.kill()
    assert drafts_in(tmp_path)
    wait_for(lambda: arcscope.run("opt", "-", "-o", tmp_path / "a.ll", input=PAIR) and not drafts_in(tmp_path))


def test_a_folder_that_another_program_has_locked_is_written(arcscope, tmp_path):
    descriptor = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    arcscope.run("opt", "-", "-o", tmp_path / "a.ll", input=PAIR)
    os.close(descriptor)
    assert "define" in (tmp_path / "a.ll").read_text()


def test_a_report_that_fails_leaves_the_earlier_one(arcscope, earlier_report):
    before, other = contents_of(earlier_report), EXAMPLES / "needed-pair.ll"
    assert "earlier report is kept" in arcscope.run("report", "mistyped.ll", "-o", earlier_report, status=2).stderr
    assert "File too large" in arcscope.run(
        "report", other, "-o", earlier_report, status=2,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))).stderr
    os.mkfifo(earlier_report / "functions" / "2-1.html")
    assert "2-1.html: cannot write" in arcscope.run("report", other, EXAMPLES / "nested-pairs.ll", "-o", earlier_report,
                                                    status=2).stderr
    assert contents_of(earlier_report) == before


# The terminal.

FILES = {
    "name.ll": (INPUTS / "escape-in-name.ll").read_text(),
    "error.ll": (INPUTS / "escape-in-error.ll").read_text(),
    "attribute.ll": PAIR.replace("%x) {", f'%x) "{IN_IR}"="{IN_IR}" {{'),
    "warning.m": f'#pragma message("{CONTROLS[:6]}")\n#line 1 "\\033[2J"\n#warning here\n{SOURCE}',
}


@pytest.mark.parametrize("name", FILES)
def test_no_control_character_is_printed(arcscope, tmp_path, name):
    path = tmp_path / f"{CONTROLS}\udc9b{name}"
    path.write_text(FILES[name])
    for command in (["explain", "--details"], ["explain", "--json"], ["diff"], ["check"], ["check", "--json"], ["opt"],
                    ["prepare", "--prepare=instnamer"], ["export", "-o", f"{path}.dot"], ["report", "-o", f"{path}.d"]):
        done = arcscope.run(*command, path, status=None)
        assert done.returncode in (0, 2) and not ANY_CONTROL.search(done.stdout + done.stderr), command


@pytest.mark.parametrize("triple, status", [("arm64-apple-ios", 0), ("x86_64-apple-macosx11", 2)])
def test_what_llvm_prints_by_itself_is_escaped(optimised, triple, status):
    module = f'target triple = "{triple}"\n' + PAIR.replace("%x) {", '%x) "target-cpu"="\\1B[2J" {')
    done = optimised.run("opt", "-", "--prepare=instcombine", input=module, status=status)
    assert "'\\1B[2J' is not a recognized processor" in done.stderr and not ANY_CONTROL.search(done.stderr)


@pytest.mark.parametrize("arguments", [[CONTROLS], ["glossary", CONTROLS], ["opt", CONTROLS], ["opt", f"--{CONTROLS}"],
                                       [f"--select={CONTROLS}"]], ids=range(5))
def test_arguments_are_escaped_in_errors(arcscope, arguments):
    assert IN_IR.replace("\\5D\\30\\3B\\54", "]0;T") in arcscope.run(*arguments, status=2).stderr


def test_escaped_json_and_ir_keep_their_meaning(arcscope, tmp_path):
    path = tmp_path / f"{CONTROLS}é.ll"
    path.write_text(f'source_filename = "a"\n{FILES["attribute.ll"]}')
    assert json.loads(arcscope.run("explain", "--json", path).stdout)["file"] == str(path)
    printed = arcscope.run("opt", path, "--passes=none").stdout
    assert without_name(llvm_opt("-S", input=printed)) == without_name(llvm_opt("-S", input=path.read_text()))


# Names that stand for something other than a file.

MAKERS = {"device": lambda path: path.symlink_to("/dev/zero"), "pipe": os.mkfifo, "folder": os.mkdir}


@pytest.mark.parametrize("kind", MAKERS)
@pytest.mark.parametrize("name", ["talk.arcscope", "source.m", "module.ll"])
def test_what_is_not_a_file_is_refused(arcscope, tmp_path, name, kind):
    MAKERS[kind](tmp_path / name)
    done = arcscope.run("export", name, "-o", "figure.svg", cwd=tmp_path, status=2)
    assert done.stderr.startswith(f"{name}: this is a {kind}")


@pytest.mark.parametrize("script", ['cat "$1" | "$0" opt -', 'cat "$1" | "$0" opt /dev/stdin',
                                    '"$0" opt <(sleep 1.2; cat "$1")',
                                    'mkfifo pipe; cat "$1" > pipe & "$0" opt pipe'], ids=range(4))
def test_ir_can_be_piped(optimised, tmp_path, script):
    (tmp_path / "pair.ll").write_text(PAIR)
    assert b"@pair" in subprocess.check_output(["bash", "-c", script, optimised.path, "pair.ll"], cwd=tmp_path)
