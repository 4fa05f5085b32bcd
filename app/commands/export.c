// `arcscope export`: one function's figure, its story, or a deck's slides, as files.
#include "core/export/html/export.h"
#include "app/loaded-input.h"
#include "core/base/output.h"
#include "core/base/read.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/export/deck/deck.h"
#include "core/export/figure/formats.h"
#include "core/input/overwrite.h"

#define VIEWS "before, after, diff (the default), side-by-side, source, source-and-graph or diff-lines"

typedef struct {
    char *output;
    char *select;
    char *view;
    char *theme;
    char *caption;
    char *title;
    char *hide;
    char *width;
    GStrv notes;
    gboolean steps;
    gboolean focus;
    gboolean slide;
    gboolean transparent;
    gboolean exact;
    gboolean machines;
    gboolean outlines;
    gboolean no_suggest;
} Arguments;

// The parsed arguments.
typedef struct {
    ExportFormat format;
    ExportPage page; // of no function yet
    ExportFigureOptions options;
    HtmlOptions html; // but for its `figure`
} ExportRequest;

static void clear_arguments(Arguments *arguments)
{
    g_free(arguments->output);
    g_free(arguments->select);
    g_free(arguments->view);
    g_free(arguments->theme);
    g_free(arguments->caption);
    g_free(arguments->title);
    g_free(arguments->hide);
    g_free(arguments->width);
    g_strfreev(arguments->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, clear_arguments)

static bool parse(const AppCall *call, AppOptions *options, Arguments *arguments, GError **error)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments->output, "The file to write; its extension is the format",
         "OUT"},
        {"select", 0, 0, G_OPTION_ARG_FILENAME, &arguments->select, "The call to explain, by its position", "ID"},
        {"view", 0, 0, G_OPTION_ARG_FILENAME, &arguments->view, VIEWS, "VIEW"},
        {"theme", 0, 0, G_OPTION_ARG_FILENAME, &arguments->theme,
         "light (the default), dark, projector, contrast or contrast-dark", "THEME"},
        {"transparent", 0, 0, G_OPTION_ARG_NONE, &arguments->transparent, "Leave out the background", NULL},
        {"focus", 0, 0, G_OPTION_ARG_NONE, &arguments->focus, "Fold what does not matter to the selection", NULL},
        {"slide", 0, 0, G_OPTION_ARG_NONE, &arguments->slide, "Make a 16:9 slide, leaving out what does not fit", NULL},
        {"steps", 0, 0, G_OPTION_ARG_NONE, &arguments->steps,
         "Tell the story, on the pages of a PDF or in numbered files", NULL},
        {"exact", 0, 0, G_OPTION_ARG_NONE, &arguments->exact, "Show exact IR", NULL},
        {"machines", 0, 0, G_OPTION_ARG_NONE, &arguments->machines,
         "Draw the state machines: as the legend, or alone with no FILE", NULL},
        {"caption", 0, 0, G_OPTION_ARG_FILENAME, &arguments->caption, "Words to put under the figure", "TEXT"},
        {"title", 0, 0, G_OPTION_ARG_FILENAME, &arguments->title, "Words in place of the function's name", "TEXT"},
        {"note", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->notes,
         "A note on a line, block-N or edge-N; without text, a highlight", "ID:TEXT"},
        {"hide", 0, 0, G_OPTION_ARG_FILENAME, &arguments->hide,
         "Leave out title, legend, rationale, plot, top-down or bottom-up", "PARTS"},
        {"width", 0, 0, G_OPTION_ARG_FILENAME, &arguments->width,
         "Lay it out to be legible at this width, in in, mm, pt or px", "LENGTH"},
        {"outlines", 0, 0, G_OPTION_ARG_NONE, &arguments->outlines, "Draw text as outlines, which need no fonts", NULL},
        {"no-suggest", 0, 0, G_OPTION_ARG_NONE, &arguments->no_suggest,
         "For HTML of a source file: compile no edits to suggest", NULL},
        {0},
    };
    return app_options_parse(options, call, APP_OPTIONAL_FILE, entries, error);
}

static bool refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
    return false;
}

