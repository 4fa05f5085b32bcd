"""What the summaries claim about paths, each with a check against a CFG that is read from the IR's text.

Of arcscope's answer the checks take the calls' pointers, fates and citations. All reachability is worked out here.
"""
import re
from functools import cache, cached_property

from test_verdicts import INSTRUCTION, LABEL

CLAIMS = {}
BLOCK = r"(?:block )?([-\w$.]*\w)"
# The kinds of call that a rule makes a plain retain or release before pairing.
BECOMES = {("retainAutoreleasedReturnValue", "rv-not-adjacent"): "retain",
           ("loadWeakRetained", "weak-load-forwarded"): "retain",
           ("unsafeClaimAutoreleasedReturnValue", "rv-handshake"): "release",
           ("autorelease", "autorelease-unused"): "release",
           ("autoreleaseReturnValue", "autorelease-unused"): "release"}
OVERFLOW = 2 ** 32 - 1


class Function:
    """Instructions by id. A path is a sequence of them."""

    def __init__(self, explained, body):
        self.calls = {call["id"]: call for call in explained["calls"]}
        self.text, self.block_of, self.first, self.last, self.successors = [], [], {}, {}, {}
        parts = LABEL.split(re.sub(r";.*", "", body))
        for label, text in zip([explained["blocks"][0]["name"], *parts[1::2]], parts[::2]):
            if lines := INSTRUCTION.findall(text):
                self.first[label], self.last[label] = len(self.text), len(self.text) + len(lines) - 1
                self.successors[label] = re.findall(r"label %([-\w$.]+)", lines[-1])
                self.text += lines
                self.block_of += [label] * len(lines)
        self.rounds = max(map(int, re.findall(r"round (\d+)", " ".join(c["details"] for c in self.calls.values()))),
                          default=0)

    @cached_property
    def search(self):
        """The reachable blocks in postorder, and the edges that return to a block on the search's stack."""
        finished, back, stack = [], set(), []

        def visit(block):
            stack.append(block)
            for successor in self.successors[block]:
                if successor in stack:
                    back.add((block, successor))
                elif successor not in finished:
                    visit(successor)
            finished.append(stack.pop())
        visit(self.block_of[0])
        return finished, back

    def forward(self, block):
        return [to for to in self.successors[block] if (block, to) not in self.search[1]]

    @cache
    def paths_to(self, block):
        return sum(self.paths_to(b) * n for b in self.search[0] if (n := self.forward(b).count(block))) or 1

    @cache
    def paths_from(self, block):
        return sum(map(self.paths_from, self.forward(block))) or 1

    def after(self, starts, avoiding=(), loops=True):
        """The instructions that can run after one of `starts`. A path ends at any of `avoiding`, and includes it."""
        found, pending = set(), list(starts)
        while pending:
            at = pending.pop()
            block = self.block_of[at]
            targets = self.successors[block] if loops else self.forward(block)
            for step in [self.first[to] for to in targets] if at == self.last[block] else [at + 1]:
                if step not in found and step not in avoiding:
                    pending.append(step)
                found.add(step)
        return found

    def onward(self, starts, avoiding=(), loops=True):
        """The instructions that a path from one of `starts` passes without meeting any of `avoiding`."""
        starts = set(starts) - set(avoiding)
        return (starts | self.after(starts, avoiding, loops)) - set(avoiding)

    def places(self, ids):
        """Where those instructions stand, and where any that is pushed into a phi's predecessors does."""
        ids = set(ids)
        pushed = {self.block_of[n] for n in ids if n in self.calls and "pushed-into-phi" in self.calls[n]["history"]}
        return ids | {self.last[block] for block, targets in self.successors.items() if pushed & set(targets)}

    def definition(self, pointer):
        return {n for n, text in enumerate(self.text) if text.startswith(f"  {pointer} = ")}


def kind_of(call):
    return next((kind for (was, reason), kind in BECOMES.items() if was == call["kind"] and reason in call["history"]
                 ), call["kind"])


