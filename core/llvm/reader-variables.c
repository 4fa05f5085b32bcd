// Reads from debug records which variable holds each value, and which variable each retain and release is for.
#include "core/llvm/reader-private.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { MAX_HOLDERS = 8, MAX_FORWARDING = 16, MAX_MERGED = 32, MAX_SCOPE_DEPTH = 256 };

// Positions among a node's operands, for which the C API has no accessor.
enum { VARIABLE_SCOPE = 0, VARIABLE_NAME = 1, BLOCK_PARENT = 1 };

typedef struct {
    Reader *reader;
    GHashTable *holders; // IrValueId to a GPtrArray of the DILocalVariables that hold it, oldest first
    GHashTable *ended;   // DILocalVariable to the last block in which a release was found to end its scope
    IrLocation end;      // the function's closing brace
} Variables;

static LLVMValueRef node_operand(const Variables *variables, LLVMMetadataRef node, unsigned index)
{
    return LLVMGetOperand(LLVMMetadataAsValue(variables->reader->context, node), index);
}

static void name_value(const Variables *variables, IrValueId id, LLVMMetadataRef variable, IrVariableRole role)
{
    IrValue *value = READER_VALUE(variables->reader, id);
    LLVMValueRef string = node_operand(variables, variable, VARIABLE_NAME);
    unsigned length = 0;
    const char *name = string ? LLVMGetMDString(string, &length) : NULL;
    if (value->role != IR_ROLE_NONE || length == 0 || name[0] == '.')
        return;
    value->variable = ir_module_add_text(variables->reader->module, name, length);
    value->role = role;
}

// The object that a retain or an autorelease hands on.
static IrValueId object_of(const IrFunction *function, IrValueId id)
{
    for (guint i = 0; i < MAX_FORWARDING && ir_forwards_object(ir_value(function, id)); i++)
        id = ir_operand(function, id, 0);
    return id;
}

// IR_NO_VALUE for a constant, and for a value that nothing uses.
static IrValueId recorded_value(const Variables *variables, LLVMDbgRecordRef record)
{
    gpointer id = NULL;
    if (!g_hash_table_lookup_extended(variables->reader->locals, LLVMDbgVariableRecordGetValue(record, 0), NULL, &id))
        return IR_NO_VALUE;
    return object_of(variables->reader->function, (IrValueId)GPOINTER_TO_INT(id));
}

static void add_holder(const Variables *variables, IrValueId id, LLVMMetadataRef variable)
{
    GPtrArray *holders = g_hash_table_lookup(variables->holders, GINT_TO_POINTER(id));
    if (!holders) {
        holders = g_ptr_array_new();
        g_hash_table_insert(variables->holders, GINT_TO_POINTER(id), holders);
    }
    if (holders->len < MAX_HOLDERS && !g_ptr_array_find(holders, variable, NULL))
        g_ptr_array_add(holders, variable);
}

static void keep_common(GPtrArray *common, GPtrArray *holders)
{
    for (guint i = common->len; i-- > 0;)
        if (!g_ptr_array_find(holders, common->pdata[i], NULL))
            g_ptr_array_remove_index(common, i);
}

// The variables that hold an object, or NULL. A phi often has no record, and then has those that hold all its inputs.
static GPtrArray *find_holders(const Variables *variables, IrValueId object)
{
    const IrFunction *function = variables->reader->function;
    g_autoptr(GPtrArray) common = NULL;
    IrValueId found[MAX_MERGED] = {object};
    for (guint i = 0, count = 1; i < count; i++) {
        const IrValue *value = ir_value(function, found[i]);
        GPtrArray *holders = g_hash_table_lookup(variables->holders, GINT_TO_POINTER(found[i]));
        if (holders && common) {
            keep_common(common, holders);
        } else if (holders) {
            common = g_ptr_array_new();
            g_ptr_array_extend(common, holders, NULL, NULL);
        } else if (value->opcode == IR_OP_PHI && value->n_operands <= MAX_MERGED) {
            for (guint j = 0; j < value->n_operands; j++) {
                IrValueId input = object_of(function, ir_operand(function, found[i], j));
                guint at = 0;
                while (at < count && found[at] != input)
                    at++;
                if (at == MAX_MERGED)
                    return NULL;
                found[at] = input;
                count = MAX(count, at + 1);
            }
        } else if (value->kind == IR_INSTRUCTION || value->kind == IR_PARAMETER) {
            return NULL;
        }
    }
    return g_steal_pointer(&common);
}

