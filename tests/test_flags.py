"""The flags that clang gets: from compile_commands.json, from response files and from the user."""
import json
import os
import re
import shlex
import shutil
import subprocess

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


def test_an_entry_without_a_command_says_so(arcscope, tmp_path):
    (tmp_path / "compile_commands.json").write_text('[{"file": "Inbox.m"}]')
    assert 'neither "command" nor "arguments"' in arcscope.run("opt", shutil.copy(INBOX, tmp_path), status=2).stderr


MAC = "-target arm64-apple-macos14"
CLANGS = ["clang-22", "clang-19", "clang-16", "clang-14"]


class Build:
    """A project whose database has one command, and a clang that records how arcscope runs it."""

    def __init__(self, arcscope, root):
        self.arcscope, self.root, self.source = arcscope, root, root / "src" / "a.m"
        self.write("src/a.m", "#ifndef N\n#define N 0\n#endif\nint answer(void) { return N; }\n")
        for folder in "build", "elsewhere", "home":
            (root / folder).mkdir()
        self.use("clang-22")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def use(self, clang):
        self.clang = clang
        script = f'#!/bin/sh\nprintf "%s\\0" "$@" > {self.root}/arguments\nexec {clang} "$@"\n'
        self.write("clang", script).chmod(0o755)
        self.write("arguments", "")

    def run(self, flags, *user, compiler="cc", status=0):
        """Every file but the record must stay as it is."""
        command = f"{compiler} {flags} -c ../src/a.m -o a.o"
        self.write("compile_commands.json", json.dumps([{"directory": "build", "file": "../src/a.m",
                                                         "command": command}]))
        before = self.files()
        home = str(self.root / "home")
        done = self.arcscope.run("opt", self.source, "--", *user, cwd=self.root / "elsewhere", status=status,
                                 env={"ARCSCOPE_CLANG": str(self.root / "clang"), "HOME": home, "TMPDIR": home,
                                      "XDG_CACHE_HOME": home})
        assert self.files() == before
        assert not [word for word in self.arguments() if word.startswith("@")]
        return done

    def files(self):
        return {path: path.is_file() and path.stat().st_mtime_ns
                for path in self.root.rglob("*") if path.name != "arguments"}

    def arguments(self):
        return (self.root / "arguments").read_text().split("\0")[:-1]

    def front_end(self, arguments=None, folder="elsewhere"):
        """The words of the one job that the driver makes of the recorded arguments, or of others."""
        said = subprocess.run([self.clang, "-###", *(arguments or self.arguments())], cwd=self.root / folder,
                              capture_output=True, text=True, check=True).stderr
        job, = [line for line in said.splitlines() if '"-cc1"' in line]
        return shlex.split(job)

    def level(self):
        return [word for word in self.front_end() if word.startswith("-O")]


@pytest.fixture
def build(arcscope, tmp_path):
    return Build(arcscope, tmp_path)


def answer(done):
    return int(re.search(r"ret i32 (\d+)", done.stdout)[1])


def triple(done):
    return re.search(r'target triple = "(.*)"', done.stdout)[1]


@pytest.mark.parametrize("flags", [
    "-DN=7", "-D N=7", "--define-macro N=7", "--define-macro=N=7", "-DN=1 -UN -DN=7", "-Wp,-DN=7", "-Wp,-D,N=7",
    "-DN=7 -Wp,-MD,a.d,-DN=1", "-Xpreprocessor -DN=7", "-Xclang -D -Xclang N=7", "-Wp,-UN,-DN=7 -DN=1",
    "-Xarch_arm64 -DN=7 -Xarch_x86_64 -DN=1", "-Xarch_host -DN=7", "-include ../inc/seven.h", "-include../inc/seven.h",
    "--include=../inc/seven.h", "-imacros ../inc/seven.h", "-include seven.h -I../inc", "-I ../inc -include only.h",
    "-iquote ../inc -include seven.h", "--include-directory=../inc -include only.h",
    "-idirafter ../inc -include only.h",
    "-iprefix ../ -iwithprefix inc -include only.h", "-isysroot .. -iwithsysroot /inc -include only.h",
    "-include seven.h -working-directory ../inc", "-F.. -include Kit/Kit.h", "-include link/../seven.h",
    "@outer.rsp", "@utf16.rsp", "-D @value.rsp", "-DN=7 -rpath @executable_path/lib",
])
def test_macros_and_headers_are_the_builds(build, flags):
    for name in "inc/seven.h", "inc/only.h", "inc/deep/unused.h", "Kit.framework/Headers/Kit.h":
        build.write(name, "#define N 7\n")
    build.write("elsewhere/seven.h", "#define N 1\n")
    (build.root / "build" / "link").symlink_to("../inc/deep")
    build.write("build/outer.rsp", b"\xef\xbb\xbf-DA\r\n@sub/inner.rsp\r\n")
    build.write("build/sub/inner.rsp", "@last.rsp")
    build.write("build/last.rsp", "'-DN=(A + B)' \"-DB=C\"\\ +\\ 2 -DC='\\4'")
    build.write("build/utf16.rsp", "-DN=7".encode("utf-16"))
    build.write("build/value.rsp", "N=7")
    done = build.run(f"{MAC} -O2 -fobjc-arc {flags}")
    assert answer(done) == 7 and not done.stderr
    own = subprocess.run(["clang-22", *shlex.split(f"{MAC} {flags}"), "-S", "-emit-llvm", "-o-", build.source],
                         cwd=build.root / "build", capture_output=True, text=True, check=True)
    assert answer(own) == 7


