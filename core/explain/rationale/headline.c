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

// " on line 12", or else its block where the function has several.
static const char *at(RationaleBuilder *builder, IrValueId id)
{
    if (rationale_line(builder, id) != 0)
        return TEXT(" on line %u", rationale_line(builder, id));
    if (builder->union_cfg->blocks->len == 1 || result_has_source_names(builder->result))
        return "";
    return TEXT(" in %s", rationale_block(builder, rationale_block_of(builder, id)));
}

static const char *until_release(RationaleBuilder *builder, IrValueId retain, const RationaleLifetime *lifetime)
{
    guint first = rationale_line(builder, lifetime->first_release),
          last = rationale_line(builder, lifetime->last_release);
    if (last == 0)
        return lifetime->first_release == lifetime->last_release
                   ? TEXT("until its release%s", at(builder, lifetime->last_release))
                   : "until one of its releases";
    if (first != last)
        return TEXT("until line %u at the latest", last);
    if (builder->result->lines.of_block[rationale_block_of(builder, lifetime->last_release)].unwinds)
        return "and releases it if an exception is thrown";
    return last == rationale_line(builder, retain) ? TEXT("while line %u runs", last) : TEXT("until line %u", last);
}

static bool is_capture(const RationaleBuilder *builder, IrValueId address)
{
    return explain_is_capture(builder->result->module, builder->union_cfg, address);
}

static const char *for_store(RationaleBuilder *builder, IrValueId store)
{
    IrValueId address = ir_operand(builder->union_cfg, store, 1);
    if (is_capture(builder, address))
        return TEXT("for the block that captures it%s", at(builder, store));
    return TEXT("to store it in %s%s", rationale_location(builder, address), at(builder, store));
}

// What ARC does with a reference, from the verb on: "holds it until line 61". `object` is its name, or "it".
static const char *holding(RationaleBuilder *builder, IrValueId retain, const char *object)
{
    RationaleLifetime lifetime = rationale_lifetime(builder, retain);
    bool is_returned = lifetime.handover != IR_NO_VALUE;
    if (lifetime.last_release != IR_NO_VALUE && is_returned)
        return TEXT("holds %s until it is released or returned", object);
    if (lifetime.last_release != IR_NO_VALUE)
        return TEXT("holds %s %s", object, until_release(builder, retain, &lifetime));
    if (lifetime.store != IR_NO_VALUE)
        return TEXT("retains %s %s", object, for_store(builder, lifetime.store));
    if (is_returned)
        return TEXT("holds %s until it is returned", object);
    if (lifetime.autorelease != IR_NO_VALUE)
        return TEXT("holds %s until the autorelease pool takes it%s", object, at(builder, lifetime.autorelease));
    return TEXT("retains %s%s", object, at(builder, retain));
}

static const char *object_name(RationaleBuilder *builder, IrValueId root)
{
    const char *name = rationale_value(builder, root);
    const IrValue *value = value_of(builder, root);
    if (value->kind == IR_PARAMETER && !explain_is_description(name) && !strstr(name, "self"))
        return TEXT("the parameter %s", name);
    bool is_result = ir_has_callee(value) && value->runtime == IR_RUNTIME_NONE && value->role == IR_ROLE_NONE;
    return is_result && result_has_source_names(builder->result) ? TEXT("the result of %s", name) : name;
}

static bool is_named(const RationaleBuilder *builder, IrValueId root)
{
    return value_of(builder, root)->role == IR_ROLE_VALUE && result_has_source_names(builder->result);
}

// The copy and dispose functions of a block or a __block variable have no source of their own.
static bool is_helper(const RationaleBuilder *builder, const char *block_prefix, const char *byref_prefix)
{
    const char *name = ir_function_name(builder->result->module, builder->result->input);
    return g_str_has_prefix(name, block_prefix) || g_str_has_prefix(name, byref_prefix);
}

