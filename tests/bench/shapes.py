"""Modules of a given shape and size. All but `generated` define one function, named after the shape."""
import generator

DECLARATIONS = """
declare void @opaque()
declare void @use(ptr)
declare i32 @__objc_personality_v0(...)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
"""


def retain(value):
    return f"  call ptr @llvm.objc.retain(ptr {value})\n"


def release(value):
    return f"  call void @llvm.objc.release(ptr {value}), !clang.imprecise_release !0\n"


def define(name, body, attributes=""):
    header = f"define void @{name}(ptr %object, ptr %slot, i1 %flag){attributes}"
    return f"{header} {{\nentry:\n{body}}}\n{DECLARATIONS}"


def diamond(i, left="", right=""):
    return (f"  br i1 %flag, label %left{i}, label %right{i}\n"
            f"left{i}:\n{left}  br label %join{i}\n"
            f"right{i}:\n{right}  br label %join{i}\n"
            f"join{i}:\n")


def diamonds(count):
    """Diamonds in a row, each inside a retain and release of its own loaded pointer."""
    body = "".join(f"  %p{i} = load ptr, ptr %slot\n" + retain(f"%p{i}")
                   + diamond(i, f"  call void @opaque()\n  call void @use(ptr %p{i})\n") + release(f"%p{i}")
                   for i in range(count))
    return define("diamonds", body + "  ret void\n")


def blocks(count):
    """Exactly `count` blocks, nearly all in diamonds, inside one pair."""
    whole, spare = divmod(count - 1, 3)
    body = "".join(diamond(i, "  call void @opaque()\n", "  call void @use(ptr %object)\n") for i in range(whole))
    body += "".join(f"  br label %last{i}\nlast{i}:\n" for i in range(spare))
    return define("blocks", retain("%object") + body + release("%object") + "  ret void\n")


def invokes(count):
    """Invokes in a row that share one landing pad, inside one pair."""
    body = "".join(f"  invoke void @use(ptr %object) to label %next{i} unwind label %pad\nnext{i}:\n"
                   for i in range(count))
    pad = "pad:\n  %error = landingpad { ptr, i32 } cleanup\n" + release("%object") + "  resume { ptr, i32 } %error\n"
    return define("invokes", retain("%object") + body + release("%object") + "  ret void\n" + pad,
                  " personality ptr @__objc_personality_v0")


def generated(size, seed=1):
    """Random functions, up to about `size` bytes."""
    functions = []
    while size > 0:
        functions.append(generator.function(seed, len(functions)))
        size -= len(functions[-1]) + 1
    return generator.link(seed, functions)
