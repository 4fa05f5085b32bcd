"""Has opt-22 confirm every remedy and what-if that arcscope offers: PYTHONPATH=tests python3 -m remedies FILE..."""
import re
import subprocess
import sys
from collections import defaultdict

from differential import OPT, parts
from support import ROOT, Arcscope

COUNTED = re.compile(r"call [^@\n]*@llvm\.objc\.(?:retain|retainAutoreleasedReturnValue|release)\(")


def llvm_result(module, index):
    """One function as LLVM's pass leaves it. Functions are taken by position, since IR escapes their names."""
    done = subprocess.run([OPT, "-S", "-passes=objc-arc"], input=module, capture_output=True, check=True,
                          encoding="utf-8", errors="surrogateescape")
    return list(parts(done.stdout).values())[index]


def offers(function):
    """The ids of the calls that each set of assumptions is said to remove."""
    found = defaultdict(list)
    for call in function["calls"]:
        for remedy in call["remedies"] + call["what_ifs"]:
            found[tuple(remedy["assume"])].append(call["id"])
    return found


def confirm(arcscope, path):
    """Returns how many remedies were offered on a file, having checked each."""
    count = 0
    unchanged = arcscope.run("opt", path, "--passes=none").stdout
    for index, (name, function) in enumerate(arcscope.explain(path).items()):
        baseline = None
        for assumptions, ids in offers(function).items():
            baseline = baseline or llvm_result(unchanged, index)
            options = [path, "--function", name, *(f"--assume={assumption}" for assumption in assumptions)]
            result = llvm_result(arcscope.run("opt", "--passes=none", *options).stdout, index)
            assert len(COUNTED.findall(result)) < len(COUNTED.findall(baseline)), options
            # LLVM's output does not say which call went, so it must be the output in which arcscope says so.
            assert result == list(parts(arcscope.run("opt", *options).stdout).values())[index], options
            fates = {call["id"]: call["fate"] for call in arcscope.explain(*options)[name]["calls"]}
            assert all(fates[call] == "removed" for call in ids), options
            count += len(ids)
    return count


if __name__ == "__main__":
    print(sum(confirm(Arcscope(ROOT / "build"), path) for path in sys.argv[1:]), "remedies confirmed")
