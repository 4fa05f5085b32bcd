// Lays out a talk on a thread, then shows one page at a time in large type.
#include "ui/slides/presenter.h"

#include "core/explain/text/pretty-print.h"
#include "ui/canvas/viewport.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>
#include <math.h>

// Sizes are given for a screen of this height, and grow with the real one.
static const double NOMINAL_HEIGHT = 1080;
static const double FONT_PIXELS = 36;
static const double MIN_ZOOM = 1.45;
static const double CROPPED_ZOOM = 2;
static const double MAX_ZOOM = 2.8;
static const GraphRect GRAPH_AREA = {0, 0, 1380, 830}; // what the caption and the evidence leave to the graph

enum { MAX_EVIDENCE = 6, LONG_CAPTION = 190, LINES_WITHOUT_FOCUS = 12 };

typedef struct {
    GraphLayout *layout;
    GraphView view;
    const char *chapter; // or NULL
    char *caption;
} Slide;

typedef struct {
    GArray *pages;
    UiPresentation presentation;
} LayoutJob;

struct _UiPresenter {
    AdwWindow parent;
    GArray *pages;
    GCancellable *cancellable;
    GArray *slides; // Slide; NULL until they are laid out
    guint current;
    double scale;

    UiViewport *viewport;
    GtkLabel *function;
    GtkLabel *chapter;
    GtkLabel *number;
    GtkLabel *caption;
    GtkLabel *assumptions;
    GtkRevealer *evidence_revealer;
    AdwBin *evidence;
};

G_DEFINE_FINAL_TYPE(UiPresenter, ui_presenter, ADW_TYPE_WINDOW)

static const UiKey KEYS[] = {
    {"space|Right|Down|Page_Down|Return|KP_Enter|n", "presenter.turn(1)"},
    {"<Shift>space|Left|Up|Page_Up|BackSpace|p", "presenter.turn(-1)"},
    {"End", "presenter.turn(1000000)"},
    {"Home", "presenter.turn(-1000000)"},
    {"Escape|F5|<Shift>F5", "window.close"},
};

// Laying out.

static void clear_slide(gpointer data)
{
    Slide *slide = data;
    graph_layout_unref(slide->layout);
    g_free(slide->caption);
}

static void add_slide(GArray *slides, const ExportPage *page, const char *chapter, GCancellable *cancellable)
{
    Slide slide = {.view = page->view, .chapter = chapter};
    slide.view.theme = GRAPH_THEME_PROJECTOR;
    GraphLayout *last = slides->len > 0 ? g_array_index(slides, Slide, slides->len - 1).layout : NULL;
    slide.layout = last && graph_layout_matches(last, page->result, &slide.view)
                       ? graph_layout_ref(last)
                       : graph_layout_new(page->result, &slide.view, cancellable);
    if (!slide.layout)
        return;
    result_safety(page->result);
    slide.caption = g_strdup(page->caption ? page->caption : "");
    g_array_append_val(slides, slide);
}

static void add_story(GArray *slides, const ExportPage *page, GCancellable *cancellable)
{
    GraphView view = page->view;
    const ResultVerdict *verdict = view.selection == IR_NO_VALUE ? NULL : result_verdict(page->result, view.selection);
    // An audience cannot read more than a screenful.
    view.focus |= verdict && page->result->input->info.n_loaded > LINES_WITHOUT_FOCUS;
    g_autoptr(GArray) story = explain_story(page->result, verdict);
    for (guint i = 0; i < story->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const ExplainBeat *beat = &g_array_index(story, ExplainBeat, i);
        ExportPage step = {.result = page->result, .view = graph_view_at_beat(&view, beat), .caption = beat->caption};
        add_slide(slides, &step, explain_chapter_title(beat->chapter), cancellable);
    }
}

static void free_layout_job(gpointer data)
{
    g_array_unref(((LayoutJob *)data)->pages);
    g_free(data);
}

static void lay_out(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
    const LayoutJob *job = data;
    GArray *slides = g_array_new(FALSE, FALSE, sizeof(Slide));
    g_array_set_clear_func(slides, clear_slide);
    for (guint i = 0; i < job->pages->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const ExportPage *page = &g_array_index(job->pages, ExportPage, i);
        if (job->presentation == UI_PRESENT_STORIES)
            add_story(slides, page, cancellable);
        else
            add_slide(slides, page, NULL, cancellable);
    }
    g_task_return_pointer(task, slides, (GDestroyNotify)g_array_unref);
}

// Showing.

