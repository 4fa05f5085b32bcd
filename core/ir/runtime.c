// The table of llvm.objc.* intrinsics.
#include "core/ir/runtime.h"

#include <string.h>

static const struct {
    const char *name;
    bool returns_value;
} runtimes[IR_RUNTIME_COUNT] = {
#define ROW(id, name, returns) [IR_RUNTIME_##id] = {name, returns},
    IR_RUNTIMES(ROW)
#undef ROW
};

const char *ir_runtime_name(IrRuntime runtime)
{
    return runtimes[runtime].name;
}

IrRuntime ir_runtime_named(const char *name)
{
    for (IrRuntime runtime = IR_RUNTIME_NONE + 1; runtime < IR_RUNTIME_COUNT; runtime++)
        if (strcmp(name, runtimes[runtime].name) == 0)
            return runtime;
    return IR_RUNTIME_NONE;
}

bool ir_runtime_returns_value(IrRuntime runtime)
{
    return runtimes[runtime].returns_value;
}

bool ir_is_swift_counting(const char *name)
{
    return g_str_has_prefix(name, "swift_") && g_regex_match_simple("[Rr](etain|elease)(_n)?$", name, G_REGEX_RAW, 0);
}
