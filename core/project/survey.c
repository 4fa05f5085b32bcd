// Lists the calls of a file that survive, with the line that each is charged to.
#include "core/project/survey.h"

#include "core/explain/remedies/decrements.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/input/file.h"
#include "core/input/locations.h"
#include "core/ir/lines.h"
#include "core/project/charge.h"
#include "core/project/sources.h"
#include "core/project/weights.h"

struct ProjectSurvey {
    const char *path;
    const InputDocument *document;
    GArray *definitions; // guint32: for IR as text, the line on which each function is defined
    GHashTable *paths;   // from an IrText of debug info to the path to show
    GMutex paths_lock;
};

// One function, while its calls are listed.
typedef struct {
    ProjectSurvey *survey;
    const Result *result;
    const GPtrArray *rationales; // or NULL
    GArray *locations;
    ProjectWeight *weights;
    ExplainDecrements *decrements;
    GHashTable *getters; // from the text of each message without arguments to how often its result is retained
} Listing;

static GArray *find_definitions(const InputDocument *document)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(guint32));
    const char *text =
        document->format == INPUT_TEXT && document->editable ? g_bytes_get_data(document->editable, NULL) : "";
    for (guint32 number = 1; *text; text = ir_next_line(text), number++)
        if (ir_starts_with(text + strspn(text, INPUT_BOM " \t"), "define "))
            g_array_append_val(lines, number);
    return lines;
}

ProjectSurvey *project_survey_new(const char *path, const InputDocument *document)
{
    ProjectSurvey *survey = g_new(ProjectSurvey, 1);
    *survey = (ProjectSurvey){path, document, find_definitions(document),
                              .paths = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_mutex_init(&survey->paths_lock);
    return survey;
}

// The compiled file keeps the spelling that the user gave it.
static const char *path_to_show(ProjectSurvey *survey, IrText file)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&survey->paths_lock);
    char *path = g_hash_table_lookup(survey->paths, GUINT_TO_POINTER(file));
    if (path)
        return path;
    g_autofree char *named = project_shorten_path(ir_text(survey->document->ir, file));
    g_autofree char *own = project_shorten_path(survey->path);
    path = g_strdup(g_str_equal(named, own) ? survey->path : named);
    g_hash_table_insert(survey->paths, GUINT_TO_POINTER(file), path);
    return path;
}

// Without debug info, the place is the function's in the IR.
static void locate(const Listing *listing, IrValueId cause, ProjectCall *call)
{
    const Result *result = listing->result;
    const GArray *definitions = listing->survey->definitions;
    IrLocation at = (guint)cause < listing->locations->len
                        ? g_array_index(listing->locations, InputLocation, cause).location
                        : (IrLocation){0};
    at = at.line > 0 ? at : result->input->info.location;
    call->path = at.line > 0 ? path_to_show(listing->survey, at.file) : listing->survey->path;
    bool has_text = definitions->len == result->module->functions->len;
    call->line = at.line > 0 ? at.line : has_text ? g_array_index(definitions, guint32, result->id) : 1;
    call->column = MAX(at.column, 1);
}

// The message whose result a call retains, if it goes to an object and has no arguments. Otherwise NULL.
static char *getter_text(const Result *result, IrValueId retain)
{
    const IrValue *value = ir_value(result->input, retain);
    if (value->runtime != IR_RUNTIME_RETAIN_RV && value->attached_runtime != IR_RUNTIME_RETAIN_RV)
        return NULL;
    IrValueId message = result_pointer_of(result->input, retain);
    if (!ir_is_call_or_invoke(ir_value(result->input, message)))
        return NULL;
    g_autofree char *text = explain_mention_label(result, result->input, message);
    return *text == '[' && !g_ascii_isupper(text[1]) && !strchr(text, ':') ? g_steal_pointer(&text) : NULL;
}

static GHashTable *count_getters(const Result *result)
{
    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        char *text = getter_text(result, result_nth_verdict(result, i)->call);
        if (text)
            g_hash_table_insert(counts, text,
                                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, text)) + 1));
    }
    return counts;
}

static SuggestKind guess_edit(const Listing *listing, IrValueId cause, const ResultRationale *rationale)
{
    const Result *result = listing->result;
    if ((guint)cause >= result->input->info.n_loaded)
        return SUGGEST_NONE;
    g_autofree char *getter = getter_text(result, cause);
    if (getter)
        return GPOINTER_TO_UINT(g_hash_table_lookup(listing->getters, getter)) > 1 ? SUGGEST_GETTER : SUGGEST_NONE;
    const IrValue *retain = ir_value(result->input, cause);
    if (retain->runtime != IR_RUNTIME_RETAIN || rationale->partners->len == 0)
        return SUGGEST_NONE;
    const IrValue *object = ir_value(result->input, result_pointer_of(result->input, cause));
    if (object->kind == IR_PARAMETER && retain->location.line == 0)
        return SUGGEST_EXTERNALLY_RETAINED;
    bool copies_into_local =
        object->opcode == IR_OP_LOAD && object->role == IR_ROLE_VALUE &&
        ir_value(result->input, ir_operand(result->input, result_pointer_of(result->input, cause), 0))->opcode !=
            IR_OP_ALLOCA;
    return copies_into_local ? SUGGEST_UNRETAINED : SUGGEST_NONE;
}

