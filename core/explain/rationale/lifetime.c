// Follows a retained object to the releases, stores and returns that can end the reference.
#include "core/explain/rationale/lifetime.h"

#include "core/arc/analysis/identity.h"
#include "core/explain/text/pretty-print.h"

enum { MAX_ALIASES = 16, MAX_USES = 256, MAX_DISTANCE = 64 };

static int compare_places(const RationaleBuilder *builder, IrValueId a, IrValueId b)
{
    const guint32 *lines = builder->result->lines.of_value;
    return lines[a] != lines[b] ? (lines[a] < lines[b] ? -1 : 1) : result_paths_compare(builder->index->paths, a, b);
}

static void add_release(const RationaleBuilder *builder, RationaleLifetime *lifetime, IrValueId release)
{
    // A variable's reference is not a temporary's.
    if (ir_value(builder->union_cfg, builder->verdict->call)->role == IR_ROLE_ASSIGNS &&
        rationale_ends_expression(builder, release))
        return;
    if (lifetime->first_release == IR_NO_VALUE ||
        rationale_unwinds(builder, lifetime->first_release) > rationale_unwinds(builder, release))
        lifetime->first_release = lifetime->last_release = release;
    if (rationale_unwinds(builder, lifetime->first_release) < rationale_unwinds(builder, release))
        return;
    if (compare_places(builder, release, lifetime->first_release) < 0)
        lifetime->first_release = release;
    if (compare_places(builder, release, lifetime->last_release) > 0)
        lifetime->last_release = release;
}

// The elements of a literal or of a variadic call's buffer are borrowed.
static bool stores_owned(const RationaleBuilder *builder, IrValueId store)
{
    const IrFunction *after = builder->trace->after;
    IrValueId address = ir_operand(after, store, 1);
    return ir_value(after, address)->opcode != IR_OP_GEP ||
           explain_is_capture(builder->result->module, after, address) ||
           explain_is_block_variable(builder->result->module, after, address) ||
           ir_value(after, ir_operand(after, address, 0))->opcode != IR_OP_ALLOCA;
}

static void add_user(const RationaleBuilder *builder, RationaleLifetime *lifetime, IrValueId object, IrValueId user)
{
    const IrFunction *after = builder->trace->after;
    const IrValue *value = ir_value(after, user);
    if (value->runtime == IR_RUNTIME_RELEASE)
        add_release(builder, lifetime, user);
    else if (value->runtime == IR_RUNTIME_AUTORELEASE_RV ||
             (value->opcode == IR_OP_RET && lifetime->handover == IR_NO_VALUE))
        lifetime->handover = user;
    else if (value->runtime == IR_RUNTIME_AUTORELEASE)
        lifetime->autorelease = user;
    else if (value->opcode == IR_OP_STORE && ir_operand(after, user, 0) == object && stores_owned(builder, user))
        lifetime->store = user;
}

bool rationale_can_follow(const RationaleBuilder *builder, IrValueId first, IrValueId second)
{
    return result_paths_compare(builder->index->paths, first, second) < 0 &&
           result_paths_lead(builder->index->paths, rationale_block_of(builder, first),
                             rationale_block_of(builder, second));
}

RationaleLifetime rationale_lifetime(const RationaleBuilder *builder, IrValueId retain)
{
    const IrFunction *after = builder->trace->after;
    RationaleLifetime lifetime = {IR_NO_VALUE, IR_NO_VALUE, IR_NO_VALUE, IR_NO_VALUE, IR_NO_VALUE};
    IrValueId aliases[MAX_ALIASES] = {arc_root(after, retain)};
    guint count = 1, seen = 0;
    for (guint i = 0; i < count; i++) {
        IR_FOR_USES (after, aliases[i], use) {
            IrValueId user = ir_use(after, use)->user;
            const IrValue *value = ir_value(after, user);
            if (++seen > MAX_USES)
                return lifetime;
            bool merges = value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT;
            bool matters = merges || value->runtime != IR_RUNTIME_NONE || value->opcode == IR_OP_STORE ||
                           value->opcode == IR_OP_RET;
            bool follows = value->kind == IR_INSTRUCTION && matters && rationale_can_follow(builder, retain, user);
            if (follows)
                add_user(builder, &lifetime, aliases[i], user);
            bool is_new = count < MAX_ALIASES && (ir_forwards_object(value) || (merges && follows));
            for (guint j = 0; is_new && j < count; j++)
                is_new = aliases[j] != user;
            if (is_new)
                aliases[count++] = user;
        }
    }
    bool goes_on =
        lifetime.handover != IR_NO_VALUE || lifetime.autorelease != IR_NO_VALUE || lifetime.store != IR_NO_VALUE;
    if (goes_on && lifetime.last_release != IR_NO_VALUE && rationale_unwinds(builder, lifetime.last_release))
        lifetime.first_release = lifetime.last_release = IR_NO_VALUE;
    return lifetime;
}

bool rationale_may_go_to_memory(const RationaleBuilder *builder, IrValueId retain)
{
    return ir_value(builder->trace->after, retain)->runtime == IR_RUNTIME_RETAIN ||
           rationale_lifetime(builder, retain).last_release == IR_NO_VALUE;
}

