// Turns an alignment into insertions, changes and deletions.
#include "core/explain/other/edits.h"

#include "core/ir/print.h"

#include <string.h>

typedef struct {
    const ExplainAlignment *alignment;
    const IrFunction *output;
    const IrModule *module;
    const IrModule *output_module;
    Journal *journal;
    IrFunction *function;
    IrValueId *shown;
    GHashTable *by_name; // from the name of a local value of the output to one more than its id
} Editor;

static void edit(const Editor *editor, IrEdit change)
{
    journal_edit(editor->journal, editor->function, &change, JOURNAL_NO_STEP);
}

// A release that has gained or lost its tag is a new call in the old one's place.
static bool is_created(const ExplainAlignment *alignment, IrValueId id)
{
    IrValueId old = alignment->to_input[id];
    if (old == IR_NO_VALUE)
        return alignment->places[id] != IR_NO_VALUE && !ir_is_terminator(ir_value(alignment->output, id)) &&
               !explain_is_idle_cast(alignment->output, id);
    return (ir_value(alignment->input, old)->imprecise == IR_NO_NODE) !=
               (ir_value(alignment->output, id)->imprecise == IR_NO_NODE) &&
           ir_value(alignment->input, old)->runtime == IR_RUNTIME_RELEASE;
}

static void number_values(const Editor *editor)
{
    const IrFunction *output = editor->output;
    IrValueId next = (IrValueId)editor->function->values->len;
    for (IrValueId id = 0; id < (IrValueId)output->values->len; id++) {
        bool is_loaded = id < (IrValueId)output->info.n_loaded;
        editor->shown[id] = is_loaded && is_created(editor->alignment, id) ? next++ : editor->alignment->to_input[id];
        if (!ir_is_constant(ir_value(output, id)))
            g_hash_table_insert(editor->by_name, (char *)ir_text(editor->output_module, ir_value(output, id)->name),
                                GINT_TO_POINTER(id + 1));
    }
    for (IrValueId id = 0; id < (IrValueId)output->info.n_loaded; id++)
        if (explain_is_idle_cast(output, id))
            editor->shown[id] = editor->shown[ir_operand(output, id, 0)];
}

static gboolean append_shown_name(const GMatchInfo *match, GString *out, gpointer data)
{
    const Editor *editor = data;
    g_autofree char *name = g_match_info_fetch(match, 0);
    IrValueId id = GPOINTER_TO_INT(g_hash_table_lookup(editor->by_name, name)) - 1;
    if (id == IR_NO_VALUE || editor->shown[id] == IR_NO_VALUE)
        g_string_append(out, name);
    else
        ir_print_name(out, editor->module, editor->function, editor->shown[id]);
    return FALSE;
}

// With the input's names, and without metadata, whose numbers mean nothing here.
static char *spell(Editor *editor, IrValueId id)
{
    g_autoptr(GRegex) name = g_regex_new("%([-\\w$.]+|\"[^\"]*\")", G_REGEX_RAW, 0, NULL);
    const char *text = ir_text(editor->output_module, ir_value(editor->output, id)->text);
    const char *metadata = strstr(text, ", !");
    return g_regex_replace_eval(name, text, metadata ? metadata - text : -1, 0, 0, append_shown_name, editor, NULL);
}

// False when the model has no way to state the call.
static bool describe_call(const Editor *editor, IrValueId id, IrNewInstruction *created)
{
    const IrValue *call = ir_value(editor->output, id);
    bool is_variadic = call->runtime == IR_RUNTIME_ARC_USE || call->runtime == IR_RUNTIME_NOOP_USE;
    if (call->runtime == IR_RUNTIME_NONE || is_variadic || call->n_arguments > G_N_ELEMENTS(created->operands))
        return false;
    for (guint i = 0; i < call->n_arguments; i++) {
        created->operands[i] = editor->shown[ir_operand(editor->output, id, i)];
        if ((guint)created->operands[i] >= editor->function->values->len)
            return false;
    }
    created->runtime = call->runtime;
    created->tail = call->tail;
    created->nounwind = call->flags & IR_NOUNWIND_HERE;
    created->imprecise = call->imprecise == IR_NO_NODE ? IR_NO_NODE : IR_EMPTY_NODE;
    return true;
}

