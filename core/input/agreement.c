// Which version's rules give what the user's compiler or log gave, found by comparing each function.
#include "core/input/agreement.h"

#include "core/arc/arc.h"
#include "core/base/parallel.h"
#include "core/input/comparable.h"
#include "core/input/paste/complete.h"
#include "core/ir/lines.h"
#include "core/llvm/writer.h"

#include <llvm-c/Core.h>

enum { MAX_NAMED_FUNCTIONS = 3 };

typedef struct {
    LlvmModule *input;
    const char *producer;
    GHashTable *theirs; // from each function's name to its text
    bool loosely;
    bool is_complete; // false for a log, which need not show every function
} Comparison;

typedef struct {
    ArcVersion version;
    GPtrArray *differences; // by function: a unified diff, or an empty string
    guint count;            // of those that are not empty
    GString *names;         // of the first few
} Outcome;

static void clear_outcome(Outcome *outcome)
{
    g_clear_pointer(&outcome->differences, g_ptr_array_unref);
    if (outcome->names)
        g_string_free(g_steal_pointer(&outcome->names), TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, clear_outcome)

void input_optimize(LlvmReading *reading, ArcPipeline pipeline)
{
    g_autoptr(LlvmWriter) writer = llvm_writer_new(reading);
    g_autoptr(ArcEarlier) earlier = arc_earlier_new(reading->module);
    for (IrFunctionId id = 0; id < (IrFunctionId)reading->functions->len; id++) {
        g_autoptr(Journal) journal = journal_new(JOURNAL_EDITS_ONLY);
        g_autoptr(IrFunction) result = arc_run(&(ArcJob){reading->module, id, earlier, pipeline, NULL}, journal);
        arc_earlier_add(earlier, id, journal, result);
        llvm_write(writer, id, journal);
    }
}

static const char *name_of(LLVMValueRef function)
{
    size_t length = 0;
    return LLVMGetValueName2(function, &length);
}

// With typed pointers, the pass casts what it passes to a new call. Once the text is upgraded, those casts do nothing.
static bool is_idle_cast(LLVMValueRef cast)
{
    LLVMValueRef operand = LLVMIsABitCastInst(cast) ? LLVMGetOperand(cast, 0) : NULL;
    return operand && operand != cast && LLVMTypeOf(operand) == LLVMTypeOf(cast);
}

static GPtrArray *find_idle_casts(LlvmModule *module)
{
    GPtrArray *casts = g_ptr_array_new();
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each))
                if (is_idle_cast(each))
                    g_ptr_array_add(casts, each);
    return casts;
}

static void remove_idle_casts(LlvmModule *module)
{
    g_autoptr(GPtrArray) casts = find_idle_casts(module);
    for (guint i = 0; i < casts->len; i++) {
        // In unreachable code, removing one cast can leave another as its own operand.
        if (is_idle_cast(casts->pdata[i])) {
            LLVMReplaceAllUsesWith(casts->pdata[i], LLVMGetOperand(casts->pdata[i], 0));
            LLVMInstructionEraseFromParent(casts->pdata[i]);
        }
    }
}

// Without its heading, and with only what a dump of one function shows.
static char *loose_text(const char *printed, gsize size)
{
    g_autoptr(GBytes) detached = input_detach(printed, size, &(InputGaps){0});
    char *text = input_comparable_text(detached, NULL);
    return memmove(text, text + strcspn(text, "\n"), strlen(text + strcspn(text, "\n")) + 1);
}

static GPtrArray *loose_definitions(GBytes *printed)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    const char *start = NULL;
    for (const char *line = g_bytes_get_data(printed, NULL); *line; line = ir_next_line(line)) {
        if (ir_starts_with(line, "define "))
            start = line;
        else if (start && *line == '}')
            g_ptr_array_add(texts, loose_text(start, line + 1 - start));
    }
    return texts;
}

// From each defined function's name to its text. The order of the functions depends on the pools that they have.
static GHashTable *definitions_by_name(LlvmModule *module, bool loosely)
{
    g_autoptr(GBytes) printed = llvm_module_print(module);
    g_autoptr(GPtrArray) texts = loosely ? loose_definitions(printed) : input_comparable_definitions(printed);
    GHashTable *definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    guint next = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function))
            g_hash_table_insert(definitions, g_strdup(name_of(function)), g_steal_pointer(&texts->pdata[next++]));
    return definitions;
}