static bool parse_view(const char *name, ExportPage *page)
{
    return graph_mode_parse(name, &page->view.mode) ||
           (export_page_kind_parse(name, &page->kind) && export_page_needs_result(page->kind));
}

static bool make_request(const Arguments *arguments, ExportRequest *request, GError **error)
{
    *request = (ExportRequest){
        .page = {.view = graph_view_default(IR_NO_FUNCTION), .caption = arguments->caption, .title = arguments->title},
        .options = {.transparent = arguments->transparent,
                    .slide = arguments->slide,
                    .steps = arguments->steps,
                    .machines = arguments->machines,
                    .outlines = arguments->outlines},
        .html = {.fixed_theme = arguments->theme != NULL},
    };
    request->page.view.focus = arguments->focus;
    request->page.view.exact = arguments->exact;
    if (!arguments->output)
        return refuse(error, "-o must name the file to write");
    if (arguments->view && !parse_view(arguments->view, &request->page))
        return refuse(error, "--view must be " VIEWS);
    if (arguments->hide && !export_parts_parse(arguments->hide, &request->page.hidden, error))
        return false;
    if (arguments->width && !export_length_parse(arguments->width, &request->options.width, error))
        return false;
    if (arguments->theme && !graph_theme_parse(arguments->theme, &request->page.view.theme))
        return refuse(error, "--theme must be light, dark, projector, contrast or contrast-dark");
    if (arguments->focus && !arguments->select)
        return refuse(error, "--focus needs --select, to say which pair");
    if (arguments->steps && (arguments->view || arguments->caption))
        return refuse(error, "--steps has its own views and captions, so it takes neither --view nor --caption");
    if (!deck_has_extension(arguments->output) && !export_format_of_path(arguments->output, &request->format, error))
        return false;
    if (request->format == EXPORT_FORMAT_HTML && (arguments->width || arguments->outlines || arguments->transparent))
        return refuse(error, "--width, --outlines and --transparent do not apply to HTML");
    return true;
}

