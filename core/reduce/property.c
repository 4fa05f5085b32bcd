// Optimizes a candidate, and compares what becomes of its selected instruction with the original.
#include "core/reduce/property.h"

#include "core/explain/module.h"
#include "core/input/load.h"
#include "core/journal/journal.h"
#include "core/reduce/mutations.h"
#include "core/result/safety.h"

// A finding concerns the line that it marks, and each call on its object that the optimizer changed.
static const char *finding_of(const Result *result, IrValueId instruction)
{
    const ResultVerdict *verdict = result_verdict(result, instruction);
    const GArray *findings = result_safety(result)->findings;
    for (guint i = 0; i < findings->len; i++) {
        const ResultFinding *finding = &g_array_index(findings, ResultFinding, i);
        if (g_array_index(result->origins, IrValueId, finding->instruction) == instruction ||
            (verdict && verdict->fate != RESULT_KEPT && verdict->root != IR_NO_VALUE &&
             verdict->root == finding->object))
            return finding->kind;
    }
    return NULL;
}

static ReduceProperty observe(const Result *result, IrValueId instruction, bool with_finding)
{
    const ResultVerdict *shown = result_verdict(result, instruction);
    const ResultVerdict *ours = result->reference ? result_verdict(result->reference, instruction) : shown;
    ReduceProperty property = {.is_call = ours != NULL,
                               .finding = with_finding ? finding_of(result, instruction) : NULL};
    if (ours) {
        property.fate = ours->fate;
        property.reason = ours->reason;
        property.other_fate = shown->fate;
        property.differs = shown->reason == REASON_OTHER_FATE;
    }
    return property;
}

bool reduce_property_init(ReduceProperty *property, const Result *result, IrValueId instruction,
                          const InputRequest *request)
{
    *property = observe(request->opt || !result->reference ? result : result->reference, instruction, true);
    property->pipeline = result->pipeline;
    property->opt = property->differs || (property->finding && result->reference) ? request->opt : NULL;
    return property->is_call || property->finding;
}

static void ignore_activity(G_GNUC_UNUSED const char *activity)
{
}

static Result *optimize(const ReduceProperty *property, LlvmModule *module, const char *opt)
{
    g_autoptr(InputDocument) document = NULL;
    if (opt) {
        g_autoptr(GBytes) text = llvm_module_print(module);
        InputRequest request = {.path = "test.ll", .contents = text, .pipeline = property->pipeline, .opt = opt};
        g_autoptr(InputModule) loaded = input_load(&request, INPUT_DROP_TEXTS, ignore_activity, NULL);
        if (!loaded)
            return NULL;
        llvm_reading_free(input_module_read(loaded, INPUT_READ_WITH_TEXT));
        document = input_document_ref(loaded->document);
    } else {
        g_autoptr(LlvmReading) reading = llvm_read(module, &(LlvmReadOptions){.with_text = property->finding != NULL});
        document = input_document_new();
        document->ir = ir_module_ref(reading->module);
    }
    g_autoptr(ExplainModule) optimized = explain_module_new_uncounted(document, property->pipeline);
    // Each change of signature makes it the module's last definition.
    return explain_result_new(optimized, (IrFunctionId)document->ir->functions->len - 1, NULL);
}

static bool holds_with(const ReduceProperty *property, LlvmModule *module, IrValueId selected, const char *opt,
                       guint64 *work)
{
    g_autoptr(Result) result = optimize(property, module, opt);
    if (!result)
        return false;
    *work += result->journal->events->len + result->journal->steps;
    bool is_last_test = opt == property->opt;
    ReduceProperty seen = observe(result, selected, is_last_test && property->finding);
    return seen.is_call == property->is_call && seen.fate == property->fate && seen.reason == property->reason &&
           (!is_last_test || g_strcmp0(seen.finding, property->finding) == 0) &&
           (!opt || (seen.differs == property->differs && seen.other_fate == property->other_fate));
}

bool reduce_property_holds(const ReduceProperty *property, LlvmModule *module, guint64 *work)
{
    g_autoptr(GPtrArray) instructions = reduce_list_instructions(LLVMGetNamedFunction(module, REDUCE_FUNCTION));
    guint selected = 0;
    while (selected < instructions->len && !reduce_is_selected(instructions->pdata[selected]))
        selected++;
    // Starting the other optimizer takes far longer than running ours.
    return selected < instructions->len && holds_with(property, module, (IrValueId)selected, NULL, work) &&
           (!property->opt || holds_with(property, module, (IrValueId)selected, property->opt, work));
}

char *reduce_property_describe(const ReduceProperty *property)
{
    GString *text = g_string_new(NULL);
    if (property->is_call)
        g_string_append_printf(text, "The marked call is %s: %s.", result_fate_name(property->fate),
                               journal_reason_name(property->reason));
    if (property->opt && property->differs)
        g_string_append_printf(text, " By the other optimizer it is %s%s.", result_fate_name(property->other_fate),
                               property->other_fate == property->fate ? " in another way" : "");
    if (property->finding)
        g_string_append_printf(text, " %s result has a safety finding: %s.", property->opt ? "That optimizer's" : "The",
                               property->finding);
    return g_strchug(g_string_free(text, FALSE));
}
