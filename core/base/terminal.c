// Printing text that came from a user's files. A terminal obeys control characters, so none may reach it.
#include "core/base/terminal.h"

#include "core/base/output.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

typedef enum { ESCAPE_AS_LLVM, ESCAPE_AS_JSON } Escape;

// Unicode's Bidi_Control characters, and its separators of lines and paragraphs.
static bool rearranges_text(gunichar c)
{
    return c == 0x61c || c == 0x200e || c == 0x200f || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

// The first character that needs an escape, or the end.
static const char *skip_plain(const char *text)
{
    for (;; text = g_utf8_next_char(text)) {
        while (g_ascii_isprint(*text) || *text == '\n' || *text == '\t')
            text++;
        gunichar c = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(c) || g_unichar_iscntrl(c) || rearranges_text(c))
            return text;
    }
}

static char *escape(const char *text, Escape style)
{
    GString *out = g_string_new(NULL);
    for (const char *end; *(end = skip_plain(text));) {
        g_string_append_len(out, text, end - text);
        gunichar c = g_utf8_get_char_validated(end, -1);
        bool valid = g_unichar_validate(c);
        if (style == ESCAPE_AS_JSON)
            g_string_append_printf(out, "\\u%04x", valid ? c : 0xfffd);
        else
            g_string_append_printf(out, "\\%02X", (guchar)*end);
        text = style == ESCAPE_AS_JSON && valid ? g_utf8_next_char(end) : end + 1;
    }
    return g_string_free(g_string_append(out, text), FALSE);
}

char *base_escape_controls(const char *text)
{
    return escape(text, ESCAPE_AS_LLVM);
}

// A module may have hundreds of megabytes, so text that needs no escape is not copied.
static bool print(const char *text, Escape style, GError **error)
{
    g_autofree char *escaped = *skip_plain(text) ? escape(text, style) : NULL;
    const char *plain = escaped ? escaped : text;
    return base_write_file(NULL, plain, strlen(plain), error);
}

bool base_print_text(const char *text, GError **error)
{
    return print(text, ESCAPE_AS_LLVM, error);
}

bool base_print_json(const char *json, GError **error)
{
    return print(json, ESCAPE_AS_JSON, error);
}

static void print_to_standard_error(const char *text)
{
    g_autofree char *plain = base_escape_controls(text);
    fputs(plain, stderr);
}

void base_escape_standard_error(void)
{
    g_set_printerr_handler(print_to_standard_error);
}

void base_hold_standard_error(BaseHeldErrors *errors)
{
    g_autofree char *path = NULL;
    int original = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int held = original < 0 ? -1 : g_file_open_tmp(NULL, &path, NULL);
    if (held >= 0) {
        unlink(path);
        dup2(held, STDERR_FILENO);
        *errors = (BaseHeldErrors){true, held, original};
    } else if (original >= 0) {
        close(original);
    }
}

// Allocates nothing. A NUL byte follows the text.
static void write_escaped(const char *text, const char *end)
{
    static const char digits[] = "0123456789ABCDEF";
    for (const char *stop; text < end; text = stop + 1) {
        stop = skip_plain(text);
        const char code[] = {'\\', digits[(guchar)*stop / 16], digits[(guchar)*stop % 16]};
        if (write(STDERR_FILENO, text, stop - text) < 0 || (stop < end && write(STDERR_FILENO, code, sizeof code) < 0))
            return;
    }
}

void base_release_standard_error(BaseHeldErrors *errors)
{
    if (!errors->holding)
        return;
    errors->holding = false;
    dup2(errors->original, STDERR_FILENO);
    close(errors->original);
    lseek(errors->held, 0, SEEK_SET);
    char chunk[4096];
    for (ssize_t count; (count = read(errors->held, chunk, sizeof chunk - 1)) > 0;) {
        chunk[count] = '\0';
        write_escaped(chunk, chunk + count);
    }
    close(errors->held);
}
