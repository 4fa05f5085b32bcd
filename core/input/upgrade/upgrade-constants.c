// The upgrade step for constant expressions that LLVM no longer has: they become instructions in the entry block.
#include "core/input/upgrade/upgrade-private.h"

#define REMOVED_BINARY "icmp fcmp mul udiv sdiv urem srem shl lshr ashr and or fadd fsub fmul fdiv frem"
#define REMOVED_OTHER "select zext sext fptrunc fpext fptoui fptosi uitofp sitofp fneg extractvalue insertvalue"
#define REMAINING_BINARY "add sub xor"
#define REMAINING_OTHER \
    "trunc bitcast ptrtoint inttoptr addrspacecast getelementptr extractelement insertelement shufflevector"

enum { MAX_QUALIFIERS = 2, NO_EXPRESSION = -1 };

// The bracket of the expression that starts here, after its flags or predicate.
static InputTokenId find_operands(const Upgrade *upgrade, InputTokenId id)
{
    InputTokenId open = id + 1;
    while (open <= id + MAX_QUALIFIERS && g_ascii_islower(LEAD(open)) && SKIP_TYPE(open) == open)
        open++;
    bool found =
        OPENS(open, '(') && IS_ANY(id, REMOVED_BINARY " " REMOVED_OTHER " " REMAINING_BINARY " " REMAINING_OTHER);
    return found ? open : NO_EXPRESSION;
}

// An expression whose instruction is being spelled.
typedef struct {
    GString *text;
    InputTokenId close;
    InputTokenId second_type; // of a binary operation, which an instruction leaves out
    InputTokenId suffix;      // of the pointer type in an old getelementptr
    InputTokenId star;
} Pending;

static void append_tokens(Upgrade *upgrade, GString *text, InputTokenId first, InputTokenId end)
{
    g_autofree char *copy = COPY(first, end);
    g_string_append(text, copy);
}

static Pending start_expression(Upgrade *upgrade, InputTokenId id, InputTokenId open)
{
    Pending pending = {g_string_new(NULL), PARTNER(open), NO_EXPRESSION, NO_EXPRESSION, NO_EXPRESSION};
    append_tokens(upgrade, pending.text, id, open);
    InputTokenId end = SKIP_TYPE(open + 1);
    if (IS(id, "getelementptr") && IS(end - 1, "*") && !IS(end, ",")) {
        pending.suffix = upgrade_pointer_suffix(upgrade, end);
        pending.star = end - 1;
    } else if (IS_ANY(id, REMOVED_BINARY " " REMAINING_BINARY)) {
        while (end < pending.close && !IS(end, ","))
            end = SKIP(end);
        pending.second_type = end + 1;
    }
    return pending;
}

// Gives the name of its value.
static char *finish_expression(Upgrade *upgrade, GString *text)
{
    char *name = g_strdup_printf("%%constant.%u ", ++upgrade->n_constants);
    g_autofree char *instruction = g_strdup_printf("%s= %s", name, text->str);
    InputToken first = input_token(upgrade->tokens, upgrade->body + 1);
    bool labelled = upgrade->tokens->text[first.start + first.length - 1] == ':';
    INSERT(upgrade->body + 1 + labelled, instruction);
    g_string_free(text, TRUE);
    return name;
}

// Gives the next token to look at.
static InputTokenId continue_expression(Upgrade *upgrade, const Pending *pending, InputTokenId id)
{
    if (id == pending->second_type)
        return MAX(SKIP_TYPE(id), id + 1);
    if (id == pending->suffix)
        g_string_append(pending->text, ", ptr ");
    if (id != pending->star)
        append_tokens(upgrade, pending->text, id, id + 1);
    return id + 1;
}

// The inner expressions come first, each as an instruction of its own.
static void hoist(Upgrade *upgrade, InputTokenId first, InputTokenId end)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Pending));
    for (InputTokenId id = first; id < end;) {
        InputTokenId open = find_operands(upgrade, id);
        if (open != NO_EXPRESSION) {
            Pending pending = start_expression(upgrade, id, open);
            g_array_append_val(stack, pending);
            id = open + 1;
            continue;
        }
        Pending top = g_array_index(stack, Pending, stack->len - 1);
        if (id != top.close) {
            id = continue_expression(upgrade, &top, id);
            continue;
        }
        g_array_set_size(stack, stack->len - 1);
        g_autofree char *name = finish_expression(upgrade, top.text);
        if (stack->len > 0)
            g_string_append(g_array_index(stack, Pending, stack->len - 1).text, name);
        else
            REPLACE(first, end, name);
        id++;
    }
}

void upgrade_constant(Upgrade *upgrade, InputTokenId id)
{
    InputTokenId open = g_ascii_islower(LEAD(id)) ? find_operands(upgrade, id) : NO_EXPRESSION;
    if (open == NO_EXPRESSION)
        return;
    upgrade->constants_end = SKIP(open);
    for (InputTokenId inner = id; inner < PARTNER(open); inner++) {
        if (IS_ANY(inner, REMOVED_BINARY " " REMOVED_OTHER)) {
            hoist(upgrade, id, SKIP(open));
            return;
        }
    }
}