static GHashTable *their_definitions(LlvmModule *output, bool loosely)
{
    g_autoptr(GPtrArray) casts = find_idle_casts(output);
    if (casts->len == 0)
        return definitions_by_name(output, loosely);
    LlvmModule *copy = LLVMCloneModule(output);
    remove_idle_casts(copy);
    GHashTable *definitions = definitions_by_name(copy, loosely);
    LLVMDisposeModule(copy);
    return definitions;
}

static GHashTable *our_definitions(LlvmModule *input, ArcPipeline pipeline, bool loosely)
{
    LlvmModule *copy = LLVMCloneModule(input);
    g_autoptr(LlvmReading) reading = llvm_read(copy, &(LlvmReadOptions){0});
    input_optimize(reading, pipeline);
    remove_idle_casts(copy);
    GHashTable *definitions = definitions_by_name(copy, loosely);
    LLVMDisposeModule(copy);
    return definitions;
}

static Outcome compare_definitions(const Comparison *comparison, GHashTable *ours, ArcVersion version)
{
    Outcome outcome = {version, g_ptr_array_new_with_free_func(g_free), 0, g_string_new(NULL)};
    for (LLVMValueRef each = LLVMGetFirstFunction(comparison->input); each; each = LLVMGetNextFunction(each)) {
        if (!LLVMGetFirstBasicBlock(each))
            continue;
        const char *name = name_of(each);
        const char *theirs = g_hash_table_lookup(comparison->theirs, name);
        char *difference = theirs || comparison->is_complete
                               ? input_comparable_difference(comparison->producer, theirs ? theirs : "",
                                                             g_hash_table_lookup(ours, name))
                               : NULL;
        g_ptr_array_add(outcome.differences, difference);
        if (difference && *difference && ++outcome.count <= MAX_NAMED_FUNCTIONS)
            g_string_append_printf(outcome.names, "%s%s", outcome.count > 1 ? ", " : "", name + (*name == '\1'));
    }
    if (outcome.count > MAX_NAMED_FUNCTIONS)
        g_string_append_printf(outcome.names, " and %u more", outcome.count - MAX_NAMED_FUNCTIONS);
    return outcome;
}

static Outcome compare(const Comparison *comparison, ArcPipeline pipeline)
{
    g_autoptr(GHashTable) ours = our_definitions(comparison->input, pipeline, comparison->loosely);
    return compare_definitions(comparison, ours, pipeline.version);
}

// `best` starts as the outcome of `pipeline`. It becomes that of the version that leaves the fewest differences, and of
// several the nearest to the pipeline's.
static void try_other_versions(const Comparison *comparison, ArcPipeline pipeline, Outcome *best)
{
    ArcVersion versions[ARC_N_VERSIONS];
    arc_versions_by_distance(pipeline.version, versions);
    for (guint i = 1; i < ARC_N_VERSIONS && best->count > 0; i++) {
        pipeline.version = versions[i];
        Outcome outcome = compare(comparison, pipeline);
        bool better = outcome.count < best->count;
        clear_outcome(better ? best : &outcome);
        if (better)
            *best = outcome;
    }
}

// `output` may be NULL.
static void set_other_result(InputDocument *document, const char *name, LlvmModule *output, ArcPipeline pipeline,
                             const Outcome *outcome)
{
    g_free(document->other_name);
    g_bytes_unref(document->other_text);
    g_clear_pointer(&document->differences, g_ptr_array_unref);
    document->other_name = g_strdup(name);
    document->other_text = output ? llvm_module_print(output) : NULL;
    document->compared = pipeline;
    document->compared.version = outcome->version;
    document->differences = g_ptr_array_ref(outcome->differences);
}

// Empty, unless the rules of another version give the result.
static GString *hint_at_version(const Comparison *comparison, ArcPipeline pipeline)
{
    g_auto(Outcome) best = compare(comparison, pipeline);
    try_other_versions(comparison, pipeline, &best);
    GString *hint = g_string_new(NULL);
    if (best.count == 0)
        g_string_printf(hint, " The rules of LLVM %u reproduce it: try --llvm %u", arc_version_number(best.version),
                        arc_version_number(best.version));
    return hint;
}

