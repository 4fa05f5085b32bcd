// Source and diffs on a slide: the lines that matter, and as many round them as there is room for.
#include "core/explain/text/labels.h"
#include "core/export/figure/figure-private.h"

#include <math.h>

enum { MAX_SIZE = 28, MAX_CALLS = 4, TAB_WIDTH = 4, FAR = G_MAXINT / 2 };

#define ROW_SPACING 1.42
#define CHIP_FONT ((GraphFont){GRAPH_SANS_BOLD, EXPORT_SLIDE_MIN_SIZE})
#define CHIP_WIDTH 44

typedef struct {
    char *text;
    char *label;     // in the gutter: a line's number, or a diff's sign
    GraphColor fill; // or none
    bool heading;
    bool highlighted; // by the author
    GString *notes;   // or NULL
    guint n_calls;
    const ResultVerdict *calls[MAX_CALLS];
    int distance; // in rows, from the nearest that matters
} Row;

typedef struct {
    const ExportPage *page;
    const GraphMetrics *metrics;
    GArray *rows;
    GraphRect room;
    GraphFont font;
    double gutter; // for the calls
} Listing;

static void clear_row(gpointer data)
{
    Row *row = data;
    g_free(row->text);
    g_free(row->label);
    if (row->notes)
        g_string_free(row->notes, TRUE);
}

static GArray *new_rows(void)
{
    GArray *rows = g_array_new(FALSE, TRUE, sizeof(Row));
    g_array_set_clear_func(rows, clear_row);
    return rows;
}

static Row *nth(const GArray *rows, guint index)
{
    return &g_array_index(rows, Row, index);
}

static void add_note(Row *row, const GraphNote *note)
{
    row->distance = 0;
    row->highlighted |= !*note->text;
    if (*note->text)
        row->notes = g_string_append(row->notes ? g_string_append_c(row->notes, '\n') : g_string_new(NULL), note->text);
}

static GStrv wrap_notes(const Listing *listing, const Row *row)
{
    return graph_text_wrap(listing->metrics, (GraphFont){GRAPH_SANS, listing->font.size},
                           row->notes ? row->notes->str : "",
                           listing->room.width - listing->gutter - 5 * listing->font.size);
}

// How many lines it takes to show the rows within `reach`, with one for each gap.
static guint count_lines(const Listing *listing, int reach)
{
    guint count = 0;
    for (guint i = 0; i < listing->rows->len; i++) {
        const Row *row = nth(listing->rows, i);
        g_auto(GStrv) notes = row->notes ? wrap_notes(listing, row) : NULL;
        count += (row->distance <= reach || i == 0 || nth(listing->rows, i - 1)->distance <= reach) +
                 (notes ? g_strv_length(notes) : 0);
    }
    return count;
}

static guint capacity(const Listing *listing)
{
    return (guint)fmax(listing->room.height / round(listing->font.size * ROW_SPACING), 1);
}

// Shrinks the font only for the rows that matter, and gives how far from them other rows are still shown.
static int fit(Listing *listing)
{
    GArray *rows = listing->rows;
    bool any = false;
    for (guint i = 0; i < rows->len; i++)
        any |= nth(rows, i)->distance == 0;
    if (!any)
        nth(rows, 0)->distance = 0;
    for (guint i = 1; i < rows->len; i++)
        nth(rows, i)->distance = MIN(nth(rows, i)->distance, nth(rows, i - 1)->distance + 1);
    for (guint i = rows->len - 1; i-- > 0;)
        nth(rows, i)->distance = MIN(nth(rows, i)->distance, nth(rows, i + 1)->distance + 1);
    double widest = 1;
    for (guint i = 0; i < rows->len; i++)
        if (nth(rows, i)->distance == 0)
            widest =
                fmax(widest, graph_text_max_width(listing->metrics, (GraphFont){GRAPH_MONO, 1}, nth(rows, i)->text));
    // A short listing is enlarged.
    double largest = CLAMP(listing->room.height / ((rows->len + 3) * ROW_SPACING), EXPORT_SLIDE_CODE_SIZE, MAX_SIZE);
    listing->font = (GraphFont){
        GRAPH_MONO, CLAMP((listing->room.width - listing->gutter) / (widest + 4), EXPORT_SLIDE_MIN_SIZE, largest)};
    while (count_lines(listing, 0) > capacity(listing) && listing->font.size > EXPORT_SLIDE_MIN_SIZE)
        listing->font.size = fmax(listing->font.size - 1, EXPORT_SLIDE_MIN_SIZE);
    int reach = 0;
    while (reach < (int)capacity(listing) && count_lines(listing, reach + 1) <= capacity(listing))
        reach++;
    return reach;
}

