// Follows a retained object through phis, selects and memory, to a call that gives it up under another name.
#include "core/arc/analysis/identity.h"
#include "core/explain/rationale/lifetime.h"

// The search adds a remark and decides nothing, so it is bounded.
enum { MAX_NAMES = 32, MAX_USES = 256 };

// A value that is the retained object on some path.
typedef struct {
    IrValueId value;
    IrValueId since; // the retain, or the phi, select or load after which it is that object
    IrValueId store; // for a load: the store that it can read
    IrEdgeId edge;   // for a phi: the edge that brings the object
    int parent;      // the name that it was reached from, or -1
} Name;

// From the plainest to show.
typedef enum { BY_FORWARD_EDGES, BY_ANY_EDGES, THROUGH_MEMORY, N_ROUTES } Route;

typedef struct {
    RationaleBuilder *builder;
    const IrFunction *after;
    Route route;
    bool for_return; // only an autorelease gives up the reference
    Name names[MAX_NAMES];
    int count;
    guint uses;
} Search;

static void add_name(Search *search, Name name)
{
    for (int i = 0; i < search->count; i++)
        if (search->names[i].value == name.value)
            return;
    if (search->count < MAX_NAMES)
        search->names[search->count++] = name;
}

static void add_phi(Search *search, int from, IrValueId phi)
{
    const ResultPaths *paths = search->builder->index->paths;
    const Name *name = &search->names[from];
    IR_FOR_PREDECESSORS (search->after, ir_value(search->after, phi)->block, edge) {
        IrBlockId block = ir_edge(search->after, edge)->from;
        if (++search->uses > MAX_USES)
            return;
        if (ir_incoming_value(search->after, phi, block) == name->value &&
            (search->route != BY_FORWARD_EDGES || result_paths_is_forward(paths, edge)) &&
            result_paths_lead(paths, rationale_block_of(search->builder, name->since), block))
            add_name(search, (Name){phi, phi, IR_NO_VALUE, edge, from});
    }
}

// The first load from the store's address whose value is given up.
static void add_load(Search *search, int from, IrValueId store)
{
    const RationaleBuilder *builder = search->builder;
    IrValueId first = IR_NO_VALUE;
    IR_FOR_USES (search->after, ir_operand(search->after, store, 1), use) {
        IrValueId load = ir_use(search->after, use)->user;
        if (++search->uses > MAX_USES)
            break;
        if (ir_value(search->after, load)->opcode == IR_OP_LOAD && builder->index->by_root[load].gives != IR_NO_VALUE &&
            rationale_can_follow(builder, store, load) &&
            (first == IR_NO_VALUE || result_paths_compare(builder->index->paths, load, first) < 0))
            first = load;
    }
    if (first != IR_NO_VALUE)
        add_name(search, (Name){first, first, store, IR_NO_EDGE, from});
}

static void add_user(Search *search, int from, IrValueId user)
{
    const Name *name = &search->names[from];
    const IrValue *value = ir_value(search->after, user);
    if (value->kind != IR_INSTRUCTION || name->store != IR_NO_VALUE)
        return;
    if (ir_forwards_object(value)) {
        add_name(search, (Name){user, name->since, IR_NO_VALUE, IR_NO_EDGE, from});
    } else if (search->route == THROUGH_MEMORY) {
        if (value->opcode == IR_OP_STORE && ir_operand(search->after, user, 0) == name->value &&
            rationale_can_follow(search->builder, name->since, user))
            add_load(search, from, user);
    } else if (value->opcode == IR_OP_PHI) {
        add_phi(search, from, user);
    } else if (value->opcode == IR_OP_SELECT && rationale_can_follow(search->builder, name->since, user)) {
        add_name(search, (Name){user, user, IR_NO_VALUE, IR_NO_EDGE, from});
    }
}

// A call that needs no exception is the better one to show, and then a release. Zero for one that will not do.
static int rank_call(const Search *search, IrValueId root, IrValueId call)
{
    const RationaleBuilder *builder = search->builder;
    bool is_release = explain_trace_is_release(builder->trace, call);
    if ((is_release && search->for_return) || !rationale_can_follow(builder, root, call))
        return 0;
    return 1 + (2 * !rationale_unwinds(builder, call)) + is_release;
}

