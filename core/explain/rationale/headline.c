// Writes a rationale's first sentence. It is about the program: why ARC made the call, and how long the reference
// lives.
#include "core/arc/analysis/identity.h"
#include "core/explain/rationale/lifetime.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"

#include <string.h>

#define TEXT(...) rationale_text(builder, __VA_ARGS__)

static const IrValue *value_of(const RationaleBuilder *builder, IrValueId id)
{
    return ir_value(builder->union_cfg, id);
}

static const char *this_function(const RationaleBuilder *builder)
{
    const char *name = ir_function_name(builder->result->module, builder->result->input);
    if (strstr(name, "_block_invoke"))
        return "this block";
    bool is_method = name[0] == '\1' || g_str_has_prefix(name, "_i_") || g_str_has_prefix(name, "_c_");
    return is_method ? "this method" : "this function";
}

// The call that returned the object. Later sentences may then refer to it as "that call".
static const char *name_producer(RationaleBuilder *builder, IrValueId call)
{
    builder->stated[RATIONALE_PRODUCER] = call;
    return rationale_mention(builder, call);
}

static const char *until_release(RationaleBuilder *builder, IrValueId retain, const RationaleLifetime *lifetime)
{
    // A moved call has only its neighbour's line, so the bound is the line that the release came from.
    const ExplainHistory *histories = builder->trace->histories;
    guint start = rationale_line(builder, histories[retain].origin),
          first = rationale_line(builder, lifetime->first_release),
          last = MAX(rationale_line(builder, lifetime->last_release),
                     rationale_line(builder, histories[lifetime->last_release].origin));
    if (last == 0)
        return lifetime->first_release == lifetime->last_release
                   ? TEXT("until its release%s", rationale_at(builder, lifetime->last_release))
                   : "until one of its releases";
    if (rationale_unwinds(builder, lifetime->last_release) && !rationale_unwinds(builder, retain))
        return "and releases it if an exception is thrown";
    const char *bound = first == last ? "" : " at the latest";
    if (rationale_ends_expression(builder, lifetime->last_release))
        return TEXT("until the full expression on line %u ends%s",
                    rationale_line(builder, histories[lifetime->last_release].origin), bound);
    return first == last && last == start ? TEXT("while line %u runs", last) : TEXT("until line %u%s", last, bound);
}

static bool is_capture(const RationaleBuilder *builder, IrValueId address)
{
    return explain_is_capture(builder->result->module, builder->union_cfg, address);
}

static const char *for_store(RationaleBuilder *builder, IrValueId store)
{
    IrValueId address = ir_operand(builder->union_cfg, store, 1);
    builder->stated[RATIONALE_STORE] = store;
    if (is_capture(builder, address))
        return TEXT("for the block that captures it%s", rationale_at(builder, store));
    if (value_of(builder, address)->opcode == IR_OP_ALLOCA && value_of(builder, address)->role == IR_ROLE_ADDRESS)
        return TEXT("for as long as the variable %s holds it", rationale_location(builder, address));
    return TEXT("to store it in %s%s", rationale_location(builder, address), rationale_at(builder, store));
}

// What ARC does with a reference, from the verb on: "holds it until line 61". `object` is its name, or "it".
static const char *holding(RationaleBuilder *builder, IrValueId retain, const char *object)
{
    RationaleLifetime lifetime = rationale_lifetime(builder, retain);
    bool is_returned = lifetime.handover != IR_NO_VALUE;
    // A store has a plain retain of its own, and so has the return of an object that a temporary holds.
    bool is_plain = ir_value(builder->trace->after, retain)->runtime == IR_RUNTIME_RETAIN;
    if (lifetime.last_release != IR_NO_VALUE && is_returned &&
        (is_plain || !rationale_ends_expression(builder, lifetime.last_release)))
        return TEXT("holds %s %s, or until it is returned", object, until_release(builder, retain, &lifetime));
    if (lifetime.last_release != IR_NO_VALUE)
        return TEXT("holds %s %s", object, until_release(builder, retain, &lifetime));
    if (lifetime.store != IR_NO_VALUE && lifetime.autorelease == IR_NO_VALUE && (is_plain || !is_returned))
        return TEXT("retains %s %s", object, for_store(builder, lifetime.store));
    if (is_returned)
        return TEXT("holds %s until it is returned", object);
    if (lifetime.autorelease != IR_NO_VALUE)
        return TEXT("holds %s until the autorelease pool takes it%s", object,
                    rationale_at(builder, lifetime.autorelease));
    return TEXT("retains %s%s", object, rationale_at(builder, retain));
}

