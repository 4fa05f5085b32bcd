// A module as LLVM holds it: parsing, running LLVM's passes on it, and printing it.
#include "core/llvm/module.h"

#include "core/ir/lines.h"
#include "core/ir/module.h"
#include "core/llvm/magic.h"
#include "core/llvm/target.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>

G_DEFINE_QUARK(llvm - error, llvm_error)

// LLVM's parser refuses a local name of more than 1,024 bytes, although its own passes make them (%.pn.pn.pn…).
enum { LONGEST_NAME = 1024, SHORTENED_NAME = 1000 };

static gpointer set_parser_options(G_GNUC_UNUSED gpointer data)
{
    const char *const arguments[] = {
        "arcscope",
        // Otherwise the parser verifies a module with debug info itself, and aborts when it is invalid.
        "-disable-auto-upgrade-debug-info",
        "-non-global-value-max-name-size=-1",
    };
    LLVMParseCommandLineOptions(G_N_ELEMENTS(arguments), arguments, NULL);
    return NULL;
}

// LLVM appends a number if the shorter name is taken.
static void shorten_name(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    if (length <= LONGEST_NAME)
        return;
    g_autofree char *start = g_memdup2(name, SHORTENED_NAME);
    LLVMSetValueName2(value, start, SHORTENED_NAME);
}

// So that LLVM's own tools can read what is printed.
static void shorten_local_names(LlvmModule *module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter; parameter = LLVMGetNextParam(parameter))
            shorten_name(parameter);
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
            shorten_name(LLVMBasicBlockAsValue(block));
            for (LLVMValueRef each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each))
                shorten_name(each);
        }
    }
}

// Keeps the first error in the GError at `data`, if there is one. LLVM's own handler would print it and exit.
static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *data)
{
    GError **error = data;
    if (!error || *error || LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError)
        return;
    char *message = LLVMGetDiagInfoDescription(diagnostic);
    g_set_error_literal(error, LLVM_ERROR, LLVM_ERROR_PIPELINE, message);
    LLVMDisposeMessage(message);
}

bool llvm_is_bitcode(GBytes *contents)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(contents, &size);
    return llvm_has_bitcode_magic(data, size);
}

static void set_bitcode_error(GError **error, const char *name, const char *cause)
{
    static const char mark[] = "Producer: 'LLVM";
    const char *producer = strstr(cause, mark);
    guint64 version = producer ? g_ascii_strtoull(producer + strlen(mark), NULL, 10) : 0;
    bool newer = version > LLVM_VERSION_MAJOR || strstr(cause, "Incompatible epoch");
    g_set_error(error, LLVM_ERROR, LLVM_ERROR_BITCODE, "%s: %s: %s", name,
                newer ? "this bitcode is from an LLVM newer than " G_STRINGIFY(LLVM_VERSION_MAJOR)
                      : "this bitcode is damaged, incomplete or from a newer LLVM",
                cause);
}

// LLVM's report is `name[:line:column]: error: cause`, then the line itself, which may be of any length.
static void set_parse_error(GError **error, const char *name, const char *report, bool bitcode)
{
    static const char mark[] = ": error: ";
    const char *place = g_str_has_prefix(report, name) ? report + strlen(name) : report;
    const char *found = strstr(place, mark);
    const char *start = found ? found + strlen(mark) : place;
    g_autofree char *cause = g_utf8_make_valid(start, (gssize)MIN(strcspn(start, "\n"), 400));
    if (bitcode)
        set_bitcode_error(error, name, cause);
    else
        g_set_error(error, LLVM_ERROR, LLVM_ERROR_SYNTAX, "%s%.*s: %s", name, found ? (int)(found - place) : 0, place,
                    cause);
}

static LlvmModule *parse(const char *data, gsize size, const char *name, bool bitcode, GError **error)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, on_diagnostic, NULL);
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(data, size, name, !bitcode);
    LLVMModuleRef module = NULL;
    char *report = NULL;
    if (LLVMParseIRInContext2(context, buffer, &module, &report)) {
        set_parse_error(error, name, report, bitcode);
        LLVMDisposeMessage(report);
        LLVMContextDispose(context);
    } else {
        shorten_local_names(module);
    }
    LLVMDisposeMemoryBuffer(buffer);
    return module;
}

