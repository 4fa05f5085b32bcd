// Reads IR text into the model, for tests.
#pragma once

#include "core/llvm/module.h"
#include "core/llvm/reader.h"

#include <string.h>

typedef struct {
    LlvmModule *source;
    LlvmReading *reading;
    const IrModule *module;
} ReadText;

static inline ReadText read_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    LlvmModule *source = llvm_module_parse(bytes, "test", &error);
    g_assert_no_error(error);
    LlvmReading *reading = llvm_read(source, &(LlvmReadOptions){.with_text = true, .with_locations = true});
    return (ReadText){source, reading, reading->module};
}

static inline void read_text_clear(ReadText *read)
{
    llvm_reading_free(read->reading);
    llvm_module_free(read->source);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReadText, read_text_clear)
