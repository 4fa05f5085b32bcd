"""Holds every verdict against what LLVM's own passes do to the call.

Each instruction of the input gets its position as metadata, which the passes ignore and which no call that they create
inherits. So LLVM's output shows which calls survived, as what, and where new ones stand.
"""
import re
from collections import Counter
from dataclasses import dataclass

import pytest

import generator
from differential import PASS_LISTS
from ir_text import llvm_opt
from support import EXAMPLES, LLVM_TESTS

PASSES = (*PASS_LISTS, "objc-arc-expand", "objc-arc,objc-arc", "objc-arc-contract,objc-arc")
BODY = re.compile(r"^(define .*\n)((?s:.*?))^}$", re.M)
# With its further lines, as an invoke, a switch or a landing pad has. Debug records are not instructions.
INSTRUCTION = re.compile(r"^  [^ \]].*(?:\n(?:    [^#\n].*|  \].*))*", re.M)
# Some of LLVM's tests give the prefix to ordinary functions.
ENTRY_POINT = r"(?:retain|release|autorelease|\w*[cC]laim|unretained|\w+Weak|storeStrong|clang\.|sync\.|arc\.)[\w.]*"
RUNTIME_CALL = re.compile(rf"^  (?:\S+ = )?(?:\w+ )?call [^@]*@llvm\.objc\.({ENTRY_POINT})\(")
ATTACHED = re.compile(r'"clang\.arc\.attachedcall"\(ptr @([\w.]+)\)')
LABEL = re.compile(r'^("[^"]*"|[-\w$.]+):', re.M)


@dataclass
class Instruction:
    id: int  # None for one that a pass created
    kind: str  # None unless it is an ARC call
    attached: str
    text: str


def with_positions(module):
    def tag(function):
        positions = iter(range(len(function[2])))
        return function[1] + INSTRUCTION.sub(lambda line: f"{line[0]}, !position !{{i64 {next(positions)}}}",
                                             function[2]) + "}"
    return BODY.sub(tag, module)


def instructions(module):
    """For each defined function, in order, the list of its instructions."""
    nodes = dict(re.findall(r"^!(\d+) = !\{i64 (\d+)\}", module, re.M))

    def read(text):
        position = re.search(r"!position !(\d+)", text)
        runtime, attached = RUNTIME_CALL.match(text), ATTACHED.search(text)
        kind = runtime[1] if runtime else "attachedcall" if attached else None
        return Instruction(position and int(nodes[position[1]]), kind, attached and attached[1], text)
    return [[read(text) for text in INSTRUCTION.findall(function[2])] for function in BODY.finditer(module)]


def new_calls(output):
    """How many calls of each kind were created directly above each surviving instruction."""
    found, below = Counter(), None
    for instruction in reversed(output):
        if instruction.id is not None:
            below = instruction.id
        elif instruction.text.startswith("  br "):
            below = None
        elif instruction.kind:
            found[instruction.kind, below] += 1
    return found


def check_fate(call, before, survivors):
    was, survivor = before[call["id"]], survivors.get(call["id"])
    assert call["kind"] == was.kind
    if survivor:
        unchanged = (survivor.kind, survivor.attached) == (was.kind, was.attached)
        assert call["fate"] == ("kept" if unchanged else "rewritten" if survivor.kind else "removed")
        assert call["becomes"] == []
        return
    kinds = {heir["kind"] for heir in call["becomes"]}
    if call["fate"] == "removed":
        assert not kinds
    elif call["fate"] == "rewritten" and kinds:
        assert kinds != {was.kind}
    elif call["fate"] == "rewritten":
        assert any(survivors[partner].kind.startswith("retainAutorelease") for partner in call["partners"]
                   if partner in survivors)
    else:
        assert was.kind in kinds
    if call["fate"] == "kept":
        (heir,) = call["becomes"]
        assert heir["before"] == next(n for n in range(call["id"], len(before)) if n in survivors)


