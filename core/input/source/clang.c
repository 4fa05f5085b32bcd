// Running clang on Objective-C source, to see what its own objc-arc receives and returns.
// Any clang can dump that, but only with the whole module for each function, which takes quadratic time. The clang of
// our own LLVM loads a plug-in instead.
#include "core/input/source/clang.h"

#include "core/base/parallel.h"
#include "core/input/file.h"
#include "core/input/parse.h"
#include "core/input/source/cache.h"
#include "core/input/source/compiler.h"
#include "core/llvm/snapshots.h"

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

#define OWN_PROGRAM "clang-" G_STRINGIFY(LLVM_VERSION_MAJOR)

typedef struct {
    InputCompiler *compiler;
    InputCompilation *result;
    LlvmSnapshots *inputs;
    LlvmSnapshots *outputs;
    InputModule *before; // the latest dump before objc-arc
    guint64 dumped;      // bytes, in all of those
} Run;

void input_compilation_free(InputCompilation *compilation)
{
    g_free(compilation->compiler);
    g_clear_pointer(&compilation->input, llvm_module_free);
    g_clear_pointer(&compilation->output, llvm_module_free);
    g_free(compilation);
}

// The plug-in writes each piece after its size. NULL when there is none.
static GBytes *take_piece(GBytes *output, gsize *offset)
{
    gsize left = g_bytes_get_size(output) - *offset;
    guint64 size = 0;
    if (left >= sizeof size)
        memcpy(&size, (const char *)g_bytes_get_data(output, NULL) + *offset, sizeof size);
    if (size == 0 || size > left - sizeof size)
        return NULL;
    *offset += sizeof size + size;
    return g_bytes_new_from_bytes(output, *offset - size, size);
}

typedef struct {
    const Run *run;
    GBytes *bitcode;
    LlvmModule **module;
    GError *error;
} Parse;

static void parse_piece(guint index, gpointer parses)
{
    Parse *parse = (Parse *)parses + index;
    if (input_check_size(g_bytes_get_size(parse->bitcode), true, parse->run->result->compiler, &parse->error))
        *parse->module = llvm_module_parse(parse->bitcode, parse->run->compiler->name, &parse->error);
}

static bool take_modules(const Run *run, GBytes *before, GBytes *after, GError **error)
{
    Parse parses[] = {{run, before, &run->result->input, NULL}, {run, after, &run->result->output, NULL}};
    base_parallel_for(G_N_ELEMENTS(parses), parse_piece, parses);
    g_autoptr(GError) first = parses[0].error;
    g_autoptr(GError) second = parses[1].error;
    if (first || second)
        g_propagate_error(error, g_error_copy(first ? first : second));
    return !first && !second;
}

static bool run_with_plugin(Run *run, GError **error)
{
    g_autofree char *flag = input_compiler_plugin_flag();
    const char *const flags[] = {flag, "-emit-llvm", "-c", NULL};
    g_autoptr(GBytes) output = NULL;
    if (!input_compiler_run(run->compiler, flags, NULL, &output, error))
        return false;
    gsize offset = 0;
    g_autoptr(GBytes) version = take_piece(output, &offset);
    g_autoptr(GBytes) before = take_piece(output, &offset);
    g_autoptr(GBytes) after = take_piece(output, &offset);
    if (!run->compiler->succeeded || !after)
        return true;
    g_autofree char *number = input_bytes_to_message(version);
    if (!run->result->compiler)
        run->result->compiler = g_strconcat("clang ", number, NULL);
    return take_modules(run, before, after, error);
}

static InputModule *parse_dump(const Run *run, const InputDump *dump, GError **error)
{
    g_autofree char *name = g_strconcat("the dumps of ", run->result->compiler, NULL);
    g_autoptr(GBytes) text = g_bytes_new_static(dump->text->str, dump->text->len);
    g_autoptr(InputModule) module = input_module_new();
    return input_check_size(run->dumped, false, name, error) && input_parse(module, text, name, error)
               ? g_steal_pointer(&module)
               : NULL;
}

static bool has_function_to_optimize(LlvmModule *module)
{
    unsigned optnone = LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function) && !LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, optnone))
            return true;
    return false;
}

// The module after the inliner says which functions are left, and is all there is of a file with none for the pass.
static bool take_last_dump(Run *run, const InputDump *dump, GError **error)
{
    g_autoptr(InputModule) module = parse_dump(run, dump, error);
    if (module && (run->dumped > 0 || !has_function_to_optimize(module->llvm))) {
        llvm_snapshots_add(run->inputs, module->llvm, "");
        llvm_snapshots_add(run->outputs, module->llvm, "");
    }
    return module != NULL;
}

