// LLVM's BasicAAResult::aliasCheck: whether two pointers can address the same memory, by their allocations, offsets,
// phis and selects.
#include "core/arc/analysis/alias.h"

#include "core/arc/analysis/escape.h"
#include "core/arc/analysis/gep-offsets.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/separate-storage.h"

enum { MAX_DEPTH = 512, MAX_CYCLE_BLOCKS = 32, MAX_CONSTANT_LOOKUPS = 8, FEW_ENTRIES = 8 };

// A query about a GEP, phi or select. While it is open, a cycle that repeats it assumes no-alias.
typedef struct {
    ArcLocation a, b;
    bool across_iterations;
    bool open;
    bool assumed;
    ArcAlias answer;
} CacheEntry;

typedef struct {
    ArcRun *run;
    guint depth;
    bool across_iterations; // past a phi, one instruction may mean its values in two different iterations
    guint n_entries;
    CacheEntry *few;    // the cache's first FEW_ENTRIES, on the stack because most queries need no more
    GArray *more;       // CacheEntry
    ArcPairTable asked; // the pointers of each entry that `more` has had, lower first, which spares most searches of it
} Query;

static ArcAlias alias(Query *query, ArcLocation a, ArcLocation b);

static ArcLocation anywhere(IrValueId pointer)
{
    return (ArcLocation){pointer, ARC_ANY_SIZE};
}

static IrValueId base_of(const ArcRun *run, IrValueId pointer)
{
    return arc_base_object(run, pointer);
}

static IrValueId strip(const ArcRun *run, IrValueId pointer)
{
    for (guint steps = 0; steps < run->function->values->len; steps++) {
        pointer = arc_strip_casts(run->function, pointer);
        const IrValue *value = arc_value(run, pointer);
        bool is_barrier = value->opcode == IR_OP_CALL &&
                          (value->intrinsic == IR_INTRINSIC_LAUNDER || value->intrinsic == IR_INTRINSIC_STRIP);
        if (!is_barrier && !(value->opcode == IR_OP_PHI && value->n_operands == 1))
            break;
        pointer = arc_operand(run, pointer, 0);
    }
    return pointer;
}

// Gives up and says yes after MAX_CYCLE_BLOCKS blocks.
static bool may_be_in_cycle(const IrFunction *function, IrBlockId start)
{
    IrBlockId reached[MAX_CYCLE_BLOCKS] = {start};
    guint count = 1;
    for (guint next = 0; next < count; next++) {
        IR_FOR_SUCCESSORS (function, reached[next], edge) {
            IrBlockId to = ir_edge(function, edge)->to;
            guint known = 0;
            while (known < count && reached[known] != to)
                known++;
            if (to == start || known == MAX_CYCLE_BLOCKS)
                return true;
            if (known == count)
                reached[count++] = to;
        }
    }
    return false;
}

static bool is_same_value(const Query *query, IrValueId a, IrValueId b)
{
    const IrValue *value = arc_value(query->run, a);
    return a == b && (!query->across_iterations || value->kind != IR_INSTRUCTION || value->block == IR_ENTRY_BLOCK ||
                      !may_be_in_cycle(query->run->function, value->block));
}

bool arc_is_local_allocation(const IrValue *value)
{
    return value->opcode == IR_OP_ALLOCA || (!ir_is_constant(value) && (value->flags & (IR_NOALIAS | IR_BYVAL)));
}

static bool is_identified_allocation(const IrValue *value)
{
    return arc_is_local_allocation(value) || value->kind == IR_VARIABLE || value->kind == IR_FUNCTION;
}

static bool is_argument_like(const ArcRun *run, IrValueId id)
{
    if (arc_value(run, id)->opcode == IR_OP_EXTRACTVALUE && arc_follows(run, ARC_RULE_EXTRACTED_POINTERS))
        id = arc_operand(run, id, 0);
    return arc_value(run, id)->kind == IR_PARAMETER;
}

