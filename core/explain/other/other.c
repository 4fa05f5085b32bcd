// The second producer of results: another optimizer's output, of which only the code is known.
#include "core/explain/module-private.h"
#include "core/explain/other/edits.h"
#include "core/explain/text/pretty-print.h"

enum { MAX_NAMED = 4 };

typedef struct {
    ExplainAlignment *alignment;
    IrValueId *shown;
} Analysis;

static const char *const VERBS[RESULT_N_FATES] = {
    [RESULT_KEPT] = "keep", [RESULT_MOVED] = "move", [RESULT_REMOVED] = "remove", [RESULT_REWRITTEN] = "rewrite"};

static char *compare_fates(const Result *result, const ResultVerdict *theirs, const ResultVerdict *ours)
{
    g_autofree char *rules =
        g_strdup_printf("arcscope's rules for LLVM %u", arc_version_number(result->pipeline.version));
    if (theirs->reason == REASON_SAME_FATE)
        return g_strdup_printf("%s %ss this call, as %s do.", result->optimizer, VERBS[theirs->fate], rules);
    return g_strdup_printf("%s %ss this call, but %s %s it%s.", result->optimizer, VERBS[theirs->fate], rules,
                           VERBS[ours->fate], theirs->fate == ours->fate ? " in another way" : "");
}

// Our rationale for the same call, said to be ours, in the ids that both results share.
static ResultRationale *give_rationale(const Result *result, const ResultVerdict *verdict, ResultExtent extent)
{
    const ResultVerdict *ours = result_verdict(result->reference, verdict->call);
    ResultRationale *rationale = result->reference->producer->rationale(result->reference, ours, extent);
    g_autofree char *reason = rationale->summary;
    g_free(rationale->headline);
    rationale->headline = compare_fates(result, verdict, ours);
    rationale->summary =
        g_strdup_printf("%s Its reason is not known. This is arcscope's: %s", rationale->headline, reason);

    IrEdgeId n_edges = (IrEdgeId)result->input->edges->len;
    for (guint i = rationale->path->len; i-- > 0;)
        if (g_array_index(rationale->path, IrEdgeId, i) >= n_edges)
            g_array_remove_index(rationale->path, i);
    for (guint i = 0; i < rationale->evidence->len; i++) {
        ResultEvidence *evidence = &g_array_index(rationale->evidence, ResultEvidence, i);
        evidence->edge = evidence->edge < n_edges ? evidence->edge : IR_NO_EDGE;
    }
    g_array_set_size(rationale->history, 0);
    g_array_set_size(rationale->successors, 0);
    for (IrValueId id = (IrValueId)result->input->values->len; id < (IrValueId)result->origins->len; id++)
        if (g_array_index(result->origins, IrValueId, id) == verdict->call)
            g_array_append_val(rationale->successors, id);
    return rationale;
}

// A remedy is confirmed by running the optimizer, and ours is not the one in question.
static GPtrArray *give_remedies(G_GNUC_UNUSED const Result *result, G_GNUC_UNUSED const ResultVerdict *verdicts,
                                guint count, G_GNUC_UNUSED ResultRemedyKind kind,
                                G_GNUC_UNUSED GCancellable *cancellable)
{
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)result_remedies_free);
    while (found->len < count)
        g_ptr_array_add(found, result_remedies_new());
    return found;
}

static void translate_finding(const Analysis *analysis, ResultFinding *finding, CheckSide object_side)
{
    if (object_side == CHECK_AFTER && finding->object != IR_NO_VALUE)
        finding->object = analysis->shown[finding->object];
    IrValueId shown = analysis->shown[finding->instruction];
    finding->instruction = shown == IR_NO_VALUE ? MAX(analysis->alignment->places[finding->instruction], 0) : shown;
    g_autoptr(GArray) theirs = finding->path;
    finding->path = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    for (guint i = 0; i < theirs->len; i++) {
        IrEdgeId edge = explain_aligned_edge(analysis->alignment, g_array_index(theirs, IrEdgeId, i));
        if (edge != IR_NO_EDGE)
            g_array_append_val(finding->path, edge);
    }
}

static ResultSafety *check(const Result *result)
{
    const Analysis *analysis = result->analysis;
    const IrModule *other = explain_module_of(result)->document->other;
    g_autoptr(CheckReport) report =
        check_safety((CheckVersion){result->module, result->input}, (CheckVersion){other, analysis->alignment->output});
    ResultSafety *safety = explain_safety_new(report, NULL);
    for (guint i = 0; i < safety->findings->len; i++)
        translate_finding(analysis, &g_array_index(safety->findings, ResultFinding, i),
                          g_array_index(report->findings, CheckFinding, i).object_side);
    return safety;
}

static void clear(Result *result)
{
    Analysis *analysis = result->analysis;
    explain_alignment_free(analysis->alignment);
    g_free(analysis->shown);
    g_free(analysis);
    result_unref(result->reference);
    explain_module_unref(result->owner);
}

static const ResultProducer PRODUCER = {give_rationale, give_remedies, check, clear};

static void add_origins(Result *result, const Analysis *analysis)
{
    for (IrValueId id = 0; id < (IrValueId)result->union_cfg->values->len; id++)
        g_array_append_val(result->origins, id);
    const ExplainAlignment *alignment = analysis->alignment;
    for (IrValueId id = 0; id < (IrValueId)alignment->output->info.n_loaded; id++) {
        IrValueId origin = MAX(alignment->to_input[id], alignment->origins[id]);
        if (origin != IR_NO_VALUE && analysis->shown[id] != IR_NO_VALUE)
            g_array_index(result->origins, IrValueId, analysis->shown[id]) = origin;
    }
}

