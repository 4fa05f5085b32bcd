// From a log of dumps to the ARC pass's input, and to its output as the other result.
#include "core/input/log/load.h"

#include "core/input/agreement.h"
#include "core/input/log/runs.h"
#include "core/input/parse.h"
#include "core/input/paste/clean.h"
#include "core/input/paste/parse.h"
#include "core/llvm/snapshots.h"

#include <llvm-c/Core.h>

GBytes *input_as_log(GBytes *contents)
{
    if (llvm_is_bitcode(contents) || g_bytes_get_size(contents) == 0 ||
        !strstr(g_bytes_get_data(contents, NULL), "IR Dump"))
        return NULL;
    g_autoptr(GBytes) clean = input_paste_clean(contents);
    return input_has_dumps(g_bytes_get_data(clean, NULL)) ? g_steal_pointer(&clean) : NULL;
}

static void to_log_place(guint *line, G_GNUC_UNUSED guint *column, gconstpointer data)
{
    const GArray *origins = data;
    guint index = origins->len - 1;
    while (index > 0 && g_array_index(origins, InputLineOrigin, index).joined > *line)
        index--;
    InputLineOrigin origin = g_array_index(origins, InputLineOrigin, index);
    *line += origin.log - origin.joined;
}

static bool parse_joined(InputModule *module, const InputRuns *runs, const GArray *shown, const char *name,
                         InputGaps *gaps, GError **error)
{
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(InputLineOrigin));
    g_autoptr(GBytes) text = input_runs_join(runs, shown, origins, gaps);
    GError *failure = NULL;
    if (input_parse_pasted(module, text, name, gaps, &failure))
        return true;
    input_move_error(failure, name, to_log_place, origins);
    g_propagate_error(error, failure);
    return false;
}

static bool are_in_several_modules(const GArray *shown)
{
    bool several = false;
    for (guint i = 0; i < shown->len; i++) {
        const InputDump *dump = g_array_index(shown, InputShown, i).dump;
        if (!dump->is_module)
            return false;
        several |= dump != g_array_index(shown, InputShown, 0).dump;
    }
    return several;
}

// Takes each function from its own module, with the attributes that its callees had then. False if one is not valid.
static bool take_snapshots(InputModule *module, const GArray *shown)
{
    LlvmSnapshots *snapshots = llvm_snapshots_new();
    bool valid = true;
    for (guint i = 0; valid && i < shown->len; i++) {
        InputShown each = g_array_index(shown, InputShown, i);
        g_autoptr(GBytes) text = g_bytes_new_static(each.dump->text->str, each.dump->text->len);
        g_autoptr(InputModule) dump = input_module_new();
        valid = input_parse(dump, text, "log", NULL) && !dump->faults.invalid && !dump->faults.broken_debug_info;
        if (valid)
            llvm_snapshots_add(snapshots, dump->llvm, each.function->name);
    }
    g_autoptr(LlvmModule) taken = llvm_snapshots_finish(snapshots);
    if (!valid || !llvm_verify(taken, &module->faults, NULL))
        return false;
    module->llvm = g_steal_pointer(&taken);
    return true;
}

static bool parse_shown(InputModule *module, const InputRuns *runs, const GArray *shown, const char *name,
                        InputGaps *gaps, GError **error)
{
    return (are_in_several_modules(shown) && take_snapshots(module, shown)) ||
           parse_joined(module, runs, shown, name, gaps, error);
}

static void keep_only(LlvmModule *module, const GArray *shown)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < shown->len; i++)
        g_hash_table_add(names, g_array_index(shown, InputShown, i).function->name);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        size_t length = 0;
        if (!LLVMIsDeclaration(function) && !g_hash_table_contains(names, LLVMGetValueName2(function, &length)))
            llvm_delete_body(function);
    }
}

static void take_other_result(InputModule *module, const InputRuns *runs, const InputRequest *request, const char *name,
                              InputGaps gaps)
{
    InputDocument *document = module->document;
    g_autoptr(InputModule) other = input_module_new();
    g_autoptr(GError) error = NULL;
    if (!parse_shown(other, runs, runs->outputs, name, &gaps, &error)) {
        input_notices_add(document->notices, INPUT_NOTICE_LOG, "The dump after the pass cannot be read: %s",
                          error->message);
        return;
    }
    keep_only(other->llvm, runs->outputs);
    if (!module->faults.invalid)
        input_compare_with_log(module->llvm, other->llvm, request->pipeline, gaps.attributes || gaps.metadata,
                               runs->inferred, document);
}

static void notice_choice(const InputRuns *runs, const InputRequest *request, GPtrArray *notices)
{
    g_autofree char *pass = arc_pipeline_to_string(&(ArcPipeline){.count = 1, .passes = {runs->pass}});
    if (!runs->has_pass)
        input_notices_add(notices, INPUT_NOTICE_LOG,
                          "This log has no dump of an ARC pass, so each function is taken from its last dump.");
    else if (request->pipeline.count > 0 && runs->pass != request->pipeline.passes[0])
        input_notices_add(notices, INPUT_NOTICE_OTHER_PASSES,
                          "This log has dumps of %s, and none of the pass that is shown. Try --passes=%s", pass, pass);
    if (runs->only_after > 0)
        input_notices_add(notices, INPUT_NOTICE_LOG,
                          "For %u function%s this log has only the dump after %s, so what is shown is a second run on "
                          "that. Add -print-before=%s to see the first.",
                          runs->only_after, runs->only_after == 1 ? "" : "s", pass, pass);
}

bool input_load_log(InputModule *module, GBytes *log, const InputRequest *request, InputGaps *gaps, GError **error)
{
    g_autofree char *name = input_request_name(request);
    g_autoptr(InputRuns) runs = input_runs_read(log, &request->pipeline, name, error);
    if (!runs || !parse_shown(module, runs, runs->inputs, name, gaps, error))
        return false;
    notice_choice(runs, request, module->document->notices);
    if (runs->outputs->len > 0 && !input_request_prepares(request))
        take_other_result(module, runs, request, name, *gaps);
    return true;
}
