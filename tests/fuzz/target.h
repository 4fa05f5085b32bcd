// What libFuzzer calls, and what its targets share.
#pragma once

#include "core/base/read.h"

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerInitialize(int *count, char ***arguments); // optional
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A NUL byte follows them, as it does a file that was read.
static inline GBytes *fuzz_bytes(const uint8_t *data, size_t size)
{
    return g_string_free_to_bytes(g_string_new_len((const char *)data, (gssize)size));
}

static inline guint fuzz_count_lines(GBytes *bytes)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    guint lines = 1;
    for (gsize i = 0; i < size; i++)
        lines += base_ends_line(text + i, text + size);
    return lines;
}