// Such a pointer can reach a local allocation only after that was captured.
static bool is_escape_source(const ArcRun *run, IrValueId id)
{
    const IrValue *value = arc_value(run, id);
    for (guint i = 0; i < value->n_arguments; i++)
        if (ir_use(run->function, ir_operand_use(run->function, id, i))->attributes & IR_ARGUMENT_RESULT_CAPTURES)
            return false;
    if (ir_has_callee(value))
        return !arc_keeps_base(run, value);
    if (value->opcode == IR_OP_EXTRACTVALUE || value->opcode == IR_OP_EXTRACTELEMENT)
        return arc_follows(run, ARC_RULE_EXTRACTED_POINTERS);
    return value->opcode == IR_OP_LOAD || value->opcode == IR_OP_INTTOPTR;
}

bool arc_is_too_small(const ArcRun *run, const IrValue *object, ArcLocation access)
{
    const IrValue *pointer = arc_value(run, access.pointer);
    bool is_sized = object->opcode == IR_OP_ALLOCA || object->kind == IR_VARIABLE ||
                    (object->flags & (IR_BYVAL | IR_ALLOCATION_SIZE));
    bool has_extent =
        pointer->kind == IR_PARAMETER || (pointer->flags & IR_DEREFERENCEABLE) || pointer->opcode == IR_OP_ALLOCA;
    gint64 needed = MAX(access.size, has_extent && !(pointer->flags & IR_UNKNOWN_SIZE) ? pointer->number : 0);
    return is_sized && !(object->flags & IR_UNKNOWN_SIZE) && object->number > 0 && object->number < needed;
}

// Whether `other`, which is based on `other_base`, cannot point into `base`.
static bool is_distinct_object(ArcRun *run, IrValueId base, IrValueId other_base, ArcLocation other)
{
    const IrValue *object = arc_value(run, base);
    if (object->kind == IR_NULL)
        return !(object->flags & IR_OTHER_SPACE) && !(run->function->info.flags & IR_FUNCTION_NULL_VALID);
    if (arc_is_too_small(run, object, other))
        return true;
    if (base == other_base)
        return false;
    if (arc_is_local_allocation(object) && ir_is_constant(arc_value(run, other_base)) &&
        !arc_follows(run, ARC_RULE_CONSTANT_MAY_BE_LOCAL))
        return true;
    if (is_identified_allocation(object) && is_identified_allocation(arc_value(run, other_base)))
        return true;
    return arc_is_local_allocation(object) &&
           (is_argument_like(run, other_base) || (is_escape_source(run, other_base) && !arc_is_captured(run, base)));
}

static ArcAlias merge_results(ArcAlias a, ArcAlias b)
{
    if (a == b)
        return a;
    return a >= ARC_PARTIAL_ALIAS && b >= ARC_PARTIAL_ALIAS ? ARC_PARTIAL_ALIAS : ARC_MAY_ALIAS;
}

// An inbounds GEP points at least its offset past the start of its object, so it cannot reach the bytes before that.
static bool is_object_start(const ArcRun *run, IrValueId base)
{
    return arc_value(run, base)->opcode == IR_OP_ALLOCA || arc_value(run, base)->kind == IR_VARIABLE;
}

static ArcAlias alias_gep(Query *query, ArcLocation gep, ArcLocation other)
{
    const ArcRun *run = query->run;
    bool other_is_gep = arc_value(run, other.pointer)->opcode == IR_OP_GEP;
    if (gep.size == ARC_ANY_SIZE || other.size == ARC_ANY_SIZE) {
        bool disjoint = other_is_gep && alias(query, anywhere(base_of(run, gep.pointer)),
                                              anywhere(base_of(run, other.pointer))) == ARC_NO_ALIAS;
        return disjoint ? ARC_NO_ALIAS : ARC_MAY_ALIAS;
    }

    ArcAddress distance = arc_decompose(run, gep.pointer);
    ArcAddress origin = arc_decompose(run, other.pointer);
    if (distance.base == gep.pointer && origin.base == other.pointer)
        return ARC_MAY_ALIAS;
    if (distance.n_indices < origin.n_indices) {
        ArcAddress address = distance;
        distance = origin;
        origin = address;
        ArcLocation location = gep;
        gep = other;
        other = location;
        other_is_gep = true;
    }
    arc_subtract_address(&distance, &origin, !query->across_iterations);
    if (distance.n_indices == 0 && distance.offset == 0)
        return alias(query, (ArcLocation){distance.base, gep.size}, (ArcLocation){origin.base, other.size});

    if (distance.n_indices == 0 &&
        ((distance.in_bounds && distance.offset >= other.size && is_object_start(run, origin.base)) ||
         (other_is_gep && origin.in_bounds && distance.offset <= -gep.size && is_object_start(run, distance.base))))
        return ARC_NO_ALIAS;

    ArcAlias bases = alias(query, anywhere(distance.base), anywhere(origin.base));
    if (bases != ARC_MUST_ALIAS)
        return bases == ARC_NO_ALIAS ? ARC_NO_ALIAS : ARC_MAY_ALIAS;
    return arc_alias_at_distance(run, &distance, gep.size, other.size);
}

