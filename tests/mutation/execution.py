"""Compiles functions without optimization and runs them in world.c, which counts references for real."""
import re
import subprocess
from pathlib import Path

from mutation.mutants import BUNDLE

WORLD = Path(__file__).with_name("world.c")


def lower_line(line):
    if "@llvm.objc.clang.arc." in line:
        return ""
    if bundle := BUNDLE.search(line):
        result = line.split()[0]
        return f"{BUNDLE.sub('', line)}\n  %attached.{result[1:]} = call ptr @world_{bundle[1]}(ptr {result})"
    if " atomicrmw " in line:
        return f"{line}\n  call void @other_thread()"
    return line


def lower(module):
    """Each runtime call goes to the world, and another thread gets its turn after each atomic exchange."""
    lowered = "\n".join(map(lower_line, module.split("\n"))).replace("@llvm.objc.", "@world_")
    return re.sub(r"(?m)^target .*|^!llvm\.module\.flags.*", "", lowered) + "declare void @other_thread()\n"


def faults(folder, originals, variants, original_of):
    """For each variant, the first fault that it shows in a world where its original shows none, or ""."""
    table = "".join(f"void *{name}(void *, void *, int);\n" for name in {*original_of, *original_of.values()})
    table += "void *(*const cases[])(void *, void *, int) = {"
    table += "".join(f"{original}, {variant},\n" for variant, original in original_of.items()) + "0};\n"
    sources = {"cases.c": table, "originals.ll": lower(originals), "variants.ll": lower(variants)}
    for name, text in sources.items():
        (folder / name).write_text(text)
    subprocess.run(["clang-22", "-O2", "-c", WORLD], cwd=folder, check=True)
    subprocess.run(["clang-22", "-O0", "-w", "-no-pie", "-o", "world", "world.o", *sources], cwd=folder, check=True)
    lines = subprocess.run([folder / "world"], capture_output=True, text=True, check=True).stdout.splitlines()
    return dict(zip(original_of, lines, strict=True))
