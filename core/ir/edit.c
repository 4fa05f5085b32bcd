// Applies edits to a function.
#include "core/ir/edit.h"

#include "core/ir/links.h"

IrNewInstruction ir_new_instruction(IrForm form, IrRuntime runtime, IrValueId operand, IrValueId insert_before)
{
    return (IrNewInstruction){
        .form = form,
        .runtime = runtime,
        .insert_before = insert_before,
        .operands = {operand, IR_NO_VALUE},
        .funclet = IR_NO_VALUE,
        .source = IR_NO_VALUE,
        .imprecise = IR_NO_NODE,
    };
}

static void unlink_use(IrFunction *function, IrUseId id)
{
    const IrUse *use = ir_use(function, id);
    if (use->previous == IR_NO_USE)
        IR_VALUE(function, use->value)->first_use = use->next;
    else
        IR_USE(function, use->previous)->next = use->next;
    if (use->next != IR_NO_USE)
        IR_USE(function, use->next)->previous = use->previous;
}

static void set_use(IrFunction *function, IrUseId id, IrValueId value)
{
    unlink_use(function, id);
    IR_USE(function, id)->value = value;
    ir_link_use(function, id);
}

static IrValueId add_instruction(IrFunction *function, IrValue value, IrValueId insert_before)
{
    IrValueId id = (IrValueId)function->values->len;
    value.operands = (IrUseId)function->uses->len;
    g_array_append_val(function->values, value);
    ir_link_instruction(function, id, insert_before);
    return id;
}

// For the newest instruction only, since an instruction's operands are contiguous in `uses`.
static void add_operand(IrFunction *function, IrValueId user, IrValueId operand)
{
    if (operand == IR_NO_VALUE)
        return;
    IrUse use = {.value = operand, .user = user};
    g_array_append_val(function->uses, use);
    ir_link_use(function, (IrUseId)function->uses->len - 1);
    IR_VALUE(function, user)->n_operands++;
}

static IrValue created_value(const IrFunction *function, const IrNewInstruction *created)
{
    bool is_store = created->form == IR_FORM_TRAP_STORE || created->form == IR_FORM_NULL_STORE;
    bool has_result = created->form == IR_FORM_IMPLIED_CALL || ir_runtime_returns_value(created->runtime);
    IrValue value = ir_value_blank(IR_INSTRUCTION, has_result ? IR_TYPE_POINTER : IR_TYPE_VOID);
    value.opcode = is_store ? IR_OP_STORE : created->form == IR_FORM_TEXT ? IR_OP_ARITHMETIC : IR_OP_CALL;
    value.text = created->text;
    value.form = created->form;
    value.runtime = created->runtime;
    value.tail = created->tail;
    value.flags = (created->nounwind ? IR_NOUNWIND_HERE : 0) | (created->runtime ? IR_NOUNWIND : 0);
    value.block = ir_value(function, created->insert_before)->block;
    value.funclet = created->funclet;
    value.source = created->source;
    value.imprecise = created->imprecise;
    if (is_store)
        value.number = created->form == IR_FORM_TRAP_STORE ? 1 : (gint64)sizeof(guint64);
    else
        value.n_arguments = (created->operands[0] != IR_NO_VALUE) + (created->operands[1] != IR_NO_VALUE);
    if (created->source == IR_NO_VALUE)
        return value;

    const IrValue *source = ir_value(function, created->source);
    value.location = source->location;
    if (created->form == IR_FORM_COPY)
        value.memory = source->memory;
    if (created->form == IR_FORM_IMPLIED_CALL) {
        value.flags |= IR_IMPLIED;
        value.memory = ir_value(function, source->attached)->memory;
    }
    return value;
}

static void move_debug_records(IrFunction *function, IrValueId from, IrValueId to)
{
    IR_VALUE(function, to)->flags |= ir_value(function, from)->flags & IR_AFTER_DEBUG_RECORD;
    IR_VALUE(function, from)->flags &= ~IR_AFTER_DEBUG_RECORD;
}

static void insert(IrFunction *function, const IrNewInstruction *created)
{
    IrValueId id = add_instruction(function, created_value(function, created), created->insert_before);
    if (created->form != IR_FORM_IMPLIED_CALL)
        move_debug_records(function, created->insert_before, id);
    add_operand(function, id, created->operands[0]);
    add_operand(function, id, created->operands[1]);
    add_operand(function, id, created->funclet);
    if (created->form == IR_FORM_IMPLIED_CALL && created->runtime == IR_RUNTIME_NONE)
        add_operand(function, id, ir_value(function, created->source)->attached);
}

static void erase(IrFunction *function, IrValueId id)
{
    IrValue *value = IR_VALUE(function, id);
    IrBlock *block = IR_BLOCK(function, value->block);
    for (guint i = 0; i < value->n_operands; i++)
        unlink_use(function, ir_operand_use(function, id, i));
    *(value->previous == IR_NO_VALUE ? &block->first : &IR_VALUE(function, value->previous)->next) = value->next;
    *(value->next == IR_NO_VALUE ? &block->last : &IR_VALUE(function, value->next)->previous) = value->previous;
    value->flags |= IR_ERASED;
    if (value->next != IR_NO_VALUE)
        move_debug_records(function, id, value->next);
}

