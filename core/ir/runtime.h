// The llvm.objc.* intrinsics.
#pragma once

#include "core/ir/ids.h"

// The enumerator, the name after "llvm.objc.", and whether the declaration returns a value.
#define IR_RUNTIMES(X)                                                \
    X(RETAIN, "retain", true)                                         \
    X(RETAIN_RV, "retainAutoreleasedReturnValue", true)               \
    X(UNSAFE_CLAIM_RV, "unsafeClaimAutoreleasedReturnValue", true)    \
    X(CLAIM_RV, "claimAutoreleasedReturnValue", true)                 \
    X(RETAIN_BLOCK, "retainBlock", true)                              \
    X(RELEASE, "release", false)                                      \
    X(AUTORELEASE, "autorelease", true)                               \
    X(AUTORELEASE_RV, "autoreleaseReturnValue", true)                 \
    X(RETAIN_AUTORELEASE, "retainAutorelease", true)                  \
    X(RETAIN_DOT_AUTORELEASE, "retain.autorelease", true)             \
    X(RETAIN_AUTORELEASE_RV, "retainAutoreleaseReturnValue", true)    \
    X(POOL_PUSH, "autoreleasePoolPush", true)                         \
    X(POOL_POP, "autoreleasePoolPop", false)                          \
    X(RETAINED_OBJECT, "retainedObject", true)                        \
    X(UNRETAINED_OBJECT, "unretainedObject", true)                    \
    X(UNRETAINED_POINTER, "unretainedPointer", true)                  \
    X(LOAD_WEAK, "loadWeak", true)                                    \
    X(LOAD_WEAK_RETAINED, "loadWeakRetained", true)                   \
    X(STORE_WEAK, "storeWeak", true)                                  \
    X(INIT_WEAK, "initWeak", true)                                    \
    X(MOVE_WEAK, "moveWeak", false)                                   \
    X(COPY_WEAK, "copyWeak", false)                                   \
    X(DESTROY_WEAK, "destroyWeak", false)                             \
    X(STORE_STRONG, "storeStrong", false)                             \
    X(ARC_USE, "clang.arc.use", false)                                \
    X(NOOP_USE, "clang.arc.noop.use", false)                          \
    X(SYNC_ENTER, "sync.enter", true)                                 \
    X(SYNC_EXIT, "sync.exit", true)                                   \
    X(NOTE_TOP_DOWN_START, "arc.annotation.topdown.bbstart", false)   \
    X(NOTE_TOP_DOWN_END, "arc.annotation.topdown.bbend", false)       \
    X(NOTE_BOTTOM_UP_START, "arc.annotation.bottomup.bbstart", false) \
    X(NOTE_BOTTOM_UP_END, "arc.annotation.bottomup.bbend", false)

#define IR_RUNTIME_ENUMERATOR(id, name, returns) IR_RUNTIME_##id,
typedef enum IR_SMALL { IR_RUNTIME_NONE, IR_RUNTIMES(IR_RUNTIME_ENUMERATOR) IR_RUNTIME_COUNT } IrRuntime;

#define IR_RUNTIME_PREFIX "llvm.objc."

// The name after the prefix.
const char *ir_runtime_name(IrRuntime runtime);
// IR_RUNTIME_NONE unless `name`, given without the prefix, is one of them.
IrRuntime ir_runtime_named(const char *name);
bool ir_runtime_returns_value(IrRuntime runtime);
// Whether a function is one of Swift's own retains and releases, such as swift_retain or swift_bridgeObjectRelease.
bool ir_is_swift_counting(const char *name);

// Whether it is only a note to the optimizer, and makes no code.
static inline bool ir_runtime_is_marker(IrRuntime runtime)
{
    return runtime == IR_RUNTIME_ARC_USE || runtime == IR_RUNTIME_NOOP_USE || runtime >= IR_RUNTIME_NOTE_TOP_DOWN_START;
}
