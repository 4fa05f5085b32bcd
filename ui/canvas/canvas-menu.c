// The canvas's context menu: what-ifs for an instruction, the path, the notes and the folds.
#include "ui/canvas/canvas-private.h"

#include "core/explain/text/conditions.h"
#include "core/explain/text/labels.h"

#include <glib/gi18n.h>

enum { MAX_PATHS = 12 };

// Takes a floating `target`. Underscores in the label are not mnemonics.
static void append(GMenu *menu, const char *label, const char *action, GVariant *target)
{
    g_autoptr(GString) plain = g_string_new(label);
    g_string_replace(plain, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(plain->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

static GMenu *add_section(GMenu *menu, const char *heading)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, heading, G_MENU_MODEL(section));
    return section;
}

static void add_what_ifs(GMenu *menu, UiSession *session, IrValueId instruction)
{
    const Result *result = ui_session_get_result(session);
    GMenu *section = add_section(menu, NULL);
    for (ArcAssumptionKind kind = ARC_ASSUME_READONLY; kind <= ARC_ASSUME_DROP; kind++) {
        ArcAssumption assumption = {kind, instruction};
        if (!arc_assumption_check(result->input, assumption, NULL))
            continue;
        g_autofree char *condition = explain_assumption(result, assumption);
        g_autofree char *label = ui_session_assumes(session, assumption)
                                     ? g_strdup_printf(_("Stop assuming that %s"), condition)
                                     : g_strdup_printf(_("What if %s?"), condition);
        append(section, label, "canvas.assume", g_variant_new_take_string(arc_assumption_to_string(assumption)));
    }
}

// Lists the branches off the highlighted path, so that the keyboard can choose one too.
static void add_paths(GMenu *menu, const Result *result, const GArray *witness)
{
    const IrFunction *function = result->union_cfg;
    g_autoptr(GMenu) paths = g_menu_new();
    guint count = 0;
    for (guint i = 0; i < witness->len; i++) {
        IrBlockId block = ir_edge(function, g_array_index(witness, IrEdgeId, i))->from;
        IR_FOR_SUCCESSORS (function, block, edge) {
            if (ir_block(function, block)->n_edges < 2 || count++ >= MAX_PATHS)
                break;
            g_autofree char *from = explain_block_label(result, block);
            g_autofree char *to = explain_block_label(result, ir_edge(function, edge)->to);
            g_autofree char *label = g_strdup_printf("%s → %s", from, to);
            append(paths, label, "canvas.take-edge", g_variant_new_int32(edge));
        }
    }
    if (count > 0)
        g_menu_append_submenu(menu, _("Take Another Path"), G_MENU_MODEL(paths));
}

static bool has_note(UiSession *session, GraphAnchorKind anchor, gint32 id, UiNoteKind kind)
{
    return ui_canvas_find_note(ui_session_get_notes(session), (GraphAnchor){.kind = anchor, .id = id}, kind) !=
           UI_NO_NOTE;
}

// Lists a block's edges, so that the keyboard can choose one too.
static void add_edge_notes(GMenu *menu, const Result *result, IrBlockId block)
{
    g_autoptr(GMenu) edges = g_menu_new();
    guint count = 0;
    IR_FOR_SUCCESSORS (result->union_cfg, block, edge) {
        if (count++ >= MAX_PATHS)
            break;
        g_autofree char *to = explain_block_label(result, ir_edge(result->union_cfg, edge)->to);
        g_autofree char *label = g_strdup_printf(_("To %s…"), to);
        append(edges, label, "canvas.note-edge", g_variant_new_int32(edge));
    }
    if (count > 0)
        g_menu_append_submenu(menu, _("Note on an Edge"), G_MENU_MODEL(edges));
}

static void add_notes(GMenu *menu, UiSession *session, IrValueId line, IrBlockId block, IrEdgeId edge)
{
    GMenu *section = add_section(menu, NULL);
    if (line != IR_NO_VALUE) {
        append(section,
               has_note(session, GRAPH_ANCHOR_LINE, line, UI_HIGHLIGHT) ? _("Remove the Highlight")
                                                                        : _("Highlight This Line"),
               "canvas.highlight", g_variant_new_int32(line));
        append(section, _("Note on This Line…"), "canvas.note-line", g_variant_new_int32(line));
    }
    if (edge != IR_NO_EDGE) {
        append(section, _("Note on This Edge…"), "canvas.note-edge", g_variant_new_int32(edge));
    } else if (block != IR_NO_BLOCK) {
        append(section, _("Note on This Block…"), "canvas.note-block", g_variant_new_int32(block));
        add_edge_notes(section, ui_session_get_result(session), block);
    }
}

GMenuModel *ui_canvas_note_menu(UiSession *session, int note)
{
    GMenu *menu = g_menu_new();
    append(menu, _("Edit the Note…"), "canvas.edit-note", g_variant_new_int32(note));
    if (g_array_index(ui_session_get_notes(session), GraphNote, note).moved)
        append(menu, _("Place Automatically"), "canvas.release-note", g_variant_new_int32(note));
    append(menu, _("Delete the Note"), "canvas.delete-note", g_variant_new_int32(note));
    return G_MENU_MODEL(menu);
}

GMenuModel *ui_canvas_menu(UiSession *session, IrValueId instruction, IrBlockId block, IrEdgeId edge)
{
    const Result *result = ui_session_get_result(session);
    const ResultVerdict *verdict = instruction == IR_NO_VALUE ? NULL : result_verdict(result, instruction);
    const ResultSelection *selected = ui_session_get_selection(session);
    const ResultRationale *rationale = selected ? selected->rationale : NULL;
    GMenu *menu = g_menu_new();
    if (instruction != IR_NO_VALUE)
        add_what_ifs(menu, session, verdict ? verdict->call : instruction);

    GMenu *here = add_section(menu, NULL);
    if (ui_session_get_view(session)->focus)
        g_menu_append(here, _("Show the Whole Function"), "canvas.toggle-focus");
    else if (verdict)
        append(here, _("Focus on This Pair"), "canvas.focus-on", g_variant_new_int32(instruction));
    if (block != IR_NO_BLOCK)
        append(here, _("States of This Block"), "canvas.states", g_variant_new_int32(block));
    if (rationale)
        add_paths(here, result, rationale->path);
    if (verdict && result->assumptions->len == 0 && result->pipeline.count > 0)
        append(here, _("Reduce to a Test…"), "win.reduce", g_variant_new_int32(instruction));

    add_notes(menu, session, instruction, block, edge);

    GMenu *graph = add_section(menu, NULL);
    g_menu_append(graph, _("Close the Opened Folds"), "canvas.close-folds");
    g_menu_append(graph, _("Zoom to Fit"), "canvas.zoom-to-fit");
    g_menu_append(graph, _("Add Slide"), "win.add-slide");
    g_menu_append(graph, _("Copy Figure"), "win.copy-figure");
    return G_MENU_MODEL(menu);
}