// The end of the last `target` line, which only comments and the source's name can precede. Zero when there is none.
static gsize find_target_end(const char *text)
{
    gsize end = 0;
    for (const char *line = text; *(line += strspn(line, " \t\r\n"));) {
        bool target = ir_starts_with(line, "target");
        if (!target && *line != ';' && !ir_starts_with(line, "source_filename"))
            break;
        const char *comment = line + strcspn(line, ";\r\n");
        line += strcspn(line, "\r\n");
        if (target)
            end = comment - text;
    }
    return end;
}

// The parser takes default alignments from the layout, so a missing one must be in the text. No line moves.
static LlvmModule *parse_text(const char *text, gsize size, const char *name, GError **error)
{
    gsize end = find_target_end(text);
    g_autofree char *head = g_strndup(text, end);
    g_autoptr(LlvmModule) heading = end ? parse(head, end, name, false, NULL) : NULL;
    g_autofree char *layout = heading ? llvm_target_missing_layout(heading) : NULL;
    if (!layout)
        return parse(text, size, name, false, error);
    g_autoptr(GString) completed = g_string_new(head);
    g_string_append_printf(completed, " target datalayout = \"%s\"", layout);
    g_string_append_len(completed, text + end, (gssize)(size - end));
    return parse(completed->str, completed->len, name, false, error);
}

LlvmModule *llvm_module_parse(GBytes *contents, const char *name, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, set_parser_options, NULL);
    gsize size = 0;
    const char *data = g_bytes_get_data(contents, &size);
    if (!llvm_is_bitcode(contents))
        return parse_text(size ? data : "", size, name, error);
    LlvmModule *module = parse(data, size, name, true, error);
    g_autofree char *layout = module ? llvm_target_missing_layout(module) : NULL;
    if (layout)
        LLVMSetDataLayout(module, layout);
    return module;
}

void llvm_module_free(LlvmModule *module)
{
    LLVMContextDispose(LLVMGetModuleContext(module));
}

bool llvm_is_assumed(LLVMValueRef global)
{
    if (!LLVMIsDeclaration(global))
        return false;
    LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(global));
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    bool assumed = false;
    for (unsigned i = 0; i < count; i++)
        assumed |= LLVMValueMetadataEntriesGetKind(entries, i) ==
                   LLVMGetMDKindIDInContext(context, IR_ASSUMED_METADATA, strlen(IR_ASSUMED_METADATA));
    LLVMDisposeValueMetadataEntries(entries);
    return assumed;
}

bool llvm_module_run_passes(LlvmModule *module, const char *pipeline, GError **error)
{
    GError *failure = NULL;
    g_autoptr(LlvmTarget) target = llvm_target_new(LLVMGetTarget(module));
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(module), on_diagnostic, &failure);
    LLVMErrorRef refusal = LLVMRunPasses(module, pipeline, target, options);
    LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(module), on_diagnostic, NULL);
    LLVMDisposePassBuilderOptions(options);
    shorten_local_names(module);
    if (refusal) {
        char *message = LLVMGetErrorMessage(refusal);
        g_set_error_literal(&failure, LLVM_ERROR, LLVM_ERROR_PIPELINE, message);
        LLVMDisposeErrorMessage(message);
    }
    if (!failure)
        return true;
    g_propagate_error(error, failure);
    return false;
}

GBytes *llvm_module_print(LlvmModule *module)
{
    char *text = LLVMPrintModuleToString(module);
    // A NUL byte that LLVM printed unescaped would cut the text short unnoticed.
    g_assert(*text == '\0' || g_str_has_suffix(text, "\n"));
    return g_bytes_new_with_free_func(text, strlen(text), (GDestroyNotify)LLVMDisposeMessage, text);
}

bool llvm_module_print_to_file(LlvmModule *module, const char *path)
{
    char *message = NULL;
    bool failed = LLVMPrintModuleToFile(module, path, &message);
    LLVMDisposeMessage(message);
    return !failed;
}

GBytes *llvm_module_bitcode(LlvmModule *module)
{
    LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(module);
    return g_bytes_new_with_free_func(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer),
                                      (GDestroyNotify)LLVMDisposeMemoryBuffer, buffer);
}
