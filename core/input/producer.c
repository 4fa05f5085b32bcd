// The notice for IR that another version of LLVM made, which clang records in !llvm.ident.
#include "core/input/producer.h"

#include <llvm-c/Core.h>

static char *find_ident(LLVMModuleRef module)
{
    guint count = LLVMGetNamedMetadataNumOperands(module, "llvm.ident");
    g_autofree LLVMValueRef *nodes = g_new(LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(module, "llvm.ident", nodes);
    LLVMValueRef string = count > 0 && LLVMGetMDNodeNumOperands(nodes[0]) > 0 ? LLVMGetOperand(nodes[0], 0) : NULL;
    unsigned length = 0;
    const char *text = string ? LLVMGetMDString(string, &length) : NULL;
    return g_utf8_make_valid(text ? text : "", length);
}

void input_notice_producer(LLVMModuleRef module, ArcVersion followed, GPtrArray *notices)
{
    g_autofree char *ident = find_ident(module);
    g_autoptr(GRegex) pattern = g_regex_new("(Apple )?(?:clang|LLVM) version (\\d{1,4})\\b", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (followed != ARC_DEFAULT_VERSION || !g_regex_match(pattern, ident, 0, &match))
        return;
    g_autofree char *apple = g_match_info_fetch(match, 1);
    g_autofree char *digits = g_match_info_fetch(match, 2);
    guint made = (guint)g_ascii_strtoull(digits, NULL, 10);
    guint shown = arc_version_number(followed);
    guint nearest = arc_version_number(arc_version_nearest(made));
    if (!*apple && made == shown)
        return;
    g_autofree char *advice =
        *apple             ? g_strdup("Apple's numbers are not LLVM's; --llvm chooses another version's rules.")
        : nearest == made  ? g_strdup_printf("--llvm %u follows that version's.", made)
        : nearest != shown ? g_strdup_printf("--llvm %u follows the oldest that arcscope has.", nearest)
                           : g_strdup("They are the newest that arcscope has.");
    input_notices_add(notices, INPUT_NOTICE_OTHER_VERSION,
                      "The file says that %sclang %u made it, but the rules followed are LLVM %u's. %s", apple, made,
                      shown, advice);
}