static void notice_compiler(InputDocument *document, const Outcome *outcome, bool chosen)
{
    guint number = arc_version_number(outcome->version);
    g_autofree char *own = g_strdup_printf("clang %u.", arc_version_number(ARC_DEFAULT_VERSION));
    if (outcome->count > 0)
        input_notices_add(document->notices, INPUT_NOTICE_COMPILER_DIFFERS,
                          "%s gave another result than arcscope for %s, so the reasons given there are not its own. "
                          "They follow the rules of LLVM %u, %s.",
                          document->compiler, outcome->names->str, number, chosen ? "as asked" : "which come nearest");
    else if (outcome->version != ARC_DEFAULT_VERSION || !g_str_has_prefix(document->compiler, own))
        input_notices_add(document->notices, INPUT_NOTICE_COMPILER_AGREES,
                          "The rules of LLVM %u reproduce the result of %s for every function.", number,
                          document->compiler);
}

typedef struct {
    const InputCompilation *compilation;
    ArcPipeline pipeline;
    GHashTable *ours;
    GHashTable *theirs;
} Sides;

static void print_side(guint index, gpointer data)
{
    Sides *sides = data;
    if (index == 0)
        sides->ours = our_definitions(sides->compilation->input, sides->pipeline, false);
    else
        sides->theirs = their_definitions(sides->compilation->output, false);
}

void input_compare_with_compiler(const InputCompilation *compilation, const InputRequest *request,
                                 InputDocument *document)
{
    bool chosen = request->version_chosen || request->pipeline.version != ARC_DEFAULT_VERSION;
    // The compiler's number only says where to start: Apple's has nothing to do with LLVM's.
    guint number = g_ascii_strtoull(compilation->compiler + strcspn(compilation->compiler, "123456789"), NULL, 10);
    ArcPipeline pipeline = ARC_DEFAULT_PIPELINE;
    pipeline.version = chosen || !number ? request->pipeline.version : arc_version_nearest(number);
    Sides sides = {.compilation = compilation, .pipeline = pipeline};
    base_parallel_for(2, print_side, &sides);
    g_autoptr(GHashTable) ours = sides.ours;
    g_autoptr(GHashTable) theirs = sides.theirs;
    Comparison comparison = {compilation->input, compilation->compiler, theirs, false, true};
    g_auto(Outcome) outcome = compare_definitions(&comparison, ours, pipeline.version);
    if (!chosen)
        try_other_versions(&comparison, pipeline, &outcome);
    document->version = outcome.version;
    document->compiler = g_strdup(compilation->compiler);
    ArcPipeline shown = request->pipeline;
    shown.version = pipeline.version;
    bool is_wanted = outcome.count > 0 && arc_pipeline_equal(&shown, &pipeline);
    set_other_result(document, compilation->compiler, is_wanted ? compilation->output : NULL, pipeline, &outcome);
    if (outcome.differences->len > 0)
        notice_compiler(document, &outcome, chosen);
}

void input_compare_with_log(LlvmModule *input, LlvmModule *output, ArcPipeline pipeline, bool loosely, bool inferred,
                            InputDocument *document)
{
    g_autoptr(GHashTable) theirs = their_definitions(output, loosely);
    Comparison comparison = {input, "the log", theirs, loosely, false};
    g_auto(Outcome) outcome = compare(&comparison, pipeline);
    set_other_result(document, comparison.producer, output, pipeline, &outcome);
    if (outcome.count == 0)
        return;
    g_autoptr(GString) hints = hint_at_version(&comparison, pipeline);
    bool is_explained = hints->len > 0;
    if (!is_explained && loosely)
        g_string_append(hints, " The cause may be what the log leaves out, which -print-module-scope would show.");
    if (!is_explained && inferred)
        g_string_append(hints, " The input is from an earlier pass's dump, and others may have run in between.");
    input_notices_add(document->notices, INPUT_NOTICE_COMPILER_DIFFERS,
                      "The log has another result than arcscope for %s, so the reasons given there are not those of "
                      "its optimizer.%s",
                      outcome.names->str, hints->str);
}

void input_compare_with_other(LlvmModule *input, LlvmModule *output, const char *name, ArcPipeline pipeline,
                              InputDocument *document)
{
    g_autoptr(GHashTable) theirs = their_definitions(output, false);
    Comparison comparison = {input, name, theirs, false, false};
    g_auto(Outcome) outcome = compare(&comparison, pipeline);
    set_other_result(document, name, output, pipeline, &outcome);
    if (outcome.count > 0)
        input_notices_add(document->notices, INPUT_NOTICE_COMPILER_DIFFERS,
                          "%s has another result than arcscope's rules for LLVM %u for %s.", name,
                          arc_version_number(pipeline.version), outcome.names->str);
}
