// Sums up the attributes of a function, a result or a parameter.
#include "core/llvm/reader-private.h"

#include <string.h>

typedef enum {
    PAYLOAD_NONE,
    PAYLOAD_MEMORY,
    PAYLOAD_ALLOCATION_KIND,
    PAYLOAD_ALLOCATION_SIZE,
    PAYLOAD_CAPTURES,
    PAYLOAD_BYTES,
    PAYLOAD_BYTES_OR_NULL,
    PAYLOAD_POINTEE,
} Payload;

enum {
    ALLOCATION_KIND_ALLOC = 1,
    CAPTURES_PROVENANCE_IN_RESULT = 0x0c,
    CAPTURES_PROVENANCE_OTHERWISE = 0xc0,
};

// Row 0 stands for every attribute that does not matter.
static const struct {
    const char *name;
    IrFlags flags;
    IrArgumentFlags argument;
    IrFunctionFlags function;
    Payload payload;
} rows[] = {
    {0},
    {"allockind", .payload = PAYLOAD_ALLOCATION_KIND},
    {"allocsize", .payload = PAYLOAD_ALLOCATION_SIZE},
    {"byref", .payload = PAYLOAD_POINTEE},
    {"byval", .flags = IR_BYVAL | IR_SPECIAL_STORAGE, .payload = PAYLOAD_POINTEE,
     .argument = IR_ARGUMENT_BYVAL | IR_ARGUMENT_NO_WRITE | IR_ARGUMENT_NO_CAPTURE},
    {"captures", .payload = PAYLOAD_CAPTURES},
    {"dereferenceable", .payload = PAYLOAD_BYTES},
    {"dereferenceable_or_null", .payload = PAYLOAD_BYTES_OR_NULL},
    {"inalloca", .flags = IR_SPECIAL_STORAGE, .payload = PAYLOAD_POINTEE},
    {"memory", .payload = PAYLOAD_MEMORY},
    {"nest", .flags = IR_SPECIAL_STORAGE},
    {"noalias", .flags = IR_NOALIAS},
    {"nobuiltin", .function = IR_FUNCTION_INEXACT},
    {"nounwind", .flags = IR_NOUNWIND},
    {"null_pointer_is_valid", .function = IR_FUNCTION_NULL_VALID},
    {"optnone", .function = IR_FUNCTION_OPTNONE},
    {"preallocated", .flags = IR_SPECIAL_STORAGE, .payload = PAYLOAD_POINTEE},
    {"readnone", .flags = IR_READ_ONLY, .argument = IR_ARGUMENT_NO_WRITE},
    {"readonly", .flags = IR_READ_ONLY, .argument = IR_ARGUMENT_NO_WRITE},
    {"returned", .argument = IR_ARGUMENT_RETURNED},
    {"returns_twice", .flags = IR_RETURNS_TWICE},
    {"sret", .flags = IR_SPECIAL_STORAGE, .payload = PAYLOAD_POINTEE},
    {"willreturn", .flags = IR_WILLRETURN},
};

void reader_learn_attributes(Reader *reader)
{
    reader->attribute_rows = g_new0(guint8, LLVMGetLastEnumAttributeKind() + 1);
    for (guint row = 1; row < G_N_ELEMENTS(rows); row++)
        reader->attribute_rows[LLVMGetEnumAttributeKindForName(rows[row].name, strlen(rows[row].name))] = row;
}

static void add_payload(Reader *reader, ReaderAttributes *sum, Payload payload, LLVMAttributeRef attribute)
{
    guint64 number = LLVMIsEnumAttribute(attribute) ? LLVMGetEnumAttributeValue(attribute) : 0;
    switch (payload) {
    case PAYLOAD_NONE:
        break;
    case PAYLOAD_MEMORY:
        sum->memory = (IrMemory)(number & IR_MEMORY_ANY);
        break;
    case PAYLOAD_ALLOCATION_KIND:
        sum->flags |= number & ALLOCATION_KIND_ALLOC ? IR_ALLOCATES : 0;
        break;
    case PAYLOAD_ALLOCATION_SIZE:
        sum->size_arguments = number;
        break;
    case PAYLOAD_CAPTURES:
        if (!(number & CAPTURES_PROVENANCE_OTHERWISE))
            sum->argument |=
                number & CAPTURES_PROVENANCE_IN_RESULT ? IR_ARGUMENT_RESULT_CAPTURES : IR_ARGUMENT_NO_CAPTURE;
        break;
    case PAYLOAD_BYTES:
        sum->dereferenceable = (gint64)MIN(number, G_MAXINT64);
        break;
    case PAYLOAD_BYTES_OR_NULL:
        sum->dereferenceable_or_null = (gint64)MIN(number, G_MAXINT64);
        break;
    case PAYLOAD_POINTEE: {
        LLVMTypeRef pointee = LLVMGetTypeAttributeValue(attribute);
        if (sum->dereferenceable == 0 && pointee && reader_has_fixed_size(reader, pointee))
            sum->dereferenceable = (gint64)LLVMStoreSizeOfType(reader->layout, pointee);
        break;
    }
    }
}

ReaderAttributes reader_attributes(Reader *reader, LLVMValueRef holder, LLVMAttributeIndex index)
{
    ReaderAttributes sum = {.memory = IR_MEMORY_ANY};
    bool is_function = LLVMIsAFunction(holder);
    guint count = (is_function ? LLVMGetAttributeCountAtIndex : LLVMGetCallSiteAttributeCount)(holder, index);
    if (count == 0)
        return sum;

    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(holder, index, attributes);
    for (guint i = 0; i < count; i++) {
        if (LLVMIsStringAttribute(attributes[i]))
            continue;
        guint row = reader->attribute_rows[LLVMGetEnumAttributeKind(attributes[i])];
        sum.flags |= rows[row].flags;
        sum.argument |= rows[row].argument;
        sum.function |= rows[row].function;
        add_payload(reader, &sum, rows[row].payload, attributes[i]);
    }
    return sum;
}

gint64 reader_dereferenceable(const Reader *reader, const ReaderAttributes *attributes)
{
    if (attributes->dereferenceable || (reader->function->info.flags & IR_FUNCTION_NULL_VALID))
        return attributes->dereferenceable;
    return attributes->dereferenceable_or_null;
}