static bool take_dump(InputDump *dump, gpointer data, GError **error)
{
    Run *run = data;
    ArcPass pass = ARC_PASS_OPTIMIZE;
    if (g_str_equal(dump->pass, "EliminateAvailableExternallyPass"))
        return take_last_dump(run, dump, error);
    if (!input_dump_arc_pass(dump->pass, &pass) || pass != ARC_PASS_OPTIMIZE)
        return true;
    g_autoptr(InputModule) module = g_steal_pointer(&run->before);
    run->dumped += dump->kind == INPUT_DUMP_BEFORE ? dump->text->len : 0;
    if (dump->kind != INPUT_DUMP_UNCHANGED) {
        g_clear_pointer(&module, input_module_free);
        module = parse_dump(run, dump, error);
        if (!module)
            return false;
    }
    if (module)
        llvm_snapshots_add(dump->kind == INPUT_DUMP_BEFORE ? run->inputs : run->outputs, module->llvm, dump->unit);
    if (dump->kind == INPUT_DUMP_BEFORE)
        run->before = g_steal_pointer(&module);
    return true;
}

static bool run_with_dumps(Run *run, GError **error)
{
    // -print-changed leaves out a module that is as before, and writes one at once; -print-after writes each word by
    // itself. Clang 15 and earlier filter passes by their classes.
    const char *const flags[] = {"-mllvm",     "-print-before=objc-arc,elim-avail-extern",
                                 "-mllvm",     "-print-changed",
                                 "-mllvm",     "-filter-passes=objc-arc,ObjCARCOptPass",
                                 "-mllvm",     "-print-module-scope",
                                 "-emit-llvm", "-c",
                                 NULL};
    run->inputs = llvm_snapshots_new();
    run->outputs = llvm_snapshots_new();
    bool read = input_compiler_read_dumps(run->compiler, flags, take_dump, run, NULL, error);
    run->result->input = llvm_snapshots_finish(run->inputs);
    run->result->output = llvm_snapshots_finish(run->outputs);
    g_clear_pointer(&run->before, input_module_free);
    return read;
}

static bool identify(Run *run, GError **error)
{
    if (!run->result->compiler)
        run->result->compiler = input_compiler_identify(run->compiler, error);
    return run->result->compiler != NULL;
}

// Before LLVM 19 a variable's debug info is a call, which can change what the ARC passes do. Under those rules the
// command keeps to line tables. Apple's clang 17 is based on LLVM 19.
static void ask_for_variables(GPtrArray *command, const char *compiler, ArcVersion rules)
{
    guint64 major = g_ascii_strtoull(compiler + strcspn(compiler, G_CSET_DIGITS), NULL, 10);
    guint at = 0;
    if (!strstr(compiler, "clang ") || major < (g_str_has_prefix(compiler, "Apple ") ? 17 : 19) ||
        !(arc_version_rules(rules) & ARC_RULE_BIT(ARC_RULE_DEBUG_RECORDS)) ||
        !g_ptr_array_find_with_equal_func(command, "-gline-tables-only", g_str_equal, &at))
        return;
    g_ptr_array_insert(command, (gint)at + 1, g_strdup("-fno-standalone-debug"));
    g_ptr_array_insert(command, (gint)at + 1, g_strdup("-g"));
}

// Asking clang for its version takes a sixth as long as compiling a small file. So a program that has the name of our
// clang is taken at its word, and the plug-in confirms that.
static bool run_clang(Run *run, ArcVersion rules, GError **error)
{
    if (!g_str_has_suffix(run->compiler->command->pdata[0], "/" OWN_PROGRAM) && !identify(run, error))
        return false;
    const char *expected = run->result->compiler ? run->result->compiler : "clang " LLVM_VERSION_STRING;
    ask_for_variables(run->compiler->command, expected, rules);
    if (input_compiler_is_own(expected) && !(run_with_plugin(run, error) && identify(run, error)))
        return false;
    return run->result->input ||
           (input_compiler_is_own(run->result->compiler) && !input_compiler_refused_plugin(run->compiler)) ||
           run_with_dumps(run, error);
}

InputCompilation *input_clang_compile(const InputRequest *request, GBytes *source, GPtrArray *notices, GError **error)
{
    g_autoptr(InputCompiler) compiler = input_compiler_new(request, source, notices, error);
    if (!compiler)
        return NULL;
    g_autoptr(InputCompilation) result = g_new0(InputCompilation, 1);
    InputCache *cache = request->cache;
    result->compiler = cache ? g_strdup(cache->compiler) : NULL;
    if (!run_clang(&(Run){.compiler = compiler, .result = result}, request->pipeline.version, error)) {
        g_prefix_error(error, "%s: ", compiler->name);
        return NULL;
    }
    if (cache && !cache->compiler)
        cache->compiler = g_strdup(result->compiler);
    if (!input_compiler_check(compiler, notices, error))
        return NULL;
    if (!result->input || !result->output) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s: %s did not run objc-arc on any function. If the file has one, leave out flags that stop "
                    "before the optimizer, such as -E or -fsyntax-only",
                    compiler->name, result->compiler);
        return NULL;
    }
    if (compiler->messages->len > 0)
        input_notices_add(notices, INPUT_NOTICE_CLANG, "%s", compiler->messages->str);
    return g_steal_pointer(&result);
}