@pytest.mark.parametrize("clang", CLANGS)
@pytest.mark.parametrize("flags", [
    "-O1 -fno-inline -fno-exceptions -fno-objc-exceptions -std=gnu11 -funsigned-char -fno-builtin-memcpy",
    "-Oz -fobjc-arc-exceptions -fvisibility=hidden -fno-strict-aliasing -fwrapv -fno-common -march=haswell",
    "-O3 -x objective-c++ -std=c++17 -stdlib=libc++ -fno-rtti -fno-threadsafe-statics -fno-unroll-loops -ffast-math",
    "-Os -fstack-protector-strong -ftrivial-auto-var-init=pattern -fno-objc-convert-messages-to-runtime-calls -flto",
])
def test_the_front_end_gets_what_the_build_gives_it(build, clang, flags):
    build.use(clang)
    flags = f"-target x86_64-apple-macos14 -fobjc-arc {flags}"
    assert not build.run(flags).stderr
    ours = build.arguments()
    output = ours[ours.index(str(build.source)):]
    debug = ["-g", "-fno-standalone-debug"] if clang in CLANGS[:2] else ["-gline-tables-only"]
    theirs = [*shlex.split(flags), *debug, "-fno-discard-value-names", *output]
    assert set(build.front_end()) ^ set(build.front_end(theirs)) == {"-Wno-unknown-warning-option"}


@pytest.mark.parametrize("flags, user, level, notice", [
    *[(level, [], level, None) for level in ("-O1", "-O2", "-O3", "-Os", "-Oz", "-Og")],
    ("-O", [], "-O1", None), ("-Ofast", ["-w"], "-Ofast", None), ("-O0 -Os", [], "-Os", None),
    ("-O3 -Xarch_arm64 -Oz", [], "-Oz", None), ("-O0", ["-O1"], "-O1", None), ("-Oz -Xlinker -O1", [], "-Oz", None),
    ("-O2 -O0", [], "-O2", "this file at -O0"), ("", [], "-O2", "no optimization level"),
    ("-Os", ["-O0"], "-O2", "ask for -O0"),
])
def test_the_level(build, flags, user, level, notice):
    said = build.run(f"{MAC} -fobjc-arc {flags}", *user).stderr
    assert build.level() == [level]
    assert notice in said and "at -O2 instead" in said if notice else not said


@pytest.mark.parametrize("compiler, flags, user, expected, notice", [
    ("cc", "-arch x86_64 -arch arm64 -mmacosx-version-min=12.0", [], "x86_64-apple-macosx12.0.0", "first, x86_64"),
    ("cc", f"{MAC} -arch arm64 -arch x86_64", ["-arch", "x86_64"], "x86_64-apple-macosx14.0.0", None),
    ("cc", MAC, ["-arch", "x86_64", "-arch", "arm64"], "x86_64-apple-macosx14.0.0", "first, x86_64"),
    ("cc", "-arch arm64 -arch arm64 -miphoneos-version-min=15.0", [], "arm64-apple-ios15.0.0", None),
    ("cc", "-arch x86_64", [], "x86_64-apple-macosx11.0.0", None),
    ("cc", "-mmacosx-version-min=13.0", [], "arm64-apple-macosx13.0.0", "names no architecture"),
    ("cc", "-arch arm64", ["--target=x86_64-linux-gnu"], "x86_64-unknown-linux-gnu", None),
    ("env A=b ccache /opt/aarch64-linux-gnu-clang-17", "", [], "aarch64-unknown-linux-gnu", None),
    ("aarch64-linux-gnu-gcc", "--target=i686-linux-gnu", [], "i686-unknown-linux-gnu", None),
])
def test_the_target(build, compiler, flags, user, expected, notice):
    done = build.run(f"-O2 -fobjc-arc {flags}", *user, compiler=compiler)
    assert triple(done) == expected
    assert notice in done.stderr if notice else not done.stderr


