// What the editor's buttons and keys do: making slides from the session's view, arranging them, and presenting.
#include "ui/slides/slides-private.h"

#include "core/base/read.h"
#include "core/input/file.h"
#include "ui/dialogs/export-dialog.h"
#include "ui/model/source-index.h"
#include "ui/slides/presenter.h"
#include "ui/widgets/code-view.h"

#include <glib/gi18n.h>

// Making slides.

// What the window says of the view: the step's caption, or the selection's summary.
static char *default_caption(const ExportPage *page)
{
    if (!page->result)
        return NULL;
    if (page->view.to.moment != RESULT_AT_OUTPUT) {
        g_autoptr(ExplainTimeline) timeline = explain_timeline_new(page->result, IR_NO_VALUE);
        return explain_timeline_caption(timeline, page->view.to);
    }
    g_autoptr(ResultSelection) selected = graph_view_selection(&page->view, page->result);
    return selected && selected->rationale && page->kind != EXPORT_PAGE_MACHINES
               ? g_strdup(selected->rationale->summary)
               : NULL;
}

// From a slide of the same function, since a deck travels without its files; or else from the file. NULL if neither.
static char *find_source(UiSlides *self, const Result *result)
{
    const InputDocument *document = ui_session_get_document(self->session);
    for (guint i = 0; i < ui_deck_get_length(self->deck); i++) {
        const ExportPage *slide = ui_figure_get_page(ui_deck_get_slide(self->deck, i), 0);
        if (slide->source && slide->result && slide->result->id == result->id &&
            deck_slide_has_source(slide, document, result->pipeline))
            return g_strdup(slide->source);
    }
    if (!document->source_path || !ui_is_in_source(document, result->input->info.location))
        return NULL;
    g_autoptr(GBytes) bytes = document->ir->edited_source
                                  ? g_bytes_ref(document->ir->edited_source)
                                  : base_read_file(document->source_path, INPUT_MAX_TEXT_MB, NULL);
    g_autofree char *text = bytes ? ui_decode_text(bytes, NULL) : NULL;
    g_autoptr(GPtrArray) lines = text ? export_source_lines(text) : NULL;
    return lines ? export_source_excerpt(result, lines) : NULL;
}

static bool shows_function(ExportPageKind kind)
{
    return kind != EXPORT_PAGE_TITLE && kind != EXPORT_PAGE_TEXT;
}

// `page` with the session's view, in an array of its own. It keeps a caption that the author wrote. NULL, after a
// message, if the page needs source that cannot be had.
static GArray *with_current_view(UiSlides *self, ExportPage page)
{
    g_autofree char *old_caption = default_caption(&page);
    if (shows_function(page.kind) && ui_session_get_result(self->session)) {
        page.result = ui_session_get_result(self->session);
        page.view = *ui_session_get_view(self->session);
        page.notes = ui_session_get_notes(self->session);
    }
    g_autofree char *caption =
        g_strcmp0(page.caption, old_caption) == 0 ? default_caption(&page) : g_strdup(page.caption);
    g_autofree char *source = export_page_has_source(page.kind) ? find_source(self, page.result) : NULL;
    if (export_page_has_source(page.kind) && !source) {
        ui_session_show_message(self->session, _("This function has no source to show. Open its Objective-C file."));
        return NULL;
    }
    page.caption = caption;
    page.source = source;
    GArray *pages = export_pages_new();
    export_pages_add(pages, &page);
    return pages;
}

// After the slide that is selected in the editor, or else at the end.
static bool insert(UiSlides *self, const ExportPage *pages, guint count)
{
    guint length = ui_deck_get_length(self->deck);
    guint index = self->editor ? MIN(ui_deck_get_selected(self->deck) + 1, length) : length;
    if (!ui_deck_insert(self->deck, index, pages, count)) {
        ui_session_show_message(self->session, _("A deck holds at most %d slides"), DECK_MAX_SLIDES);
        return false;
    }
    return true;
}

static bool add_kind(UiSlides *self, ExportPageKind kind)
{
    g_autoptr(GArray) pages =
        with_current_view(self, (ExportPage){.kind = kind, .view = graph_view_default(IR_NO_FUNCTION)});
    return pages && insert(self, export_pages_nth(pages, 0), 1);
}

void ui_slides_add(UiSlides *self)
{
    if (add_kind(self, EXPORT_PAGE_GRAPH))
        ui_session_show_message(self->session, _("Added slide %u"), ui_deck_get_selected(self->deck) + 1);
}

static void add(GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    UiSlides *self = data;
    ExportPageKind kind;
    if (export_page_kind_parse(g_action_get_name(G_ACTION(action)) + strlen("add-"), &kind) && add_kind(self, kind) &&
        self->editor && !shows_function(kind))
        ui_deck_editor_focus_title(self->editor);
}

static void add_story(UiSlides *self)
{
    g_autoptr(GArray) whole = with_current_view(self, (ExportPage){0});
    g_autoptr(GArray) story = export_pages_new();
    export_pages_add_story(story, export_pages_nth(whole, 0));
    insert(self, export_pages_nth(story, 0), story->len);
}

// Changing the selected slide.

static void update(UiSlides *self)
{
    g_autoptr(GArray) pages = with_current_view(self, *ui_deck_get_selected_page(self->deck));
    if (pages)
        ui_deck_replace(self->deck, export_pages_nth(pages, 0), NULL);
}