static const char *describe_retain(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    const IrValue *value = value_of(builder, call), *object = value_of(builder, root);
    if (is_helper(builder, "__copy_helper_block_", "__Block_byref_object_copy_"))
        return "When a block is copied to the heap, this compiler-made function gives the copy its own reference to a "
               "captured object.";
    IrValueId store =
        value->runtime == IR_RUNTIME_RETAIN ? rationale_store_after(builder, builder->verdict->call) : IR_NO_VALUE;
    if (store != IR_NO_VALUE)
        return TEXT("ARC retains %s %s, which then owns it.", object_name(builder, root), for_store(builder, store));
    if (value->runtime == IR_RUNTIME_RETAIN_BLOCK)
        return TEXT("%s may be a block on the stack, so ARC copies it to the heap and %s.",
                    rationale_value(builder, arc_argument_root(builder->trace->after, call)),
                    holding(builder, call, "the copy"));
    if (value->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED)
        return TEXT("%s is weak and could be freed at any time, so ARC %s.",
                    rationale_location(builder, ir_operand(builder->union_cfg, call, 0)),
                    holding(builder, call, "its object"));
    if (value->runtime != IR_RUNTIME_RETAIN && ir_has_callee(object))
        return TEXT(
            "%s returns an object that %s does not own, so ARC %s.", rationale_mention(builder, root),
            this_function(builder),
            holding(builder, call, is_named(builder, root) ? TEXT("it as %s", rationale_value(builder, root)) : "it"));
    if (object->kind == IR_PARAMETER && rationale_block_of(builder, builder->verdict->call) == IR_ENTRY_BLOCK &&
        value_of(builder, builder->verdict->call)->location.line == 0)
        return TEXT("The caller only lends %s, so ARC %s.", object_name(builder, root), holding(builder, call, "it"));
    return TEXT("%s needs its own reference to %s, so ARC %s.", this_function(builder), object_name(builder, root),
                holding(builder, call, "it"));
}

// Methods of these families return an object that their caller owns.
static bool returns_owned(const RationaleBuilder *builder, IrValueId call)
{
    g_autofree char *callee = explain_callee(builder->result->module, builder->union_cfg, call);
    static const char *const families[] = {"alloc", "copy", "init", "mutableCopy", "new"};
    const char *selector = g_str_has_prefix(callee, "[… ") ? callee + strlen("[… ") : "";
    selector += strspn(selector, "_");
    for (guint i = 0; i < G_N_ELEMENTS(families); i++)
        if (g_str_has_prefix(selector, families[i]) && !g_ascii_islower(selector[strlen(families[i])]))
            return true;
    return false;
}

// The reference that a variable has held: "the result of [self target]", "the reference that it took on entry".
static const char *held_reference(RationaleBuilder *builder, IrValueId root)
{
    const IrValue *object = value_of(builder, root);
    if (object->kind == IR_PARAMETER)
        return "its reference to the argument";
    if (ir_has_callee(object) && object->runtime == IR_RUNTIME_NONE)
        return TEXT("the object that %s returned%s", rationale_mention(builder, root), at(builder, root));
    return "the object that it holds";
}

static const char *describe_loaded_release(RationaleBuilder *builder, IrValueId call, IrValueId load)
{
    IrValueId address = arc_strip_casts(builder->union_cfg, ir_operand(builder->union_cfg, load, 0));
    if (is_capture(builder, address))
        return TEXT("The block made%s goes out of scope%s, so ARC releases %s, which it captured.",
                    at(builder, address), at(builder, call), rationale_value(builder, load));
    const char *place = rationale_location(builder, address);
    if (builder->rationale->balance == REASON_BALANCES_OLD_VALUE)
        return TEXT("%s gets a new value%s, so ARC releases the object that it held before.", place, at(builder, call));
    if (builder->rationale->balance == REASON_BALANCES_LOADED)
        return TEXT("%s gives up its object%s, so ARC releases it.", place, at(builder, call));
    return NULL;
}