class Subject:
    """A call whose summary is being checked."""

    def __init__(self, function, call):
        self.f, self.call, self.id = function, call, call["id"]
        self.same = [other for other in function.calls.values() if other["pointer"] == call["pointer"]]
        # Past its definition, a name stands for another object.
        self.definition = function.definition(call["pointer"])

    def loaded(self, kind):
        """The reachable calls of the input on this pointer."""
        return {c["id"] for c in self.same if c["kind"] == kind and self.f.block_of[c["id"]] in self.f.search[0]}

    def standing(self, kind):
        """Those that the last round is sure to have found in their place."""
        return {c["id"] for c in self.same if kind_of(c) == kind and self.f.block_of[c["id"]] in self.f.search[0]
                and "pushed-into-phi" not in c["history"]
                and (c["fate"] == "kept" or self.f.rounds == 1 and "round 1" in c["details"])}

    def ever(self, kind):
        return self.f.places(c["id"] for c in self.same if kind_of(c) == kind)

    def members(self, kind):
        return self.f.places(n for n in (self.id, *self.call["partners"]) if kind_of(self.f.calls[n]) == kind)

    def cited(self, role, note=""):
        return self.f.places(e["id"] for e in self.call["evidence"] if e["role"] == role and note in e["note"])

    def edge(self, note):
        (edge,) = [e["edge"] for e in self.call["evidence"] if "edge" in e and note in e["note"]]
        assert edge["to"] in self.f.successors[edge["from"]]
        return edge["from"], edge["to"]

    def joins(self, above, below, loops=True):
        return bool(self.f.after(above, self.definition, loops) & set(below))


def claim(pattern):
    def register(check):
        CLAIMS[re.compile(pattern)] = check
        return check
    return register


@claim(r"No release of .* follows the retain")
def no_release_follows(s):
    assert not s.joins([s.id], s.loaded("release"))


@claim(r"The object (?:is \w+ under another name|goes into .*, and whatever that holds)")
def given_up_as_another_value(s):
    assert s.f.after([s.id]) & s.cited("partner", "Gives")


@claim(r"No plain retain of .* comes before the release")
def no_retain_before(s):
    assert not s.joins(s.loaded("retain"), [s.id])


@claim(r"No release of .* is left after the retain")
def no_release_left(s):
    assert not s.joins([s.id], s.standing("release")) and s.joins([s.id], s.cited("barrier", "Is gone"))


@claim(r"No plain retain of .* is left before it")
def no_retain_left(s):
    assert not s.joins(s.standing("retain"), [s.id]) and s.joins(s.cited("barrier", "Is gone"), [s.id])


@claim(r"The function has no (release|retain)( left)? ")
def function_has_none(s, kind, left):
    calls = [c for c in s.f.calls.values() if c["kind"] == kind]
    assert not [c for c in calls if c["fate"] == "kept"] if left or kind == "retain" else not calls


@claim(rf"A path leads from the retain of .* in {BLOCK} to the release in {BLOCK}, but (only by way of a loop's)?")
def unseen_partner(s, above, below, by_back_edge):
    retains, releases = ({n for n in s.ever(kind) if s.f.block_of[n] == block}
                         for kind, block in (("retain", above), ("release", below)))
    if s.id in retains | releases:
        retains, releases = ({s.id}, releases) if s.id in retains else (retains, {s.id})
    assert s.joins(retains, releases) and s.joins(retains, releases, loops=False) != bool(by_back_edge)
    if by_back_edge:
        latch, header = s.edge("Back edge")
        assert (latch, header) in s.f.search[1] and s.joins(retains, [s.f.last[latch]])
        assert s.f.onward([s.f.first[header]], s.definition) & releases
    else:
        assert s.f.paths_from(s.f.block_of[0]) >= OVERFLOW


@claim(r"the path .* (returns|unwinds|ends in unreachable|loops back) without releasing")
def path_without_release(s, ending):
    source, target = s.edge("has no release of")
    assert s.f.last[source] in s.f.after(s.ever("retain"))
    passed = s.f.onward([s.f.first[target]], s.standing("release"), loops=False)
    if ending == "loops back":
        latch, header = s.edge("Back edge")
        assert (latch, header) in s.f.search[1] and s.f.last[latch] in passed
    else:
        opcode = {"returns": "ret ", "unwinds": "resume|cleanupret|catchswitch"}.get(ending, "unreachable")
        assert any(re.match(rf"  (\S+ = )?({opcode})", s.f.text[n]) for n in passed)


@claim(r"the path .* (?:meets another retain of .*|to (this one)) before any release")
def path_to_other_retain(s, itself):
    source, target = s.edge("has no release of")
    retains = {s.id} if itself else s.cited("barrier", "Comes first")
    assert s.f.last[source] in s.f.after(s.ever("retain"))
    assert s.f.onward([s.f.first[target]], s.standing("release")) & retains


@claim(r"the path .* comes without a retain")
def path_without_retain(s):
    source, _ = s.edge("with no retain")
    assert s.f.last[source] in s.f.onward([0], s.standing("retain"))


@claim(r"the path .* has no retain of .* after( this release)?")
def path_after_other_release(s, itself):
    source, _ = s.edge("with no retain")
    releases = s.f.places([s.id]) if itself else s.cited("barrier", "Takes any retain")
    assert s.f.last[source] in s.f.onward(releases, s.standing("retain"))


@claim(r"the loop headed by .* can start its next turn after the retain of .* and before any release")
def next_turn(s):
    latch, header = s.edge("Back edge")
    assert (latch, header) in s.f.search[1]
    assert s.f.last[latch] in s.f.onward(s.members("retain"), s.standing("release"))