static const char *object_name(RationaleBuilder *builder, IrValueId root)
{
    const char *name = rationale_value(builder, root);
    const IrValue *value = value_of(builder, root);
    if (value->kind == IR_PARAMETER && !explain_is_description(name) && !strstr(name, "self"))
        return TEXT("the parameter %s", name);
    bool is_result = value->role == IR_ROLE_NONE && name[0] != '@' &&
                     (ir_has_callee(value) ? value->runtime == IR_RUNTIME_NONE : name[0] == '[');
    return is_result && result_has_source_names(builder->result) ? TEXT("the result of %s", name) : name;
}

static bool is_named(const RationaleBuilder *builder, IrValueId root)
{
    return value_of(builder, root)->role == IR_ROLE_VALUE && result_has_source_names(builder->result);
}

// The copy and dispose functions of a block or a __block variable have no source of their own.
static const char *describe_helper(const RationaleBuilder *builder, IrRuntime runtime)
{
    // A weak capture holds no reference.
    if (runtime == IR_RUNTIME_COPY_WEAK || runtime == IR_RUNTIME_MOVE_WEAK || runtime == IR_RUNTIME_DESTROY_WEAK)
        return NULL;
    static const char *const helpers[][2] = {
        {"__copy_helper_block_", "When a block is copied to the heap, this compiler-made function gives the copy its "
                                 "own reference to a captured object."},
        {"__destroy_helper_block_",
         "When a block on the heap is freed, this compiler-made function gives up its reference to a captured object."},
        {"__Block_byref_object_copy_",
         "When a __block variable moves to the heap, this compiler-made function moves its reference there."},
        {"__Block_byref_object_dispose_",
         "When a __block variable on the heap is freed, this compiler-made function gives up its reference."},
    };
    for (guint i = 0; i < G_N_ELEMENTS(helpers); i++)
        if (g_str_has_prefix(ir_function_name(builder->result->module, builder->result->input), helpers[i][0]))
            return helpers[i][1];
    return NULL;
}

static const char *variable_of(RationaleBuilder *builder, IrValueId call)
{
    const char *name = ir_text(builder->result->module, value_of(builder, call)->variable);
    return TEXT("“%s”", rationale_keep(builder, g_utf8_make_valid(name, -1)));
}

// Foundation's assertion macros send messages that the source does not show.
static bool reports_assertion(const RationaleBuilder *builder, IrValueId root)
{
    const IrValue *object = value_of(builder, root);
    if (!ir_has_callee(object) || object->runtime != IR_RUNTIME_NONE || object->role != IR_ROLE_NONE ||
        rationale_line(builder, root) == 0)
        return false;
    IrValueId report = rationale_call_with(builder, root, "*handleFailureIn*");
    return report != IR_NO_VALUE && rationale_line(builder, report) == rationale_line(builder, root);
}

static const char *describe_assertion(RationaleBuilder *builder, IrValueId root, const char *action)
{
    return TEXT("The assertion%s calls %s only when it fails, and ARC %s.", rationale_at(builder, root),
                name_producer(builder, root), action);
}

