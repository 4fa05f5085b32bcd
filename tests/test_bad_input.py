"""Bad input ends in a message and status 2; files as people save them change nothing."""
import os
import random
import resource

import pytest

from ir_text import PAIR, count_calls, definitions, llvm_opt, without_name
from support import EXAMPLES

pytestmark = pytest.mark.both_builds  # they differ in their allocator, and in how they end and print errors

TOUR = EXAMPLES / "tour.ll"
DEPTH = 200_000
MEGABYTE = 1_000_000


def memory_cap(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes * MEGABYTE,) * 2)


@pytest.fixture(scope="module")
def bitcode(tmp_path_factory):
    path = tmp_path_factory.mktemp("bitcode") / "tour.bc"
    llvm_opt(TOUR, "-o", path)
    return path.read_bytes()


BAD_FILES = {
    "empty": (b"", ": the file is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", ": the file is empty"),
    "truncated": (PAIR[:-12].encode(),
                  ":7:2: found end of file when expecting more instructions: the file seems to be cut short"),
    "binary": (b"\x89PNG\x02\x01\x01" + bytes(100), ": this is a binary file"),
    "utf-16": (PAIR.encode("utf-16"), ": this is UTF-16"),
    "prose": (b"\n  Dear reader,\n", ":2:3: expected top-level entity: this is not LLVM IR"),
    "undefined": (PAIR.replace("release(ptr %x)", "release(ptr %y)").encode(), ":6:36: use of undefined value '%y'"),
    "invalid-global": (b"@g = common global i32 1\n", ": LLVM's verifier rejects the module: 'common' global"),
    "nested-types": (b"@g = external global " + b"{" * DEPTH + b"i8" + b"}" * DEPTH, ": something in it is nested too"),
    "nested-metadata": (b"!0 = " + b"!{" * DEPTH + b"}" * DEPTH, ": something in it is nested too"),
    "nul-in-attribute": (b'declare void @f(ptr "a\\00b")\n', ": the name of an attribute holds a NUL byte"),
    "only-magic": (b"BC\xc0\xde", ": this bitcode is damaged"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_bad_file(arcscope, tmp_path, kind):
    contents, message = BAD_FILES[kind]
    path, output = tmp_path / "bad.ll", tmp_path / "out.ll"
    path.write_bytes(contents)
    output.write_text("precious")
    assert arcscope.run("opt", path, "-o", output, status=2).stderr.startswith(f"{path}{message}")
    assert output.read_text() == "precious"


def test_text_that_crashes_llvms_parser(optimised, tmp_path):
    path = tmp_path / "bad.ll"
    path.write_text('define void @f() {\n  call void asm "", "@!"()\n  ret void\n}\n')
    assert optimised.run("opt", path, status=2).stderr.endswith(f"{path}: LLVM crashed while reading it\n")


@pytest.mark.parametrize("command", ["explain", "diff", "check", "opt"])
@pytest.mark.parametrize("name, cause", [(".", "this is a folder"), ("absent.ll", "No such file"),
                                         ("absent.m", "No such file"), ("/dev/zero", "this is a device")])
def test_no_file(arcscope, tmp_path, command, name, cause):
    assert arcscope.run(command, name, status=2, cwd=tmp_path).stderr.startswith(f"{name}: {cause}")


def test_damaged_bitcode_never_ends_in_a_signal(optimised, tmp_path, bitcode):
    path, chance, refused = tmp_path / "damaged.bc", random.Random(1), 0
    for _ in range(120):
        damaged = bytearray(bitcode)
        damaged[chance.randrange(4, len(damaged))] = chance.randrange(256)
        path.write_bytes(damaged)
        done = optimised.run("opt", path, status=None, preexec_fn=memory_cap(1000))
        assert done.returncode == 0 or (done.returncode == 2 and f"{path}: " in done.stderr), done.stderr
        refused += done.returncode == 2
    assert refused > 10


def test_output_is_never_cut_short_at_a_nul(optimised, tmp_path):
    module = 'declare void @g(ptr)\ndefine void @f() {\n  call void @g(ptr "a\\00b" null)\n  ret void\n}\n'
    assert "define" not in optimised.run("opt", "-", input=module, status=2).stdout
    optimised.run("opt", "-", "-o", tmp_path / "out.ll", input=module)
    assert (tmp_path / "out.ll").read_bytes().endswith(b'(ptr "a\0b" null)\n  ret void\n}\n')


def test_truncated_bitcode(arcscope, tmp_path, bitcode):
    path = tmp_path / "short.bc"
    path.write_bytes(bitcode[:1000])
    assert "damaged, incomplete" in arcscope.run("opt", path, status=2).stderr


def test_bitcode_from_a_newer_llvm(optimised, tmp_path, bitcode):
    """The first block names the producer in six-bit characters. With 22 as 99, what is unreadable is its doing."""
    digits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

    def bits(text):
        return "".join(f"{digits.index(character):06b}"[::-1] for character in text)

    stream = "".join(f"{byte:08b}"[::-1] for byte in bitcode).replace(bits("LLVM22"), bits("LLVM99"), 1)
    newer = bytearray(int(stream[i:i + 8][::-1], 2) for i in range(0, len(stream), 8))
    path = tmp_path / "newer.bc"

    def message_with_unknown_code(offset):
        path.write_bytes(newer[:offset] + bytes([newer[offset] ^ 0x10]) + newer[offset + 1:])
        return optimised.run("opt", path, status=None).stderr

    messages = map(message_with_unknown_code, range(100, 1000))
    assert "from an LLVM newer than 22" in next(message for message in messages if "LLVM99" in message)


@pytest.mark.parametrize("head, size, limit", [(b"; text\n" * 1000, 501, "text is 500 MB"),
                                               (b"BC\xc0\xde", 126, "bitcode is 125 MB")], ids=["text", "bitcode"])
def test_past_the_limit_is_refused_unread(optimised, tmp_path, head, size, limit):
    path = tmp_path / "huge.ll"
    path.write_bytes(head)
    os.truncate(path, size * MEGABYTE)
    assert limit in optimised.run("opt", path, status=2, preexec_fn=memory_cap(200)).stderr


def test_a_100_mb_module_opens_and_too_little_memory_is_a_message(optimised, tmp_path):
    path, output = tmp_path / "large.ll", tmp_path / "out.bc"
    function = PAIR[PAIR.index("define"):].replace("  ret", "  store ptr null, ptr %x, align 8\n" * 100 + "  ret")
    count = 100 * MEGABYTE // len(function) + 1
    path.write_text(PAIR + "".join(function.replace("@pair", f"@f{i}") for i in range(count)))
    optimised.run("opt", path, "-o", output, preexec_fn=memory_cap(3000))
    assert output.stat().st_size > MEGABYTE
    for megabytes in (200, 400):
        done = optimised.run("opt", path, status=2, preexec_fn=memory_cap(megabytes))
        assert f"{path}: out of memory" in done.stderr
    path.unlink()


SAVED = {
    "bom.ll": lambda text: b"\xef\xbb\xbf" + text,
    "crlf.ll": lambda text: text.replace(b"\n", b"\r\n"),
    "latin-1.ll": lambda text: b"; caf\xe9\n" + text.replace(b"ret void", b"ret void ; d\xe9j\xe0"),
    "UPPER.LL": bytes,
    "no extension": bytes,
    "a b é %s:1:2: error: 'x'.ll": bytes,
    os.fsdecode(b"caf\xe9.ll"): bytes,
}


@pytest.mark.parametrize("name", SAVED, ids=ascii)
def test_how_a_file_is_saved_changes_nothing(arcscope, tmp_path, name):
    path = tmp_path / name
    path.write_bytes(SAVED[name](TOUR.read_bytes()))
    done = arcscope.run("opt", path, env={"LC_ALL": "C"})
    assert without_name(done.stdout) == without_name(llvm_opt("-S", "-passes=objc-arc", TOUR)) and not done.stderr


INVALID = """
define void @early(ptr %x) {
  %r = call ptr @llvm.objc.retain(ptr %late)
  %late = load ptr, ptr %x
  call void @llvm.objc.release(ptr %late)
  ret void
}

define void @looping() {
entry:
  br label %entry
}
"""

DEBUG_INFO = """
define void @located(ptr %x) !dbg !3 {
  %r = call ptr @llvm.objc.retain(ptr %x), !dbg !4
  ret void, !dbg !4
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_ObjC, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.m", directory: "/")
!3 = distinct !DISubprogram(name: "located", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 2, scope: !3)
"""
BROKEN_DEBUG_INFO = DEBUG_INFO.replace(", unit: !1", "")


@pytest.mark.parametrize("rest, broken", [("", False), (DEBUG_INFO, False), (BROKEN_DEBUG_INFO, True)],
                         ids=["alone", "debug-info", "broken-debug-info"])
def test_invalid_functions_are_listed_and_left_alone(arcscope, rest, broken):
    done = arcscope.run("opt", "-", input=PAIR + INVALID + rest)
    assert "early fails LLVM's verifier and is left unoptimized: Instruction does not dominate" in done.stderr
    assert "looping fails LLVM's verifier and is left unoptimized: Entry block to function must not" in done.stderr
    assert ("debug info is broken" in done.stderr) == broken
    functions = definitions(done.stdout)
    assert count_calls(functions["early"], "retain") == 1 and count_calls(functions["pair"], "retain") == 0


@pytest.mark.parametrize("inside", ["invoke void @g() to label %done unwind label %thrown", "ret void", "unreachable",
                                    "br i1 %c, label %done, label %twice", "switch i1 %c, label %done [\n  ]"])
@pytest.mark.parametrize("last", ["ret void", "br label %done"])
def test_a_repeated_label_leaves_a_terminator_inside_a_block(arcscope, tmp_path, inside, last):
    path = tmp_path / "pasted.ll"
    path.write_text(f"""declare void @g()
define void @f(ptr %x, i1 %c) personality ptr @g {{
entry:
  %held = call ptr @llvm.objc.retain(ptr %x)
  br label %twice
done:
  ret void
twice:
  {inside}
twice:
  call void @llvm.objc.release(ptr %x)
  {last}
thrown:
  %exception = landingpad i32 cleanup
  resume i32 %exception
}}
""")
    done = arcscope.run("diff", path, "--function", "f")
    assert "Terminator found in the middle" in done.stderr and inside.splitlines()[0] in done.stdout
    assert "f: 2 kept" in arcscope.run("explain", path).stdout
    arcscope.run("export", path, "--exact", "--select", 0, "--steps", "-o", tmp_path / "pasted.pdf")


def test_broken_debug_info_stays_in_the_output(arcscope):
    done = arcscope.run("opt", "-", input=PAIR + BROKEN_DEBUG_INFO)
    assert "debug info is broken" in done.stderr and "must have a compile unit" in done.stderr
    assert "!DILocation(line: 2" in done.stdout and count_calls(definitions(done.stdout)["pair"], "retain") == 0


def test_debug_info_of_another_version_is_dropped_as_llvm_drops_it(arcscope):
    text = PAIR + DEBUG_INFO.replace('Version", i32 3', 'Version", i32 2')
    done = arcscope.run("opt", "-", input=text)
    assert "Debug Info Version" in done.stderr and done.stdout == llvm_opt("-S", "-passes=objc-arc", input=text)


def test_a_file_cut_within_its_debug_info_is_an_error(arcscope):
    for cut in ("!4 = ", "scope: !3)"):
        text = PAIR + DEBUG_INFO[:DEBUG_INFO.index(cut)]
        assert arcscope.run("opt", "-", input=text, status=2).stderr.startswith("<stdin>:")