static void insert(Editor *editor, IrValueId id, ExplainInternText intern, gpointer data)
{
    IrValueId place = editor->alignment->places[id];
    IrNewInstruction created = ir_new_instruction(IR_FORM_RUNTIME_CALL, IR_RUNTIME_NONE, IR_NO_VALUE, place);
    if (!describe_call(editor, id, &created)) {
        g_autofree char *line = spell(editor, id);
        created = ir_new_instruction(IR_FORM_TEXT, IR_RUNTIME_NONE, IR_NO_VALUE, place);
        created.text = intern(data, line);
    }
    edit(editor, (IrEdit){.kind = IR_EDIT_INSERT, .target = editor->shown[id], .created = created});
}

static IrValueId through_idle_casts(const IrFunction *function, IrValueId id)
{
    // Unreachable code can cast its own result.
    for (guint i = 0; i < function->info.n_loaded && explain_is_idle_cast(function, id); i++)
        id = ir_operand(function, id, 0);
    return id;
}

static void update(const Editor *editor, IrValueId old, IrValueId new)
{
    const IrFunction *input = editor->alignment->input;
    const IrValue *was = ir_value(input, old), *is = ir_value(editor->output, new);
    for (guint i = 0; was->n_operands == is->n_operands && i < was->n_operands; i++) {
        IrValueId operand = editor->shown[ir_operand(editor->output, new, i)];
        if (operand != IR_NO_VALUE && operand != through_idle_casts(input, ir_operand(input, old, i)) &&
            !ir_is_constant(ir_value(input, ir_operand(input, old, i))))
            edit(editor, (IrEdit){.kind = IR_EDIT_SET_OPERAND, .target = old, .operand = {i, operand}});
    }
    if (was->opcode == IR_OP_CALL && was->tail != is->tail)
        edit(editor, (IrEdit){.kind = IR_EDIT_SET_TAIL, .target = old, .tail = is->tail});
    if (is->flags & ~was->flags & IR_NOUNWIND_HERE)
        edit(editor, (IrEdit){.kind = IR_EDIT_SET_NOUNWIND, .target = old});
    if (was->flags & ~is->flags & IR_ATTACHED_CALL)
        edit(editor, (IrEdit){.kind = IR_EDIT_DROP_BUNDLE, .target = old});
    else if ((was->flags & IR_ATTACHED_CALL) && is->attached_runtime && was->attached_runtime != is->attached_runtime)
        edit(editor, (IrEdit){.kind = IR_EDIT_RETARGET_BUNDLE, .target = old, .runtime = is->attached_runtime});
}

IrFunction *explain_record_edits(const ExplainAlignment *alignment, const IrModule *module,
                                 const IrModule *output_module, Journal *journal, IrValueId *shown,
                                 ExplainInternText intern, gpointer data)
{
    const IrFunction *input = alignment->input;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Editor editor = {alignment, alignment->output,       module, output_module,
                     journal,   ir_function_copy(input), NULL,   by_name};
    editor.shown = shown;
    number_values(&editor);
    journal_record(journal, &(JournalEvent){.kind = JOURNAL_PHASE_START, .stage = {.phase = JOURNAL_PHASE_OTHER}});
    for (IrValueId id = 0; id < (IrValueId)editor.output->info.n_loaded; id++)
        if (is_created(alignment, id))
            insert(&editor, id, intern, data);
    for (IrValueId old = 0; old < (IrValueId)input->info.n_loaded; old++) {
        IrValueId new = alignment->to_output[old];
        if (new != IR_NO_VALUE && shown[new] == old)
            update(&editor, old, new);
        else if (!ir_is_terminator(ir_value(input, old)) && !explain_is_idle_cast(input, old))
            edit(&editor, (IrEdit){.kind = IR_EDIT_ERASE, .target = old});
    }
    return editor.function;
}