static const char *describe_block_copy(RationaleBuilder *builder, IrValueId call)
{
    IrValueId block = arc_argument_root(builder->trace->after, call);
    const char *name = rationale_value(builder, block);
    const char *subject = value_of(builder, block)->opcode == IR_OP_ALLOCA
                              ? TEXT("The block%s is made on the stack", rationale_at(builder, builder->verdict->call))
                              : TEXT("%s may be a block on the stack", name);
    RationaleLifetime lifetime = rationale_lifetime(builder, call);
    if (lifetime.last_release != IR_NO_VALUE || lifetime.store == IR_NO_VALUE)
        return TEXT("%s, so ARC copies it to the heap and %s.", subject, holding(builder, call, "it"));
    builder->stated[RATIONALE_STORE] = lifetime.store;
    return TEXT("%s, so ARC copies it to the heap to keep it in %s.", subject,
                rationale_location(builder, ir_operand(builder->union_cfg, lifetime.store, 1)));
}

// The call's label names the object and not the variable, so the sentence has both.
static const char *describe_assignment(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    const char *variable = variable_of(builder, builder->verdict->call);
    if (g_str_equal(variable, rationale_value(builder, root)))
        return TEXT("%s is a strong variable, so ARC %s.", variable,
                    holding(builder, call, "the object assigned to it"));
    return TEXT("%s is assigned to the strong variable %s, so ARC %s.", object_name(builder, root), variable,
                holding(builder, call, "it"));
}

// The object's other releases have nothing to do with the lock.
static const char *describe_lock(RationaleBuilder *builder, IrValueId call, const char *name)
{
    RationaleLifetime lifetime = rationale_lifetime(builder, call);
    bool has_one_end = lifetime.first_release == lifetime.last_release && lifetime.handover == IR_NO_VALUE;
    return TEXT("@synchronized locks %s%s, so ARC %s.", name, rationale_at(builder, builder->verdict->call),
                has_one_end ? holding(builder, call, "it") : "holds it until the block ends");
}

// What a plain retain is for shows in the code that follows it.
static const char *describe_plain_retain(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    IrValueId loaded = builder->verdict->call;
    const char *name = object_name(builder, root), *where = rationale_at(builder, loaded);
    if (value_of(builder, root)->kind == IR_PARAMETER && rationale_block_of(builder, loaded) == IR_ENTRY_BLOCK &&
        value_of(builder, loaded)->location.line == 0)
        return TEXT("The caller only lends %s, so ARC %s.", name, holding(builder, call, "it"));
    IrValueId store = rationale_store_after(builder, loaded), next = rationale_call_after(builder, loaded);
    if (value_of(builder, loaded)->role == IR_ROLE_ASSIGNS && result_has_source_names(builder->result))
        return describe_assignment(builder, call, root);
    if (store != IR_NO_VALUE)
        return TEXT("ARC retains %s %s.", name, for_store(builder, store));
    if (rationale_return_after(builder, call) != IR_NO_VALUE)
        return TEXT("ARC retains %s%s so that it is still alive when %s returns it.", name, where,
                    this_function(builder));
    bool is_taken = next != IR_NO_VALUE && value_of(builder, next)->n_arguments > 0 &&
                    arc_argument_root(builder->union_cfg, next) == root;
    if (is_taken && explain_is_enumeration(builder->result->module, builder->union_cfg, next))
        return TEXT("The loop%s runs over %s, so ARC holds it until the loop ends.", where, name);
    if (is_taken && rationale_calls(builder, next, "*sync?enter*"))
        return describe_lock(builder, call, name);
    // Clang passes &error as the address of a temporary, and assigns from that afterwards.
    const IrValue *object = value_of(builder, root);
    const IrValue *slot =
        object->opcode == IR_OP_LOAD ? value_of(builder, ir_operand(builder->union_cfg, root, 0)) : NULL;
    if (slot && slot->opcode == IR_OP_ALLOCA && slot->role == IR_ROLE_NONE && is_named(builder, root))
        return TEXT("The call%s may pass an object back in %s, so ARC %s.", where, name, holding(builder, call, "it"));
    if (ir_is_constant(object))
        return TEXT("%s is a constant, but ARC treats it like any other object and %s.", name,
                    holding(builder, call, "it"));
    return TEXT("%s must stay alive while it is in use, so ARC %s.", name, holding(builder, call, "it"));
}