@claim(r"The retain could then run more often than the release")
def retain_runs_again(s):
    assert s.f.onward([s.f.first[s.edge("Back edge")[1]]]) & s.members("retain")


@claim(rf"(?:next turn of|it enters) the loop headed by {BLOCK}")
def loop_header(s, header):
    assert header in {to for _, to in s.f.search[1]} and s.f.first[header] in s.f.after(s.members("retain"))


@claim(rf"it spans {BLOCK}, which the unreachable {BLOCK} also enters")
def entered_from_dead_code(s, block, dead):
    assert dead not in s.f.search[0] and block in s.f.successors[dead]


@claim(rf"No path from the entry reaches {BLOCK}")
def unreachable(s, block):
    assert block not in s.f.search[0]


@claim(rf"the edge from {BLOCK} to {BLOCK}")
def edge_after_retain(s, source, target):
    assert target in s.f.successors[source] and s.f.last[source] in s.f.after(s.members("retain"))


@claim(rf"Then {BLOCK} branches, and the way to {BLOCK}")
def branch(s, source, target):
    assert {target} < set(s.f.successors[source])


@claim(rf"in different places on the paths that (join|part) in {BLOCK}, and (?:there is another \w+ in {BLOCK})?")
def partial_merge(s, how, first, second):
    def ways(block):
        return len(s.f.forward(block)) if how == "part" else sum(s.f.forward(b).count(block) for b in s.f.search[0])
    assert ways(first) >= 2 and ways(second) >= 2 if second else ways(first) >= 3
    assert s.edge("in different places" if second else "gives up")[how == "join"] == first
    # Something on one of those paths has to ask for a place, unless a precise release does.
    if how == "join":
        assert s.f.first[first] in s.f.after(s.cited("may-release"))
    if second:
        above, below = (first, second) if how == "join" else (second, first)
        assert s.f.first[below] in s.f.after([s.f.last[above]], loops=False)


@claim(rf"[Mm]ore paths (lead to|lead on from|run through) {BLOCK} than")
def too_many_paths(s, how, block):
    above, below = s.f.paths_to(block), s.f.paths_from(block)
    assert {"lead to": above, "lead on from": below, "run through": above * below}[how] >= OVERFLOW


@claim(r"The paths to it are too many to count")
def too_many_paths_to_partner(s):
    assert any(s.f.paths_to(s.f.block_of[n]) >= OVERFLOW for n in s.cited("barrier"))


@claim(r"would sink to .*, on (\d+) paths?, but the release would .*, on (\d+) path")
def path_counts(s, retains, releases):
    for heading, count in (("Retain", retains), ("Release", releases)):
        line = re.search(rf"^{heading} points: (.*)", s.call["details"], re.M)[1]
        if " more;" not in line:
            assert int(count) == sum(s.f.paths_to(b) * s.f.paths_from(b) for b in re.findall(rf" in {BLOCK} \(", line))


@claim(rf"the path from {BLOCK} to {BLOCK} would have a (retain|release) and no")
def uneven_path(s, source, target, has):
    assert target in s.f.successors[source]
    if has == "retain":
        assert s.f.onward([s.f.first[target]], s.cited("use", "last time")) & s.members("release")
    else:
        assert s.f.last[source] in s.f.onward(s.members("retain"), s.cited("may-release") - {s.f.last[source]})


@claim(r"The paths? (.*) now runs? neither call")
def free_paths(s, ways):
    family = [s.f.calls[n] for n in (s.id, *s.call["partners"])]
    new = {heir["block"].removeprefix("block ") for call in family for heir in call["becomes"]}
    new = {s.f.last[block] for block in new & set(s.f.last)}
    reached = s.f.onward(s.members("retain"), new, loops=False)
    for through, source, target in re.findall(rf"through {BLOCK}|from {BLOCK} straight to {BLOCK}", ways):
        assert s.f.first[through or target] in reached and (through or s.f.last[source] in reached)
        assert not s.f.onward([s.f.first[through or target]], s.members("release"), loops=False) & new


@claim(rf"The pair moved into {BLOCK}, the only path on which")
def only_path(s, block):
    assert {heir["block"].removeprefix("block ") for heir in s.call["becomes"]} <= {block}
    assert {s.f.block_of[n] for n in s.cited("may-release")} <= {block}


@claim(r"since only (?:on those paths|that way)|stay only on the paths on which|The other paths now run neither"
       r"|stays only on such paths")
def some_paths(s):
    assert s.joins(s.members("retain"), s.cited("may-release"))
    assert any(len(set(s.f.successors[s.f.block_of[n]])) > 1 or len(s.members("retain")) > 1
               for n in s.f.onward(s.members("retain")))


