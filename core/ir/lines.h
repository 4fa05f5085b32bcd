// Walking through a long text, such as a printed module, line by line.
#pragma once

#include <stdbool.h>
#include <string.h>

// The start of the next line, or the NUL at the text's end.
static inline const char *ir_next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// Not g_str_has_prefix(), which measures the whole text.
static inline bool ir_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