static const char *count_sign(const Result *result, const ResultVerdict *verdict)
{
    const char *kind = result_call_kind(result->input, verdict->call);
    if (g_str_equal(kind, "release"))
        return "−1";
    return g_str_has_prefix(kind, "retain") || g_str_equal(kind, "attachedcall") ? "+1" : "•";
}

static void draw_call(const Listing *listing, GraphList *list, const ResultVerdict *verdict, GraphRect rect)
{
    bool told = !listing->page->view.hide_reasons && listing->page->view.mode != GRAPH_MODE_BEFORE;
    ResultFate fate = told ? verdict->fate : RESULT_KEPT;
    g_autofree char *text =
        g_strconcat(count_sign(listing->page->result, verdict), fate == RESULT_MOVED ? "↕" : "", NULL);
    GraphPen pen = verdict->call == listing->page->view.selection
                       ? (GraphPen){.stroke = GRAPH_COLOR_ACCENT, .width = 2.2}
                       : (GraphPen){0};
    pen.fill = graph_fate_color(fate);
    graph_list_pill(list, rect, pen, CHIP_FONT, GRAPH_COLOR_TEXT, text);
    if (fate == RESULT_REMOVED)
        graph_list_line(list, (GraphPoint){rect.x + 4, graph_rect_bottom(rect) - 4},
                        (GraphPoint){graph_rect_right(rect) - 4, rect.y + 4},
                        (GraphPen){.stroke = GRAPH_COLOR_REMOVED, .width = 2});
}

// Gives the top of the next.
static double draw_row(const Listing *listing, GraphList *list, const Row *row, double y)
{
    double size = listing->font.size;
    double height = round(size * ROW_SPACING);
    double x = listing->room.x + listing->gutter;
    GraphRect line = {x, y, listing->room.width - listing->gutter, height};
    graph_list_open(list, &(GraphGroup){.classes = row->highlighted ? "line highlight" : "line"});
    if (row->fill)
        graph_list_box(list, line, 3, (GraphPen){.fill = row->fill});
    if (row->highlighted)
        graph_list_box(list, line, 4, GRAPH_HIGHLIGHT_PEN);
    for (guint i = 0; i < MIN(row->n_calls, MAX_CALLS); i++) {
        GraphRect chip = {x - (MIN(row->n_calls, MAX_CALLS) - i) * (CHIP_WIDTH + 3) - 3, y + 1, CHIP_WIDTH, height - 2};
        if (i == MAX_CALLS - 1 && row->n_calls > MAX_CALLS)
            graph_list_text(list, graph_rect_centre(chip), GRAPH_ALIGN_MIDDLE, CHIP_FONT, GRAPH_COLOR_MUTED, "…");
        else
            draw_call(listing, list, row->calls[i], chip);
    }
    if (row->label)
        graph_list_text(list, (GraphPoint){x + 2.6 * size, y + height / 2}, GRAPH_ALIGN_END, listing->font,
                        GRAPH_COLOR_MUTED, row->label);
    GraphFont font = {row->heading ? GRAPH_SANS_BOLD : GRAPH_MONO, size};
    g_autofree char *text = graph_text_ellipsize(listing->metrics, font, row->text, line.width - 3.6 * size);
    if (*text)
        graph_list_text(list, (GraphPoint){x + 3.3 * size, y + height / 2}, GRAPH_ALIGN_START, font,
                        row->heading ? GRAPH_COLOR_MUTED : GRAPH_COLOR_TEXT, text);
    graph_list_close(list);
    if (!row->notes)
        return y + height;
    g_auto(GStrv) notes = wrap_notes(listing, row);
    GraphRect box = {x + 3.3 * size, y + height + 1, 0, g_strv_length(notes) * height - 2};
    font.face = GRAPH_SANS;
    for (char **note = notes; *note; note++)
        box.width = fmax(box.width, graph_text_max_width(listing->metrics, font, *note) + size);
    graph_list_open(list, &(GraphGroup){.classes = "note"});
    graph_list_box(list, box, 5, GRAPH_NOTE_PEN);
    for (char **note = notes; *note; note++) {
        y += height;
        if (**note)
            graph_list_text(list, (GraphPoint){box.x + size / 2, y + height / 2}, GRAPH_ALIGN_START, font,
                            GRAPH_COLOR_TEXT, *note);
    }
    graph_list_close(list);
    return y + height;
}