static GtkWidget *new_text(const char *text, const char *style)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                     "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 28, "max-width-chars", 28, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

static GtkWidget *new_evidence_list(const GArray *evidence)
{
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    for (int i = 0; i < (int)MIN(evidence->len, MAX_EVIDENCE); i++) {
        const ResultEvidence *item = &g_array_index(evidence, ResultEvidence, i);
        g_autofree char *number = g_strdup_printf("%d", i + 1);
        GtkWidget *badge = g_object_new(GTK_TYPE_LABEL, "label", number, "valign", GTK_ALIGN_START, NULL);
        gtk_widget_add_css_class(badge, "number");
        gtk_grid_attach(grid, badge, 0, 2 * i, 1, 2);
        gtk_grid_attach(grid, new_text(item->mention, "line"), 1, 2 * i, 1, 1);
        gtk_grid_attach(grid, new_text(item->note, "why"), 1, 2 * i + 1, 1, 1);
    }
    if (evidence->len > MAX_EVIDENCE) {
        g_autofree char *rest = g_strdup_printf(_("and %u more"), evidence->len - MAX_EVIDENCE);
        gtk_grid_attach(grid, new_text(rest, "why"), 1, 2 * MAX_EVIDENCE, 1, 1);
    }
    return GTK_WIDGET(grid);
}

static void show_evidence(UiPresenter *self, const Slide *slide, const ResultSelection *selection)
{
    const ResultRationale *rationale = slide->view.hide_reasons || !selection ? NULL : selection->rationale;
    bool wanted = rationale && rationale->evidence->len > 0;
    if (wanted)
        adw_bin_set_child(self->evidence, new_evidence_list(rationale->evidence));
    gtk_revealer_set_reveal_child(self->evidence_revealer, wanted);
}

static void show_assumptions(UiPresenter *self, const Result *result)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < result->assumptions->len; i++) {
        const char *condition = result->conditions->pdata[i];
        g_string_append_printf(text, i == 0 ? _("Assuming that %s") : _(", and %s"), condition);
    }
    for (guint i = 0; i < result->notices->len; i++)
        g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", (char *)result->notices->pdata[i]);
    ui_label_show(self->assumptions, text->str);
}

static void show_labels(UiPresenter *self, const Slide *slide)
{
    const Result *result = graph_layout_result(slide->layout);
    g_autofree char *function = explain_function_name(result->module, result->id);
    g_autofree char *number = g_strdup_printf("%u / %u", self->current + 1, self->slides->len);
    gtk_label_set_text(self->function, function);
    gtk_label_set_text(self->chapter, slide->chapter ? slide->chapter : "");
    gtk_label_set_text(self->number, number);
    gtk_label_set_text(self->caption, slide->caption);
    g_autoptr(PangoAttrList) size = pango_attr_list_new();
    pango_attr_list_insert(size, pango_attr_scale_new(g_utf8_strlen(slide->caption, -1) > LONG_CAPTION ? 0.8 : 1));
    gtk_label_set_attributes(self->caption, size);
    show_assumptions(self, result);
}

// Frames the whole graph if its text is then large enough, and otherwise the current step or the selection.
static UiFraming framing_of(const UiPresenter *self, const GraphScene *scene)
{
    GraphRect anchor = graph_scene_current_rect(scene);
    if (graph_rect_is_empty(anchor))
        anchor = graph_scene_selection_rect(scene);
    if (graph_rect_is_empty(anchor))
        anchor = graph_scene_block_rect(scene, IR_ENTRY_BLOCK);
    GraphRect bounds = graph_scene_bounds(scene);
    bool cropped = bounds.height * MIN_ZOOM > GRAPH_AREA.height;
    double least = cropped ? CLAMP(GRAPH_AREA.width / bounds.width, MIN_ZOOM, CROPPED_ZOOM) : MIN_ZOOM;
    return (UiFraming){bounds, graph_rect_grow(anchor, 16, 48), least * self->scale, MAX_ZOOM * self->scale};
}

static void show_slide(UiPresenter *self, guint index)
{
    self->current = index;
    const Slide *slide = &g_array_index(self->slides, Slide, index);
    const GraphScene *last = ui_viewport_get_scene(self->viewport);
    UiMotion motion = last && graph_scene_layout(last) == slide->layout ? UI_ANIMATE : UI_JUMP;
    g_autoptr(ResultSelection) selection = graph_view_selection(&slide->view, graph_layout_result(slide->layout));
    g_autoptr(GraphScene) scene = graph_scene_new(slide->layout, &slide->view, selection);
    UiFraming framing = framing_of(self, scene);
    ui_viewport_set_scene(self->viewport, scene, motion);
    ui_viewport_frame(self->viewport, &framing, motion);
    show_labels(self, slide);
    show_evidence(self, slide, selection);
}

