"""Statements without runtime calls: where pointers come from, and what may use or release them."""
from .builder import weighted
from .prelude import IN_SCOPE, OUTSIDE_SCOPE, TBAA_IMMUTABLE, TBAA_INT, TBAA_POINTER

# In these templates {0} and {1} are objects, {2} is a slot and {3} a condition.
ACCESS_TAGS = ("",) * 6 + (TBAA_POINTER, TBAA_POINTER, TBAA_INT, IN_SCOPE, OUTSIDE_SCOPE)
GLOBAL_SLOTS = ("@global", "@other_global", "@constant", "@constant", "@other_constant", "@class_ref", "@super_ref",
                "@message_ref", "@selector_ref", "@method_name", "@string", '@"\\01l_objc_msgSend_fixup_alloc"',
                "@alias", "getelementptr (i8, ptr @other_constant, i64 8)")
NO_OPS = ("bitcast ptr {0} to ptr", "getelementptr i8, ptr {0}, i64 0",
          "getelementptr inbounds {{ ptr, ptr }}, ptr {0}, i32 0, i32 0")
DERIVATIONS = weighted({
    "getelementptr i8, ptr {0}, i64 8": 3,
    "getelementptr inbounds ptr, ptr {0}, i32 %n": 1,
    "select i1 {3}, ptr {0}, ptr {1}": 5,
    "select i1 {3}, ptr {0}, ptr null": 1,
    "select i1 {3}, ptr @constant, ptr @other_constant": 1,
    "freeze ptr {0}": 1,
    "load volatile ptr, ptr {2}": 1,
    "load atomic ptr, ptr {2} unordered, align 8": 1,
    "load atomic ptr, ptr {2} acquire, align 8": 1,
    "load atomic ptr, ptr @constant seq_cst, align 8": 1,
    "load ptr, ptr {2}, !invariant.load !0": 1,
    "atomicrmw xchg ptr {2}, ptr {0} seq_cst": 1,
    "va_arg ptr {2}, ptr": 1,
})
ROUND_TRIPS = (
    ("ptrtoint ptr {0} to i64", "inttoptr i64 {0} to ptr"),
    ("addrspacecast ptr {0} to ptr addrspace(1)", "addrspacecast ptr addrspace(1) {0} to ptr"),
    ("insertvalue {{ ptr, i32 }} poison, ptr {0}, 0", "extractvalue {{ ptr, i32 }} {0}, 0"),
    ("insertelement <2 x ptr> poison, ptr {0}, i32 0", "extractelement <2 x ptr> {0}, i32 0"),
    ("cmpxchg ptr {2}, ptr {0}, ptr {1} seq_cst seq_cst", "extractvalue {{ ptr, i1 }} {0}, 0"),
)
PRODUCERS = weighted({
    "ptr @make()": 8,
    "ptr @make_from(ptr {0})": 6,
    "ptr @find(ptr {0})": 2,
    "ptr @find_quietly(ptr {0})": 2,
    "ptr @same(ptr {0})": 1,
    "ptr @same_quietly(ptr {0})": 1,
    "ptr @make_from(ptr returned {0})": 1,
    "ptr @fresh()": 2,
    "ptr @allocate(i64 8)": 1,
    "dereferenceable(64) ptr @make()": 1,
    "ptr @retain_lookalike(ptr {0})": 1,
})
POINTER_INTRINSICS = (
    "ptr @llvm.launder.invariant.group.p0(ptr {0})", "ptr @llvm.strip.invariant.group.p0(ptr {0})",
    "ptr @llvm.ptrmask.p0.i64(ptr {0}, i64 -8)", "ptr @llvm.threadlocal.address.p0(ptr @per_thread)",
    "ptr @llvm.stacksave.p0()", "ptr @llvm.returnaddress(i32 0)", "ptr @llvm.invariant.start.p0(i64 8, ptr {0})",
)
EFFECTS = (
    "void @use_two(ptr {0}, ptr {1})", "void @use(ptr {2})", "void @borrow(ptr {2})", "void @compare(ptr {2})",
    "void @look()", "void @pure(ptr {0})", "void @poke(ptr {0})", "void @poke(ptr {2})", "void @poke_nothing()",
    "void @hidden(ptr {0})", "void @set_errno(ptr {0})", "void @read_all_write_argument(ptr {2})",
    "void (...) @variadic(i32 %n, ptr {0})", "void %b()", "void %a(ptr {0})", "void @peek(ptr {0}, i32 0)",
    "void @opaque() memory(read)", "void @use(ptr {0}) memory(read)", "void @use(ptr {0}) memory(argmem: write)",
    "void @poke(ptr {0}) memory(argmem: read, inaccessiblemem: write)", "void @use(ptr readonly captures(none) {2})",
    'void asm sideeffect "", "r"(ptr {0})',
)
EFFECT_INTRINSICS = (
    "void @llvm.donothing()", "void @llvm.stackrestore.p0(ptr {0})",
    "void @llvm.memcpy.p0.p0.i64(ptr {2}, ptr {0}, i64 8, i1 false)",
    "void @llvm.memcpy.inline.p0.p0.i64(ptr {0}, ptr {2}, i64 8, i1 false)",
    "void @llvm.memmove.p0.p0.i64(ptr {0}, ptr {2}, i64 8, i1 false)",
    "void @llvm.memset.p0.i64(ptr {2}, i8 0, i64 8, i1 false)",
    "void @llvm.prefetch.p0(ptr {0}, i32 0, i32 3, i32 1)",
)
ASSUMPTIONS = ("", "", ' [ "nonnull"(ptr {0}) ]', ' [ "separate_storage"(ptr {0}, ptr {1}) ]')
BUNDLES = ('"deopt"(ptr {0})', '"other"(ptr {0})', '"kcfi"(i32 7)')
OBSERVATIONS = ("icmp eq ptr {0}, null", "icmp eq ptr null, {0}", "icmp ne ptr {0}, {1}", "icmp ult ptr {0}, {2}",
                "load i8, ptr {0}", "load i8, ptr {0}", "ptrtoint ptr {0} to i64", "add i32 %n, 1")
