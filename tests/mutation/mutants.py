"""Deletes and moves retains and releases in the text of a function, keeping it valid IR."""
import re

DEFINITION = re.compile(r"^define [^@\n]*@(\w+)\(.*?^}\n", re.M | re.S)
CALL = re.compile(r"  (?:(%[\w.]+) = )?(?:\w*tail )?call \w+ @llvm\.objc\.(retain|release|autorelease)\w*"
                  r"\(ptr (?:\w+ )*(%[\w.]+)\)")
BUNDLE = re.compile(r' \[ "clang\.arc\.attachedcall"\(ptr @llvm\.objc\.(\w+)\) \]')
LABEL = re.compile(r"([\w.]+):")


class Module:
    def __init__(self, text):
        self.functions = {match[1]: match[0] for match in DEFINITION.finditer(text)}
        self.rest = DEFINITION.sub("", text)

    def holding(self, functions):
        """The module with these definitions instead of its own, each renamed to its key."""
        return self.rest + "".join(re.sub(r"@\w+", f"@{name}", body, count=1) for name, body in functions.items())


def calls(lines, *kinds):
    return [index for index, line in enumerate(lines) if (call := CALL.match(line)) and call[2] in kinds]


def take_out(lines, index):
    """The lines with one call left blank, and its result replaced by its argument."""
    result, _, argument = CALL.match(lines[index]).groups()
    lines = [*lines[:index], "", *lines[index + 1:]]
    return [re.sub(re.escape(result) + r"(?![\w.])", argument, line) for line in lines] if result else lines


def block_of_each(lines):
    block = None
    for line in lines:
        block = label[1] if (label := LABEL.match(line)) else block
        yield block


def places_for(lines, value):
    """The lines before which a use of the value may stand: those that no path reaches without its definition."""
    blocks = list(block_of_each(lines))
    defined = next((index for index, line in enumerate(lines) if line.startswith(f"  {value} = ")), 1)
    avoiding, pending = set(), [blocks[1]]
    while pending:
        block = pending.pop()
        if block != blocks[defined] and block not in avoiding:
            avoiding.add(block)
            pending += [target for line, owner in zip(lines, blocks) if owner == block
                        for target in re.findall(r"label %([\w.]+)", line)]
    return [index for index, line in enumerate(lines)
            if re.match(r"  [%a-z]", line) and " = phi " not in line and blocks[index] not in avoiding
            and (blocks[index] != blocks[defined] or index > defined)]


def delete_call(rng, lines):
    attached = [index for index, line in enumerate(lines) if BUNDLE.search(line)]
    for index in rng.sample(found := calls(lines, "retain", "release", "autorelease") + attached, min(1, len(found))):
        if index in attached:
            return [*lines[:index], BUNDLE.sub("", lines[index]), *lines[index + 1:]]
        return take_out(lines, index)
    return lines


def delete_pair(rng, lines):
    pairs = [(retain, release) for retain in calls(lines, "retain") for release in calls(lines, "release")
             if retain < release and CALL.match(lines[release])[3] in CALL.match(lines[retain]).groups()]
    if not pairs:
        return lines
    retain, release = rng.choice(pairs)
    return take_out(take_out(lines, release), retain)


def move(rng, lines, within_block):
    if not (found := calls(lines, "retain", "release", "autorelease")):
        return lines
    index = rng.choice(found)
    blocks = list(block_of_each(lines))
    places = [place for place in places_for(lines, CALL.match(lines[index])[3])
              if (blocks[place] == blocks[index]) == within_block and place not in (index, index + 1)]
    if not places:
        return lines
    rest, place = take_out(lines, index), rng.choice(places)
    return [*rest[:place], lines[index], *rest[place:]]


MUTATIONS = {
    "Delete one call": delete_call,
    "Delete a retain and a release": delete_pair,
    "Move a call within its block": lambda rng, lines: move(rng, lines, within_block=True),
    "Move a call to another block": lambda rng, lines: move(rng, lines, within_block=False),
}


def mutate(rng, body, attempts):
    """Distinct mutants, each with the name of its mutation."""
    # Numbered values would have to stay in order.
    lines = [line for line in re.sub(r"%(\d+)\b", r"%n\1", re.sub(r"(?m)^(\d+):", r"n\1:", body)).split("\n") if line]
    found = {"\n".join(lines) + "\n": None}
    for name in rng.choices(list(MUTATIONS), k=attempts):
        found.setdefault("\n".join(filter(None, MUTATIONS[name](rng, lines))) + "\n", name)
    return [(name, mutant) for mutant, name in found.items() if name]