static void replace_uses(IrFunction *function, IrValueId old, IrValueId replacement)
{
    // Unreachable code can use its own result.
    while (old != replacement && ir_is_used(function, old))
        set_use(function, ir_value(function, old)->first_use, replacement);
}

static void unlink_edge(IrFunction *function, IrEdgeId id)
{
    IrBlock *to = IR_BLOCK(function, ir_edge(function, id)->to);
    IrEdgeId *link = &to->first_incoming;
    while (*link != id)
        link = &IR_EDGE(function, *link)->next_incoming;
    *link = ir_edge(function, id)->next_incoming;
    to->n_incoming--;
}

static void rename_incoming(IrFunction *function, IrBlockId block, IrBlockId old, IrBlockId replacement)
{
    IR_FOR_INSTRUCTIONS (function, block, phi) {
        if (ir_value(function, phi)->opcode != IR_OP_PHI)
            return;
        for (guint i = 0; i < ir_value(function, phi)->n_operands; i++) {
            IrUse *use = IR_USE(function, ir_operand_use(function, phi, i));
            if (use->incoming == old)
                use->incoming = replacement;
        }
    }
}

static void split_normal_edge(IrFunction *function, IrValueId invoke)
{
    IrBlockId from = ir_value(function, invoke)->block;
    IrEdgeId normal = ir_block(function, from)->edges;
    IrBlockId middle = (IrBlockId)function->blocks->len;
    IrEdge onward = {.from = middle, .to = ir_edge(function, normal)->to, .kind = IR_EDGE_PLAIN};
    IrBlock block = {
        .first = IR_NO_VALUE,
        .last = IR_NO_VALUE,
        .next = ir_block(function, from)->next,
        .edges = (IrEdgeId)function->edges->len,
        .n_edges = 1,
        .first_incoming = IR_NO_EDGE,
        .split = normal,
    };
    g_array_append_val(function->blocks, block);
    g_array_append_val(function->edges, onward);
    IR_BLOCK(function, from)->next = middle;

    unlink_edge(function, normal);
    IR_EDGE(function, normal)->to = middle;
    ir_link_edge(function, normal);
    ir_link_edge(function, block.edges);
    rename_incoming(function, onward.to, from, middle);

    IrValue branch = ir_value_blank(IR_INSTRUCTION, IR_TYPE_VOID);
    branch.opcode = IR_OP_BR;
    branch.form = IR_FORM_BRANCH;
    branch.block = middle;
    branch.source = invoke;
    add_instruction(function, branch, IR_NO_VALUE);
}

static void add_undef(IrFunction *function, IrText name)
{
    IrValue undef = ir_value_blank(IR_UNDEF, IR_TYPE_POINTER);
    undef.name = name;
    g_array_append_val(function->values, undef);
}

void ir_apply(IrFunction *function, const IrEdit *edit)
{
    switch (edit->kind) {
    case IR_EDIT_INSERT:
        g_assert(edit->target == (IrValueId)function->values->len);
        insert(function, &edit->created);
        break;
    case IR_EDIT_ERASE:
    case IR_EDIT_ERASE_DEAD:
        erase(function, edit->target);
        break;
    case IR_EDIT_REPLACE_USES:
        replace_uses(function, edit->target, edit->value);
        break;
    case IR_EDIT_SET_OPERAND:
        set_use(function, ir_operand_use(function, edit->target, edit->operand.index), edit->operand.value);
        break;
    case IR_EDIT_SET_RUNTIME:
        IR_VALUE(function, edit->target)->runtime = edit->runtime;
        break;
    case IR_EDIT_SET_TAIL:
        IR_VALUE(function, edit->target)->tail = edit->tail;
        break;
    case IR_EDIT_SET_NOUNWIND:
        IR_VALUE(function, edit->target)->flags |= IR_NOUNWIND_HERE | IR_NOUNWIND;
        break;
    case IR_EDIT_SPLIT_EDGE:
        split_normal_edge(function, edit->target);
        break;
    case IR_EDIT_DROP_BUNDLE:
        IR_VALUE(function, edit->target)->flags &= ~IR_ATTACHED_CALL;
        break;
    case IR_EDIT_RETARGET_BUNDLE:
        IR_VALUE(function, edit->target)->attached_runtime = edit->runtime;
        break;
    case IR_EDIT_DECLARE:
        break;
    case IR_EDIT_ADD_UNDEF:
        add_undef(function, edit->name);
        break;
    case IR_EDIT_SET_READONLY:
        IR_VALUE(function, edit->target)->memory &= IR_MEMORY_READ;
        break;
    case IR_EDIT_SET_IMPRECISE:
        IR_VALUE(function, edit->target)->imprecise = edit->node;
        break;
    }
}
