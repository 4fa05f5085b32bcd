// What the paths of one walk have passed, and the finding that one of them makes.
#include "core/check/trail.h"

#include "core/check/findings.h"

typedef enum { ENTERED, COUNTED, NOTED } EntryKind;

typedef struct {
    EntryKind kind;
    CheckMark previous;
    guint index; // of a trace or a step
} Entry;

CheckTrail check_trail_new(const CheckPlan *plan)
{
    return (CheckTrail){plan, g_array_new(false, false, sizeof(Entry))};
}

void check_trail_clear(CheckTrail *trail)
{
    g_array_unref(trail->entries);
}

static CheckMark add(CheckTrail *trail, Entry entry)
{
    g_array_append_val(trail->entries, entry);
    return trail->entries->len - 1;
}

static const Entry *entry_at(const CheckTrail *trail, CheckMark mark)
{
    return &g_array_index(trail->entries, Entry, mark);
}

CheckMark check_trail_enter(CheckTrail *trail, CheckMark from, guint trace)
{
    return add(trail, (Entry){ENTERED, from, trace});
}

CheckMark check_trail_count(CheckTrail *trail, CheckMark from, guint step)
{
    return add(trail, (Entry){COUNTED, from, step});
}

CheckMark check_trail_note(CheckTrail *trail, CheckMark from, guint step)
{
    return add(trail, (Entry){NOTED, from, step});
}

const CheckStep *check_trail_step(const CheckTrail *trail, CheckMark mark)
{
    return check_step(trail->plan, entry_at(trail, mark)->index);
}

static void book(CheckLedger *ledger, const CheckStep *step)
{
    // A fused call takes two steps.
    bool is_listed = ledger->calls->len > 0 && step->action > CHECK_RELEASE &&
                     g_array_index(ledger->calls, IrValueId, ledger->calls->len - 1) == step->instruction;
    if (!is_listed)
        g_array_append_val(ledger->calls, step->instruction);
    if (step->action <= CHECK_TAKE)
        ledger->retains++;
    else if (step->action != CHECK_CLAIM)
        ledger->releases++;
}

// The last trace may go on past the block in question.
static void cut_path(const IrFunction *function, GArray *path, IrBlockId block)
{
    while (path->len > 0 && ir_edge(function, g_array_index(path, IrEdgeId, path->len - 1))->to != block)
        g_array_set_size(path, path->len - 1);
}

static void retrace(const CheckTrail *trail, CheckMark end, CheckFinding *finding)
{
    const IrFunction *function = trail->plan->alignment->objects[CHECK_AFTER].function;
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(CheckMark));
    for (CheckMark mark = end; mark != CHECK_NO_MARK; mark = entry_at(trail, mark)->previous)
        g_array_append_val(marks, mark);
    const CheckRun *run = NULL;
    for (guint i = marks->len; i-- > 0;) {
        const Entry *entry = entry_at(trail, g_array_index(marks, CheckMark, i));
        if (entry->kind == ENTERED) {
            run = &check_trace(trail->plan, entry->index)->runs[CHECK_AFTER];
            check_run_edges(function, run, finding->path);
        } else if (entry->kind == COUNTED) {
            const CheckStep *step = check_step(trail->plan, entry->index);
            book(&finding->ledgers[step->side], step);
        }
    }
    g_assert(run);
    if (finding->at == IR_NO_VALUE)
        finding->at = ir_block(function, run->last)->last;
    else if (run->exit != IR_NO_EDGE)
        g_array_set_size(finding->path, finding->path->len - 1);
    cut_path(function, finding->path, ir_value(function, finding->at)->block);
}

CheckFinding check_trail_finding(const CheckTrail *trail, CheckKind kind, CheckName object, CheckMark cause,
                                 CheckMark at)
{
    CheckFinding finding = check_finding_blank(kind);
    finding.object = check_named(trail->plan->alignment, object, &finding.object_side);
    if (cause != CHECK_NO_MARK) {
        finding.cause = check_trail_step(trail, cause)->instruction;
        finding.at = check_trail_step(trail, at)->instruction;
        const Entry *previous = entry_at(trail, entry_at(trail, cause)->previous);
        finding.own_release = previous->kind == COUNTED && previous->index == entry_at(trail, cause)->index;
    }
    retrace(trail, at, &finding);
    return finding;
}