static void show(UiSlides *self)
{
    gtk_window_present(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
    ui_slides_show(self, ui_deck_get_selected(self->deck));
}

static void duplicate(UiSlides *self)
{
    insert(self, ui_deck_get_selected_page(self->deck), 1);
}

static void delete_slide(UiSlides *self)
{
    ui_deck_remove(self->deck);
}

static void move_up(UiSlides *self)
{
    ui_deck_move(self->deck, ui_deck_get_selected(self->deck) - 1, NULL);
}

static void move_down(UiSlides *self)
{
    ui_deck_move(self->deck, ui_deck_get_selected(self->deck) + 1, NULL);
}

// The whole deck.

static void undo(UiSlides *self)
{
    ui_deck_undo(self->deck, UI_UNDO);
}

static void redo(UiSlides *self)
{
    ui_deck_undo(self->deck, UI_REDO);
}

static GtkWindow *current_window(UiSlides *self)
{
    return GTK_WINDOW(gtk_widget_get_root(ui_slides_dialog_parent(self)));
}

static void present_from(UiSlides *self, guint first)
{
    g_autoptr(GArray) pages = ui_deck_copy_pages(self->deck);
    g_autoptr(UiFigure) figure = ui_figure_new(export_pages_nth(pages, 0), pages->len, UI_FIGURE_PAGES);
    ui_present(current_window(self), figure, first);
}

static void present(UiSlides *self)
{
    present_from(self, 0);
}

static void present_from_here(UiSlides *self)
{
    present_from(self, ui_deck_get_selected(self->deck));
}

static void export(UiSlides *self)
{
    g_autoptr(GArray) pages = ui_deck_copy_pages(self->deck);
    g_autofree char *name = ui_slides_name(self);
    if (deck_has_extension(name))
        *strrchr(name, '.') = '\0';
    ui_export_dialog_show(current_window(self), self->session, pages, UI_EXPORT_SLIDES, name);
}

typedef enum {
    ALWAYS,
    HAS_SLIDES,
    HAS_FUNCTION,
    CAN_SHOW,
    CAN_UPDATE,
    CAN_UNDO,
    CAN_REDO,
    N_CONDITIONS,
} Condition;

static const struct {
    const char *name;
    void (*run)(UiSlides *self);
    Condition condition;
} ACTIONS[] = {
    {"edit", ui_slides_edit, ALWAYS},
    {"add-story", add_story, HAS_FUNCTION},
    {"update", update, CAN_UPDATE},
    {"show", show, CAN_SHOW},
    {"duplicate", duplicate, HAS_SLIDES},
    {"delete", delete_slide, HAS_SLIDES},
    {"move-up", move_up, HAS_SLIDES},
    {"move-down", move_down, HAS_SLIDES},
    {"undo", undo, CAN_UNDO},
    {"redo", redo, CAN_REDO},
    {"present", present, HAS_SLIDES},
    {"present-from-here", present_from_here, HAS_SLIDES},
    {"export", export, HAS_SLIDES},
    {"save", ui_slides_save, HAS_SLIDES},
    {"save-as", ui_slides_save_as, HAS_SLIDES},
    {"new", ui_slides_start_afresh, HAS_SLIDES},
};

static void activate(GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    UiSlides *self = data;
    self->proceed = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        if (g_str_equal(g_action_get_name(G_ACTION(action)), ACTIONS[i].name))
            ACTIONS[i].run(self);
    }
}

static char *add_action_name(ExportPageKind kind)
{
    return g_strconcat("add-", export_page_kind_name(kind), NULL);
}

void ui_slides_add_actions(UiSlides *self)
{
    self->actions = g_simple_action_group_new();
    GActionMap *map = G_ACTION_MAP(self->actions);
    for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        g_action_map_add_action_entries(map, &(GActionEntry){.name = ACTIONS[i].name, .activate = activate}, 1, self);
    for (ExportPageKind kind = 0; kind < EXPORT_N_PAGE_KINDS; kind++) {
        g_autofree char *name = add_action_name(kind);
        g_action_map_add_action_entries(map, &(GActionEntry){.name = name, .activate = add}, 1, self);
    }
    gtk_widget_insert_action_group(GTK_WIDGET(self), "slides", G_ACTION_GROUP(self->actions));
}

static void enable(UiSlides *self, const char *name, bool enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name)),
                                enabled);
}

void ui_slides_update_actions(UiSlides *self)
{
    const ExportPage *page = ui_deck_get_selected_page(self->deck);
    bool has_function = ui_session_get_result(self->session) != NULL;
    const bool holds[N_CONDITIONS] = {
        [ALWAYS] = true,
        [HAS_SLIDES] = page != NULL,
        [HAS_FUNCTION] = has_function,
        [CAN_SHOW] = page && page->result,
        [CAN_UPDATE] = page && shows_function(page->kind) && has_function,
        [CAN_UNDO] = ui_deck_can_undo(self->deck, UI_UNDO),
        [CAN_REDO] = ui_deck_can_undo(self->deck, UI_REDO),
    };
    for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        enable(self, ACTIONS[i].name, holds[ACTIONS[i].condition]);
    for (ExportPageKind kind = 0; kind < EXPORT_N_PAGE_KINDS; kind++) {
        g_autofree char *name = add_action_name(kind);
        enable(self, name, has_function || !export_page_needs_result(kind));
    }
}
