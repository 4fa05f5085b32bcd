// Adding, editing, dragging and deleting the author's notes, and highlighting lines.
#include "ui/canvas/canvas-private.h"

#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>
#include <math.h>

static GraphNote *nth(const GArray *notes, int index)
{
    return &g_array_index(notes, GraphNote, index);
}

int ui_canvas_find_note(const GArray *notes, GraphAnchor anchor, UiNoteKind kind)
{
    for (int i = 0; notes && i < (int)notes->len; i++) {
        const GraphNote *note = nth(notes, i);
        if (note->anchor.kind == anchor.kind && note->anchor.id == anchor.id &&
            (*note->text ? UI_NOTE : UI_HIGHLIGHT) == kind)
            return i;
    }
    return UI_NO_NOTE;
}

static GArray *copy_notes(UiCanvas *self)
{
    return graph_notes_copy(ui_session_get_notes(self->session));
}

static void set_notes(UiCanvas *self, const GArray *notes)
{
    ui_session_set_notes(self->session, ui_session_get_result(self->session), notes);
}

static bool has_room(UiCanvas *self)
{
    const GArray *notes = ui_session_get_notes(self->session);
    if (!notes || notes->len < GRAPH_MAX_NOTES)
        return true;
    ui_session_show_message(self->session, _("A function can have at most %d notes and highlights"), GRAPH_MAX_NOTES);
    return false;
}

// The editor.

static void finish_editing(UiCanvas *self, const char *typed)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    g_autoptr(GArray) notes = copy_notes(self);
    int index = self->edited_note;
    gtk_popover_popdown(GTK_POPOVER(self->popover));
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
    if (index == UI_NO_NOTE && *text) {
        self->revealing_note = (int)notes->len;
        graph_notes_add(notes, &(GraphNote){.anchor = self->edited_anchor, .text = text});
    } else if (index != UI_NO_NOTE && *text) {
        g_free(nth(notes, index)->text);
        nth(notes, index)->text = g_steal_pointer(&text);
    } else if (index != UI_NO_NOTE) {
        g_array_remove_index(notes, index);
    }
    set_notes(self, notes);
}

static void on_entered(UiCanvas *self, GtkEditable *entry)
{
    finish_editing(self, gtk_editable_get_text(entry));
}

static void on_delete_clicked(UiCanvas *self)
{
    finish_editing(self, "");
}

static void show_editor(UiCanvas *self, GraphAnchor anchor, int index, GraphRect place)
{
    self->edited_anchor = anchor;
    self->edited_note = index;
    const char *text = index == UI_NO_NOTE ? "" : nth(ui_session_get_notes(self->session), index)->text;
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "max-length", GRAPH_MAX_NOTE_LENGTH, "text", text, "width-chars",
                                    40, "placeholder-text", _("Type a note, then press Enter"), NULL);
    ui_set_accessible_label(entry, _("Note"));
    UI_CONNECT(entry, "activate", on_entered, self);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(box, entry);
    if (index != UI_NO_NOTE) {
        GtkWidget *button = gtk_button_new_with_mnemonic(_("_Delete"));
        UI_CONNECT(button, "clicked", on_delete_clicked, self);
        gtk_box_append(box, button);
    }
    ui_canvas_pop_up(self, g_object_new(GTK_TYPE_POPOVER, "child", box, NULL), ui_viewport_area(self->viewport, place));
    gtk_widget_grab_focus(entry);
}

void ui_canvas_edit_note(UiCanvas *self, int index)
{
    show_editor(self, nth(ui_session_get_notes(self->session), index)->anchor, index,
                ui_viewport_get_callout(self->viewport, index)->box);
}

void ui_canvas_annotate(UiCanvas *self, GraphAnchor anchor)
{
    const Result *result = ui_session_get_result(self->session);
    int index = ui_canvas_find_note(ui_session_get_notes(self->session), anchor, UI_NOTE);
    if (!graph_anchor_exists(anchor, result))
        ui_session_show_message(self->session, _("Select a line first"));
    else if (index != UI_NO_NOTE)
        ui_canvas_edit_note(self, index);
    else if (has_room(self))
        show_editor(self, anchor, index,
                    graph_scene_instruction_rect(ui_viewport_get_scene(self->viewport),
                                                 graph_anchor_instruction(anchor, result)));
}

void ui_canvas_delete_note(UiCanvas *self, int index)
{
    g_autoptr(GArray) notes = copy_notes(self);
    g_array_remove_index(notes, index);
    set_notes(self, notes);
}

void ui_canvas_release_note(UiCanvas *self, int index)
{
    g_autoptr(GArray) notes = copy_notes(self);
    nth(notes, index)->moved = false;
    set_notes(self, notes);
}