static ArcAlias alias_phis_by_edge(Query *query, ArcLocation a, ArcLocation b)
{
    const IrFunction *function = query->run->function;
    ArcAlias answer = ARC_NO_ALIAS;
    for (guint i = 0; i < ir_value(function, a.pointer)->n_operands && answer != ARC_MAY_ALIAS; i++) {
        const IrUse *entry = ir_use(function, ir_operand_use(function, a.pointer, i));
        IrValueId other = ir_incoming_value(function, b.pointer, entry->incoming);
        ArcAlias here = alias(query, (ArcLocation){entry->value, a.size}, (ArcLocation){other, b.size});
        answer = i == 0 ? here : merge_results(answer, here);
    }
    return answer;
}

typedef enum { SOURCES_PLAIN, SOURCES_RECURSIVE, SOURCES_TOO_COMPLEX } Sources;

// A phi's sources are the incoming values that are not based on the phi itself.
static Sources classify_sources(const ArcRun *run, IrValueId phi)
{
    IrValueId first = IR_NO_VALUE;
    IrValueId inner_phi = IR_NO_VALUE;
    bool recursive = false;
    bool several = false;
    for (guint i = 0; i < arc_value(run, phi)->n_operands; i++) {
        IrValueId source = arc_operand(run, phi, i);
        if (source == phi && arc_follows(run, ARC_RULE_SELF_PHI))
            continue;
        if (arc_value(run, source)->opcode == IR_OP_PHI) {
            if (inner_phi != IR_NO_VALUE && inner_phi != source)
                return SOURCES_TOO_COMPLEX;
            inner_phi = source;
        }
        if (base_of(run, source) == phi) {
            recursive = true;
            continue;
        }
        first = first == IR_NO_VALUE ? source : first;
        several |= source != first;
    }
    if (first == IR_NO_VALUE || (inner_phi != IR_NO_VALUE && several))
        return SOURCES_TOO_COMPLEX;
    return recursive ? SOURCES_RECURSIVE : SOURCES_PLAIN;
}

static ArcAlias alias_phi(Query *query, ArcLocation phi, ArcLocation other)
{
    const IrValue *value = arc_value(query->run, phi.pointer);
    const IrValue *other_value = arc_value(query->run, other.pointer);
    if (other_value->opcode == IR_OP_PHI && other_value->block == value->block && !query->across_iterations)
        return alias_phis_by_edge(query, phi, other);

    Sources kind = classify_sources(query->run, phi.pointer);
    if (kind == SOURCES_TOO_COMPLEX)
        return ARC_MAY_ALIAS;

    bool was_across = query->across_iterations;
    query->across_iterations = true;
    ArcAlias answer = ARC_NO_ALIAS;
    for (guint i = 0, n_sources = 0; i < value->n_operands && answer != ARC_MAY_ALIAS; i++) {
        ArcLocation source = {arc_operand(query->run, phi.pointer, i), kind == SOURCES_PLAIN ? phi.size : ARC_ANY_SIZE};
        if (source.pointer == phi.pointer ||
            (kind == SOURCES_RECURSIVE && base_of(query->run, source.pointer) == phi.pointer))
            continue;
        ArcAlias here = alias(query, source, other);
        answer = n_sources++ == 0 ? here : merge_results(answer, here);
    }
    query->across_iterations = was_across;
    return kind == SOURCES_RECURSIVE && answer != ARC_NO_ALIAS ? ARC_MAY_ALIAS : answer;
}

