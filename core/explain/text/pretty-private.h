// What the parts of the pretty-printer share. They run on functions that fail the verifier too, and trust no shape.
#pragma once

#include "core/explain/text/pretty-print.h"

typedef struct {
    const IrModule *module;
    const IrFunction *function;
    GString *out;
    bool source; // values have the source's names
    guint depth; // of expressions around the one being printed
} PrettyPrinter;

static inline bool pretty_is_first_parameter(const IrFunction *function, IrValueId value)
{
    return function->info.n_parameters > 0 && value == (IrValueId)function->info.n_loaded;
}

// pretty-symbols.c
// Appends any bytes as printable UTF-8, with \XX for the rest.
void pretty_append_bytes(GString *out, const char *bytes, gsize length);
// Appends a function's name: a method's or a block's as Objective-C spells it, and C++ demangled.
void pretty_append_function(GString *out, const IrModule *module, IrSymbolId function);
// Likewise, but without C++ parameters and template arguments, or an intrinsic's prefix and types.
void pretty_append_callee(GString *out, const IrModule *module, IrSymbolId function);
// The name that a block had when it was numbered by its symbol's suffix, newly allocated; NULL for other functions.
char *pretty_block_name_by_suffix(const IrModule *module, IrSymbolId symbol);
bool pretty_is_block_body(const IrModule *module, IrSymbolId symbol);

// pretty-objc.c
static inline const char *pretty_symbol_name(const IrModule *module, IrSymbolId symbol)
{
    return ir_text(module, symbol == IR_NO_SYMBOL ? IR_NO_TEXT : ir_symbol(module, symbol)->name);
}
// The selector that a variable or value stands for, or NULL.
const char *pretty_symbol_selector(const IrModule *module, IrSymbolId variable);
const char *pretty_selector(const PrettyPrinter *printer, IrValueId value);
// Appends the selector, class, protocol, string or block that a value stands for, if it is one.
bool pretty_append_literal(const PrettyPrinter *printer, IrValueId value);
// The name of the ivar whose offset or address a value is, newly allocated; or NULL. A block's fields count.
char *pretty_ivar_at_offset(const PrettyPrinter *printer, IrValueId offset);
char *pretty_ivar_at_address(const PrettyPrinter *printer, IrValueId address);

// pretty-blocks.c
bool pretty_is_stack_block(const PrettyPrinter *printer, IrValueId value);
// Appends ^{block #2} for the literal in a stack slot.
void pretty_append_stack_block(const PrettyPrinter *printer, IrValueId slot);
bool pretty_calls_block(const IrFunction *function, IrValueId call);
// For a GEP with a constant offset, the name of the block's field that it points to, newly allocated; or NULL.
char *pretty_block_field(const PrettyPrinter *printer, IrValueId address);
// A store into a block's header, or the load of its code for a call.
bool pretty_is_block_plumbing(const PrettyPrinter *printer, IrValueId instruction);

// pretty-values.c
#define PRETTY_NOT_FOUND "NSNotFound"
// The bytes of a name as IR spells it, given without its sigil.
char *pretty_unquote(const char *spelled);
void pretty_append_ir_name(const PrettyPrinter *printer, IrValueId value);
// A constant, or else a value by its IR name.
void pretty_append_constant(const PrettyPrinter *printer, IrValueId id);
// An integer that a value is tested for, if the source most likely has a character or NSNotFound for it.
bool pretty_append_compared(GString *out, guint bits, gint64 number);
void pretty_append_value(const PrettyPrinter *printer, const char *before, IrValueId value);
// Appends %self->_name, if `address` is an ivar's.
bool pretty_append_ivar(const PrettyPrinter *printer, IrValueId address);

// pretty-calls.c
typedef enum { PRETTY_ARGUMENTS_SHOWN, PRETTY_ARGUMENTS_ELIDED } PrettyArguments;
void pretty_append_call(const PrettyPrinter *printer, IrValueId call, PrettyArguments arguments);
// The first parameter, or what an init method sent to it or to super returns.
bool pretty_is_self(const PrettyPrinter *printer, IrValueId value);
const char *pretty_runtime_name(IrRuntime runtime);

// pretty-print.c
// The word that says which operation an instruction is: its opcode, or a comparison's predicate. More text follows it.
const char *pretty_operator_word(const PrettyPrinter *printer, const IrValue *value);
// The opcode and the operands.
void pretty_append_generic(const PrettyPrinter *printer, IrValueId id);
// What stands before and after a call on its line: "retainRV ", " (precise)".
void pretty_append_attached(const PrettyPrinter *printer, const IrValue *call);
void pretty_append_qualifiers(const PrettyPrinter *printer, const IrValue *call);

// pretty-source.c
enum { PRETTY_MOST_USES = 64 }; // that a search looks at
void pretty_append_text(const PrettyPrinter *printer, const char *text);
void pretty_append_operand(const PrettyPrinter *printer, const char *before, IrValueId user, guint index);
bool pretty_has_ir_name(const PrettyPrinter *printer, IrValueId id, const char *prefix);
// The variable after which clang has named a parameter or a stack slot, if there is one.
bool pretty_append_ir_stem(const PrettyPrinter *printer, const IrValue *value);
void pretty_append_source_value(const PrettyPrinter *printer, IrValueId id);
// What gives an instruction's value, whether or not a variable holds it.
void pretty_append_expression(const PrettyPrinter *printer, IrValueId id);

// pretty-places.c
// What an address points to.
void pretty_append_source_place(const PrettyPrinter *printer, IrValueId address);
bool pretty_is_literal_buffer(const PrettyPrinter *printer, IrValueId id);

// pretty-conditions.c
#define PRETTY_RETURN_VALUE "the return value"
// Whether C has an operator for an instruction.
bool pretty_has_operator(const PrettyPrinter *printer, const IrValue *value);
// A test, or its opposite: count > 0, !view.
void pretty_append_condition(const PrettyPrinter *printer, IrValueId id, bool holds);
// A phi's inputs: (a or b).
void pretty_append_alternatives(const PrettyPrinter *printer, IrValueId phi);
// A phi or a select as part of an expression.
void pretty_append_merge(const PrettyPrinter *printer, IrValueId id);
