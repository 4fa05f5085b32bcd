// Source locations for all of a function's instructions, including those to which the compiler gave none.
#include "core/input/locations.h"

typedef struct {
    const IrFunction *function;
    InputLocation *found; // by instruction
} Search;

static bool is_known(const Search *search, IrValueId id)
{
    return id != IR_NO_VALUE && id < (IrValueId)search->function->info.n_loaded && search->found[id].location.line != 0;
}

static void borrow(Search *search, IrValueId id, IrValueId lender)
{
    if (!is_known(search, id) && is_known(search, lender))
        search->found[id] = (InputLocation){search->found[lender].location, true};
}

static bool is_retain(const IrValue *value)
{
    return value->runtime == IR_RUNTIME_RETAIN || value->runtime == IR_RUNTIME_RETAIN_RV ||
           value->runtime == IR_RUNTIME_RETAIN_BLOCK || value->runtime == IR_RUNTIME_RETAIN_AUTORELEASE;
}

// A retain belongs where its object comes from, when that is close by: the function's heading for a parameter in the
// entry block, or the instruction in the same block that gives the object.
static void place_by_object(Search *search, IrValueId id)
{
    const IrFunction *function = search->function;
    const IrValue *call = ir_value(function, id);
    if (is_known(search, id) || !is_retain(call) || call->n_arguments == 0)
        return;
    IrValueId object = ir_operand(function, id, 0);
    const IrValue *origin = ir_value(function, object);
    if (origin->kind == IR_PARAMETER && call->block == IR_ENTRY_BLOCK && function->info.location.line != 0)
        search->found[id] = (InputLocation){function->info.location, true};
    else if (origin->kind == IR_INSTRUCTION && origin->block == call->block)
        borrow(search, id, object);
}

// A retain prepares for what follows it; anything else finishes what came before.
static void place_in_block(Search *search, IrBlockId id)
{
    const IrFunction *function = search->function;
    const IrBlock *block = ir_block(function, id);
    IrValueId below = IR_NO_VALUE;
    for (IrValueId value = block->last; value != IR_NO_VALUE; value = ir_value(function, value)->previous) {
        if (is_retain(ir_value(function, value)))
            borrow(search, value, below);
        if (is_known(search, value))
            below = value;
    }
    IrValueId above = below;
    IR_FOR_INSTRUCTIONS (function, id, value) {
        borrow(search, value, above);
        above = value;
    }
}

// For a block with no location at all: the end of a predecessor, or else the function's heading.
static void place_by_neighbors(Search *search, IrBlockId id)
{
    const IrFunction *function = search->function;
    IrValueId first = ir_block(function, id)->first;
    if (first == IR_NO_VALUE || is_known(search, first))
        return;
    IR_FOR_PREDECESSORS (function, id, edge)
        borrow(search, first, ir_block(function, ir_edge(function, edge)->from)->last);
    if (!is_known(search, first) && function->info.location.line != 0)
        search->found[first] = (InputLocation){function->info.location, true};
    IR_FOR_INSTRUCTIONS (function, id, value)
        borrow(search, value, first);
}

GArray *input_locate(const IrFunction *function)
{
    GArray *locations = g_array_new(FALSE, TRUE, sizeof(InputLocation));
    g_array_set_size(locations, function->info.n_loaded);
    Search search = {function, &g_array_index(locations, InputLocation, 0)};
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id++)
        search.found[id].location = ir_value(function, id)->location;
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id++)
        place_by_object(&search, id);
    IR_FOR_BLOCKS (function, block)
        place_in_block(&search, block);
    IR_FOR_BLOCKS (function, block)
        place_by_neighbors(&search, block);
    return locations;
}
