// Each change makes a new array of slides. The arrays share the slides that did not change, and so their pictures.
#include "ui/slides/deck.h"

#include "core/export/deck/deck.h"

enum { NO_REVISION = 0 };

typedef struct {
    GPtrArray *slides; // UiFigure
    guint selected;
    guint revision;
} State;

// Neighbouring slides whose graphs may share their positions.
typedef struct {
    GPtrArray *slides;
    UiFigure *figure;
} Run;

struct _UiDeck {
    GObject parent;
    State now;
    GArray *runs;         // Run: those of `now` that have been asked for
    GArray *stacks[2];    // State, by UiUndoDirection
    gconstpointer origin; // of the last change, while more may join it
    guint last_revision;
    guint saved_revision;
};

G_DEFINE_FINAL_TYPE(UiDeck, ui_deck, G_TYPE_OBJECT)

UiDeck *ui_deck_new(void)
{
    return g_object_new(UI_TYPE_DECK, NULL);
}

guint ui_deck_get_length(UiDeck *self)
{
    return self->now.slides->len;
}

UiFigure *ui_deck_get_slide(UiDeck *self, guint index)
{
    return self->now.slides->pdata[index];
}

static const ExportPage *page_at(UiDeck *self, guint index)
{
    return ui_figure_get_page(ui_deck_get_slide(self, index), 0);
}

static bool is_run_at(UiDeck *self, const Run *run, guint first)
{
    return first + run->slides->len <= ui_deck_get_length(self) &&
           memcmp(run->slides->pdata, self->now.slides->pdata + first, run->slides->len * sizeof(gpointer)) == 0;
}

UiFigure *ui_deck_get_picture(UiDeck *self, guint index, guint *slide)
{
    guint first = index;
    guint end = index + 1;
    while (first > 0 && export_pages_may_share_layout(page_at(self, first - 1), page_at(self, index)))
        first--;
    while (end < ui_deck_get_length(self) && export_pages_may_share_layout(page_at(self, end), page_at(self, index)))
        end++;
    *slide = index - first;
    if (end - first == 1)
        return ui_deck_get_slide(self, index);
    for (guint i = 0; i < self->runs->len; i++) {
        const Run *run = &g_array_index(self->runs, Run, i);
        if (run->slides->len == end - first && is_run_at(self, run, first))
            return run->figure;
    }
    Run run = {.slides = g_ptr_array_new_with_free_func(g_object_unref)};
    g_autoptr(GArray) pages = export_pages_new();
    for (guint i = first; i < end; i++) {
        g_ptr_array_add(run.slides, g_object_ref(ui_deck_get_slide(self, i)));
        export_pages_add(pages, page_at(self, i));
    }
    run.figure = ui_figure_new(export_pages_nth(pages, 0), pages->len, UI_FIGURE_PAGES);
    g_array_append_val(self->runs, run);
    return run.figure;
}

static void forget_broken_runs(UiDeck *self)
{
    for (guint i = self->runs->len; i-- > 0;) {
        const Run *run = &g_array_index(self->runs, Run, i);
        guint first;
        if (!g_ptr_array_find(self->now.slides, run->slides->pdata[0], &first) || !is_run_at(self, run, first))
            g_array_remove_index_fast(self->runs, i);
    }
}

GArray *ui_deck_copy_pages(UiDeck *self)
{
    GArray *pages = export_pages_new();
    for (guint i = 0; i < ui_deck_get_length(self); i++)
        export_pages_add(pages, page_at(self, i));
    return pages;
}

guint ui_deck_get_selected(UiDeck *self)
{
    return self->now.selected;
}

const ExportPage *ui_deck_get_selected_page(UiDeck *self)
{
    return ui_deck_get_length(self) > 0 ? page_at(self, self->now.selected) : NULL;
}

static void announce(UiDeck *self, guint selected)
{
    self->now.selected = MIN(selected, MAX(ui_deck_get_length(self), 1) - 1);
    forget_broken_runs(self);
    g_signal_emit_by_name(self, "changed");
}

void ui_deck_select(UiDeck *self, guint index)
{
    self->origin = NULL;
    announce(self, index);
}

static gpointer ref_slide(gconstpointer slide, gpointer data G_GNUC_UNUSED)
{
    return g_object_ref((gpointer)slide);
}