WRITES = ("store ptr {0}, ptr {2}", "store ptr {0}, ptr {2}", "store i32 %n, ptr {2}", "store i8 0, ptr {0}",
          "store volatile ptr {0}, ptr {2}", "store atomic ptr {0}, ptr {2} release, align 8")


def fill(b, templates):
    return b.pick(templates).format(b.object(), b.object(), b.slot(), b.condition())


def disguise(b, value, probability=0.12):
    """The value, or sometimes a no-op cast of it."""
    while b.chance(probability):
        value = b.define(b.pick(NO_OPS).format(value))
        b.describe(value)
    return value


def load(b):
    address = b.pick(GLOBAL_SLOTS) if b.chance(0.3) else b.slot()
    return b.new_object(f"load ptr, ptr {address}{b.pick(ACCESS_TAGS)}")


def produce(b):
    return b.new_object(b.call(fill(b, PRODUCERS)))


def derive(b):
    roll = b.random()
    if roll < 0.25:
        return b.new_object(fill(b, NO_OPS))
    if roll < 0.75:
        return b.new_object(fill(b, DERIVATIONS))
    if roll < 0.87:
        return b.new_object(b.call(fill(b, POINTER_INTRINSICS)))
    there, back = b.pick(ROUND_TRIPS)
    return b.new_object(back.format(b.define(fill(b, (there,)))))


def long_derivation(b):
    """About as many steps as the search for an underlying object takes before it gives up."""
    value = b.object()
    for _ in range(b.between(8, 11)):
        value = b.define(f"getelementptr i8, ptr {value}, i64 1")
    b.objects.append(value)


def field(b):
    b.slots.append(b.define(f"getelementptr i8, ptr {b.slot()}, i64 {b.pick((0, 4, 8, 8, 16))}"))


def may_release(b):
    b.emit(b.call("void @opaque()"))


def use(b):
    b.emit(b.call(f"void @{'use' if b.chance(0.6) else 'peek'}(ptr {b.object()})"))


def release_then_use(b):
    may_release(b)
    use(b)


def effect(b):
    roll = b.random()
    if roll < 0.65:
        b.emit(b.call(fill(b, EFFECTS)))
    elif roll < 0.68:
        b.emit(f"call void @llvm.assume(i1 true){fill(b, ASSUMPTIONS)}")
    elif roll < 0.82:
        b.emit(b.call(fill(b, EFFECT_INTRINSICS)))
    elif roll < 0.92:
        b.emit(b.call(fill(b, EFFECTS[:8]), fill(b, BUNDLES)))
    else:
        b.emit(b.call(fill(b, EFFECTS[:8]), metadata=b.pick((TBAA_IMMUTABLE, TBAA_IMMUTABLE, TBAA_INT, OUTSIDE_SCOPE))))


def observe(b):
    b.define(fill(b, OBSERVATIONS))


def write(b):
    b.emit(fill(b, WRITES) + b.pick(ACCESS_TAGS))


def oddity(b):
    roll = b.random()
    if roll < 0.2:
        b.emit("fence seq_cst")
    elif roll < 0.3:
        b.define(b.call("i32 @set_jump()"))
    elif roll < 0.45:
        b.define(b.call(f"i64 @llvm.objectsize.i64.p0(ptr {b.object()}, i1 false, i1 false, i1 false)"))
    elif roll < 0.6:
        b.emit(f"store i1 {b.define(f'icmp eq ptr {b.object()}, null')}, ptr {b.slot()}")
    elif roll < 0.7:
        b.define(f"add i64 {b.define(f'ptrtoint ptr {b.object()} to i64')}, 1")
    else:
        # LLVM's contract pass breaks the markers of an alloca that is retained, so this one is never an object.
        scratch = b.define("alloca ptr")
        b.emit(b.call(f"void @llvm.lifetime.start.p0(ptr {scratch})"))
        b.body(0, 2)
        b.emit(b.call(f"void @llvm.lifetime.end.p0(ptr {scratch})"))
