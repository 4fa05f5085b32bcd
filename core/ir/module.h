// A module: its defined functions and what they share. Nothing changes it once it is read.
#pragma once

#include "core/ir/function.h"

typedef enum {
    IR_SYMBOL_CONSTANT = 1 << 0,     // a `constant` variable
    IR_SYMBOL_INERT = 1 << 1,        // has the "objc_arc_inert" attribute
    IR_SYMBOL_INTERPOSABLE = 1 << 2, // the linker may replace it
    IR_SYMBOL_ASSUMED = 1 << 3,      // the input names it without declaring it
} IrSymbolFlags;

// The metadata that marks such a declaration, so that it is still known in IR that has been printed and read again.
#define IR_ASSUMED_METADATA "arcscope.assumed"

// A run of entries in one of the module's arrays.
typedef struct {
    guint32 first;
    guint32 count;
} IrRange;

// A global, or a constant built from globals.
typedef struct {
    IrValueKind kind;
    IrSymbolFlags flags;
    IrText name; // the bytes of its name, without @ or escapes; empty when it has none
    IrText section;
    IrText string;      // a variable's initializer, when that is a C string; UTF-16 becomes UTF-8
    guint32 integer;    // a variable's initializer, when that is a small integer such as an ivar's offset
    IrFunctionId body;  // of a defined function
    IrRange operands;   // in `symbol_links`: the symbols among its operands; a variable's is its initializer
    IrRange users;      // in `symbol_links`: the symbols that have it as an operand
    IrRange references; // in `references`
} IrSymbol;

// The value that stands for a symbol in one function.
typedef struct {
    IrFunctionId function;
    IrValueId value;
} IrReference;

// Metadata, as far as alias analysis reads it. An operand is a node, an integer, or neither (a string or null).
typedef struct {
    IrNodeId node;
    bool is_integer;
    gint64 integer;
} IrNodeOperand;

typedef enum {
    IR_MODULE_DECLARES_ARC = 1 << 0, // has a declaration that makes contract and expand run
    IR_MODULE_HAS_CLAIM_RV = 1 << 1, // the target's runtime has claimAutoreleasedReturnValue
} IrModuleFlags;

typedef struct {
    IrModuleFlags flags;
    IrText marker; // the module flag clang.arc.retainAutoreleasedReturnValueMarker
    IrText triple;
    IrText undef; // that word
} IrModuleInfo;

typedef struct IrModule {
    IrModuleInfo info;
    struct IrModule *base; // owns all but `text`; see ir_module_fork()
    GString *text;         // every IrText, each ending in NUL; any bytes, not only UTF-8
    GPtrArray *functions;  // IrFunction, in module order
    GArray *symbols;       // IrSymbol
    GArray *symbol_links;  // IrSymbolId
    GArray *references;    // IrReference
    GArray *nodes;         // IrRange in `node_operands`
    GArray *node_operands; // IrNodeOperand
    GBytes *edited_source; // unsaved text that was compiled in place of a file's, or NULL
    char *edited_path;     // that file
} IrModule;

// Holds only the empty text and the empty node.
IrModule *ir_module_new(void);
// The same module with a text of its own, to which more can be added.
IrModule *ir_module_fork(IrModule *module);
IrModule *ir_module_ref(IrModule *module);
void ir_module_unref(IrModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrModule, ir_module_unref)

IrText ir_module_add_text(IrModule *module, const char *text, gsize length);
// For a reader that has added every function and symbol: derives each symbol's `users` and `references`.
void ir_module_link(IrModule *module);

static inline const char *ir_text(const IrModule *module, IrText text)
{
    return module->text->str + text;
}

static inline const IrFunction *ir_module_function(const IrModule *module, IrFunctionId id)
{
    return g_ptr_array_index(module->functions, id);
}

static inline const IrSymbol *ir_symbol(const IrModule *module, IrSymbolId id)
{
    return &g_array_index(module->symbols, IrSymbol, id);
}

static inline IrSymbolId ir_symbol_link(const IrModule *module, IrRange range, guint index)
{
    return g_array_index(module->symbol_links, IrSymbolId, range.first + index);
}

static inline const char *ir_function_name(const IrModule *module, const IrFunction *function)
{
    return ir_text(module, ir_symbol(module, function->info.symbol)->name);
}