// Gives the call, and the index of the name under which it has the object. Of equals, the nearest name wins.
static IrValueId find_call(Search *search, IrValueId retain, int *found)
{
    const ExplainRootLink *by_root = search->builder->index->by_root;
    IrValueId best = IR_NO_VALUE;
    int best_rank = 0;
    add_name(search, (Name){arc_root(search->after, retain), retain, IR_NO_VALUE, IR_NO_EDGE, -1});
    for (int i = 0; i < search->count; i++) {
        const Name *name = &search->names[i];
        IrValueId call = i > 0 && name->value == name->since ? by_root[name->value].gives : IR_NO_VALUE;
        for (; call != IR_NO_VALUE && ++search->uses <= MAX_USES; call = by_root[call].next) {
            int rank = rank_call(search, name->value, call);
            if (rank > best_rank) {
                best = call;
                best_rank = rank;
                *found = i;
            }
        }
        IR_FOR_USES (search->after, name->value, use) {
            if (++search->uses > MAX_USES)
                return best;
            add_user(search, i, ir_use(search->after, use)->user);
        }
    }
    return best;
}

// The edges make the marked path one on which the call does have this object.
static void cite_steps(const Search *search, int last)
{
    RationaleBuilder *builder = search->builder;
    guint cited = 0;
    for (int i = last; i > 0 && cited < RATIONALE_MAX_NAMED; i = search->names[i].parent) {
        const Name *name = &search->names[i];
        const IrValue *value = ir_value(search->after, name->value);
        const char *label = rationale_value(builder, name->value);
        if (name->store != IR_NO_VALUE)
            rationale_cite(builder, name->store, RESULT_ROLE_USE, "Stores it in memory");
        else if (value->opcode == IR_OP_SELECT)
            rationale_cite(builder, name->value, RESULT_ROLE_BARRIER,
                           "Is a root of its own, so its calls are not paired with this one");
        else if (name->edge != IR_NO_EDGE && ir_block(search->after, value->block)->n_incoming > 1)
            rationale_cite_edge(
                builder, name->edge, "On this path, %s is %sthe retained object", label,
                g_str_equal(label, rationale_value(builder, search->names[name->parent].value)) ? "still " : "");
        else
            continue;
        cited++;
    }
}

static void say_how(const Search *search, const Name *name, IrValueId call)
{
    RationaleBuilder *builder = search->builder;
    const IrValue *value = ir_value(search->after, name->value);
    const char *verb = explain_trace_is_release(builder->trace, call) ? "released" : "autoreleased";
    const char *where = *rationale_where(builder, call) ? rationale_where(builder, call) : " further on";
    const char *when = rationale_unwinds(builder, call) ? ", after an exception" : "";
    if (name->store != IR_NO_VALUE) {
        const char *place = rationale_location(builder, ir_operand(search->after, name->store, 1));
        rationale_say(builder, "The object goes into %s, and whatever that holds is %s%s%s.", place, verb, where, when);
        rationale_say(builder, "The optimizer does not pair calls through memory.");
        rationale_cite(builder, call, RESULT_ROLE_PARTNER, "Gives up whatever %s holds by then", place);
        return;
    }
    const char *other = rationale_value(builder, name->value);
    bool is_named = !strpbrk(other, "([");
    if (is_named && !g_str_equal(other, rationale_value(builder, search->names[0].value)))
        rationale_say(builder, "The object is %s under another name, as %s%s%s.", verb, other, where, when);
    else
        rationale_say(builder, "The object is %s%s%s, but as what the optimizer takes for another pointer.", verb,
                      where, when);
    rationale_say(builder, "It gets there through a %s, and the optimizer does not pair calls through one.",
                  rationale_merge_kind(value));
    rationale_cite(builder, call, RESULT_ROLE_PARTNER, "Gives a reference up, but counts as a call on another pointer");
}

bool rationale_other_name(RationaleBuilder *builder, IrValueId retain)
{
    // The object may have other references, which other calls give up.
    IrValueId loaded = builder->verdict->call;
    bool is_plain = ir_value(builder->union_cfg, loaded)->runtime == IR_RUNTIME_RETAIN &&
                    ir_value(builder->union_cfg, loaded)->role != IR_ROLE_ASSIGNS;
    bool for_store = is_plain && rationale_store_after(builder, loaded) != IR_NO_VALUE;
    IrValueId handover = is_plain ? rationale_return_after(builder, retain) : IR_NO_VALUE;
    bool for_return = handover != IR_NO_VALUE && ir_value(builder->trace->after, handover)->opcode != IR_OP_RET;
    for (Route route = for_store ? THROUGH_MEMORY : BY_FORWARD_EDGES; route < N_ROUTES; route++) {
        if (route == THROUGH_MEMORY && !rationale_may_go_to_memory(builder, retain))
            break;
        Search search = {.builder = builder, .after = builder->trace->after, .route = route, .for_return = for_return};
        int last = 0;
        IrValueId call = find_call(&search, retain, &last);
        if (call == IR_NO_VALUE)
            continue;
        cite_steps(&search, last);
        say_how(&search, &search.names[last], call);
        return true;
    }
    return false;
}
