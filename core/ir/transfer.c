// A module as bytes, for another process of the same build.
#include "core/ir/transfer.h"

void ir_transfer_put(FILE *out, const void *data, gsize size)
{
    fwrite(&size, sizeof size, 1, out);
    if (size > 0)
        fwrite(data, size, 1, out);
    fputc('\0', out);
}

const char *ir_transfer_take(IrTransfer *transfer, gsize *size)
{
    gsize total = 0;
    const char *data = g_bytes_get_data(transfer->bytes, &total);
    gsize left = total - transfer->offset;
    transfer->failed |= left < sizeof *size;
    if (!transfer->failed) {
        memcpy(size, data + transfer->offset, sizeof *size);
        transfer->failed = *size >= left - sizeof *size;
    }
    if (transfer->failed) {
        *size = 0;
        return "";
    }
    const char *piece = data + transfer->offset + sizeof *size;
    transfer->offset += sizeof *size + *size + 1;
    return piece;
}

void ir_transfer_take_into(IrTransfer *transfer, void *data, gsize size)
{
    gsize found = 0;
    const char *piece = ir_transfer_take(transfer, &found);
    transfer->failed |= found != size;
    if (!transfer->failed)
        memcpy(data, piece, size);
}

static void put_array(FILE *out, GArray *array)
{
    ir_transfer_put(out, array->data, (gsize)array->len * g_array_get_element_size(array));
}

static void take_array(IrTransfer *transfer, GArray *array)
{
    gsize size = 0;
    const char *piece = ir_transfer_take(transfer, &size);
    g_array_set_size(array, 0);
    g_array_append_vals(array, piece, size / g_array_get_element_size(array));
}

#define FOR_FUNCTION_ARRAYS(apply, stream, function) \
    apply(stream, (function)->values);               \
    apply(stream, (function)->uses);                 \
    apply(stream, (function)->blocks);               \
    apply(stream, (function)->edges)

#define FOR_MODULE_ARRAYS(apply, stream, module) \
    apply(stream, (module)->symbols);            \
    apply(stream, (module)->symbol_links);       \
    apply(stream, (module)->references);         \
    apply(stream, (module)->nodes);              \
    apply(stream, (module)->node_operands)

void ir_transfer_put_module(FILE *out, const IrModule *module)
{
    ir_transfer_put(out, &module->info, sizeof module->info);
    ir_transfer_put(out, module->text->str, module->text->len);
    FOR_MODULE_ARRAYS(put_array, out, module);
    ir_transfer_put(out, &module->functions->len, sizeof module->functions->len);
    for (IrFunctionId id = 0; id < (IrFunctionId)module->functions->len; id++) {
        const IrFunction *function = ir_module_function(module, id);
        ir_transfer_put(out, &function->info, sizeof function->info);
        FOR_FUNCTION_ARRAYS(put_array, out, function);
    }
}

IrModule *ir_transfer_take_module(IrTransfer *transfer)
{
    IrModule *module = ir_module_new();
    ir_transfer_take_into(transfer, &module->info, sizeof module->info);
    gsize size = 0;
    const char *text = ir_transfer_take(transfer, &size);
    g_string_append_len(g_string_truncate(module->text, 0), text, (gssize)size);
    FOR_MODULE_ARRAYS(take_array, transfer, module);
    guint count = 0;
    ir_transfer_take_into(transfer, &count, sizeof count);
    for (guint i = 0; i < count && !transfer->failed; i++) {
        IrFunction *function = ir_function_new();
        ir_transfer_take_into(transfer, &function->info, sizeof function->info);
        FOR_FUNCTION_ARRAYS(take_array, transfer, function);
        g_ptr_array_add(module->functions, function);
    }
    return module;
}