static const char *describe_retain(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    const IrValue *value = value_of(builder, call);
    if (value->runtime == IR_RUNTIME_RETAIN_BLOCK)
        return describe_block_copy(builder, call);
    if (value->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED)
        return TEXT("%s is weak, and its object could be freed at any time, so ARC %s.",
                    rationale_location(builder, ir_operand(builder->union_cfg, call, 0)), holding(builder, call, "it"));
    if (value->runtime == IR_RUNTIME_RETAIN || !ir_has_callee(value_of(builder, root)))
        return describe_plain_retain(builder, call, root);
    if (reports_assertion(builder, root))
        return describe_assertion(builder, root, "holds the result while the failure is reported");
    const char *producer = name_producer(builder, root);
    const char *origin =
        g_str_has_prefix(producer, "“@") ? TEXT("The literal %s gives", producer) : TEXT("%s returns", producer);
    return TEXT(
        "%s an object that %s does not own, so ARC %s.", origin, this_function(builder),
        holding(builder, call, is_named(builder, root) ? TEXT("it as %s", rationale_value(builder, root)) : "it"));
}

// Methods of these families return an object that their caller owns.
static bool returns_owned(const RationaleBuilder *builder, IrValueId call)
{
    static const char *const families[] = {"alloc", "copy", "init", "mutableCopy", "new"};
    g_autofree char *callee = explain_callee(builder->result->module, builder->union_cfg, call);
    const char *selector = g_str_has_prefix(callee, "[… ") ? callee + strlen("[… ") : "";
    selector += strspn(selector, "_");
    for (guint i = 0; i < G_N_ELEMENTS(families); i++)
        if (g_str_has_prefix(selector, families[i]) && !g_ascii_islower(selector[strlen(families[i])]))
            return true;
    return false;
}

// The reference that a variable has held: "the object that [self target] returned on line 3".
static const char *held_reference(RationaleBuilder *builder, IrValueId root)
{
    const IrValue *object = value_of(builder, root);
    if (object->kind == IR_PARAMETER)
        return "the object that the caller passed in";
    if (ir_has_callee(object) && object->runtime == IR_RUNTIME_NONE)
        return TEXT("the object that %s returned%s", name_producer(builder, root), rationale_at(builder, root));
    return "the object that it holds";
}

static const char *describe_old_value(RationaleBuilder *builder, const char *place, const char *where)
{
    return TEXT("%s gets a new value%s, so ARC releases whatever it held before.", place, where);
}

static const char *describe_loaded_release(RationaleBuilder *builder, IrValueId call, IrValueId load)
{
    IrValueId address = arc_strip_casts(builder->union_cfg, ir_operand(builder->union_cfg, load, 0));
    if (is_capture(builder, address))
        return TEXT("The block made%s goes out of scope%s, so ARC releases %s, which it captured.",
                    rationale_at(builder, address), rationale_at(builder, call), rationale_value(builder, load));
    const char *place = rationale_location(builder, address);
    if (builder->rationale->balance == REASON_BALANCES_OLD_VALUE)
        return describe_old_value(builder, place, rationale_at(builder, call));
    const IrValue *slot = value_of(builder, address);
    if (builder->rationale->balance == REASON_BALANCES_LOADED && slot->opcode == IR_OP_ALLOCA &&
        slot->role == IR_ROLE_ADDRESS)
        return TEXT("The scope of %s ends%s, so ARC releases the object that it holds.", place,
                    rationale_at(builder, call));
    if (builder->rationale->balance == REASON_BALANCES_LOADED)
        return TEXT("%s gives up its object%s, so ARC releases it.", place, rationale_at(builder, call));
    return NULL;
}