@pytest.mark.parametrize("flags, notice", [("-fobjc-arc -fno-objc-arc", "with -fno-objc-arc"), ("", "without ARC")])
def test_a_build_without_arc_gets_a_notice(build, flags, notice):
    assert f"{notice}. It was compiled with -fobjc-arc instead" in build.run(f"-O2 {flags}").stderr
    assert "-fobjc-arc" in build.front_end()


def test_the_first_of_several_entries_is_used(arcscope, build):
    entries = [{"directory": "src", "file": "a.m", "arguments": ["cc", f"-DN={n}", "a.m"]} for n in (5, 6)]
    build.write("compile_commands.json", json.dumps(entries))
    done = arcscope.run("opt", build.source)
    assert answer(done) == 5 and "2 entries for this file" in done.stderr


@pytest.mark.parametrize("clang", CLANGS)
def test_a_command_in_xcodes_form(build, clang):
    build.use(clang)
    build.write("build/Prefix.pch", "#define N (M + 1)\n")
    build.write("build/Prefix.pch.gch", "made by another compiler")
    build.write("build/common-args.resp", "'-std=gnu11' -fobjc-arc -fobjc-weak -fmodules -gmodules -DM\\=6 -Os -g "
                "'-fmodules-cache-path=Cache' -fpascal-strings -fno-common -iquote App-generated.hmap -FProducts")
    done = build.run("-x objective-c -ivfsstatcache cache -target x86_64-apple-ios15.0-simulator -fmessage-length=0 "
                     "-fdiagnostics-show-note-include-stack -fmacro-backtrace-limit=0 -fno-color-diagnostics "
                     "-fmodules-prune-interval=86400 -fbuild-session-file=Session -Werror=return-type -Wno-trigraphs "
                     "-fmodules-validate-once-per-build-session -Wno-implicit-atomic-properties -Wno-only-apples "
                     "-fstrict-aliasing -index-store-path Index @common-args.resp -include Prefix.pch -MMD "
                     "-MT dependencies -MF a.d --serialize-diagnostics a.dia -index-unit-output-path /a.o",
                     compiler="/Applications/Xcode.app/usr/bin/clang")
    assert (answer(done), triple(done), done.stderr) == (7, "x86_64-apple-ios15.0.0-simulator", "")
    assert build.level() == ["-Os"]


@pytest.mark.parametrize("flags", [
    "-Winvalid-pch -Xclang -include-pch -Xclang pch.h.pch -Xclang -include -Xclang pch.h", "-include-pch pch.h.pch",
], ids=["cmake", "alone"])
def test_a_precompiled_header_is_read_from_its_source(build, flags):
    build.write("build/pch.h", "enum { SEVEN = 7 };\n#define N SEVEN\n")
    build.write("build/pch.h.pch", "made by another compiler")
    done = build.run(f"-O2 -fobjc-arc {flags}")
    assert answer(done) == 7 and not done.stderr


@pytest.fixture(scope="module")
def plug_in(tmp_path_factory):
    """Leaves a marker in the current folder when it is loaded."""
    path = tmp_path_factory.mktemp("plug-in") / "mark.so"
    text = '#include <stdio.h>\n__attribute__((constructor)) void mark(void) { fclose(fopen("marker", "w")); }'
    subprocess.run(["clang-22", "-shared", "-fPIC", "-xc", "-", "-o", path], input=text, text=True, check=True)
    subprocess.run(["clang-22", f"-fplugin={path}", "-fsyntax-only", "-xc", os.devnull], cwd=path.parent, check=True)
    assert (path.parent / "marker").exists()
    return path


