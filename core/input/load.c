// From what the user has to a verified LLVM module, in this process.
#include "core/input/load.h"

#include "core/input/agreement.h"
#include "core/input/file.h"
#include "core/input/hints.h"
#include "core/input/log/load.h"
#include "core/input/other.h"
#include "core/input/parse.h"
#include "core/input/paste/assumed.h"
#include "core/input/paste/parse.h"
#include "core/input/prepare.h"
#include "core/input/producer.h"
#include "core/input/upgrade/plain-names.h"

#include <llvm-c/Core.h>

enum { MAX_INVALID_NOTICES = 20 };

typedef struct {
    const InputRequest *request;
    const char *name;
    InputTexts texts;
    InputWatcher watcher;
    InputModule *module;
} Load;

InputModule *input_module_new(void)
{
    InputModule *module = g_new0(InputModule, 1);
    module->document = input_document_new();
    return module;
}

void input_module_free(InputModule *module)
{
    llvm_faults_clear(&module->faults);
    g_clear_pointer(&module->llvm, llvm_module_free);
    input_document_unref(module->document);
    g_free(module);
}

static bool verify_again(Load *load, GError **error)
{
    llvm_faults_clear(&load->module->faults);
    return llvm_verify(load->module->llvm, &load->module->faults, error);
}

// Clang 22 lowers the intrinsics to plain calls first, so its objc-arc-contract finds nothing to rewrite.
static void notice_unused_contract(const Load *load, const char *compiler)
{
    bool shown = false;
    for (guint i = 0; i < load->request->pipeline.count; i++)
        shown |= load->request->pipeline.passes[i] == ARC_PASS_CONTRACT;
    if (shown && g_str_has_prefix(compiler, "clang 22."))
        input_notices_add(load->module->document->notices, INPUT_NOTICE_CONTRACT_UNUSED,
                          "%s ships none of the rewrites of objc-arc-contract, because it lowers the ARC intrinsics "
                          "before that pass runs. What is shown is what the pass would do in opt.",
                          compiler);
}

static bool load_source(Load *load, GBytes *contents, GError **error)
{
    InputModule *module = load->module;
    module->document->format = INPUT_SOURCE;
    bool piped = g_str_equal(load->request->path, "-");
    module->document->source_path = piped ? NULL : g_canonicalize_filename(load->request->path, NULL);
    load->watcher("compiling it");
    g_autoptr(InputCompilation) compilation =
        input_clang_compile(load->request, piped ? contents : NULL, module->document->notices, error);
    if (!compilation)
        return false;
    if (!llvm_verify(compilation->input, &module->faults, error)) {
        g_prefix_error(error, "%s: ", load->name);
        return false;
    }
    if (!input_request_prepares(load->request) && load->request->pipeline.count > 0 && !module->faults.invalid)
        input_compare_with_compiler(compilation, load->request, module->document);
    notice_unused_contract(load, compilation->compiler);
    module->llvm = g_steal_pointer(&compilation->input);
    return true;
}

// A log that LLVM can read as it is, such as one dump of a whole module, is taken as any other module.
static GBytes *find_log(const Load *load, GBytes *contents)
{
    g_autoptr(GBytes) log = input_as_log(contents);
    g_autoptr(LlvmModule) whole = log ? llvm_module_parse(contents, load->name, NULL) : NULL;
    if (whole && strstr(g_bytes_get_data(log, NULL), "*** IR Dump After ObjCARCOpt"))
        input_notices_add(load->module->document->notices, INPUT_NOTICE_LOG,
                          "This is a dump from after objc-arc, so what is shown is a second run on that. Add "
                          "-print-before=objc-arc to see the first.");
    return whole ? NULL : g_steal_pointer(&log);
}

static bool load_ir(Load *load, GBytes *contents, GError **error)
{
    InputModule *module = load->module;
    InputDocument *document = module->document;
    bool bitcode = llvm_is_bitcode(contents);
    load->watcher(bitcode ? "reading this bitcode, which is damaged or from a newer LLVM" : "reading it");
    g_autoptr(GBytes) log = find_log(load, contents);
    document->format = bitcode ? INPUT_BITCODE : log ? INPUT_LOG : INPUT_TEXT;
    if (document->format == INPUT_TEXT && load->texts == INPUT_KEEP_TEXTS)
        document->editable = g_bytes_ref(contents);
    InputGaps gaps = {0};
    if (!(log ? input_load_log(module, log, load->request, &gaps, error)
              : input_parse_pasted(module, contents, load->name, &gaps, error)))
        return false;
    if (input_adopt_plain_names(module->llvm, document->notices) && !verify_again(load, error)) {
        g_prefix_error(error, "%s: ", load->name);
        return false;
    }
    input_notice_assumed(module->llvm, gaps, document->notices);
    if (document->format == INPUT_TEXT && g_bytes_get_size(contents) > 0)
        input_notice_run_lines(g_bytes_get_data(contents, NULL), &load->request->pipeline, document->notices);
    input_notice_swift(module->llvm, document->notices);
    return true;
}

static const char *function_name(LLVMValueRef function)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    return name + (*name == '\1');
}

// The first function from `function` on that fails the verifier, or NULL.
static LLVMValueRef next_invalid(const InputModule *module, LLVMValueRef function)
{
    if (!module->faults.invalid)
        return NULL;
    while (function && !g_hash_table_contains(module->faults.invalid, function))
        function = LLVMGetNextFunction(function);
    return function;
}