static bool write_deck(const ExportPage *pages, guint count, bool steps, const char *input, const char *path,
                       GError **error)
{
    g_autoptr(GArray) deck = export_pages_new();
    for (const ExportPage *page = pages; page < pages + count; page++) {
        if (steps && export_page_has_graph(page->kind))
            export_pages_add_story(deck, page);
        else
            export_pages_add(deck, page);
    }
    g_autoptr(GBytes) bytes = deck_serialize(deck);
    g_autoptr(GArray) read_back = deck_parse(bytes, path, NULL, error);
    return read_back && input_check_output(path, INPUT_KIND_DECK, (const char *[]){input, NULL}, error) &&
           base_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool write_html(const ExportPage *pages, guint count, const ExportRequest *request, const char *input,
                       const char *path, GError **error)
{
    if (!input_check_output(path, INPUT_KIND_OTHER, (const char *[]){input, NULL}, error))
        return false;
    HtmlOptions options = request->html;
    options.figure = request->options;
    g_autofree char *notice = NULL;
    g_autoptr(GBytes) bytes = html_export(pages, count, &options, &notice, NULL);
    if (!base_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
        return false;
    if (notice)
        g_printerr("%s: notice: %s\n", path, notice);
    return true;
}

static bool write_pages(const ExportPage *pages, guint count, const ExportRequest *request, const char *input,
                        const char *path, GError **error)
{
    if (deck_has_extension(path))
        return write_deck(pages, count, request->options.steps, input, path, error);
    if (request->format == EXPORT_FORMAT_HTML)
        return write_html(pages, count, request, input, path, error);
    g_autoptr(ExportFigure) figure = export_figure_new(pages, count, &request->options, NULL);
    g_auto(GStrv) written = export_files(figure, request->format, path, input, error);
    if (!written)
        return false;
    g_autofree char *notice = export_notice(figure, request->format);
    if (notice)
        g_printerr("%s: notice: %s\n", *written, notice);
    return true;
}

static bool has_calls(const ExplainModule *module, IrFunctionId function)
{
    const guint *fates = explain_module_counts(module, function)->fates;
    return fates[RESULT_KEPT] + fates[RESULT_MOVED] + fates[RESULT_REMOVED] + fates[RESULT_REWRITTEN] > 0;
}

// The one that --function names, or else the first with an ARC call, or else the first.
static IrFunctionId choose_function(const AppLoadedInput *loaded, const ExplainModule *module)
{
    IrFunctionId count = (IrFunctionId)loaded->ir->functions->len;
    if (loaded->chosen != IR_NO_FUNCTION || count <= 1)
        return count == 1 ? 0 : loaded->chosen;
    IrFunctionId chosen = 0;
    while (chosen < count && !has_calls(module, chosen))
        chosen++;
    chosen %= count;
    g_autofree char *name = explain_function_name(loaded->ir, chosen);
    g_printerr("%s: notice: This is the figure of %s, one of %d functions. --function chooses another.\n", loaded->name,
               name, count);
    return chosen;
}

static bool require_call(const AppLoadedInput *loaded, const Result *result, IrValueId id, GError **error)
{
    if (result_verdict(result, id))
        return true;
    g_autofree char *mention = explain_mention_label(result, result->input, id);
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                "%s: %s is not an ARC call, so it has no pair or story; `arcscope explain` lists the calls",
                loaded->name, mention);
    return false;
}

// "12:text", "block-2:text" or "edge-3:text", by the ids that an SVG has.
static bool add_note(GArray *notes, const Result *result, const char *argument, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(argument, -1);
    g_auto(GStrv) parts = g_strsplit(valid, ":", 2);
    GraphNote note = {.text = parts[0] ? parts[1] : NULL};
    const char *number = parts[0] ? parts[0] : "";
    for (GraphAnchorKind kind = 0; kind < GRAPH_N_ANCHOR_KINDS; kind++) {
        g_autofree char *prefix = g_strconcat(graph_anchor_kind_name(kind), "-", NULL);
        if (g_str_has_prefix(number, prefix)) {
            note.anchor.kind = kind;
            number += strlen(prefix);
            break;
        }
    }
    guint64 id = 0;
    if (!g_ascii_string_to_unsigned(number, 10, 0, G_MAXINT32, &id, NULL) || !note.text)
        return refuse(error, "--note must be ID:TEXT, where ID is an instruction's position, block-N or edge-N");
    note.anchor.id = (gint32)id;
    const char *kind = graph_anchor_kind_name(note.anchor.kind);
    if (!graph_anchor_exists(note.anchor, result))
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "--note: the function has no %s %d", kind, note.anchor.id);
    else if (notes->len == GRAPH_MAX_NOTES || g_utf8_strlen(note.text, -1) > GRAPH_MAX_NOTE_LENGTH)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "--note: a figure may have %d notes of %d characters",
                    GRAPH_MAX_NOTES, GRAPH_MAX_NOTE_LENGTH);
    else
        graph_notes_add(notes, &note);
    return !*error;
}

static char *read_source(const AppLoadedInput *loaded, const Result *result, GError **error)
{
    enum { MAX_MEGABYTES = 64 };
    const char *path = explain_module_document(explain_module_of(result))->source_path;
    g_autoptr(GBytes) bytes = path ? base_read_file(path, MAX_MEGABYTES, NULL) : NULL;
    g_autofree char *text = bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    g_autoptr(GPtrArray) lines = text ? export_source_lines(text) : NULL;
    char *excerpt = lines ? export_source_excerpt(result, lines) : NULL;
    if (!excerpt)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: the source of this function is not known",
                    loaded->name);
    return excerpt;
}

// The page is worth having without them, so a failure is only a notice.
static Suggestions *find_edits(const AppLoadedInput *loaded, const Result *result)
{
    if (!html_may_have_edits(result))
        return NULL;
    InputRequest request = app_options_request(loaded->options, loaded->options->files[0]);
    g_autoptr(GError) error = NULL;
    Suggestions *edits = suggest_find(&request, MAX(result->input->info.location.line, 1), NULL, &error);
    if (!edits)
        g_printerr("%s: notice: The page has no confirmed edits. %s\n", loaded->name, error->message);
    return edits;
}