static void on_laid_out(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    GArray *slides = g_task_propagate_pointer(G_TASK(result), NULL);
    // It was cancelled, so the window may be gone.
    if (!slides)
        return;
    UiPresenter *self = data;
    self->slides = slides;
    show_slide(self, 0);
}

static void turn_by(UiPresenter *self, int count)
{
    if (!self->slides)
        return;
    guint index = CLAMP((int)self->current + count, 0, (int)self->slides->len - 1);
    if (index != self->current)
        show_slide(self, index);
}

static void turn(GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *count)
{
    turn_by(UI_PRESENTER(widget), g_variant_get_int32(count));
}

static void on_released(UiPresenter *self, int presses G_GNUC_UNUSED, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                        GtkGestureSingle *gesture)
{
    turn_by(self, gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY ? 1 : -1);
}

static void ui_presenter_unmap(GtkWidget *widget)
{
    g_cancellable_cancel(UI_PRESENTER(widget)->cancellable);
    GTK_WIDGET_CLASS(ui_presenter_parent_class)->unmap(widget);
}

static void ui_presenter_finalize(GObject *object)
{
    UiPresenter *self = UI_PRESENTER(object);
    g_clear_pointer(&self->slides, g_array_unref);
    g_array_unref(self->pages);
    g_object_unref(self->cancellable);
    G_OBJECT_CLASS(ui_presenter_parent_class)->finalize(object);
}

static void ui_presenter_class_init(UiPresenterClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ui_presenter_finalize;
    widget_class->unmap = ui_presenter_unmap;
    g_type_ensure(UI_TYPE_VIEWPORT);
    gtk_widget_class_set_template_from_resource(widget_class, UI_RESOURCE("slides/presenter.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, viewport);
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, function);
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, chapter);
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, number);
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, caption);
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, assumptions);
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, evidence_revealer);
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, evidence);
    gtk_widget_class_install_action(widget_class, "presenter.turn", "i", turn);
}

static void ui_presenter_init(UiPresenter *self)
{
    self->cancellable = g_cancellable_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    ui_keys_add(GTK_WIDGET(self), GTK_SHORTCUT_SCOPE_LOCAL, KEYS, G_N_ELEMENTS(KEYS));
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), GTK_EVENT_CONTROLLER(click));
}

// The style sheet gives every size in em.
static void fit_to_monitor(UiPresenter *self, GdkMonitor *monitor)
{
    GdkRectangle screen;
    gdk_monitor_get_geometry(monitor, &screen);
    self->scale = fmin(screen.height / NOMINAL_HEIGHT, screen.width / (NOMINAL_HEIGHT * 16 / 9));
    g_autofree char *css = g_strdup_printf("window { font-size: %dpx; }", (int)round(FONT_PIXELS * self->scale));
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider, css, -1);
    gtk_style_context_add_provider(gtk_widget_get_style_context(GTK_WIDGET(self)), GTK_STYLE_PROVIDER(provider),
                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    gtk_window_set_default_size(GTK_WINDOW(self), screen.width, screen.height);
    gtk_window_fullscreen_on_monitor(GTK_WINDOW(self), monitor);
}

// A window that has only just been shown may be on no monitor yet.
static GdkMonitor *monitor_of(GtkWindow *window)
{
    GdkDisplay *display = gtk_widget_get_display(GTK_WIDGET(window));
    GdkMonitor *monitor = gdk_display_get_monitor_at_surface(display, gtk_native_get_surface(GTK_NATIVE(window)));
    return monitor ? g_object_ref(monitor) : g_list_model_get_item(gdk_display_get_monitors(display), 0);
}

void ui_present(GtkWindow *parent, GArray *pages, UiPresentation presentation)
{
    UiPresenter *self = g_object_new(UI_TYPE_PRESENTER, "transient-for", parent, NULL);
    self->pages = g_array_ref(pages);
    g_autoptr(GdkMonitor) monitor = monitor_of(parent);
    fit_to_monitor(self, monitor);
    gtk_window_present(GTK_WINDOW(self));
    g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, on_laid_out, self);
    LayoutJob job = {g_array_ref(pages), presentation};
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), free_layout_job);
    g_task_run_in_thread(task, lay_out);
}
