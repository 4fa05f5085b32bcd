"""Statements that branch. Each leaves the builder in an open block that the one it started in dominates."""
from . import plain, runtime

LANDING_PAD = "landingpad { ptr, i32 } cleanup"


def arm(b, label, finish=None):
    """Fills a new block and leaves it open. Returns the block that it ends in, and an object available there."""
    scope = b.scope()
    b.start(label)
    b.body(0, 2)
    if finish:
        finish()
    value = b.pick(("null", "null", "null", "undef", "@inert")) if b.chance(0.3) else plain.disguise(b, b.object())
    b.leave(scope)
    return b.block, value


def phi(b, edges):
    return b.define("phi ptr " + ", ".join(f"[ {value}, %{block} ]" for block, value in edges))


def join(b, label, edges):
    """Starts the block in which `edges`, pairs of a block and an object, meet. Often a phi merges the objects."""
    b.start(label)
    if b.chance(0.55):
        return
    merged = twin = phi(b, edges)
    b.objects.append(merged)
    if b.chance(0.3):
        # A block with several edges must bring the same value along each.
        others = dict(edges) if b.chance(0.6) else {block: b.pick(("%a", "%b", "null")) for block, _ in edges}
        twin = phi(b, [(block, others[block]) for block, _ in reversed(edges)])
        b.objects.append(twin)
    runtime.interruption(b)
    roll = b.random()
    if roll < 0.3:
        b.release(plain.disguise(b, merged))
    elif roll < 0.45:
        runtime.autorelease(b, merged)
    elif roll < 0.6 and not b.funclet:
        b.runtime(runtime.AUTORELEASE_RV, merged)
        runtime.claim(b, twin)
    elif roll < 0.7:
        b.weak_slots.append(merged)


def arms(b, labels, meeting, finish=None):
    edges = []
    for label in labels:
        edges.append(arm(b, label, finish))
        b.jump(meeting)
    return edges


def diamond(b, finish=None):
    left, right, meeting = b.name("left"), b.name("right"), b.name("join")
    b.branch(left, right)
    join(b, meeting, arms(b, (left, right), meeting, finish))


def triangle(b):
    side, meeting = b.name("then"), b.name("join")
    direct = b.block, "null" if b.chance(0.4) else b.object()
    b.branch(side, meeting)
    join(b, meeting, [direct, *arms(b, (side,), meeting)])


def straight(b):
    following, edge = b.name("next"), (b.block, b.object())
    b.jump(following)
    join(b, following, [edge])


def multiway(b, targets):
    cases = " ".join(f"i32 {number}, label %{target}" for number, target in enumerate(targets[1:]))
    b.emit(f"switch i32 %n, label %{targets[0]} [ {cases} ]")


def switch(b, finish=None):
    labels, meeting = [b.name("case") for _ in range(b.between(2, 4))], b.name("join")
    targets = labels + [b.pick(labels + [meeting]) for _ in range(b.between(0, 2))]
    targets.sort(key=lambda _: b.random())
    direct = [(b.block, b.object())] * targets.count(meeting)
    if b.chance(0.08):
        b.emit(f"indirectbr ptr {b.object()}, [ {', '.join('label %' + target for target in targets)} ]")
    else:
        multiway(b, targets)
    join(b, meeting, direct + arms(b, labels, meeting, finish))


def split_pair(b):
    """A pair with its retain, its release or both repeated in each arm of a branch."""
    value, roll = runtime.subject(b), b.random()
    if roll < 0.5:
        b.pick((diamond, diamond, switch))(b, lambda: b.runtime("retain", value))
    else:
        b.runtime("retain", value)
    b.held.append(value)
    b.body(0, 2)
    if roll > 0.3:
        b.pick((diamond, diamond, switch))(b, lambda: b.release(value))
    else:
        b.release(value)
    b.held.pop()


def guarded_pair(b):
    """A pair that only some paths need."""
    value = runtime.subject(b)
    b.runtime("retain", value)
    b.held.append(value)
    statements = b.statements
    if b.chance(0.5):
        b.statements = (plain.observe, plain.may_release, straight)
    b.pick((diamond, diamond, switch))(b, lambda: b.chance(0.5) and plain.release_then_use(b))
    b.statements = statements
    b.body(0, 1)
    b.release(b.held.pop())


def loop(b):
    """Tested at the top or at the bottom, with a pointer that goes round in half of them."""
    header, after = b.name("loop"), b.name("after")
    entering = f"[ {b.pick(('null', '@inert')) if b.chance(0.2) else b.object()}, %{b.block} ]"
    b.jump(header)
    b.start(header)
    header_lines, carried = b.lines, b.chance(0.5) and b.name("%carried")
    if carried:
        b.objects.append(carried)
    b.body(0, 2)
    if b.chance(0.5):
        inside = b.name("body")
        b.branch(inside, after)
        latch, value = arm(b, inside)
        b.jump(header)
    else:
        latch, value = b.block, b.object()
        b.branch(header, after)
    if carried:
        header_lines.insert(1, f"  {carried} = phi ptr {entering}, [ {value}, %{latch} ]")
    b.start(after)


def release_held(b):
    if b.chance(0.8):
        for value in reversed(b.held):
            b.release(value)


def leave_function(b):
    b.emit(f"ret ptr {runtime.return_sequence(b)}" if b.returns_object else "ret void")


def early_exit(b):
    way_out, onward, scope = b.name("exit"), b.name("next"), b.scope()
    b.branch(way_out, onward)
    arm(b, way_out)
    release_held(b)
    if b.funclet or b.chance(0.2):
        b.emit("unreachable")
    else:
        leave_function(b)
    b.leave(scope)
    b.start(onward)