static const char *describe_release(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    const IrValue *loaded = value_of(builder, builder->verdict->call), *object = value_of(builder, root);
    const char *where = at(builder, builder->verdict->call);
    if (is_helper(builder, "__destroy_helper_block_", "__Block_byref_object_dispose_"))
        return "When a block on the heap is freed, this compiler-made function releases an object that the block "
               "captured.";
    if (builder->result->lines.of_block[loaded->block].unwinds && loaded->role != IR_ROLE_ASSIGNS)
        return TEXT("If an exception is thrown, ARC releases %s here so that it does not leak.",
                    object_name(builder, root));
    const char *variable =
        rationale_keep(builder, g_utf8_make_valid(ir_text(builder->result->module, loaded->variable), -1));
    if (loaded->role == IR_ROLE_ENDS_SCOPE)
        return TEXT("The scope of “%s” ends%s, so ARC releases %s.", variable, where, held_reference(builder, root));
    if (loaded->role == IR_ROLE_ASSIGNS)
        return TEXT("“%s” gets a new value%s, so ARC releases the object that it held before.", variable, where);
    const char *sentence = object->opcode == IR_OP_LOAD ? describe_loaded_release(builder, call, root) : NULL;
    if (sentence)
        return sentence;
    if (object->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED)
        return TEXT("ARC held the object in the weak %s while it was in use, and releases it%s.",
                    rationale_location(builder, ir_operand(builder->union_cfg, root, 0)), where);
    if (object->runtime == IR_RUNTIME_RETAIN_BLOCK)
        return TEXT("ARC releases its heap copy of %s%s, having finished with it.", rationale_value(builder, root),
                    where);
    if (builder->rationale->balance == REASON_BALANCES_RESULT && returns_owned(builder, root))
        return TEXT("%s returns an object that %s owns, so ARC releases it%s.", rationale_mention(builder, root),
                    this_function(builder), where);
    if (builder->rationale->balance == REASON_BALANCES_ATTACHED_RETAIN ||
        (builder->rationale->balance == REASON_BALANCES_RUNTIME_CALL && ir_has_callee(object)))
        return TEXT("ARC retained the result of %s, and releases it%s now that %s has finished with it.",
                    rationale_mention(builder, root), where, this_function(builder));
    return TEXT("%s has finished with %s%s, so ARC releases it.", this_function(builder), object_name(builder, root),
                where);
}

static const char *describe_autorelease(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    const char *name = object_name(builder, root);
    if (value_of(builder, call)->runtime != IR_RUNTIME_AUTORELEASE_RV)
        return TEXT("%s has to outlive its last reference here, so ARC hands that to the autorelease pool%s.", name,
                    at(builder, call));
    return TEXT("The caller will not own %s, so ARC autoreleases it on the way out of %s.", name,
                this_function(builder));
}

// Why ARC made a call that survives. NULL for the kinds of call whose rule says it better.
static const char *describe_survivor(RationaleBuilder *builder, IrValueId call)
{
    const IrFunction *after = builder->trace->after;
    const IrValue *value = ir_value(after, call);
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
    case IR_RUNTIME_AUTORELEASE_RV:
        return describe_autorelease(builder, call, arc_argument_root(after, call));
    case IR_RUNTIME_UNSAFE_CLAIM_RV:
        return TEXT("%s keeps no reference to %s, so ARC only keeps it out of the autorelease pool.",
                    this_function(builder), object_name(builder, arc_root(after, call)));
    default:
        return NULL;
    }
}

static const char *describe_removal(RationaleBuilder *builder)
{
    const char *why = NULL;
    if (builder->verdict->reason == REASON_NO_RELEASE_BETWEEN)
        why = "nothing between them can free it";
    else if (builder->verdict->reason == REASON_KNOWN_SAFE)
        why = "another reference keeps it alive";
    else if (builder->verdict->reason == REASON_NO_USE_AFTER_RELEASE)
        why = "no later instruction uses it once it could be freed";
    else if (builder->verdict->reason == REASON_STATIC_OBJECT)
        why = "no release can free it";
    return why ? TEXT("The retain and release of %s are removed, because %s.",
                      object_name(builder, builder->verdict->root), why)
               : NULL;
}

