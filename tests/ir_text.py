"""Printed IR, taken apart for comparison."""
import re
import subprocess

from support import ROOT

INPUTS = ROOT / "tests" / "inputs"

PAIR = """\
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

define void @pair(ptr %x) {
  %r = call ptr @llvm.objc.retain(ptr %x)
  call void @llvm.objc.release(ptr %x)
  ret void
}
"""


def llvm_opt(*arguments, **options):
    return subprocess.run(["opt-22", *map(str, arguments)], capture_output=True, text=True, check=True,
                          **options).stdout


def without_name(module):
    """The module without the lines that name its file."""
    return re.sub(r"^(; ModuleID|source_filename) = .*\n", "", module, flags=re.M)


def definitions(module):
    """The text of each defined function, by name, with attribute groups written out and no comments."""
    groups = dict(re.findall(r"^attributes (#\d+) = (.*)$", module, re.M))
    found = re.finditer(r'^define [^@\n]*@("[^"]*"|[-\w$.]+)\(.*?^}$', module, re.M | re.S)
    return {match[1]: re.sub(r"#\d+| +; preds.*", lambda part: groups.get(part[0], ""), match[0]) for match in found}


def count_calls(text, runtime):
    return len(re.findall(rf"call [^@\n]*@llvm\.objc\.{runtime}\(", text))