static const char *describe_release(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    const IrValue *loaded = value_of(builder, builder->verdict->call), *object = value_of(builder, root);
    const char *where = rationale_at(builder, builder->verdict->call);
    // An object that a handler obtained is released there in the ordinary way.
    bool unwinds = rationale_unwinds(builder, builder->verdict->call) &&
                   !(ir_has_callee(object) && rationale_unwinds(builder, root));
    const char *variable = variable_of(builder, builder->verdict->call);
    if (loaded->role == IR_ROLE_ASSIGNS)
        return describe_old_value(builder, variable, where);
    if (loaded->role == IR_ROLE_ENDS_SCOPE) {
        builder->stated[RATIONALE_SCOPE] = builder->verdict->call;
        return unwinds ? TEXT("If an exception ends the scope of %s early, ARC releases its object here so that it "
                              "does not leak.",
                              variable)
                       : TEXT("The scope of %s ends%s, so ARC releases %s.", variable, where,
                              held_reference(builder, root));
    }
    if (reports_assertion(builder, root))
        return describe_assertion(builder, root,
                                  unwinds ? "releases the result here if an exception follows"
                                          : "releases the result once the failure is reported");
    if (unwinds)
        return TEXT("If an exception is thrown, ARC releases %s here so that it does not leak.",
                    object_name(builder, root));
    IrValueId loop = rationale_call_with(builder, root, EXPLAIN_ENUMERATION);
    if (explain_is_enumeration(builder->result->module, builder->union_cfg, loop) &&
        rationale_line(builder, loop) <= rationale_line(builder, builder->verdict->call))
        return TEXT("The loop over %s ends%s, so ARC gives up the reference that it held for the loop.",
                    object_name(builder, root), where);
    if (rationale_calls(builder, loaded->previous, "*sync?exit*") &&
        arc_argument_root(builder->union_cfg, loaded->previous) == root)
        return TEXT("The @synchronized block ends%s, so ARC releases %s, which it locked.", where,
                    object_name(builder, root));
    const char *sentence = object->opcode == IR_OP_LOAD ? describe_loaded_release(builder, call, root) : NULL;
    if (sentence) {
        builder->stated[RATIONALE_HOLDER] = root;
        return sentence;
    }
    if (object->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED)
        return TEXT("ARC held the object in the weak %s while it was in use, and releases it%s.",
                    rationale_location(builder, ir_operand(builder->union_cfg, root, 0)), where);
    if (object->runtime == IR_RUNTIME_RETAIN_BLOCK)
        return TEXT("ARC releases its heap copy of %s%s.", rationale_value(builder, root), where);
    if (builder->rationale->balance == REASON_BALANCES_RESULT && returns_owned(builder, root))
        return TEXT("%s returns an object that %s owns, so ARC releases it%s.", name_producer(builder, root),
                    this_function(builder), where);
    if (builder->rationale->balance == REASON_BALANCES_ATTACHED_RETAIN ||
        (builder->rationale->balance == REASON_BALANCES_RUNTIME_CALL && ir_has_callee(object)))
        return TEXT("ARC retained the result of %s, and releases it%s.", name_producer(builder, root), where);
    // A variable may well go on holding the same object.
    if (rationale_ends_expression(builder, builder->verdict->call))
        return TEXT("ARC held %s for the full expression on line %u, and releases it when that ends.",
                    object_name(builder, root), rationale_line(builder, builder->verdict->call));
    return TEXT("%s has finished with %s%s, so ARC releases it.", this_function(builder), object_name(builder, root),
                where);
}

static const char *describe_autorelease(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    const char *name = object_name(builder, root);
    IrValueId store = rationale_store_after(builder, builder->verdict->call);
    if (value_of(builder, call)->runtime != IR_RUNTIME_AUTORELEASE_RV && store != IR_NO_VALUE)
        return TEXT("%s goes into %s, which does not own it, so ARC leaves it to the autorelease pool.", name,
                    rationale_location(builder, ir_operand(builder->union_cfg, store, 1)));
    if (value_of(builder, call)->runtime != IR_RUNTIME_AUTORELEASE_RV)
        return TEXT("%s may still be needed when nothing here owns it, so ARC puts it in the autorelease pool%s.", name,
                    rationale_at(builder, call));
    return TEXT("The caller will not own %s, so ARC autoreleases it on the way out of %s.", name,
                this_function(builder));
}

