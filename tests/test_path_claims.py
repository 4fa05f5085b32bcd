"""What a summary claims about paths is true of the CFG. path_claims.py has the claims and their checks."""
import random
import re
from collections import Counter

import generator
from ir_text import llvm_opt
from path_claims import CLAIMS, violations
from support import EXAMPLES
from test_reasons import PRELUDE, RELEASE, RETAIN, cases, diamonds
from test_verdicts import BODY

STATEMENTS = (RETAIN, RELEASE) * 4 + ("  call void @llvm.objc.release(ptr %x)", "  call void @opaque()",
                                      "  call void @peek(ptr %x)") * 2 + (
    "  call void @llvm.objc.autoreleasePoolPop(ptr null)",)
# Sentences that speak of paths, but state a rule and nothing about the function.
RULES = re.compile(r"is paired only if every path|only one such split|check for loops rejects"
                   r"|could land inside the loop|does not follow back edges|more paths than it can count"
                   r"|could be removed only if|other paths now skip it|works only directly after"
                   r"|inert global on every incoming edge|first pushed into the paths|picks a value by the path taken"
                   r"|with a single input")


def tangle(seed):
    """Calls on one pointer in a random graph, which gives far more odd loops and joins than structured code does."""
    chance = random.Random(seed)
    count = chance.randint(2, 7)
    lines = [f"define void @tangle{seed}(ptr %x, i1 %c, i32 %n) {{", "entry:"]
    for block in range(count):
        lines += chance.choices(STATEMENTS, k=chance.choice((0, 1, 1, 2, 3)))
        if chance.random() < 0.01:
            lines += [re.sub(r"\b[ab]\d+", rf"\g<0>.{block}", line) for line in diamonds(33)]
        a, b, c = (f"label %k{chance.randint(1 if chance.random() < 0.2 else block + 1, count)}" for _ in range(3))
        lines += [chance.choice((f"  br {a}", f"  br i1 %c, {a}, {b}", f"  br i1 %c, {a}, {b}",
                                 f"  switch i32 %n, {a} [ i32 0, {b} i32 1, {c} ]")), f"k{block + 1}:"]
    return "\n".join([*lines, *chance.choices(STATEMENTS, k=chance.randint(0, 2)), "  ret void\n}\n"])


def modules():
    for seed in range(2):
        yield generator.module(seed, 300), ["--passes=objc-arc"]
    yield generator.module(2, 100), ["--passes=objc-arc-contract"]
    yield PRELUDE + "".join(map(tangle, range(1000))), ["--passes=objc-arc"]
    for path in sorted(EXAMPLES.glob("*.ll")):
        yield path.read_text(), ["--passes=objc-arc"]
    by_file = {}
    for case in cases():
        text, options = case.values
        if "invalid-function" not in text:
            by_file.setdefault((case.id.rpartition("-")[0], tuple(options)), []).append(text)
    for (_, options), texts in by_file.items():
        yield PRELUDE + "\n".join(texts), options


def unchecked(explained):
    sentences = {sentence for call in explained["calls"] for sentence in re.split(r"(?<=\.) ", call["summary"])}
    return {sentence for sentence in sentences if re.search(r"(?<! in) (paths?|loop|edge)[ ,.]", sentence)
            and not RULES.search(sentence) and not any(pattern.search(sentence) for pattern in CLAIMS)}


def test_claims_hold(optimised):
    seen, false, new = Counter(), [], set()
    for source, options in modules():
        module = llvm_opt("-S", input=source)
        functions = optimised.explain("-", "--ir-names", *options, input=module).values()
        for explained, body in zip(functions, BODY.finditer(module), strict=True):
            false += violations(explained, body[2], seen)
            new |= unchecked(explained)
    assert false == []
    assert new == set(), "these sentences need a check in path_claims.py"
    assert set(seen) == {check.__name__ for check in CLAIMS.values()}