def check_order(calls, before, after):
    """With nothing but kept and removed calls, the output is the input less the removed ones; with a move it is not."""
    fates = {call["fate"] for call in calls}
    if "rewritten" in fates:
        return
    survivors = {instruction.id for instruction in after}
    stays = {call["id"] for call in calls if call["fate"] != "removed"}
    expected = [old.kind if old.id not in survivors else old.id for old in before if old.id in survivors | stays]
    found = [new.kind if new.id is None else new.id for new in after if new.id is not None or new.kind]
    if "moved" not in fates:
        assert found == expected
    elif not any(call["fate"] == "moved" and "trades places" in call["summary"] for call in calls):
        assert found != expected


def check_path(call, edges, block_of):
    path = call["path"]
    assert set(zip(path, path[1:])) <= edges
    stops = [block_of[item["id"]] for item in call["evidence"] if item["on_path"] and "edge" not in item]
    assert set(stops) <= set(path)
    for item in call["evidence"]:
        if "edge" in item:
            edge = item["edge"]["from"], item["edge"]["to"]
            assert edge in edges and (not item["on_path"] or edge in zip(path, path[1:]))


def graph(body, entry):
    """The edges of a function as pairs of labels, and the label of each instruction's block."""
    parts = LABEL.split(body)
    edges, block_of = set(), []
    for label, text in zip([entry, *parts[1::2]], parts[::2]):
        block_of += [label] * len(INSTRUCTION.findall(text))
        edges |= {(label, target) for target in re.findall(r'label %("[^"]*"|[-\w$.]+)', text)}
    return edges, block_of


def check_function(explained, before, after, body):
    calls = explained["calls"]
    assert [call["id"] for call in calls] == [instruction.id for instruction in before if instruction.kind]
    survivors = {instruction.id: instruction for instruction in after if instruction.id is not None}
    edges, block_of = graph(body, explained["blocks"][0]["name"])
    for call in calls:
        assert call["summary"].endswith(".") and "(null)" not in call["summary"]
        assert call["reason"] != "no-rule" or re.match(r"sync\.|claim|arc\.annotation", call["kind"])
        check_fate(call, before, survivors)
        check_path(call, edges, block_of)
    heirs = {heir["id"]: (heir["kind"], heir.get("before")) for call in calls for heir in call["becomes"]}
    assert Counter(heirs.values()) == new_calls(after)
    check_order(calls, before, after)


def check_module(arcscope, source, passes):
    module = llvm_opt("-S", input=with_positions(llvm_opt("-S", input=source)))
    output = llvm_opt("-S", f"-passes={passes}", "-disable-verify", input=module)
    functions = arcscope.explain("-", "--passes", passes, input=module).values()
    bodies = [function[2] for function in BODY.finditer(module)]
    assert len(functions) == len(bodies)
    for explained, before, after, body in zip(functions, instructions(module), instructions(output), bodies):
        try:
            check_function(explained, before, after, body)
        except AssertionError as error:
            raise AssertionError(f"in {explained['name']}") from error


@pytest.mark.both_builds
@pytest.mark.parametrize("passes", PASSES)
def test_generated(arcscope, passes):
    check_module(arcscope, generator.module(PASSES.index(passes), 100 if arcscope.sanitized else 300), passes)


@pytest.mark.parametrize("passes", PASS_LISTS)
def test_examples(optimised, passes):
    for path in sorted(EXAMPLES.glob("*.ll")):
        check_module(optimised, path.read_text(), passes)


@pytest.mark.skipif(not LLVM_TESTS.exists(), reason="LLVM's tests are not beside the project")
@pytest.mark.parametrize("passes", PASS_LISTS)
def test_llvm_tests(optimised, passes):
    for path in [*sorted(LLVM_TESTS.glob("21/*.ll")), LLVM_TESTS / "14" / "basic.ll"]:
        check_module(optimised, path.read_text(), passes)