static const char *describe_clearing(RationaleBuilder *builder, IrValueId call)
{
    const IrFunction *after = builder->trace->after;
    if (ir_value(after, call)->n_arguments < 2 || ir_value(after, ir_operand(after, call, 1))->kind != IR_NULL)
        return NULL;
    const char *place = rationale_location(builder, ir_operand(after, call, 0));
    if (strstr(ir_function_name(builder->result->module, builder->result->input), ".cxx_destruct"))
        return TEXT("When an instance is deallocated, this compiler-made method releases the object in %s.", place);
    return TEXT("ARC sets %s to nil%s, which releases the object that it held.", place, rationale_at(builder, call));
}

// Why ARC made a call that survives. NULL for the kinds of call whose rule says it better.
static const char *describe_survivor(RationaleBuilder *builder, IrValueId call)
{
    const IrFunction *after = builder->trace->after;
    const IrValue *value = ir_value(after, call);
    if (describe_helper(builder, value->runtime))
        return describe_helper(builder, value->runtime);
    switch (value->runtime == IR_RUNTIME_NONE ? value->attached_runtime : value->runtime) {
    case IR_RUNTIME_RETAIN:
    case IR_RUNTIME_RETAIN_RV:
    case IR_RUNTIME_CLAIM_RV:
    case IR_RUNTIME_RETAIN_BLOCK:
    case IR_RUNTIME_LOAD_WEAK_RETAINED:
        return describe_retain(builder, call, arc_root(after, call));
    case IR_RUNTIME_RELEASE:
        return describe_release(builder, call, arc_argument_root(after, call));
    case IR_RUNTIME_AUTORELEASE:
    case IR_RUNTIME_RETAIN_AUTORELEASE:
    case IR_RUNTIME_AUTORELEASE_RV:
        return describe_autorelease(builder, call, arc_argument_root(after, call));
    case IR_RUNTIME_STORE_STRONG:
        return describe_clearing(builder, call);
    case IR_RUNTIME_UNSAFE_CLAIM_RV:
        return TEXT("%s keeps no reference to %s, so ARC only keeps it out of the autorelease pool.",
                    this_function(builder), object_name(builder, arc_root(after, call)));
    default:
        return NULL;
    }
}

static const char *describe_removal(RationaleBuilder *builder)
{
    if (builder->verdict->root == IR_NO_VALUE)
        return NULL;
    const char *name = object_name(builder, builder->verdict->root);
    const char *span = explain_trace_is_release(builder->trace, builder->verdict->call) ? "this release and its retain"
                                                                                        : "this retain and its release";
    span = builder->pair ? builder->pair : span;
    switch (builder->verdict->reason) {
    case REASON_NO_RELEASE_BETWEEN:
        return TEXT("Nothing can free %s between %s, so both are removed.", name, span);
    case REASON_KNOWN_SAFE:
        return TEXT("Another reference keeps %s alive, so %s are removed.", name, span);
    case REASON_NO_USE_AFTER_RELEASE:
        // A use on a loop's next turn is one that it can miss.
        return TEXT("Between %s, the optimizer sees no use of %s once it could be freed, so both are removed.", span,
                    name);
    case REASON_INERT_OPERAND:
        return value_of(builder, builder->verdict->root)->kind == IR_NULL
                   ? TEXT("The value that ARC would %s here is always nil, so the call is removed.",
                          explain_trace_is_release(builder->trace, builder->verdict->call) ? "release" : "keep alive")
                   : NULL;
    case REASON_STATIC_OBJECT:
        return TEXT("No release can free %s, so %s are removed.", name, span);
    default:
        return NULL;
    }
}

