// LLVM's verifier, with its complaints sorted by what they are about.
#include "core/llvm/verify.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>

// The C API gives a message only for a whole module. So each invalid function of a copy ends in a block that draws a
// known complaint, and one report is cut at those.
#define END_BLOCK "arcscope.end.of.function"
#define END_COMPLAINT "Terminator found in the middle of a basic block!\nlabel %" END_BLOCK "\n"

enum { MAX_MESSAGE_LINES = 3, MAX_LINE_BYTES = 200 };

// NULL for a valid module.
static char *report_on(LLVMModuleRef module)
{
    char *message = NULL;
    char *report = LLVMVerifyModule(module, LLVMReturnStatusAction, &message) ? g_strdup(message) : NULL;
    LLVMDisposeMessage(message);
    return report;
}

// The first complaint and the values that it cites, on one line.
static char *summarize(const char *report, const char *end)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    for (guint n = 0; n < MAX_MESSAGE_LINES && report < end; n++) {
        if (n > 0 && g_ascii_isupper(*report))
            break;
        report += strspn(report, " ");
        gsize length = strcspn(report, "\n");
        if (n > 0)
            g_string_append(summary, n == 1 ? " " : "; ");
        g_string_append_len(summary, report, (gssize)MIN(length, MAX_LINE_BYTES));
        report += length + 1;
    }
    return g_utf8_make_valid(summary->str, -1);
}

static char *summarize_all(const char *report)
{
    return summarize(report, report + strlen(report));
}

static void mark_end(LLVMValueRef function)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, END_BLOCK));
    LLVMBuildUnreachable(builder);
    LLVMBuildUnreachable(builder);
    LLVMDisposeBuilder(builder);
}

static bool refuse(const char *report, GError **error)
{
    g_autofree char *summary = summarize_all(report);
    g_set_error(error, LLVM_ERROR, LLVM_ERROR_INVALID, "LLVM's verifier rejects the module: %s", summary);
    return false;
}

// `first_report` is that of `copy`, which has no debug info.
static bool blame_functions(LlvmModule *module, LLVMModuleRef copy, const char *first_report, LlvmFaults *faults,
                            GError **error)
{
    g_autoptr(GPtrArray) invalid = g_ptr_array_new();
    LLVMValueRef twin = LLVMGetFirstFunction(copy);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        if (LLVMVerifyFunction(twin, LLVMReturnStatusAction)) {
            if (LLVMIsDeclaration(twin))
                return refuse(first_report, error);
            mark_end(twin);
            g_ptr_array_add(invalid, function);
        }
        twin = LLVMGetNextFunction(twin);
    }
    g_autofree char *report = report_on(copy);
    const char *rest = report;
    faults->invalid = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < invalid->len; i++) {
        const char *end = strstr(rest, END_COMPLAINT);
        if (!end)
            return refuse(first_report, error);
        g_hash_table_insert(faults->invalid, invalid->pdata[i], summarize(rest, end));
        rest = end + strlen(END_COMPLAINT);
    }
    return !*rest || refuse(rest, error);
}

// Where `report` has its first complaint that `code_report` lacks, or NULL. The lines that follow a complaint cite
// values, which are printed differently without debug info.
static const char *find_extra_complaint(const char *report, const char *code_report)
{
    g_auto(GStrv) lines = g_strsplit_set(code_report ? code_report : "", "\n", -1);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = lines; *line; line++)
        g_hash_table_add(known, *line);
    for (const char *line = report; *line; line += strspn(line, "\n")) {
        g_autofree char *text = g_strndup(line, strcspn(line, "\n"));
        bool cites = *text == ' ' || (*text == '!' && strstr(text, " = "));
        if (!cites && !g_hash_table_contains(known, text))
            return line;
        line += strlen(text);
    }
    return NULL;
}

// LLVM prints an attribute's name unescaped, and its C API gives the text only up to a NUL byte.
static bool has_printable_attributes(LLVMValueRef function)
{
    for (int index = LLVMAttributeFunctionIndex; index <= (int)LLVMCountParams(function); index++) {
        guint count = LLVMGetAttributeCountAtIndex(function, index);
        g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
        LLVMGetAttributesAtIndex(function, index, attributes);
        for (guint i = 0; i < count; i++) {
            guint length = 0;
            const char *name =
                LLVMIsStringAttribute(attributes[i]) ? LLVMGetStringAttributeKind(attributes[i], &length) : "";
            if (memchr(name, '\0', length))
                return false;
        }
    }
    return true;
}

bool llvm_verify(LlvmModule *module, LlvmFaults *faults, GError **error)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        if (!has_printable_attributes(function)) {
            g_set_error_literal(error, LLVM_ERROR, LLVM_ERROR_INVALID, "the name of an attribute holds a NUL byte");
            return false;
        }
    }
    g_autofree char *report = report_on(module);
    if (!report)
        return true;
    LLVMModuleRef copy = LLVMCloneModule(module);
    bool had_debug_info = LLVMStripModuleDebugInfo(copy);
    g_autofree char *code_report = report_on(copy);
    const char *extra = had_debug_info || !code_report ? find_extra_complaint(report, code_report) : NULL;
    if (extra)
        faults->broken_debug_info = summarize_all(extra);
    bool usable = !code_report || blame_functions(module, copy, code_report, faults, error);
    LLVMDisposeModule(copy);
    return usable;
}

void llvm_faults_clear(LlvmFaults *faults)
{
    g_clear_pointer(&faults->broken_debug_info, g_free);
    g_clear_pointer(&faults->invalid, g_hash_table_unref);
}
