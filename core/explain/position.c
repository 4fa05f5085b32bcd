// Positions as steps and as text.
#include "core/explain/position.h"

static const char *const moment_names[EXPLAIN_N_MOMENTS] = {
    [EXPLAIN_AT_RESULT] = "result",
    [EXPLAIN_AT_INPUT] = "input",
    [EXPLAIN_AT_STAGE] = "stage",
    [EXPLAIN_AT_ENTERING] = "entering",
    [EXPLAIN_AT_INSTRUCTION] = "instruction",
    [EXPLAIN_AT_LEAVING] = "leaving",
    [EXPLAIN_AT_DECISION] = "decision",
    [EXPLAIN_AT_EDIT] = "edit",
};

JournalStep explain_position_step(const Explanation *explanation, ExplainPosition position)
{
    JournalStep end = journal_end(explanation->journal);
    if (position.moment == EXPLAIN_AT_RESULT)
        return end;
    return position.moment == EXPLAIN_AT_INPUT ? explanation->start : CLAMP(position.step, explanation->start, end);
}

bool explain_position_equal(ExplainPosition a, ExplainPosition b)
{
    return a.moment == b.moment && a.step == b.step && a.instruction == b.instruction;
}

static guint count_numbers(ExplainMoment moment)
{
    if (moment == EXPLAIN_AT_RESULT || moment == EXPLAIN_AT_INPUT)
        return 0;
    return moment == EXPLAIN_AT_INSTRUCTION ? 2 : 1;
}

char *explain_position_to_string(ExplainPosition position)
{
    const int numbers[] = {position.step, position.instruction};
    GString *text = g_string_new(moment_names[position.moment]);
    for (guint i = 0; i < count_numbers(position.moment); i++)
        g_string_append_printf(text, ":%d", numbers[i]);
    return g_string_free(text, FALSE);
}

bool explain_position_parse(const char *text, ExplainPosition *position)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 4);
    ExplainMoment moment = 0;
    while (moment < EXPLAIN_N_MOMENTS && g_strcmp0(parts[0], moment_names[moment]) != 0)
        moment++;
    if (moment == EXPLAIN_N_MOMENTS || g_strv_length(parts) != 1 + count_numbers(moment))
        return false;

    guint64 numbers[2] = {0};
    for (guint i = 0; i < count_numbers(moment); i++)
        if (!g_ascii_string_to_unsigned(parts[1 + i], 10, 0, G_MAXINT32, &numbers[i], NULL))
            return false;
    *position = (ExplainPosition){moment, (JournalStep)numbers[0], (IrValueId)numbers[1]};
    return true;
}