// Our own output is aligned in the same way, so that the two can differ only where the code does.
static void add_verdicts(Result *result, const Analysis *analysis)
{
    const Result *ours = result->reference;
    g_autoptr(ExplainAlignment) own = explain_align(ours->module, ours->input, ours->module, ours->after);
    for (guint i = 0; i < result_n_verdicts(ours); i++) {
        const ResultVerdict *our = result_nth_verdict(ours, i);
        ExplainAlignedCall theirs = analysis->alignment->calls[our->call];
        bool agrees = theirs.outcome == own->calls[our->call].outcome ||
                      (theirs.fate == our->fate && (our->fate == RESULT_REMOVED || our->fate == RESULT_KEPT));
        IrValueId match = analysis->alignment->to_output[our->call];
        ResultVerdict verdict = {
            .call = our->call,
            .root = (guint)our->root < result->input->values->len ? our->root : IR_NO_VALUE,
            .recreated =
                match == IR_NO_VALUE || analysis->shown[match] == our->call ? IR_NO_VALUE : analysis->shown[match],
            .fate = theirs.fate,
            .reason = agrees ? REASON_SAME_FATE : REASON_OTHER_FATE,
            .decision = JOURNAL_NO_STEP,
        };
        // Alignment cannot tell identical calls apart, so where the outputs agree our fate is taken.
        if (agrees)
            verdict.fate = our->fate;
        result_add_verdict(result, &verdict);
    }
}

// "a, b, c, d and 3 more", one item at a time.
static void add_item(GString *list, guint *count, const char *item)
{
    if (++*count <= MAX_NAMED)
        g_string_append_printf(list, "%s%s", *count > 1 ? ", " : "", item);
}

static const char *finish_list(GString *list, guint count)
{
    if (count > MAX_NAMED)
        g_string_append_printf(list, " and %u more", count - MAX_NAMED);
    return list->str;
}

static void notice_calls(Result *result)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        g_autofree char *id = g_strdup_printf("#%d", result_nth_verdict(result, i)->call);
        if (result_nth_verdict(result, i)->reason == REASON_OTHER_FATE)
            add_item(list, &count, id);
    }
    guint version = arc_version_number(result->pipeline.version);
    if (count == 0)
        result_add_notice(
            result,
            "This is the result of %s. It differs from arcscope's for LLVM %u, though not in the fate of any call.",
            result->optimizer, version);
    else
        result_add_notice(result, "This is the result of %s. It differs from arcscope's for LLVM %u in %u call%s: %s.",
                          result->optimizer, version, count, count == 1 ? "" : "s", finish_list(list, count));
}

static void notice_control_flow(Result *result, const ExplainAlignment *alignment)
{
    const IrFunction *input = alignment->input, *output = alignment->output;
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;
    IR_FOR_BLOCKS (input, block) {
        IrValueId last = alignment->to_output[ir_block(input, block)->last];
        bool same = last != IR_NO_VALUE && ir_is_terminator(ir_value(output, last)) &&
                    ir_block(output, ir_value(output, last)->block)->n_edges == ir_block(input, block)->n_edges;
        if (same)
            IR_FOR_SUCCESSORS (output, ir_value(output, last)->block, edge)
                same &= explain_aligned_edge(alignment, edge) != IR_NO_EDGE;
        g_autofree char *name = same ? NULL : explain_block_name(result->module, input, block);
        if (name)
            add_item(list, &count, name);
    }
    if (count > 0)
        result_add_notice(
            result,
            "Its control flow could not be aligned with the input's at the end of %s. The blocks, edges and "
            "terminators shown are the input's, and the fates nearby are a best guess.",
            finish_list(list, count));
}

static void notice_instructions(Result *result, const Analysis *analysis)
{
    const ExplainAlignment *alignment = analysis->alignment;
    guint hidden = 0, unexplained = 0;
    for (IrValueId id = 0; id < (IrValueId)alignment->output->info.n_loaded; id++) {
        const IrValue *value = ir_value(alignment->output, id);
        hidden += analysis->shown[id] == IR_NO_VALUE && !ir_is_terminator(value) &&
                  !explain_is_idle_cast(alignment->output, id);
        unexplained += ir_is_arc_call(value) && alignment->origins[id] == IR_NO_VALUE &&
                       (alignment->to_input[id] == IR_NO_VALUE ||
                        !ir_is_arc_call(ir_value(alignment->input, alignment->to_input[id])));
    }
    if (hidden > 0)
        result_add_notice(result,
                          "%u of its instructions could not be aligned with any block of the input, and %s not shown.",
                          hidden, hidden == 1 ? "is" : "are");
    if (unexplained > 0)
        result_add_notice(result, "%u of its ARC calls stand%s for no call of the input.", unexplained,
                          unexplained == 1 ? "s" : "");
}

Result *explain_other_result(ExplainModule *module, Result *ours, const IrFunction *output)
{
    const InputDocument *document = module->document;
    Analysis analysis = {explain_align(module->ir, ours->input, document->other, output),
                         g_new(IrValueId, output->values->len)};
    Journal *journal = journal_new(JOURNAL_EVERYTHING);
    IrFunction *after = explain_record_edits(analysis.alignment, module->ir, document->other, journal, analysis.shown,
                                             explain_module_intern, module);
    Result *result = explain_begin_result(module, &PRODUCER, ours->id, journal, after);
    result->optimizer = g_strdup(document->other_name);
    result->compared_with = document->other_name;
    result->reference = result_ref(ours);
    result->analysis = g_memdup2(&analysis, sizeof analysis);
    add_origins(result, &analysis);
    add_verdicts(result, &analysis);
    notice_calls(result);
    notice_control_flow(result, analysis.alignment);
    notice_instructions(result, &analysis);
    return result;
}
