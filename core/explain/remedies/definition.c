// Cuts a function's lines out of its source file.
#include "core/explain/remedies/definition.h"

#include "core/base/read.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MAX_FILE_MB = 16 };

struct ExplainDefinition {
    const IrModule *module;
    const IrFunction *function;
    bool was_read;
    char *text;
    GStrv lines;
    guint n_lines;
};

ExplainDefinition *explain_definition_new(const IrModule *module, const IrFunction *function)
{
    ExplainDefinition *definition = g_new(ExplainDefinition, 1);
    *definition = (ExplainDefinition){.module = module, .function = function};
    return definition;
}

void explain_definition_free(ExplainDefinition *definition)
{
    g_free(definition->text);
    g_strfreev(definition->lines);
    g_free(definition);
}

static bool is_in_file(const ExplainDefinition *definition, IrLocation location)
{
    return location.line > 0 && g_str_equal(ir_text(definition->module, location.file),
                                            ir_text(definition->module, definition->function->info.location.file));
}

static guint last_line(const ExplainDefinition *definition)
{
    guint last = definition->function->info.location.line;
    for (IrValueId id = 0; id < (IrValueId)definition->function->info.n_loaded; id++) {
        IrLocation location = ir_value(definition->function, id)->location;
        if (is_in_file(definition, location))
            last = MAX(last, location.line);
    }
    return last;
}

static const char *skip_lines(const char *at, const char *end, guint count)
{
    for (; count > 0 && at < end; at++)
        count -= base_ends_line(at, end);
    return at;
}

static bool is_edited(const IrModule *module, const GStatBuf *file)
{
    GStatBuf edited;
    return module->edited_source && g_stat(module->edited_path, &edited) == 0 && edited.st_dev == file->st_dev &&
           edited.st_ino == file->st_ino;
}

static void read_lines(ExplainDefinition *definition)
{
    IrLocation start = definition->function->info.location;
    const char *path = ir_text(definition->module, start.file);
    // Debug info can name anything, and reading a pipe or a device may never end.
    GStatBuf status;
    if (start.line == 0 || g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return;
    g_autoptr(GBytes) bytes = is_edited(definition->module, &status) ? g_bytes_ref(definition->module->edited_source)
                                                                     : base_read_file(path, MAX_FILE_MB, NULL);
    gsize size = 0;
    const char *contents = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    if (!contents)
        return;
    const char *first = skip_lines(contents, contents + size, start.line - 1);
    const char *end = skip_lines(first, contents + size, last_line(definition) - start.line + 1);
    definition->text = g_strndup(first, (gsize)(end - first));
    definition->lines = base_split_lines(definition->text);
    definition->n_lines = g_strv_length(definition->lines);
}

const char *explain_definition_text(ExplainDefinition *definition)
{
    if (!definition->was_read)
        read_lines(definition);
    definition->was_read = true;
    return definition->text;
}

bool explain_definition_ends_scope(ExplainDefinition *definition, IrLocation location)
{
    guint first = definition->function->info.location.line;
    if (!explain_definition_text(definition) || !is_in_file(definition, location) || location.line < first ||
        location.line - first >= definition->n_lines)
        return false;
    const char *line = definition->lines[location.line - first];
    if (location.column == 0)
        return strchr(line, '}') != NULL;
    return location.column <= strlen(line) && line[location.column - 1] == '}';
}