static bool export_function(const AppOptions *options, const Arguments *arguments, const ExportRequest *request,
                            GError **error)
{
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(
        options, options->files[0], deck_has_extension(arguments->output) ? APP_LOAD_WITH_TEXTS : APP_LOAD_FOR_READING,
        error);
    if (!loaded)
        return false;
    g_autoptr(ExplainModule) module = app_loaded_input_explain(loaded);
    GraphView view = request->page.view;
    view.function = choose_function(loaded, module);
    if (view.function == IR_NO_FUNCTION) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: it defines no function to draw", loaded->name);
        return false;
    }
    if (arguments->select) {
        view.selection = app_loaded_input_instruction(loaded, view.function, arguments->select, error);
        if (view.selection == IR_NO_VALUE)
            return false;
    }
    g_autoptr(Result) result =
        explain_result_new(module, view.function, app_loaded_input_assumptions(loaded, view.function));
    if (arguments->select && (view.focus || request->options.steps) &&
        !require_call(loaded, result, view.selection, error))
        return false;
    g_autoptr(GArray) notes = graph_notes_copy(NULL);
    for (char **note = arguments->notes; note && *note; note++)
        if (!add_note(notes, result, *note, error))
            return false;
    ExportPage page = request->page;
    g_autofree char *source = export_page_has_source(page.kind) ? read_source(loaded, result, error) : NULL;
    page.result = result;
    page.view = view;
    page.notes = notes;
    page.source = source;
    bool is_viewer = request->format == EXPORT_FORMAT_HTML && !html_is_talk(&page, 1, &request->options);
    g_autoptr(Suggestions) edits = is_viewer && !arguments->no_suggest ? find_edits(loaded, result) : NULL;
    // A page is sent to others, who need not know the folder.
    g_autofree char *file = g_path_get_basename(loaded->name);
    ExportRequest full = *request;
    full.html.edits = edits;
    full.html.file = file;
    return !*error && write_pages(&page, 1, &full, options->files[0], arguments->output, error);
}

// Each slide has its own function, view and caption.
static bool export_deck(const AppOptions *options, const Arguments *arguments, ExportRequest request, GError **error)
{
    if (options->function || arguments->select || arguments->view || arguments->caption || arguments->exact ||
        arguments->title || arguments->notes)
        return refuse(
            error,
            "a deck's slides have their own --function, --select, --view, --exact, --title, --note and --caption");
    g_autoptr(GArray) pages = deck_open(options->files[0], NULL, NULL, error);
    if (!pages)
        return false;
    for (guint i = 0; i < pages->len; i++) {
        export_pages_nth(pages, i)->view.theme = request.page.view.theme;
        export_pages_nth(pages, i)->hidden |= request.page.hidden;
    }
    request.options.slide = true;
    return write_pages(&g_array_index(pages, ExportPage, 0), pages->len, &request, options->files[0], arguments->output,
                       error);
}

static bool export_machines(const AppOptions *options, const Arguments *arguments, ExportRequest request,
                            GError **error)
{
    if (options->function || arguments->select || arguments->view || arguments->steps || arguments->exact ||
        arguments->notes)
        return refuse(error, "--function, --select, --view, --steps, --note and --exact need a FILE");
    request.page.kind = EXPORT_PAGE_MACHINES;
    return write_pages(&request.page, 1, &request, NULL, arguments->output, error);
}

AppStatus app_export(const AppCall *call, GError **error)
{
    g_auto(AppOptions) options = {0};
    g_auto(Arguments) arguments = {0};
    ExportRequest request;
    if (!parse(call, &options, &arguments, error))
        return APP_FAILURE;
    bool has_file = options.files && options.files[0];
    if (!has_file && !arguments.machines) {
        refuse(error, "no FILE was given");
        return APP_FAILURE;
    }
    if (!make_request(&arguments, &request, error))
        return APP_FAILURE;
    if (!has_file)
        return export_machines(&options, &arguments, request, error) ? APP_SUCCESS : APP_FAILURE;
    options.ir_names |= arguments.exact;
    bool written = deck_has_extension(options.files[0]) ? export_deck(&options, &arguments, request, error)
                                                        : export_function(&options, &arguments, &request, error);
    return written ? APP_SUCCESS : APP_FAILURE;
}
