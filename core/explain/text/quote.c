// Quotes the mentions whose end is not plain to see.
#include "core/explain/text/quote.h"

#include "core/explain/text/pretty-print.h"

#include <string.h>

#define ATTACHED "the call attached to "

char *explain_quote_text(const char *text, bool is_implied)
{
    bool is_closed = (text[0] == '[' && g_str_has_suffix(text, "]")) ||
                     (g_str_has_suffix(text, ")") && text[strcspn(text, " (")] == '(');
    return g_strdup_printf(is_closed ? "%s%s" : "%s“%s”", is_implied ? ATTACHED : "", text);
}

char *explain_quote(const IrModule *module, const IrFunction *function, IrValueId instruction)
{
    const IrValue *value = ir_value(function, instruction);
    bool is_implied = value->flags & IR_IMPLIED;
    g_autofree char *text = explain_mention(module, function, is_implied ? value->source : instruction);
    return explain_quote_text(text, is_implied);
}

char *explain_sentence(char *text)
{
    if (g_str_has_prefix(text, ATTACHED))
        text[0] = g_ascii_toupper(text[0]);
    return text;
}