static bool has_recursive_rule(const IrValue *value)
{
    return value->opcode == IR_OP_GEP || value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT;
}

static ArcAlias alias_select(Query *query, ArcLocation select, ArcLocation other)
{
    const ArcRun *run = query->run;
    bool same_condition = arc_value(run, other.pointer)->opcode == IR_OP_SELECT &&
                          is_same_value(query, arc_operand(run, select.pointer, 0), arc_operand(run, other.pointer, 0));
    // "May alias" from either arm ends the outermost query. So an arm that needs no recursion can go first, which
    // spares following a chain of selects to its end from each of them.
    bool second_first = query->depth == 1 && !has_recursive_rule(arc_value(run, other.pointer)) &&
                        !has_recursive_rule(arc_value(run, strip(run, arc_operand(run, select.pointer, 2))));
    ArcAlias answer = ARC_NO_ALIAS;
    for (guint i = 0; i < 2 && answer != ARC_MAY_ALIAS; i++) {
        guint arm = second_first ? 2 - i : 1 + i;
        ArcLocation against = {same_condition ? arc_operand(run, other.pointer, arm) : other.pointer, other.size};
        ArcAlias here = alias(query, (ArcLocation){arc_operand(run, select.pointer, arm), select.size}, against);
        answer = i == 0 ? here : merge_results(answer, here);
    }
    return answer;
}

static const struct {
    IrOpcode opcode;
    ArcAlias (*alias)(Query *, ArcLocation, ArcLocation);
} recursive_rules[] = {{IR_OP_GEP, alias_gep}, {IR_OP_PHI, alias_phi}, {IR_OP_SELECT, alias_select}};

static ArcAlias alias_recursive(Query *query, ArcLocation a, ArcLocation b)
{
    ArcAlias answer = ARC_MAY_ALIAS;
    for (guint i = 0; i < G_N_ELEMENTS(recursive_rules) && answer == ARC_MAY_ALIAS; i++) {
        if (arc_value(query->run, a.pointer)->opcode == recursive_rules[i].opcode)
            answer = recursive_rules[i].alias(query, a, b);
        else if (arc_value(query->run, b.pointer)->opcode == recursive_rules[i].opcode)
            answer = recursive_rules[i].alias(query, b, a);
    }
    return answer;
}

static bool is_same_location(ArcLocation a, ArcLocation b)
{
    return a.pointer == b.pointer && a.size == b.size;
}

static CacheEntry *entry_at(Query *query, guint index)
{
    if (index < FEW_ENTRIES)
        return &query->few[index];
    if (!query->more)
        query->more = g_array_new(FALSE, FALSE, sizeof(CacheEntry));
    if (index - FEW_ENTRIES == query->more->len)
        g_array_set_size(query->more, query->more->len + 1);
    return &g_array_index(query->more, CacheEntry, index - FEW_ENTRIES);
}

static CacheEntry *find_cached(Query *query, ArcLocation a, ArcLocation b)
{
    bool is_new = query->n_entries >= FEW_ENTRIES &&
                  arc_pair_table_set(&query->asked, MIN(a.pointer, b.pointer), MAX(a.pointer, b.pointer), true);
    for (guint i = is_new ? FEW_ENTRIES : query->n_entries; i-- > 0;) {
        CacheEntry *cached = entry_at(query, i);
        if (cached->across_iterations == query->across_iterations &&
            ((is_same_location(cached->a, a) && is_same_location(cached->b, b)) ||
             (is_same_location(cached->a, b) && is_same_location(cached->b, a))))
            return cached;
    }
    return NULL;
}