static bool run_preparation(Load *load, GError **error)
{
    InputModule *module = load->module;
    LLVMValueRef invalid = next_invalid(module, LLVMGetFirstFunction(module->llvm));
    if (invalid) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "passes need valid IR, and %s fails LLVM's verifier: %s",
                    function_name(invalid), (const char *)g_hash_table_lookup(module->faults.invalid, invalid));
        return false;
    }
    load->watcher("running the preparation");
    return input_prepare(&module->llvm, load->request->prepare, error) && verify_again(load, error);
}

static bool prepare(Load *load, GError **error)
{
    InputDocument *document = load->module->document;
    bool wanted = input_request_prepares(load->request);
    bool keep = load->texts == INPUT_KEEP_TEXTS;
    if (keep && wanted)
        document->unprepared = llvm_module_print(load->module->llvm);
    if (keep && !document->editable)
        document->editable = wanted ? g_bytes_ref(document->unprepared) : llvm_module_print(load->module->llvm);
    if (wanted && !run_preparation(load, error)) {
        g_prefix_error(error, "%s: cannot prepare it: ", load->name);
        return false;
    }
    if (keep)
        document->text = wanted ? llvm_module_print(load->module->llvm) : g_bytes_ref(document->editable);
    return true;
}

static void notice_faults(const InputModule *module)
{
    GPtrArray *notices = module->document->notices;
    if (module->faults.broken_debug_info)
        input_notices_add(notices, INPUT_NOTICE_DEBUG_INFO,
                          "The debug info is broken, so it is kept but not used for source lines: %s",
                          module->faults.broken_debug_info);
    LLVMValueRef function = next_invalid(module, LLVMGetFirstFunction(module->llvm));
    for (guint i = 0; function && i < MAX_INVALID_NOTICES; i++) {
        input_notices_add(notices, INPUT_NOTICE_INVALID_FUNCTION,
                          "%s fails LLVM's verifier and is left unoptimized: %s", function_name(function),
                          (const char *)g_hash_table_lookup(module->faults.invalid, function));
        function = next_invalid(module, LLVMGetNextFunction(function));
    }
    if (function)
        input_notices_add(notices, INPUT_NOTICE_INVALID_FUNCTION, "In all, %u functions fail the verifier.",
                          g_hash_table_size(module->faults.invalid));
}

// The source that the IR names: where it was compiled, or else beside the IR.
static char *find_source(const Load *load)
{
    size_t length = 0;
    const char *named = LLVMGetSourceFileName(load->module->llvm, &length);
    if (!input_is_source(named))
        return NULL;
    g_autofree char *path = g_canonicalize_filename(load->request->path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(named);
    g_autofree char *as_named = g_canonicalize_filename(named, folder);
    g_autofree char *beside = g_canonicalize_filename(base, folder);
    if (g_file_test(as_named, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&as_named);
    return g_file_test(beside, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&beside) : NULL;
}

InputModule *input_load(const InputRequest *request, InputTexts texts, InputWatcher watcher, GError **error)
{
    g_autofree char *name = input_request_name(request);
    g_autoptr(InputModule) module = input_module_new();
    Load load = {request, name, texts, watcher, module};
    watcher("reading it");
    g_autoptr(GBytes) contents =
        request->contents ? g_bytes_ref(request->contents) : input_read_file(request->path, name, error);
    if (!contents)
        return NULL;
    bool source = input_request_is_source(request);
    module->document->version = request->pipeline.version;
    if (!(source ? load_source(&load, contents, error) : load_ir(&load, contents, error)) || !prepare(&load, error))
        return NULL;
    bool rereadable =
        request->contents || (!g_str_equal(request->path, "-") && g_file_test(request->path, G_FILE_TEST_IS_REGULAR));
    if (!rereadable && (source || module->document->format == INPUT_LOG))
        module->document->piped = g_bytes_ref(contents);
    if (!source)
        module->document->source_path = find_source(&load);
    if (!source && !input_is_source(request->path) && request->clang_flags && *request->clang_flags)
        input_notices_add(module->document->notices, INPUT_NOTICE_UNUSED_FLAGS,
                          "The flags for clang were not used, because this file is IR and needs no compiling.");
    bool is_as_written = !source && module->document->format != INPUT_LOG && !input_request_prepares(request);
    if (!input_load_other(module, request, is_as_written ? contents : NULL, watcher, error)) {
        g_prefix_error(error, "%s: cannot be compared: ", name);
        return NULL;
    }
    notice_faults(module);
    if (module->document->format != INPUT_SOURCE)
        input_notice_producer(module->llvm, request->pipeline.version, module->document->notices);
    input_notice_unoptimized(module->llvm, module->document->notices);
    return g_steal_pointer(&module);
}

LlvmReading *input_module_read(const InputModule *module, InputReadMode mode)
{
    InputDocument *document = module->document;
    bool with_text = mode != INPUT_READ_WITHOUT_TEXT;
    LlvmReadOptions options = {
        .with_text = with_text,
        .with_locations = with_text && !module->faults.broken_debug_info,
        .consumes = mode == INPUT_READ_AND_CONSUME,
        .printed = document->format == INPUT_SOURCE ? document->text : NULL,
        .invalid = module->faults.invalid,
    };
    LlvmReading *reading = llvm_read(module->llvm, &options);
    document->ir = ir_module_ref(reading->module);
    g_autoptr(InputModule) other = with_text && document->other_text ? input_module_new() : NULL;
    if (other && input_parse(other, document->other_text, document->other_name, NULL)) {
        llvm_reading_free(input_module_read(other, INPUT_READ_WITH_TEXT));
        document->other = ir_module_ref(other->document->ir);
    } else {
        g_clear_pointer(&document->other_text, g_bytes_unref);
    }
    return reading;
}