// Gives the slides to change.
static GPtrArray *begin_change(UiDeck *self, gconstpointer origin)
{
    if (!origin || origin != self->origin) {
        g_array_append_val(self->stacks[UI_UNDO], self->now);
        self->now.slides = g_ptr_array_copy(self->now.slides, ref_slide, NULL);
    }
    g_array_set_size(self->stacks[UI_REDO], 0);
    self->origin = origin;
    self->now.revision = ++self->last_revision;
    return self->now.slides;
}

void ui_deck_reset(UiDeck *self, const GArray *pages, bool saved)
{
    GPtrArray *slides = begin_change(self, NULL);
    g_array_set_size(self->stacks[UI_UNDO], 0);
    g_ptr_array_set_size(slides, 0);
    for (guint i = 0; pages && i < pages->len; i++)
        g_ptr_array_add(slides, ui_figure_new(export_pages_nth(pages, i), 1, UI_FIGURE_PAGES));
    self->saved_revision = saved ? self->now.revision : NO_REVISION;
    announce(self, 0);
}

bool ui_deck_insert(UiDeck *self, guint index, const ExportPage *pages, guint n_pages)
{
    if (ui_deck_get_length(self) + n_pages > DECK_MAX_SLIDES)
        return false;
    GPtrArray *slides = begin_change(self, NULL);
    for (guint i = 0; i < n_pages; i++)
        g_ptr_array_insert(slides, (int)(index + i), ui_figure_new(&pages[i], 1, UI_FIGURE_PAGES));
    announce(self, index);
    return true;
}

void ui_deck_replace(UiDeck *self, const ExportPage *page, gconstpointer origin)
{
    UiFigure *slide = ui_figure_new(page, 1, UI_FIGURE_PAGES);
    gpointer *place = &begin_change(self, origin)->pdata[self->now.selected];
    g_object_unref(*place);
    *place = slide;
    announce(self, self->now.selected);
}

void ui_deck_move(UiDeck *self, guint to, gconstpointer origin)
{
    if (to == self->now.selected || to >= ui_deck_get_length(self))
        return;
    GPtrArray *slides = begin_change(self, origin);
    g_ptr_array_insert(slides, (int)to, g_ptr_array_steal_index(slides, self->now.selected));
    announce(self, to);
}

void ui_deck_remove(UiDeck *self)
{
    g_ptr_array_remove_index(begin_change(self, NULL), self->now.selected);
    announce(self, self->now.selected);
}

bool ui_deck_can_undo(UiDeck *self, UiUndoDirection direction)
{
    return self->stacks[direction]->len > 0;
}

void ui_deck_undo(UiDeck *self, UiUndoDirection direction)
{
    GArray *from = self->stacks[direction];
    g_array_append_val(self->stacks[direction == UI_UNDO ? UI_REDO : UI_UNDO], self->now);
    self->now = g_array_index(from, State, from->len - 1);
    g_ptr_array_ref(self->now.slides);
    g_array_set_size(from, from->len - 1);
    ui_deck_select(self, self->now.selected);
}

guint ui_deck_get_revision(UiDeck *self)
{
    return self->now.revision;
}

void ui_deck_mark_saved(UiDeck *self, guint revision)
{
    self->saved_revision = revision;
    ui_deck_select(self, self->now.selected);
}

bool ui_deck_is_unsaved(UiDeck *self)
{
    return self->now.revision != self->saved_revision && ui_deck_get_length(self) > 0;
}

static void clear_state(gpointer state)
{
    g_ptr_array_unref(((State *)state)->slides);
}

static void clear_run(gpointer run)
{
    g_ptr_array_unref(((Run *)run)->slides);
    g_object_unref(((Run *)run)->figure);
}

static void ui_deck_finalize(GObject *object)
{
    UiDeck *self = UI_DECK(object);
    clear_state(&self->now);
    g_array_unref(self->runs);
    g_array_unref(self->stacks[UI_UNDO]);
    g_array_unref(self->stacks[UI_REDO]);
    G_OBJECT_CLASS(ui_deck_parent_class)->finalize(object);
}

static void ui_deck_class_init(UiDeckClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_deck_finalize;
    g_signal_new("changed", UI_TYPE_DECK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ui_deck_init(UiDeck *self)
{
    self->now.slides = g_ptr_array_new_with_free_func(g_object_unref);
    self->runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_array_set_clear_func(self->runs, clear_run);
    for (guint i = 0; i < G_N_ELEMENTS(self->stacks); i++) {
        self->stacks[i] = g_array_new(FALSE, FALSE, sizeof(State));
        g_array_set_clear_func(self->stacks[i], clear_state);
    }
}
