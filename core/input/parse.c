// Parsing and verifying IR, with an upgrade for text that LLVM 22 cannot read as it is.
#include "core/input/parse.h"

bool input_parse(InputModule *module, GBytes *contents, const char *name, GError **error)
{
    module->llvm = llvm_module_parse(contents, name, error);
    if (!module->llvm)
        return false;
    if (llvm_verify(module->llvm, &module->faults, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}