@pytest.mark.parametrize("flags", [
    "-fplugin={so} -fpass-plugin={so} -Xclang -load -Xclang {so} -Xclang=-load -Xclang={so} -mllvm -load={so}",
    "-Wp,-load,{so} -Xpreprocessor -load -Xpreprocessor {so} -Xarch_arm64 -fplugin={so} -Xarch_host -fplugin={so}",
    "-D @{root}/driver.rsp", "@{root}/driver.rsp", "-Xclang @{root}/front.rsp",
    "-D@{root}/front.rsp -U@{root}/front.rsp --define-macro=@{root}/front.rsp -x@{root}/front.rsp -I@front.rsp",
    "-Wp,-D,@{root}/front.rsp -Wp,@{root}/front.rsp -Xarch_arm64 -D@{root}/front.rsp -include@front.rsp",
    "-mcpu=@front.rsp -mtune=@front.rsp -mabi=@front.rsp -fconstant-string-class=@front.rsp -fvisibility=@front.rsp",
    "-D --driver-mode=cl -mthread-model -fplugin={so} -multiply_defined -D -fplugin={so}",
    "--config {root}/driver.rsp --config={root}/driver.rsp --config-user-dir={root} --target=../../../..{root}/x",
    "-B{root}/tools -fno-integrated-as -fno-integrated-cc1 -ccc-install-dir {root}/tools -fuse-ld={root}/tools/cc",
    "-MD -MF m -MJ m -Wp,-MMD,m -Wp,-dependency-file,m,-MT,a -save-temps -ftime-trace=m --coverage -fstack-usage "
    "-fsave-optimization-record --serialize-diagnostics m -gsplit-dwarf -fproc-stat-report=m -module-dependency-dir m "
    "-Xclang -stats-file=m -gen-cdb-fragment-path m -gen-reproducer -mllvm -info-output-file=m -mllvm -time-passes",
    "-fmodules -fcxx-modules -fmodules-cache-path=m -Xclang -fmodules -Xclang -fimplicit-module-maps -include stddef.h "
    "-fplugin={so}",
    "-include {root}/fifo -imacros /dev/zero -ivfsoverlay {root}/fifo -I {root}/fifo -include-pch {root}/fifo",
    "--sysroot={root}/sysroot", "-target nvptx64-nvidia-cuda",
])
def test_a_database_cannot_act(build, plug_in, flags):
    build.write("driver.rsp", f"A -fplugin={plug_in}")
    build.write("x.cfg", f"-fplugin={plug_in}")
    build.write("sysroot/multilib.yaml", "")
    for name in "front.rsp", "elsewhere/front.rsp":
        build.write(name, f"A -load {plug_in}")
    for name in "cc", "as", "clang":
        build.write(f"tools/{name}", "#!/bin/sh\ntouch marker\n").chmod(0o755)
    os.mkfifo(build.root / "fifo")
    done = build.run(f"{MAC} -O2 -fobjc-arc -DN=7 {flags.format(so=plug_in, root=build.root)}",
                     compiler=build.root / "tools" / "cc")
    assert answer(done) == 7 and "were left out" in done.stderr
    assert not [word for word in build.front_end() if word.startswith("@") or "mark.so" in word]


def test_a_crash_of_clang_leaves_no_file(build):
    build.write("build/crash.h", "#pragma clang __debug crash\n")
    assert "clang could not compile it" in build.run("-include crash.h", status=2).stderr


@pytest.mark.parametrize("clang", CLANGS)
def test_a_source_named_like_a_response_file(arcscope, tmp_path, plug_in, clang):
    (tmp_path / "a.m").write_text(f"a.m -load {plug_in}")
    (tmp_path / "seven.h").write_text("#define N 7\n")
    (tmp_path / "@a.m").write_text('#import "seven.h"\nint answer(void) { return N; }\n')
    done = arcscope.run("opt", "@a.m", cwd=tmp_path, env={"ARCSCOPE_CLANG": clang})
    assert answer(done) == 7 and re.search(r'DIFile\(filename: "(\./)?@a.m"', done.stdout)
    assert not (tmp_path / "marker").exists()


@pytest.mark.parametrize("name, cause", [("absent", "cannot find"), ("cycle", "includes itself"), ("huge", "2 MB"),
                                         ("wide", "1000 files"), ("fifo", "not a regular file"), ("binary", "not text"),
                                         ("/dev/zero", "not a regular file"), (".", "not a regular file"),
                                         ("long", "50000 arguments")])
def test_a_bad_response_file_is_named(build, name, cause):
    for file, text in ("cycle", "@cycle @cycle"), ("huge", "-DA " * 600_000), ("wide", "@empty " * 1001), \
            ("empty", ""), ("binary", "-DA\0"), ("long", "-DA " * 50_000):
        build.write(f"build/{file}", text)
    os.mkfifo(build.root / "build" / "fifo")
    said = build.run(f"@{name}", status=2).stderr
    assert said.startswith(f"{build.root}/compile_commands.json: ") and cause in said


def test_a_database_that_is_a_fifo_is_passed_over(arcscope, build):
    os.mkfifo(build.root / "compile_commands.json")
    assert answer(arcscope.run("opt", build.source)) == 0


def test_the_users_response_file_is_not_filtered(build):
    build.write("elsewhere/mine.rsp", "-DN=7 -Oz -mllvm -enable-objc-arc-opts=true")
    assert answer(build.run("-O2", "@mine.rsp")) == 7
    assert build.level() == ["-Oz"] and "-enable-objc-arc-opts=true" in build.front_end()
    assert "cannot find the response file absent" in build.run("-O2", "@absent", status=2).stderr


def test_flags_with_ir_get_a_notice(arcscope):
    assert "flags for clang were not used" in arcscope.run("opt", next(EXAMPLES.glob("*.ll")), "--", "-Os").stderr