// A call without its arguments, since the sentence has two of them.
static const char *brief_mention(RationaleBuilder *builder, IrValueId id)
{
    enum { LONGEST = 44 };
    id = builder->trace->histories[id].origin;
    const char *mention = rationale_mention(builder, id);
    if (strlen(mention) <= LONGEST)
        return mention;
    if (value_of(builder, id)->runtime == IR_RUNTIME_RELEASE)
        return TEXT("a release%s", rationale_at(builder, id));
    if (value_of(builder, id)->runtime != IR_RUNTIME_NONE || !ir_has_callee(value_of(builder, id)))
        return mention;
    return rationale_keep(builder, explain_callee(builder->result->module, builder->union_cfg, id));
}

// For a pair that the optimizer finds a need for.
static const char *describe_need(RationaleBuilder *builder)
{
    const char *outcome = "ARC's retain and release stay";
    builder->stated[RATIONALE_NEED] = builder->need.danger;
    if (builder->verdict->reason == REASON_NEEDED_ON_SOME_PATHS)
        outcome = "the pair stays only on such paths";
    else if (builder->verdict->fate == RESULT_MOVED)
        outcome = "the pair stays, and only moves";
    bool is_marker = value_of(builder, builder->need.danger)->runtime == IR_RUNTIME_ARC_USE;
    return TEXT("%s %s %s before %s %s it, so %s.", brief_mention(builder, builder->need.danger),
                is_marker ? "counts as a release of" : "may free", rationale_value(builder, builder->verdict->root),
                brief_mention(builder, builder->need.use), builder->need.is_certain ? "uses" : "may use", outcome);
}

static const char *choose_headline(RationaleBuilder *builder)
{
    const ResultVerdict *verdict = builder->verdict;
    IrValueId last = explain_replacement_chain(builder->trace, verdict->call).last;
    bool survives =
        verdict->fate == RESULT_KEPT || (verdict->fate == RESULT_MOVED && verdict->reason != REASON_PUSHED_INTO_PHI);
    bool ends_scope = value_of(builder, verdict->call)->role == IR_ROLE_ENDS_SCOPE && verdict->fate == RESULT_KEPT;
    // The programmer wrote neither ARC's other calls nor a loop's own messages, so those explain little.
    bool has_plain_use =
        builder->need.is_known && builder->need.is_certain &&
        value_of(builder, builder->need.danger)->runtime != IR_RUNTIME_ARC_USE &&
        !explain_is_enumeration(builder->result->module, builder->union_cfg, builder->need.danger) &&
        value_of(builder, builder->trace->histories[builder->need.use].origin)->runtime == IR_RUNTIME_NONE;
    const char *headline = NULL;
    if (!builder->trace->optimized || (builder->result->input->info.flags & IR_FUNCTION_OPTNONE) ||
        builder->result->input->info.invalid != IR_NO_TEXT)
        return NULL;
    if (builder->need.is_known && verdict->root != IR_NO_VALUE && !ends_scope &&
        ((survives && has_plain_use) || verdict->reason == REASON_NEEDED_ON_SOME_PATHS))
        headline = describe_need(builder);
    else if (verdict->fate == RESULT_REMOVED)
        headline = describe_removal(builder);
    else if (survives && !(ir_value(builder->trace->after, last)->flags & IR_ERASED))
        headline = describe_survivor(builder, last);
    if (headline && verdict->fate == RESULT_REMOVED && verdict->reason != REASON_NEEDED_ON_SOME_PATHS)
        builder->stated[RATIONALE_REMOVAL] = verdict->call;
    return headline;
}

const char *rationale_headline(RationaleBuilder *builder)
{
    for (RationaleFact fact = 0; fact < RATIONALE_N_FACTS; fact++)
        builder->stated[fact] = IR_NO_VALUE;
    builder->in_headline = true;
    const char *headline = choose_headline(builder);
    builder->in_headline = false;
    // A release says whose scope ends even where the headline is about its fate.
    IrValueId call = builder->verdict->call;
    if (value_of(builder, call)->role == IR_ROLE_ENDS_SCOPE) {
        rationale_say(builder, "ARC put this release where the scope of %s ends%s.", variable_of(builder, call),
                      rationale_at(builder, call));
        rationale_may_repeat(builder, RATIONALE_SCOPE, call, NULL);
    }
    return headline ? headline : builder->lead;
}