static ArcAlias alias_cached(Query *query, ArcLocation a, ArcLocation b)
{
    query->run->journal->steps++;
    CacheEntry *cached = find_cached(query, a, b);
    if (cached) {
        cached->assumed |= cached->open;
        return cached->answer;
    }

    guint index = query->n_entries++;
    *entry_at(query, index) = (CacheEntry){a, b, query->across_iterations, .open = true, .answer = ARC_NO_ALIAS};
    query->depth++;
    ArcAlias answer = alias_recursive(query, a, b);
    query->depth--;

    cached = entry_at(query, index);
    bool disproved = cached->assumed && answer != ARC_NO_ALIAS;
    cached->open = false;
    cached->answer = disproved ? ARC_MAY_ALIAS : answer;
    if (disproved)
        query->n_entries = index + 1;
    return cached->answer;
}

static ArcAlias alias(Query *query, ArcLocation a, ArcLocation b)
{
    ArcRun *run = query->run;
    a.pointer = strip(run, a.pointer);
    b.pointer = strip(run, b.pointer);
    const IrValue *first = arc_value(run, a.pointer);
    const IrValue *second = arc_value(run, b.pointer);
    if (a.size == 0 || b.size == 0 || first->kind == IR_UNDEF || second->kind == IR_UNDEF)
        return ARC_NO_ALIAS;
    if (is_same_value(query, a.pointer, b.pointer))
        return ARC_MUST_ALIAS;

    IrValueId base_a = base_of(run, a.pointer);
    IrValueId base_b = base_of(run, b.pointer);
    if (is_distinct_object(run, base_a, base_b, b) || is_distinct_object(run, base_b, base_a, a) ||
        arc_assumed_separate(run, a.pointer, b.pointer))
        return ARC_NO_ALIAS;
    if (query->depth >= MAX_DEPTH || !(has_recursive_rule(first) || has_recursive_rule(second)))
        return ARC_MAY_ALIAS;
    return alias_cached(query, a, b);
}

ArcAlias arc_alias_locations(ArcRun *run, ArcLocation a, ArcLocation b)
{
    CacheEntry few[FEW_ENTRIES];
    Query query = {.run = run, .few = few};
    ArcAlias answer = alias(&query, a, b);
    g_clear_pointer(&query.more, g_array_unref);
    arc_pair_table_clear(&query.asked);
    return answer;
}

ArcAlias arc_alias(ArcRun *run, IrValueId a, IrValueId b)
{
    return arc_alias_locations(run, anywhere(a), anywhere(b));
}

static bool is_never_written(const ArcRun *run, IrValueId pointer, bool parameters_too)
{
    IrValueId pending[MAX_CONSTANT_LOOKUPS * MAX_CONSTANT_LOOKUPS + 1];
    pending[0] = pointer;
    IrValueId seen[MAX_CONSTANT_LOOKUPS];
    guint n_pending = 1;
    for (guint n_seen = 0; n_pending > 0 && n_seen < MAX_CONSTANT_LOOKUPS; n_seen++) {
        IrValueId id = seen[n_seen] = base_of(run, pending[--n_pending]);
        const IrValue *object = arc_value(run, id);
        guint first_index = 0;
        while (seen[first_index] != id)
            first_index++;
        bool is_invariant_parameter =
            object->kind == IR_PARAMETER && (object->flags & IR_NOALIAS) && (object->flags & IR_READ_ONLY);
        if (first_index < n_seen && !arc_follows(run, ARC_RULE_INVARIANT_MEMORY))
            return false;
        if (first_index < n_seen || (parameters_too && is_invariant_parameter) ||
            arc_is_constant_variable(run->module, object))
            continue;
        bool is_select = object->opcode == IR_OP_SELECT;
        if (!is_select && (object->opcode != IR_OP_PHI || object->n_operands > MAX_CONSTANT_LOOKUPS - n_seen))
            return false;
        for (guint i = is_select ? 1 : 0; i < object->n_operands; i++)
            pending[n_pending++] = arc_operand(run, id, i);
    }
    return n_pending == 0;
}

bool arc_points_to_constant(const ArcRun *run, IrValueId pointer)
{
    return is_never_written(run, pointer, false);
}

bool arc_points_to_invariant(const ArcRun *run, IrValueId pointer)
{
    return is_never_written(run, pointer, arc_follows(run, ARC_RULE_INVARIANT_MEMORY));
}