// A phi that LLVM has made for a variable can lack its record, and would be named after a later copy.
static void inherit_holders(const Variables *variables, IrValueId phi)
{
    g_autoptr(GPtrArray) holders = find_holders(variables, phi);
    for (guint i = 0; holders && i < holders->len; i++) {
        name_value(variables, phi, holders->pdata[i], IR_ROLE_VALUE);
        add_holder(variables, phi, holders->pdata[i]);
    }
}

// A block finds what it captures at an offset from its first parameter.
static void name_capture(const Variables *variables, IrValueId block, LLVMMetadataRef variable, const char *offset)
{
    const IrFunction *function = variables->reader->function;
    gint64 bytes = g_ascii_strtoll(offset, NULL, 10);
    IR_FOR_USES (function, block, use) {
        IrValueId user = ir_use(function, use)->user;
        if (ir_value(function, user)->opcode == IR_OP_GEP && ir_value(function, user)->number == bytes)
            name_value(variables, user, variable, IR_ROLE_ADDRESS);
    }
}

// The variables of inlined callees are left out: their `self` is not this function's.
static bool is_own_variable(LLVMDbgRecordRef record)
{
    return LLVMDbgRecordGetKind(record) != LLVMDbgRecordLabel &&
           !LLVMDILocationGetInlinedAt(LLVMDbgRecordGetDebugLoc(record));
}

static void read_record(const Variables *variables, LLVMDbgRecordRef record, IrBlockId block)
{
    static const char plus[] = "DW_OP_plus_uconst, ";
    Reader *reader = variables->reader;
    LLVMMetadataRef variable = LLVMDbgVariableRecordGetVariable(record);
    char *expression =
        LLVMPrintValueToString(LLVMMetadataAsValue(reader->context, LLVMDbgVariableRecordGetExpression(record)));
    bool is_plain = strstr(expression, "()"), is_declared = LLVMDbgRecordGetKind(record) == LLVMDbgRecordDeclare;
    IrValueId id = is_plain || is_declared ? recorded_value(variables, record) : IR_NO_VALUE;
    if (id != IR_NO_VALUE && is_plain) {
        const IrValue *value = ir_value(reader->function, id);
        if (value->opcode == IR_OP_PHI && value->role == IR_ROLE_NONE && value->block != block)
            inherit_holders(variables, id);
        name_value(variables, id, variable, is_declared ? IR_ROLE_ADDRESS : IR_ROLE_VALUE);
        add_holder(variables, id, variable);
    } else if (id == (IrValueId)reader->function->info.n_loaded && strstr(expression, plus)) {
        name_capture(variables, id, variable, strstr(expression, plus) + strlen(plus));
    }
    LLVMDisposeMessage(expression);
}

// Where clang tracks assignments, a stack slot has no declaration, but a first assignment directly after it.
static void read_slot(const Variables *variables, IrValueId id)
{
    LLVMValueRef next = LLVMGetNextInstruction(g_ptr_array_index(variables->reader->values, id));
    LLVMDbgRecordRef record = next ? LLVMGetFirstDbgRecord(next) : NULL;
    if (record && LLVMDbgRecordGetKind(record) == LLVMDbgRecordAssign && is_own_variable(record))
        name_value(variables, id, LLVMDbgVariableRecordGetVariable(record), IR_ROLE_ADDRESS);
}

static bool is_within(const Variables *variables, LLVMMetadataRef inner, LLVMMetadataRef outer)
{
    for (guint i = 0; i < MAX_SCOPE_DEPTH && inner != outer; i++) {
        if (LLVMGetMetadataKind(inner) == LLVMDISubprogramMetadataKind)
            return false;
        inner = LLVMValueAsMetadata(node_operand(variables, inner, BLOCK_PARENT));
    }
    return true;
}