def tangle(b):
    """Blocks wired at random: irreducible loops, parallel edges and blocks that nothing reaches."""
    labels = [b.name("knot") for _ in range(b.between(3, 6))]
    b.branch(labels[0], b.pick(labels))
    for label, following in zip(labels, labels[1:]):
        arm(b, label)
        # An unreachable block belongs to no funclet, which LLVM does not expect.
        targets = [following if b.uses_funclets or b.chance(0.8) else b.pick(labels)]
        targets += [b.pick(labels) for _ in range(b.pick((0, 1, 1, 1, 2)))]
        if len(targets) == 1:
            b.jump(*targets)
        elif len(targets) == 2:
            b.branch(*targets)
        else:
            multiway(b, targets)
    b.start(labels[-1])


def dead_predecessor(b):
    if b.uses_funclets:
        return
    meeting, edge = b.name("join"), (b.block, b.object())
    b.jump(meeting)
    join(b, meeting, [edge, *arms(b, (b.name("dead"),), meeting)])


def many_paths(b):
    """Multiplies the paths by 2^16 to 2^36, so that their counts come near 2^32 or pass it."""
    for _ in range(b.pick((4, 7, 8, 8, 9))):
        following = b.name("fan")
        multiway(b, [following] * 16)
        b.start(following)


def asm_goto(b):
    value, labels, meeting = b.object(), (b.name("fall"), b.name("goto")), b.name("join")
    if b.uses_funclets:
        return
    b.emit(f'callbr void asm "", "r,!i"(ptr {value}) to label %{labels[0]} [label %{labels[1]}]')
    for label in labels:
        b.start(label)
        # LLVM cannot place a release right after a callbr, so that is never the last use.
        b.emit(f"call void @peek(ptr {value})")
        b.jump(meeting)
    b.start(meeting)


def start_invoke(b, normal, unwind, may_attach):
    """Ends the block with an invoke. Returns its result if it has one, and whether a bundle takes that over."""
    b.needs_personality = True
    edges = f" to label %{normal} unwind label %{unwind}"
    if b.chance(0.5):
        target = plain.fill(b, ("void @opaque()", "void @use(ptr {0})", "void @use(ptr {0})", "void @peek(ptr {0})"))
        b.emit(f"invoke {target}{b.bundles()}{edges}{b.pick(('', '', ', !clang.arc.no_objc_arc_exceptions !0'))}")
        return None, False
    bundle = b.pick(runtime.ATTACHED) if may_attach and b.chance(0.45) else ""
    return b.define(f"invoke {plain.fill(b, plain.PRODUCERS)}{b.bundles(bundle)}{edges}"), bool(bundle)


def handle(b):
    b.body(0, 1)
    release_held(b)


def landing_pad(b, label, rejoin):
    b.start(label)
    exception = b.define(LANDING_PAD)
    if rejoin:
        b.body(0, 2)
        b.jump(rejoin)
    else:
        handle(b)
        b.emit(f"resume {{ ptr, i32 }} {exception}")


def cleanup_funclet(b, label):
    b.start(label)
    outer = b.funclet
    b.funclet = b.define(f"cleanuppad within {outer or 'none'} []")
    handle(b)
    b.emit(f"cleanupret from {b.funclet} unwind to caller")
    b.funclet = outer


def catch_funclets(b, label, rejoin):
    b.start(label)
    outer, handlers = b.funclet, [b.name("catch") for _ in range(b.between(1, 2))]
    listed = ", ".join("label %" + handler for handler in handlers)
    dispatch = b.define(f"catchswitch within {outer or 'none'} [{listed}] unwind to caller")
    for handler in handlers:
        scope = b.scope()
        b.start(handler)
        b.funclet = b.define(f"catchpad within {dispatch} [ptr null, i32 64, ptr {b.pick(('null', 'null', '%a'))}]")
        b.body(0, 2)
        b.emit(f"catchret from {b.funclet} to label %{rejoin}")
        b.leave(scope)
    b.funclet = outer


def unwind_path(b, label, rejoin):
    """The blocks that an exception runs. They go on to `rejoin`, or leave the function if that is None."""
    scope = b.scope()
    if not b.uses_funclets:
        landing_pad(b, label, rejoin)
    elif rejoin:
        catch_funclets(b, label, rejoin)
    else:
        cleanup_funclet(b, label)
    b.leave(scope)


def invoke(b):
    normal, roll = b.name("normal"), b.random()
    # Rejoining at the normal destination makes the normal edge critical.
    rejoin = normal if roll < 0.15 else b.name("join") if roll < 0.4 else None
    shares_pad = roll > 0.85 and not b.uses_funclets
    if shares_pad:
        b.shared_pad = b.shared_pad or b.name("shared")
    unwind = b.shared_pad if shares_pad else b.name("unwind")
    # The block that splits that edge for an attached call is in no funclet, and LLVM crashes placing a call there.
    result, attached = start_invoke(b, normal, unwind, may_attach=rejoin != normal or not b.uses_funclets)
    if not shares_pad:
        unwind_path(b, unwind, rejoin)
    b.start(normal)
    if rejoin == normal:
        return
    scope = b.scope()
    if result:
        b.objects.append(result)
        if attached:
            runtime.keep_result(b, result)
        elif b.chance(0.7):
            runtime.claim(b, plain.disguise(b, result))
    if rejoin:
        b.body(0, 1)
        b.leave(scope)
        b.jump(rejoin)
        b.start(rejoin)


def finish_shared_pad(b):
    if b.shared_pad:
        b.start(b.shared_pad)
        exception = b.define(LANDING_PAD)
        if b.chance(0.5):
            b.release(b.pick(("%a", "%b")))
        b.emit(f"resume {{ ptr, i32 }} {exception}")