void ui_canvas_toggle_highlight(UiCanvas *self, IrValueId line)
{
    char none[] = "";
    GraphNote highlight = {.anchor = {.kind = GRAPH_ANCHOR_LINE, .instruction = line}, .text = none};
    g_autoptr(GArray) notes = copy_notes(self);
    int index = ui_canvas_find_note(notes, highlight.anchor, UI_HIGHLIGHT);
    if (!graph_anchor_exists(highlight.anchor, ui_session_get_result(self->session))) {
        ui_session_show_message(self->session, _("Select a line first"));
    } else if (index != UI_NO_NOTE) {
        ui_canvas_delete_note(self, index);
    } else if (has_room(self)) {
        graph_notes_add(notes, &highlight);
        set_notes(self, notes);
    }
}

// Dragging.

static void hold(UiCanvas *self, const GArray *notes, int index)
{
    const GraphCallout *callout = ui_viewport_get_callout(self->viewport, index);
    nth(notes, index)->moved = true;
    nth(notes, index)->offset = (GraphPoint){callout->box.x - callout->anchor.x, callout->box.y - callout->anchor.y};
}

static void on_drag_begin(UiCanvas *self, double x, double y)
{
    self->dragged_note = ui_viewport_note_at(self->viewport, x, y);
    self->dragging_note = false;
    if (self->dragged_note == UI_NO_NOTE)
        return;
    const GraphCallout *callout = ui_viewport_get_callout(self->viewport, self->dragged_note);
    self->drag_offset = (GraphPoint){callout->box.x - callout->anchor.x, callout->box.y - callout->anchor.y};
}

// In whole units, as a deck stores it.
static double dragged_to(UiCanvas *self, double offset, double pixels)
{
    double to = round(offset + pixels / ui_viewport_get_camera(self->viewport).zoom);
    return CLAMP(to, -GRAPH_MAX_NOTE_OFFSET, GRAPH_MAX_NOTE_OFFSET);
}

static GArray *dragged_notes(UiCanvas *self, double x, double y)
{
    GArray *notes = copy_notes(self);
    nth(notes, self->dragged_note)->moved = true;
    nth(notes, self->dragged_note)->offset =
        (GraphPoint){dragged_to(self, self->drag_offset.x, x), dragged_to(self, self->drag_offset.y, y)};
    return notes;
}

static void on_drag_update(UiCanvas *self, double x, double y, GtkGesture *gesture)
{
    if (self->dragged_note == UI_NO_NOTE ||
        !(self->dragging_note || gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, (int)x, (int)y)))
        return;
    self->dragging_note = true;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    // The others stay still until the drop, since finding their places is slow.
    g_autoptr(GArray) notes = dragged_notes(self, x, y);
    for (int i = 0; i < (int)notes->len; i++) {
        if (i != self->dragged_note)
            hold(self, notes, i);
    }
    ui_viewport_set_notes(self->viewport, notes);
}

static void on_drag_end(UiCanvas *self, double x, double y)
{
    g_autoptr(GArray) notes =
        self->dragging_note && self->dragged_note != UI_NO_NOTE ? dragged_notes(self, x, y) : NULL;
    self->dragged_note = UI_NO_NOTE;
    if (notes)
        set_notes(self, notes);
}

void ui_canvas_connect_notes(UiCanvas *self)
{
    self->dragged_note = self->revealing_note = UI_NO_NOTE;
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), GTK_EVENT_CONTROLLER(drag));
}

void ui_canvas_update_notes(UiCanvas *self)
{
    GArray *notes = ui_session_get_notes(self->session);
    // An open menu or editor, and a drag, know a note by its index.
    if (notes != self->notes) {
        self->dragged_note = UI_NO_NOTE;
        if (self->popover)
            gtk_popover_popdown(GTK_POPOVER(self->popover));
        g_clear_pointer(&self->notes, g_array_unref);
        self->notes = notes ? g_array_ref(notes) : NULL;
    }
    ui_viewport_set_notes(self->viewport, notes);
}

void ui_canvas_reveal_new_note(UiCanvas *self)
{
    const GraphScene *scene = ui_viewport_get_scene(self->viewport);
    GraphView pinned = *graph_scene_view(scene);
    graph_view_pin_notes(&pinned, ui_session_get_result(self->session), self->notes);
    // Its place is not final until the layout that unfolds its line has come.
    if (self->revealing_note == UI_NO_NOTE || !graph_view_same_folds(&pinned, graph_scene_view(scene)))
        return;
    if (self->notes && self->revealing_note < (int)self->notes->len)
        ui_viewport_reveal(self->viewport, ui_viewport_get_callout(self->viewport, self->revealing_note)->box);
    self->revealing_note = UI_NO_NOTE;
}

char *ui_canvas_describe_notes(UiCanvas *self, IrValueId line)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; self->notes && i < (int)self->notes->len; i++) {
        const GraphNote *note = nth(self->notes, i);
        if (graph_anchor_instruction(note->anchor, ui_session_get_result(self->session)) != line)
            continue;
        if (*note->text)
            g_string_append_printf(text, _(". Note: %s"), note->text);
        else
            g_string_append(text, _(". Highlighted"));
    }
    return g_string_free(text, FALSE);
}