// A call without its arguments, since the sentence has two of them.
static const char *brief_mention(RationaleBuilder *builder, IrValueId id)
{
    enum { LONGEST = 32 };
    id = builder->trace->histories[id].origin;
    const char *mention = rationale_mention(builder, id);
    if (strlen(mention) <= LONGEST)
        return mention;
    if (value_of(builder, id)->runtime == IR_RUNTIME_RELEASE)
        return TEXT("a release%s", at(builder, id));
    if (value_of(builder, id)->runtime != IR_RUNTIME_NONE || !ir_has_callee(value_of(builder, id)))
        return mention;
    return rationale_keep(builder, explain_callee(builder->result->module, builder->union_cfg, id));
}

// For a pair that the optimizer finds a need for.
static const char *describe_need(RationaleBuilder *builder)
{
    const char *outcome = "ARC's retain and release stay";
    if (builder->verdict->reason == REASON_NEEDED_ON_SOME_PATHS)
        outcome = "the pair stays only on such paths";
    else if (builder->verdict->fate == RESULT_MOVED)
        outcome = "the pair stays, drawn closer around them";
    return TEXT("%s may free %s before %s %s it, so %s.", brief_mention(builder, builder->need.danger),
                rationale_value(builder, builder->verdict->root), brief_mention(builder, builder->need.use),
                builder->need.is_certain ? "uses" : "may use", outcome);
}

static const char *choose_headline(RationaleBuilder *builder)
{
    const ResultVerdict *verdict = builder->verdict;
    IrValueId last = explain_course(builder->trace, verdict->call).last;
    bool survives =
        verdict->fate == RESULT_KEPT || (verdict->fate == RESULT_MOVED && verdict->reason != REASON_PUSHED_INTO_PHI);
    bool ends_scope = value_of(builder, verdict->call)->role == IR_ROLE_ENDS_SCOPE && verdict->fate == RESULT_KEPT;
    const char *headline = NULL;
    if (!builder->trace->optimized || (builder->result->input->info.flags & IR_FUNCTION_OPTNONE) ||
        builder->result->input->info.invalid != IR_NO_TEXT)
        return NULL;
    if (builder->need.is_known && verdict->root != IR_NO_VALUE && !ends_scope &&
        (survives || verdict->reason == REASON_NEEDED_ON_SOME_PATHS))
        headline = describe_need(builder);
    else if (verdict->fate == RESULT_REMOVED)
        headline = describe_removal(builder);
    else if (survives && !(ir_value(builder->trace->after, last)->flags & IR_ERASED))
        headline = describe_survivor(builder, last);
    return headline;
}

// Names keep their case.
static char *capitalize(const char *sentence)
{
    char *text = g_strdup(sentence);
    if (explain_is_description(text) || g_str_has_prefix(text, "this "))
        text[0] = g_ascii_toupper(text[0]);
    return text;
}

void rationale_headline(RationaleBuilder *builder)
{
    GString *summary = builder->summary;
    const char *headline = choose_headline(builder);
    headline = headline ? headline : builder->lead;
    // A release says whose scope ends even where the headline is about its fate.
    const IrValue *call = value_of(builder, builder->verdict->call);
    if (call->role == IR_ROLE_ENDS_SCOPE && !(headline && g_str_has_prefix(headline, "The scope of "))) {
        g_autofree char *variable = g_utf8_make_valid(ir_text(builder->result->module, call->variable), -1);
        rationale_say(builder, "ARC put this release where the scope of “%s” ends%s.", variable,
                      at(builder, builder->verdict->call));
    }
    if (!headline) {
        builder->rationale->headline = g_strndup(summary->str, builder->first_sentence);
        return;
    }
    builder->rationale->headline = capitalize(headline);
    g_string_prepend(g_string_prepend(summary, summary->len ? " " : ""), builder->rationale->headline);
}
