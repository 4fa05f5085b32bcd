// Reads `clang -ast-dump=json` as a stream. Most of it is the system's headers, which are skipped without being parsed.
#include "core/suggest/ast.h"

// Each declaration at the top starts and ends with a brace at this depth.
#define TOP_INDENT "    "

// json-glib and our own walk recurse as deep as the tree.
enum { MAX_DECLARATION_MB = 256, MAX_INDENT = 1800 };

typedef struct {
    Ast *ast;
    GString *text;   // of the declaration so far, without indentation
    bool is_inside;  // of a declaration
    bool in_heading; // before its first child
    bool in_header;  // by the last location in its heading
    bool in_system;  // by the last file that was named
    bool names_includer;
    bool is_too_large;
} Dump;

static bool is_system_header(const char *path)
{
    return strstr(path, "\"/usr/") || strstr(path, ".sdk/") || strstr(path, ".framework/") ||
           strstr(path, "/lib/clang/");
}

// A location in any file but the main one says what included that file.
static void follow_locations(Dump *dump, const char *line)
{
    if (g_str_has_prefix(line, "\"file\":") && !dump->names_includer)
        dump->in_system = is_system_header(line);
    dump->names_includer = g_str_has_prefix(line, "\"includedFrom\":");
    dump->in_heading &= !g_str_has_prefix(line, "\"inner\":");
    if (dump->in_heading && g_str_has_prefix(line, "\"offset\":"))
        dump->in_header = false;
    dump->in_header |= dump->in_heading && dump->names_includer;
}

static void end_declaration(Dump *dump)
{
    dump->is_inside = false;
    if (dump->is_too_large || (dump->in_header && dump->in_system))
        return;
    g_autoptr(JsonParser) parser = json_parser_new();
    g_string_append_c(dump->text, '}');
    if (json_parser_load_from_data(parser, dump->text->str, (gssize)dump->text->len, NULL))
        ast_add_declaration(dump->ast, json_node_get_object(json_parser_get_root(parser)), dump->in_header);
}

static void take_line(Dump *dump, const char *line)
{
    gsize indent = strspn(line, " ");
    if (indent == strlen(TOP_INDENT) && line[indent] == '{') {
        g_string_assign(dump->text, "{");
        dump->is_inside = dump->in_heading = dump->in_header = true;
        dump->is_too_large = false;
    } else if (dump->is_inside && indent == strlen(TOP_INDENT) && line[indent] == '}') {
        end_declaration(dump);
    } else if (dump->is_inside) {
        follow_locations(dump, line + indent);
        dump->is_too_large |= indent > MAX_INDENT || dump->text->len > (gsize)MAX_DECLARATION_MB << 20;
        if (!dump->is_too_large)
            g_string_append(dump->text, line + indent);
    }
}

Ast *ast_read(InputCompiler *compiler, GCancellable *cancellable, GError **error)
{
    // Under GNUstep's runtime, clang crashes when it mangles the name of a protocol's method for the dump.
    bool is_gnustep = false;
    for (guint i = 0; i < compiler->command->len; i++)
        is_gnustep |= g_str_has_prefix(compiler->command->pdata[i], "-fobjc-runtime=gnustep");
    const char *const flags[] = {"-fsyntax-only",
                                 "-w",
                                 "-Xclang",
                                 "-ast-dump=json",
                                 is_gnustep ? "-Xclang" : NULL,
                                 "-fobjc-runtime=macosx-11",
                                 NULL};
    g_autoptr(GSubprocess) child = input_compiler_start(
        compiler, flags, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, error);
    if (!child)
        return NULL;
    g_autoptr(GDataInputStream) stream = g_data_input_stream_new(g_subprocess_get_stdout_pipe(child));
    g_buffered_input_stream_set_buffer_size(G_BUFFERED_INPUT_STREAM(stream), 1 << 16);
    g_autoptr(Ast) ast = ast_new();
    g_autoptr(GString) text = g_string_new(NULL);
    Dump dump = {.ast = ast, .text = text};
    for (char *line; (line = g_data_input_stream_read_line(stream, NULL, cancellable, NULL)); g_free(line))
        take_line(&dump, line);
    if (g_cancellable_is_cancelled(cancellable))
        g_subprocess_force_exit(child);
    bool succeeded = g_subprocess_wait_check(child, NULL, NULL);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (!succeeded)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: clang compiles it, but failed to print its AST",
                    compiler->name);
    return succeeded ? g_steal_pointer(&ast) : NULL;
}