static void draw_listing(Listing *listing, GraphList *list, const char *id)
{
    int reach = fit(listing);
    double height = round(listing->font.size * ROW_SPACING);
    double spare = listing->room.height - count_lines(listing, reach) * height;
    double y = listing->room.y + fmax(spare / 3, 0);
    graph_list_open(list, &(GraphGroup){.id = id, .classes = id});
    for (guint i = 0; i < listing->rows->len;) {
        bool last = spare < 0 && y + 2 * height > graph_rect_bottom(listing->room);
        guint end = last ? listing->rows->len : i;
        while (end < listing->rows->len && nth(listing->rows, end)->distance > reach)
            end++;
        // A gap of one line takes as much room as that line.
        g_autofree char *gap = g_strdup_printf("… %u lines", end - i);
        y = draw_row(listing, list, end > i + 1 ? &(Row){.text = gap, .heading = true} : nth(listing->rows, i), y);
        i = MAX(end, i + 1);
    }
    graph_list_close(list);
}

static char *expand_tabs(const char *line)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = line; *at; at++) {
        if (*at == '\t')
            g_string_append_printf(text, "%*s", (int)(TAB_WIDTH - text->len % TAB_WIDTH), "");
        else
            g_string_append_c(text, *at);
    }
    return graph_text_clean(text->str);
}

// NULL for an instruction that is not on one of these lines.
static Row *source_row(const GArray *rows, const Result *result, IrValueId instruction)
{
    guint index = result->lines.of_value[instruction] - result->input->info.location.line;
    return index < rows->len ? nth(rows, index) : NULL;
}

// With a call selected, only those on its pointer.
static guint add_calls(GArray *rows, const Result *result, const ResultVerdict *selected)
{
    guint most = 0;
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        Row *row = source_row(rows, result, verdict->call);
        if (!row || verdict->marker || (selected && verdict != selected && verdict->root != selected->root))
            continue;
        if (row->n_calls < MAX_CALLS)
            row->calls[row->n_calls] = verdict;
        row->n_calls++;
        row->distance = MIN(row->distance, verdict == selected ? 0 : 1);
        most = MAX(most, row->n_calls);
    }
    return MIN(most, MAX_CALLS);
}

