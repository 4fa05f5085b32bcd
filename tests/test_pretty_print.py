"""What clang makes of Objective-C reads as its source again, for Apple's runtime and GNUstep's."""
import re
import subprocess

import pytest

from support import ROOT

TARGETS = {"apple": ["-target", "arm64-apple-macos14"], "gnustep": ["-fobjc-runtime=gnustep-2.0"]}

EXPECTED = [
    "-[Tray my_put:for:]",
    "  %self->_top = %item",
    "  %N = %self->_top",
    "  %N->_top = %item",
    "  storeWeak &%self->_owner, %owner",
    "block in -[Tray my_run:]",
    "  later(^{block #N})",
    "  %N->code = ^{block}",
    "  %N->capture1 = %self",
    "  %N = %N->capture2",
    "~ %N = %N->code",
    "~ %N->descriptor = @__block_descriptor",
    "  [%self note:1 format:%message, %reader]",
    "  %N(%N)",
    '  note("global")',
    "-[Archive deliver:to:]",
    "  [super deliver:%message to:%reader]",
    "  %self->_last = %message",
    "  [%N box]",
    "  [%N respondsToSelector:@selector(box)]",
    '  [Inbox log:@"delivered %@ in time", %message, @protocol(Sender)]',
    '  [Inbox log:@"tiny"]',
    '  [Inbox log:@"déjà vu, encore"]',
    "+[Archive(Extras) clear]",
    "~ %N = Inbox",
    "~ %N = offsetof(_last)",
    "~ %N = &%self->_last",
]


@pytest.mark.parametrize("runtime", TARGETS)
def test_messages_read_as_written(arcscope, tmp_path, runtime):
    ir = tmp_path / "Messages.ll"
    subprocess.run(["clang-22", *TARGETS[runtime], "-fobjc-arc", "-fblocks", "-O2", "-fno-discard-value-names", "-w",
                    "-S", "-emit-llvm", ROOT / "tests" / "inputs" / "Messages.m", "-o", ir], check=True)
    shown = subprocess.run([arcscope.build / "tests" / "unit" / "test-pretty-print", ir], stdout=subprocess.PIPE,
                           encoding="utf-8", check=True).stdout
    lines = re.sub(r"(?<=%)(?!self|item|owner|message|reader)[\w.]+|(?<=block #)\d+", "N", shown).splitlines()
    assert [line for line in EXPECTED if line not in lines] == [], shown
    assert not re.search(r"OBJC_|objc_msgSend|objc_selector|objc_ivar|objc_alloc", shown)
