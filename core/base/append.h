// Appending to a GString in the loops where that is most of the work.
#pragma once

#include <glib.h>
#include <string.h>

// Before GLib 2.76, g_string_append_len() is a call of the general insertion.
static inline void base_append(GString *out, const char *text, gsize length)
{
    if (out->len + length >= out->allocated_len) {
        g_string_append_len(out, text, (gssize)length);
        return;
    }
    memcpy(out->str + out->len, text, length);
    out->len += length;
    out->str[out->len] = '\0';
}

static inline void base_append_number(GString *out, gint64 number)
{
    char digits[sizeof "-9223372036854775808"];
    char *end = digits + sizeof digits;
    char *start = end;
    guint64 rest = number < 0 ? -(guint64)number : (guint64)number;
    do {
        *--start = (char)('0' + (rest % 10));
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--start = '-';
    base_append(out, start, end - start);
}
