"""Spells a generated module as an older LLVM reads it. What that version cannot say is replaced by something near."""
import re

MEMORY = {"read": "readonly", "none": "readnone", "argmem: readwrite": "argmemonly",
          "argmem: write": "argmemonly writeonly", "inaccessiblemem: readwrite": "inaccessiblememonly",
          "argmem: read, inaccessiblemem: write": "inaccessiblemem_or_argmemonly", "read, argmem: readwrite": ""}
DEBUG_VALUE = "declare void @llvm.dbg.value(metadata, metadata, metadata)\n"

# The first version that reads the pattern, the pattern, and what those before it are given.
SPELLINGS = [(first, re.compile(pattern, re.M), older) for first, pattern, older in (
    (22, r"(lifetime\.\w+\.p0\()ptr\)", r"\1i64, ptr)"),
    (22, r"(lifetime\.\w+\.p0\()ptr ", r"\1i64 8, ptr "),
    (21, r" captures\(none\)", " nocapture"),
    (21, r" captures\([^)]*\)", ""),
    (21, r"errnomem", "inaccessiblemem"),
    (21, r"\(ptr @llvm\.objc\.claim", "(ptr @llvm.objc.unsafeClaim"),
    (21, r"@llvm\.objc\.claim", "@claim"),
    (19, r"(getelementptr(?: inbounds)?)(?: nusw)?(?: nuw)?", r"\1"),
    (19, r"#dbg_value\((ptr [^ ]*), (!DILocalV.*), !DIExpression\(\), (.*)\)$",
     r"call void @llvm.dbg.value(metadata \1, metadata \2, metadata !DIExpression()), !dbg \3"),
    (19, r"\Z", DEBUG_VALUE),
    (19, r"%(\d)", r"%n\1"),  # numbers had to be consecutive
    (18, r"(@llvm\.stack\w+)\.p0", r"\1"),
    (18, r"\b(zext|or) (nneg|disjoint)", r"\1"),
    (16, r"memory\(([^)]*)\)", lambda match: MEMORY[match[1]]),
    # LLVM 22 drops the bundles of a lifetime marker that it upgrades, and before 16 they mattered.
    (16, r'^.*@llvm\.lifetime\..*\[ "funclet".*\n', ""),
    (16, r'"kcfi"', '"other"'),
    (16, r"@llvm\.threadlocal\.address\.p0", "@thread_address"),
    (16, r'"separate_storage"\((ptr .*?), ptr .*\) \]', r'"nonnull"(\1) ]'),
    # These versions print an atomic exchange of pointers in a form that none can read.
    (15, r"cmpxchg .* seq_cst", "insertvalue { ptr, i1 } poison, ptr %a, 0"),
    (16, r"atomicrmw xchg (ptr .*), ptr .* seq_cst", r"load atomic ptr, \1 seq_cst, align 8"),
    (15, r'callbr void asm "", "r,!i"(.*) to (label \S+) \[(label \S+)\]', r"br i1 %c, \2, \3"),
    (15, r' allockind\("[^"]*"\)', ""),
)]


def respell(module, version):
    for first, pattern, older in SPELLINGS:
        if version < first:
            module = pattern.sub(older, module)
    if version == 20:
        # Its objc-arc-contract follows a bitcast of a constant into other functions, and then crashes or edits them.
        module = re.sub(r"bitcast (ptr [^%].*) to ptr\b", r"getelementptr i8, \1, i64 0", module)
    unsafe_claim = "declare ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr)\n"
    return module + unsafe_claim if "unsafeClaim" in module and unsafe_claim not in module else module