@claim(r"This (retain|release) is removed, because its path no longer needs the pair")
def path_needs_none(s, kind):
    assert not s.call["becomes"] and len(s.members(kind)) > 1


@claim(r"(?:uses|may use) it afterwards|may free .* before .* (?:uses|may use) it, so")
def use_after_release(s):
    dangers = s.cited("may-release")
    uses = {e["id"] for e in s.call["evidence"] if re.search(r"Uses|Stores into", e["note"])}
    assert s.f.after(s.members("retain")) & dangers
    # A call and its attached call are two instructions to the walks.
    assert s.f.after(dangers) & uses or any("attachedcall" in s.f.text[n] for n in dangers & uses)


@claim(r"nothing between the retain and the release can release|Nothing can free .* between this")
def nothing_between(s):
    between = s.f.onward(s.members("retain"), s.members("release"), loops=False)
    assert not any(re.fullmatch(r"  (tail )?call void @opaque\(\)\s*", s.f.text[n]) for n in between)


@claim(r"keeps .* alive, from (the earlier)?.* to (the later)?")
def keepers(s, *_):
    above = {e["id"] for e in s.call["evidence"] if "Already holds" in e["note"]}
    below = {e["id"] for e in s.call["evidence"] if "still alive after" in e["note"]}
    assert s.f.after(above) & s.members("retain") and s.f.after(s.members("release")) & below


@claim(r"The (retain|release) of .* (?:above|below) is matched with an? (?:earlier|later)")
def taken_by_nearer(s, taken):
    nearer = s.cited("barrier", "Is nearer")
    if taken == "release":
        assert s.joins(s.members("retain"), nearer) and s.joins(nearer, s.ever("release"))
    else:
        assert s.joins(s.ever("retain"), nearer) and s.joins(nearer, s.members("release"))


@claim(r"Another pair on .* lies inside this one")
def inner_pair(s):
    inner = s.cited("barrier", "inner pair")
    assert s.joins(s.members("retain"), inner) and s.joins(inner, s.members("release"))


@claim(r"An autorelease pool is drained.* while the retain of .* is still open")
def pool_inside(s):
    pops = s.cited("barrier", "Drains")
    assert s.f.onward(s.ever("retain"), s.standing("release")) & pops


@claim(r"loses track of this (?:retain|release) at the autorelease pool's pop (before|after) it")
def pool_beside(s, side):
    pops = s.cited("barrier", "Drains")
    assert s.f.after(pops) & {s.id} if side == "before" else s.f.after([s.id]) & pops


@claim(r"On its way up from the release of .* meets .* before the retain")
def retain_rv_between(s):
    stop = s.cited("barrier", "A retainRV of")
    assert s.f.after(s.ever("retain")) & stop and s.f.after(stop) & s.ever("release")


@claim(r"Further on, .* hands the reference over")
def autorelease_further_on(s):
    assert s.f.after([s.id]) & s.cited("partner", "Gives a reference")


@claim(r"This release gives up the old value of .*, which .* replaces")
def overwritten(s):
    assert s.f.after(s.cited("producer", "Loads")) & s.cited("producer", "Overwrites")


@claim(r"the autorelease always follows that retain")
def always_follows(s):
    pair = [n for n in (s.id, *s.call["partners"])]
    retains, autoreleases = ([n for n in pair if ("autorelease" in s.f.calls[n]["kind"]) == side] for side in (0, 1))
    assert all(s.f.successors[s.f.block_of[n]] or n != s.f.last[s.f.block_of[n]]
               for n in s.f.onward(retains, autoreleases))


@claim(r"The phi (\S+) is nil on some incoming edges")
def phi_with_nil(s, phi):
    assert all(" = phi " in s.f.text[n] for n in s.cited("producer", "Is nil"))
    assert all(s.f.block_of[s.id] != heir["block"] or s.f.after([s.id]) & {s.id} for heir in s.call["becomes"])


@claim(r"^(\S+) is nil on some paths, so its")
def phi_with_nil_in_headline(s, phi):
    phi_with_nil(s, phi)


@claim(r"The call is first pushed into the paths on which its phi is not nil")
def pushed_first(s):
    assert "pushed-into-phi" in s.call["history"]


def violations(explained, body, seen):
    """Yields each sentence that is false of the function, and counts every check that ran in `seen`."""
    function = Function(explained, body)
    for call in explained["calls"]:
        subject = Subject(function, call)
        for pattern, check in CLAIMS.items():
            if match := pattern.search(call["summary"]):
                seen[check.__name__] += 1
                try:
                    check(subject, *match.groups())
                except (AssertionError, ValueError):
                    yield f"{check.__name__}: {explained['name']} #{call['id']}: {call['summary']}"