void export_draw_source(GraphList *list, const GraphMetrics *metrics, const ExportPage *page, GraphRect room)
{
    const Result *result = page->result;
    g_autoptr(GArray) rows = new_rows();
    g_auto(GStrv) lines = g_strsplit(page->source ? page->source : "The source is not known.", "\n", -1);
    for (guint i = 0; lines[i]; i++) {
        Row row = {expand_tabs(lines[i]), g_strdup_printf("%u", result->input->info.location.line + i),
                   .distance = FAR};
        g_array_append_val(rows, row);
    }
    const ResultVerdict *selected = graph_selected_verdict(result, &page->view);
    g_autoptr(ResultRationale) rationale = selected ? result_rationale_nearby(result, selected) : NULL;
    for (guint i = 0; rationale && i < rationale->evidence->len; i++) {
        Row *row = source_row(rows, result, g_array_index(rationale->evidence, ResultEvidence, i).instruction);
        if (row) {
            row->distance = 0;
            row->fill = page->view.hide_reasons ? GRAPH_NO_COLOR : GRAPH_COLOR_ACCENT_FILL;
        }
    }
    for (guint i = 0; page->notes && i < page->notes->len; i++) {
        const GraphNote *note = &g_array_index(page->notes, GraphNote, i);
        Row *row = source_row(rows, result, graph_anchor_instruction(note->anchor, result));
        add_note(row ? row : nth(rows, 0), note);
    }
    guint calls = add_calls(rows, result, selected);
    if (calls > 0 && !(page->hidden & EXPORT_PART_LEGEND)) {
        room.height -= 2 * EXPORT_SLIDE_MIN_SIZE;
        graph_list_open(list, &(GraphGroup){.id = "source-legend", .classes = "legend"});
        ExportColumn column = {list, metrics, room.x, graph_rect_bottom(room) + EXPORT_SLIDE_MIN_SIZE / 2, room.width};
        export_column_line(&column, (GraphFont){GRAPH_SANS, EXPORT_SLIDE_MIN_SIZE}, GRAPH_COLOR_MUTED,
                           "+1 retain    −1 release    ↕ moved    struck out: removed");
        graph_list_close(list);
    }
    draw_listing(&(Listing){page, metrics, rows, room, .gutter = calls * (CHIP_WIDTH + 3) + 3}, list, "source");
}

static void add_diff_row(GArray *rows, const ExportPage *page, const IrFunction *function, IrValueId id,
                         const char *sign, GraphColor fill)
{
    g_autofree char *text = explain_line_label(page->result, function, id);
    g_autofree char *indented = g_strconcat("  ", text, NULL);
    Row row = {graph_text_clean(indented), g_strdup(sign), fill, .distance = FAR};
    const ResultVerdict *selected = graph_selected_verdict(page->result, &page->view);
    const ResultVerdict *verdict = result_verdict(page->result, id);
    if (sign)
        row.distance = !selected || (verdict && verdict->root == selected->root) ? 0 : 2;
    for (guint i = 0; page->notes && i < page->notes->len; i++) {
        const GraphNote *note = &g_array_index(page->notes, GraphNote, i);
        if (graph_anchor_instruction(note->anchor, page->result) == id)
            add_note(&row, note);
    }
    bool idle = !ir_has_callee(ir_value(function, id))
                    ? id != ir_block(function, ir_value(function, id)->block)->last &&
                          ir_value(function, id)->opcode != IR_OP_STORE
                    : graph_is_marker(page->result, id);
    if (idle && row.distance == FAR)
        clear_row(&row);
    else
        g_array_append_val(rows, row);
}

void export_draw_diff(GraphList *list, const GraphMetrics *metrics, const ExportPage *page, GraphRect room)
{
    const Result *result = page->result;
    g_autoptr(ResultDiff) diff = result_diff_new(result, result_position_step(result, page->view.from),
                                                 result_position_step(result, page->view.to));
    g_autoptr(GArray) rows = new_rows();
    for (guint i = 0; i < diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(diff->rows, ResultDiffRow, i);
        if (result_diff_is_header(row)) {
            g_autofree char *name = explain_block_label(result, row->block);
            Row header = {graph_text_clean(name), .heading = true, .distance = FAR};
            g_array_append_val(rows, header);
        } else if (row->kind == RESULT_DIFF_SAME || row->kind == RESULT_DIFF_TOUCHED) {
            add_diff_row(rows, page, diff->before, row->before, NULL, GRAPH_NO_COLOR);
        } else {
            if (row->before != IR_NO_VALUE)
                add_diff_row(rows, page, diff->before, row->before, "−", GRAPH_COLOR_REMOVED_FILL);
            if (row->after != IR_NO_VALUE)
                add_diff_row(rows, page, diff->after, row->after, "+", GRAPH_COLOR_ADDED_FILL);
        }
    }
    draw_listing(&(Listing){page, metrics, rows, .room = room}, list, "diff");
}