// Clang gives the cleanups of a scope the place of its closing brace, in the scope around it.
static bool ends_scope(const Variables *variables, IrLocation place, LLVMMetadataRef scope, LLVMMetadataRef variable)
{
    LLVMMetadataRef own = LLVMValueAsMetadata(node_operand(variables, variable, VARIABLE_SCOPE));
    if (place.line == variables->end.line && place.column == variables->end.column)
        return true;
    return place.line >= LLVMDIVariableGetLine(variable) && !is_within(variables, scope, own);
}

static void read_release(const Variables *variables, IrValueId id)
{
    const IrFunction *function = variables->reader->function;
    LLVMValueRef release = g_ptr_array_index(variables->reader->values, id);
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(release);
    IrValueId object = object_of(function, ir_operand(function, id, 0));
    g_autoptr(GPtrArray) holders = find_holders(variables, object);
    if (!holders || !location || LLVMDILocationGetInlinedAt(location))
        return;
    // An assignment stores the new value, and then releases the old one.
    for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(release); record; record = LLVMGetNextDbgRecord(record))
        if (is_own_variable(record) && g_ptr_array_find(holders, LLVMDbgVariableRecordGetVariable(record), NULL) &&
            recorded_value(variables, record) != object)
            name_value(variables, id, LLVMDbgVariableRecordGetVariable(record), IR_ROLE_ASSIGNS);

    const IrValue *value = ir_value(function, id);
    gpointer block = GINT_TO_POINTER(value->block + 1);
    for (guint i = 0; i < holders->len && value->role == IR_ROLE_NONE; i++) {
        if (g_hash_table_lookup(variables->ended, holders->pdata[i]) != block &&
            ends_scope(variables, value->location, LLVMDILocationGetScope(location), holders->pdata[i])) {
            name_value(variables, id, holders->pdata[i], IR_ROLE_ENDS_SCOPE);
            g_hash_table_insert(variables->ended, holders->pdata[i], block);
        }
    }
}

// The store that follows a retain for a variable has become a record on the next instruction.
static void read_retain(const Variables *variables, IrValueId id)
{
    const IrFunction *function = variables->reader->function;
    LLVMValueRef next = LLVMGetNextInstruction(g_ptr_array_index(variables->reader->values, id));
    for (LLVMDbgRecordRef record = next ? LLVMGetFirstDbgRecord(next) : NULL; record;
         record = LLVMGetNextDbgRecord(record))
        if (is_own_variable(record) && recorded_value(variables, record) == object_of(function, id))
            name_value(variables, id, LLVMDbgVariableRecordGetVariable(record), IR_ROLE_ASSIGNS);
}

void reader_read_variables(Reader *reader)
{
    const IrFunction *function = reader->function;
    g_autoptr(GHashTable) holders = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) ended = g_hash_table_new(NULL, NULL);
    Variables variables = {reader, holders, ended, {0}};
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id++) {
        for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(g_ptr_array_index(reader->values, id)); record;
             record = LLVMGetNextDbgRecord(record))
            if (is_own_variable(record))
                read_record(&variables, record, ir_value(function, id)->block);
        const IrValue *value = ir_value(function, id);
        if (value->opcode == IR_OP_ALLOCA)
            read_slot(&variables, id);
        bool is_last = value->location.line > variables.end.line ||
                       (value->location.line == variables.end.line && value->location.column > variables.end.column);
        if ((value->opcode == IR_OP_RET || value->runtime == IR_RUNTIME_RELEASE) && is_last)
            variables.end = value->location;
    }
    // Variables are released newest first, so of several that hold one object, the last release is the oldest's.
    for (IrValueId id = (IrValueId)function->info.n_loaded; id-- > 0;) {
        const IrValue *call = ir_value(function, id);
        if (call->runtime == IR_RUNTIME_RELEASE && call->n_arguments > 0)
            read_release(&variables, id);
        else if (call->runtime == IR_RUNTIME_RETAIN && call->n_arguments > 0)
            read_retain(&variables, id);
    }
}