static GStrv find_callees(const Listing *listing, IrValueId call, const ResultRationale *rationale)
{
    const Result *result = listing->result;
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GArray) calls = ir_value(result->input, call)->runtime == IR_RUNTIME_RETAIN
                                  ? explain_decrements_of(listing->decrements, call, rationale->partners)
                                  : NULL;
    for (guint i = 0; calls && i < calls->len; i++) {
        g_autofree char *name = explain_callee(result->module, result->input, g_array_index(calls, IrValueId, i));
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static GVariant *describe_call(const Listing *listing, const ResultVerdict *verdict, ProjectWeight weight)
{
    const Result *result = listing->result;
    g_autoptr(ResultRationale) rationale =
        listing->rationales ? result_rationale_ref(listing->rationales->pdata[verdict - result_nth_verdict(result, 0)])
                            : result_rationale_brief(result, verdict);
    IrValueId cause = project_find_cause(result, verdict, rationale);
    ProjectCall call;
    locate(listing, cause, &call);
    g_autofree char *label = explain_line_label(result, result->input, verdict->call);
    g_auto(GStrv) callees = find_callees(listing, verdict->call, rationale);
    // A release stays for the reason that its retain does.
    const ResultVerdict *decided = (guint)cause < result->input->info.n_loaded ? result_verdict(result, cause) : NULL;
    bool is_release = ir_value(result->input, verdict->call)->runtime == IR_RUNTIME_RELEASE;
    JournalReason reason = is_release && decided && decided->fate != RESULT_REMOVED ? decided->reason
                           : rationale->balance != REASON_NONE                      ? rationale->balance
                                                                                    : verdict->reason;
    return g_variant_new("(i^ayuuuduuubss^as)", verdict->call, call.path, call.line, call.column, weight.category,
                         weight.weight, weight.loop_depth, reason, guess_edit(listing, cause, rationale),
                         project_takes_reference(ir_value(result->input, verdict->call)), label, rationale->headline,
                         callees);
}

// A function that clang inlined everywhere has its calls counted in its callers.
static bool is_emitted(const Result *result)
{
    const IrSymbol *symbol = ir_symbol(result->module, result->input->info.symbol);
    return !(result->input->info.flags & IR_FUNCTION_DISCARDABLE) || symbol->users.count + symbol->references.count > 0;
}

static void list_calls(ProjectSurvey *survey, const Result *result, const GPtrArray *rationales, GVariantBuilder *calls)
{
    g_autoptr(GArray) locations = input_locate(result->input);
    g_autofree ProjectWeight *weights = project_weigh_blocks(result);
    g_autoptr(ExplainDecrements) decrements = explain_decrements_new(result);
    g_autoptr(GHashTable) getters = count_getters(result);
    Listing listing = {survey, result, rationales, locations, weights, decrements, getters};
    IR_FOR_BLOCKS (result->after, block) {
        IR_FOR_INSTRUCTIONS (result->after, block, id) {
            const IrValue *value = ir_value(result->after, id);
            const ResultVerdict *verdict =
                ir_is_arc_call(value) || value->form == IR_FORM_TEXT ? result_verdict(result, id) : NULL;
            if (verdict && !verdict->marker)
                g_variant_builder_add_value(calls, describe_call(&listing, verdict, weights[block]));
        }
    }
}

GVariant *project_survey_function(ProjectSurvey *survey, const Result *result, const GPtrArray *rationales)
{
    GVariantBuilder calls = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" PROJECT_CALL_TYPE));
    if (result_n_calls(result) > 0 && (survey->document->format != INPUT_SOURCE || is_emitted(result)))
        list_calls(survey, result, rationales, &calls);
    g_autofree char *name = explain_function_name(result->module, result->id);
    return g_variant_new("(s^ayiba" PROJECT_CALL_TYPE ")", name, ir_function_name(result->module, result->input),
                         result->id, (result->input->info.flags & IR_FUNCTION_PROFILED) != 0, &calls);
}

GVariant *project_survey_finish(ProjectSurvey *survey, GVariant *const *functions, guint count)
{
    GVariantBuilder notices = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);
    for (guint i = 0; i < survey->document->notices->len; i++) {
        const InputNotice *notice = survey->document->notices->pdata[i];
        // The flags are for the project's other files.
        if (notice->kind != INPUT_NOTICE_UNUSED_FLAGS)
            g_variant_builder_add(&notices, "s", notice->message);
    }
    GVariant *file = g_variant_new("(sas@a" PROJECT_FUNCTION_TYPE ")", "", &notices,
                                   g_variant_new_array(G_VARIANT_TYPE(PROJECT_FUNCTION_TYPE), functions, count));
    g_mutex_clear(&survey->paths_lock);
    g_array_unref(survey->definitions);
    g_hash_table_unref(survey->paths);
    g_free(survey);
    return file;
}
