// Positions as steps and as text.
#include "core/result/position.h"

#include "core/journal/journal.h"

static const char *const moment_names[RESULT_N_MOMENTS] = {
    [RESULT_AT_OUTPUT] = "result",
    [RESULT_AT_INPUT] = "input",
    [RESULT_AT_STAGE] = "stage",
    [RESULT_AT_ENTERING] = "entering",
    [RESULT_AT_INSTRUCTION] = "instruction",
    [RESULT_AT_LEAVING] = "leaving",
    [RESULT_AT_DECISION] = "decision",
    [RESULT_AT_EDIT] = "edit",
};

JournalStep result_position_step(const Result *result, ResultPosition position)
{
    JournalStep end = result->end;
    if (position.moment == RESULT_AT_OUTPUT)
        return end;
    return position.moment == RESULT_AT_INPUT ? result->start : CLAMP(position.step, result->start, end);
}

JournalStep result_next_edit(const Result *result, ResultPosition position)
{
    JournalStep step = result_position_step(result, position);
    while (step < result->end && journal_event(result->journal, step)->kind != JOURNAL_EDIT)
        step++;
    return step;
}

bool result_position_equal(ResultPosition a, ResultPosition b)
{
    return a.moment == b.moment && a.step == b.step && a.instruction == b.instruction;
}

static guint count_numbers(ResultMoment moment)
{
    if (moment == RESULT_AT_OUTPUT || moment == RESULT_AT_INPUT)
        return 0;
    return moment == RESULT_AT_INSTRUCTION ? 2 : 1;
}

const char *result_moment_name(ResultMoment moment)
{
    return moment_names[moment];
}

bool result_position_parse(const char *text, ResultPosition *position)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 4);
    ResultMoment moment = 0;
    while (moment < RESULT_N_MOMENTS && g_strcmp0(parts[0], moment_names[moment]) != 0)
        moment++;
    if (moment == RESULT_N_MOMENTS || g_strv_length(parts) != 1 + count_numbers(moment))
        return false;

    guint64 numbers[2] = {0};
    for (guint i = 0; i < count_numbers(moment); i++)
        if (!g_ascii_string_to_unsigned(parts[1 + i], 10, 0, G_MAXINT32, &numbers[i], NULL))
            return false;
    *position = (ResultPosition){moment, (JournalStep)numbers[0], (IrValueId)numbers[1]};
    return true;
}