IrValueId rationale_store_after(const RationaleBuilder *builder, IrValueId retain)
{
    const IrFunction *function = builder->result->input;
    IrValueId object = arc_root(function, retain), id = ir_next(function, retain);
    IrLocation own = ir_value(function, retain)->location;
    for (guint i = 0; i < MAX_DISTANCE && id != IR_NO_VALUE; i++, id = ir_next(function, id)) {
        const IrValue *value = ir_value(function, id);
        if (ir_has_callee(value) && value->intrinsic == IR_INTRINSIC_NONE)
            break;
        if (value->opcode == IR_OP_STORE && arc_root(function, ir_operand(function, id, 0)) == object)
            return own.line != 0 && stores_owned(builder, id) ? id : IR_NO_VALUE;
    }
    return IR_NO_VALUE;
}

IrValueId rationale_call_after(const RationaleBuilder *builder, IrValueId retain)
{
    const IrFunction *function = builder->result->input;
    IrValueId id = ir_next(function, retain);
    for (guint i = 0; i < MAX_DISTANCE && id != IR_NO_VALUE; i++) {
        const IrValue *value = ir_value(function, id);
        const IrBlock *block = ir_block(function, value->block);
        bool is_cleanup = value->runtime == IR_RUNTIME_RELEASE || value->runtime == IR_RUNTIME_DESTROY_WEAK ||
                          value->runtime == IR_RUNTIME_ARC_USE ||
                          rationale_calls(builder, id, "*Block_object_dispose*") ||
                          rationale_calls(builder, id, "*sync?exit*");
        if (value->opcode == IR_OP_RET ||
            (ir_has_callee(value) && value->intrinsic == IR_INTRINSIC_NONE && !is_cleanup))
            return id;
        id = id == block->last && block->n_edges == 1 ? ir_block(function, ir_edge(function, block->edges)->to)->first
                                                      : ir_next(function, id);
    }
    return IR_NO_VALUE;
}

IrValueId rationale_return_after(const RationaleBuilder *builder, IrValueId retain)
{
    IrValueId next = rationale_call_after(builder, builder->verdict->call);
    const IrValue *value = next == IR_NO_VALUE ? NULL : ir_value(builder->union_cfg, next);
    bool returns = value && (value->opcode == IR_OP_RET || value->runtime == IR_RUNTIME_AUTORELEASE_RV);
    return returns ? rationale_lifetime(builder, retain).handover : IR_NO_VALUE;
}

// The code that runs before a closing brace stands before it. The parts of an expression stand after its start.
bool rationale_ends_expression(const RationaleBuilder *builder, IrValueId release)
{
    const IrFunction *input = builder->result->input;
    IrValueId id = builder->trace->histories[release].origin;
    if (!result_has_source_names(builder->result) || id >= (IrValueId)input->info.n_loaded)
        return false;
    const IrValue *own = ir_value(input, id), *value = own;
    if (own->runtime != IR_RUNTIME_RELEASE || own->role != IR_ROLE_NONE || own->location.line == 0 ||
        own->location.inlined || rationale_unwinds(builder, id))
        return false;
    // An assignment releases the old value at once.
    IrValueId object = arc_argument_root(input, id);
    if (ir_value(input, object)->opcode == IR_OP_LOAD && own->previous != IR_NO_VALUE &&
        ir_value(input, own->previous)->opcode == IR_OP_STORE)
        return false;
    for (guint i = 0; i < MAX_DISTANCE; i++) {
        id = value->previous;
        IR_FOR_PREDECESSORS (input, value->block, edge) {
            if (id != IR_NO_VALUE)
                break;
            id = ir_block(input, ir_edge(input, edge)->from)->last;
        }
        if (id == IR_NO_VALUE)
            break;
        value = ir_value(input, id);
        IrLocation place = value->location;
        if (place.line == own->location.line && place.column == own->location.column) {
            if (id == object && ir_has_callee(value))
                return true;
        } else if (place.line != 0 && place.column != 0 && value->opcode != IR_OP_BR) {
            return place.line != own->location.line ? place.line > own->location.line
                                                    : place.column > own->location.column;
        }
    }
    return false;
}

IrValueId rationale_call_with(const RationaleBuilder *builder, IrValueId object, const char *pattern)
{
    const IrFunction *input = builder->result->input;
    if (object >= (IrValueId)input->values->len)
        return IR_NO_VALUE;
    IrValueId aliases[MAX_ALIASES] = {object};
    for (guint i = 0, count = 1, seen = 0; i < count; i++) {
        IR_FOR_USES (input, aliases[i], use) {
            IrValueId user = ir_use(input, use)->user;
            const IrValue *value = ir_value(input, user);
            if (++seen > MAX_DISTANCE)
                return IR_NO_VALUE;
            bool merges = value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT;
            if (count < MAX_ALIASES && (ir_forwards_object(value) || merges))
                aliases[count++] = user;
            if (rationale_calls(builder, user, pattern))
                return user;
        }
    }
    return IR_NO_VALUE;
}
