// Reads what the triple and the module flags say about ARC.
#include "core/llvm/reader-private.h"

#include <string.h>

// The first version of each system whose AArch64 runtime has claimAutoreleasedReturnValue.
static const struct {
    const char *system;
    guint version;
} claim_rv_since[] = {
    {"macosx", 13}, {"macos", 13}, {"ios", 16}, {"tvos", 16}, {"watchos", 9}, {"bridgeos", 7}, {"darwin", 21},
};

static bool has_claim_rv(const char *triple)
{
    g_auto(GStrv) parts = g_strsplit(triple, "-", 4);
    if (g_strv_length(parts) < 3 || !(g_str_has_prefix(triple, "arm64") || g_str_has_prefix(triple, "aarch64")))
        return false;
    for (guint i = 0; i < G_N_ELEMENTS(claim_rv_since); i++)
        if (g_str_has_prefix(parts[2], claim_rv_since[i].system))
            return g_ascii_strtoull(parts[2] + strlen(claim_rv_since[i].system), NULL, 10) >= claim_rv_since[i].version;
    return false;
}

// Not LLVMGetModuleFlag(), which trusts the flags to have passed the verifier.
static LLVMValueRef module_flag(const Reader *reader, const char *key)
{
    guint count = LLVMGetNamedMetadataNumOperands(reader->reading->source, "llvm.module.flags");
    g_autofree LLVMValueRef *flags = g_new(LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(reader->reading->source, "llvm.module.flags", flags);
    LLVMValueRef wanted =
        LLVMMetadataAsValue(reader->context, LLVMMDStringInContext2(reader->context, key, strlen(key)));
    for (guint i = 0; i < count; i++)
        if (LLVMIsAMDNode(flags[i]) && LLVMGetMDNodeNumOperands(flags[i]) == 3 && LLVMGetOperand(flags[i], 1) == wanted)
            return LLVMGetOperand(flags[i], 2);
    return NULL;
}

void reader_read_target(Reader *reader)
{
    IrModuleInfo *info = &reader->module->info;
    const char *triple = LLVMGetTarget(reader->reading->source);
    info->triple = reader_add_string(reader, triple);
    if (has_claim_rv(triple))
        info->flags |= IR_MODULE_HAS_CLAIM_RV;

    LLVMValueRef marker = module_flag(reader, "clang.arc.retainAutoreleasedReturnValueMarker");
    if (LLVMIsAMDString(marker)) {
        unsigned length = 0;
        const char *text = LLVMGetMDString(marker, &length);
        info->marker = ir_module_add_text(reader->module, text, length);
    }
    LLVMValueRef interposition = module_flag(reader, "SemanticInterposition");
    reader->semantic_interposition = LLVMIsAConstantInt(interposition) && !LLVMIsNull(interposition);
}
