"""Usage, options and the writing of output."""
import os
import re
import resource
import signal
import stat
import subprocess

import pytest

import generator
from ir_text import PAIR, count_calls, definitions, llvm_opt
from support import EXAMPLES

pytestmark = pytest.mark.both_builds  # they differ in their allocator, and in how they end and print errors

TOUR = EXAMPLES / "tour.ll"


@pytest.fixture
def pair(tmp_path):
    path = tmp_path / "pair.ll"
    path.write_text(PAIR)
    return path


def test_version(arcscope):
    assert arcscope.run("--version").stdout.startswith("arcscope 1.")


@pytest.mark.parametrize("command", ["explain", "diff", "export", "report", "opt", "check", "prepare"])
def test_help_covers_each_command(arcscope, command):
    assert re.search(f"arcscope {command} (FILE|PATH)", arcscope.run("--help").stdout)
    text = arcscope.run(command, "--help").stdout
    assert f"arcscope {command}" in text and "--prepare" in text


@pytest.mark.parametrize("arguments, message", [
    (["explian", TOUR], "explian is neither a command nor a file"),
    (["opt"], "no FILE"),
    (["opt", TOUR, TOUR], "only one FILE"),
    (["opt", TOUR, "--nonsense"], "--nonsense"),
    (["opt", TOUR, "--passes=gvn"], "gvn"),
    (["opt", TOUR, "--assume", "readonly:2"], "--assume needs --function"),
    (["opt", TOUR, "--function", "render", "--assume", "pure:2"], "pure"),
    (["prepare", TOUR], "--prepare"),
])
def test_bad_usage(arcscope, arguments, message):
    done = arcscope.run(*arguments, status=2)
    assert message in done.stderr and "--help" in done.stderr and not done.stdout


def test_without_a_command_the_window_gets_the_arguments(arcscope, tmp_path):
    window = tmp_path / "arcscope-window"
    window.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    window.chmod(0o755)
    arguments = ["a b.m", "--select", "3", "--", "--help"]
    assert arcscope.run(*arguments, env={"ARCSCOPE_PROGRAMS": str(tmp_path)}).stdout.splitlines() == arguments


def test_unknown_function_suggests_a_near_name(arcscope):
    message = arcscope.run("opt", TOUR, "--function", "rendr", status=2).stderr
    assert message.startswith(f"{TOUR}: ") and "render" in message


def test_unknown_id(arcscope):
    message = arcscope.run("opt", TOUR, "--function", "render", "--assume", "drop:999", status=2).stderr
    assert message.startswith(f"{TOUR}: --assume drop:999: ")


def test_unknown_selection_suggests_the_calls(arcscope, pair):
    message = arcscope.run("export", pair, "--select", "3", "-o", pair.with_suffix(".svg"), status=2).stderr
    assert message == f"{pair}: pair has no instruction 3: its ids run from 0 to 2, and it has ARC calls at 0, 1\n"


def test_opt_prints_what_llvm_prints(arcscope):
    assert arcscope.run("opt", "-S", "-passes=objc-arc", TOUR).stdout == llvm_opt("-S", "-passes=objc-arc", TOUR)


def test_opt_of_one_function_leaves_the_others(arcscope):
    before, after = (definitions(llvm_opt("-S", f"-passes={passes}", TOUR)) for passes in ("verify", "objc-arc"))
    ours = definitions(arcscope.run("opt", TOUR, "--function", "render").stdout)
    assert ours == {**before, "render": after["render"]} and ours != after


@pytest.mark.parametrize("triple", ["x86_64-apple-macosx11", "arm64-apple-ios", "thumbv7-apple-ios", "i686-linux-gnu"])
def test_a_missing_data_layout_comes_from_the_triple(arcscope, triple):
    text = f'; a\ntarget triple = "{triple}" ; b\ndefine void @f(ptr %p) {{\n  store i64 0, ptr %p\n  ret void\n}}\n'
    assert arcscope.run("opt", "-", input=text).stdout == llvm_opt("-S", "-passes=objc-arc", input=text)


def test_bitcode_round_trip(arcscope, pair, tmp_path):
    bitcode = tmp_path / "out.BC"
    arcscope.run("opt", pair, "--passes=none", "-o", bitcode)
    assert bitcode.read_bytes().startswith(b"BC\xc0\xde")
    assert count_calls(llvm_opt("-S", bitcode), "retain") == 1
    with bitcode.open("rb") as stream:
        assert definitions(arcscope.run("opt", "-", stdin=stream).stdout) == {
            "pair": "define void @pair(ptr %x) {\n  ret void\n}"}


def test_output_keeps_links_and_permissions(arcscope, pair, tmp_path):
    real, link = tmp_path / ("r" * 250), tmp_path / "link.ll"
    link.symlink_to(real.name)
    arcscope.run("opt", pair, "--passes=none", "-o", link)
    real.chmod(0o640)
    arcscope.run("opt", pair, "-o", link)
    assert link.is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o640
    assert real.read_text() == arcscope.run("opt", pair).stdout


@pytest.mark.parametrize("target", ["-", "/dev/stdout", "/dev/fd/1"])
def test_output_to_a_stream(arcscope, pair, target):
    assert "@pair" in arcscope.run("opt", pair, "-o", target).stdout


def test_output_to_a_named_pipe(arcscope, pair, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE, text=True) as reader:
        arcscope.run("opt", pair, "-o", pipe)
        assert "@pair" in reader.stdout.read()
    assert pipe.is_fifo()


@pytest.mark.parametrize("target, cause", [("absent/out.ll", "No such file"), (".", "Is a directory"),
                                           ("/dev/full", "No space left")])
def test_unwritable_output(arcscope, pair, target, cause):
    assert f"{target}: cannot write: {cause}" in arcscope.run("opt", pair, "-o", target, status=2,
                                                              cwd=pair.parent).stderr


def size_of(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def test_an_interrupt_while_writing_keeps_the_old_file(optimised, tmp_path):
    source, folder = tmp_path / "large.ll", tmp_path / "output"
    source.write_text(generator.module(seed=1, count=3000))
    folder.mkdir()
    output = folder / "out.ll"
    # A busy machine may let a run finish unseen.
    for _ in range(20):
        output.write_text("precious")
        with subprocess.Popen([optimised.path, "opt", source, "-o", output]) as process:
            while process.poll() is None and not any(size_of(draft) for draft in folder.glob(".*")):
                pass
            process.terminate()
        assert list(folder.iterdir()) == [output]
        if output.read_text() == "precious":
            break
    assert process.returncode == -signal.SIGTERM and output.read_text() == "precious"


def test_a_failed_write_keeps_the_old_file(arcscope, tmp_path):
    output = tmp_path / "out.ll"
    output.write_text("precious")
    done = arcscope.run("opt", TOUR, "-o", output, status=2,
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert done.stderr == f"{output}: cannot write: File too large\n"
    assert output.read_text() == "precious" and list(tmp_path.iterdir()) == [output]


@pytest.mark.parametrize("command", [["explain"], ["explain", "--json"], ["diff"]])
def test_output_is_the_same_for_any_number_of_threads(optimised, tmp_path, command):
    # More functions than one batch holds.
    trivial = "".join(f"define void @trivial{i}() {{\n  ret void\n}}\n" for i in range(2100))
    path = tmp_path / "many.ll"
    path.write_text(generator.module(5, 60) + trivial)
    one, *others = (optimised.run(*command, path, env={"ARCSCOPE_THREADS": count}).stdout for count in "127")
    assert others == [one, one]
    if command[0] == "explain":
        assert re.findall(r"trivial(\d+)[:\"]", one)[-1] == "2099"
