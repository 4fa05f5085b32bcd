// The selected value's life in one view, and the places where lines name values.
#include "core/explain/text/labels.h"
#include "core/graph/scene/scene-private.h"

#include <string.h>

// A line shows no more operands than this before it is cut.
enum { MAX_NAMED_OPERANDS = 16 };

const GraphLifeStyle *graph_life_style(ResultLifeEvent event)
{
    static const GraphLifeStyle styles[RESULT_N_LIFE_EVENTS] = {
        [RESULT_LIFE_ORIGIN] = {"def", "origin", GRAPH_COLOR_LOOP},
        [RESULT_LIFE_RETAIN] = {"+1", "retain", GRAPH_COLOR_ACCENT},
        [RESULT_LIFE_USE] = {"use", "use", GRAPH_COLOR_ADDED},
        [RESULT_LIFE_MAY_RELEASE] = {"−1?", "possible release", GRAPH_COLOR_MOVE},
        [RESULT_LIFE_RELEASE] = {"−1", "release", GRAPH_COLOR_ASSUMED},
    };
    return &styles[event];
}

ResultLifeEvent graph_main_event(ResultLifeEvents events)
{
    static const ResultLifeEvent by_weight[] = {RESULT_LIFE_RETAIN, RESULT_LIFE_RELEASE, RESULT_LIFE_ORIGIN,
                                                RESULT_LIFE_USE};
    for (guint i = 0; i < G_N_ELEMENTS(by_weight); i++) {
        if (result_life_has(events, by_weight[i]))
            return by_weight[i];
    }
    return RESULT_LIFE_MAY_RELEASE;
}

const ResultLife *graph_scene_life(const GraphScene *scene)
{
    return scene->life;
}

// A diff has the calls of both sides. The life is that of the later one.
ResultLifeEvents graph_scene_life_events(const GraphScene *scene, IrValueId instruction)
{
    const Result *result = scene->layout->result;
    ResultPosition position = scene->view.mode == GRAPH_MODE_BEFORE ? scene->view.from : scene->view.to;
    return result_exists_at(result, instruction, result_position_step(result, position))
               ? scene->life->events[instruction]
               : 0;
}

// The comparison that a branch's line spells out, if that has no line of its own; or IR_NO_VALUE.
static IrValueId folded_condition(const GraphLayout *layout, IrValueId instruction)
{
    const IrFunction *function = layout->result->union_cfg;
    const IrValue *value = ir_value(function, instruction);
    if (value->opcode != IR_OP_BR || value->n_operands == 0 || !result_has_source_names(layout->result))
        return IR_NO_VALUE;
    IrValueId condition = ir_operand(function, instruction, 0);
    bool folded = graph_is_instruction(layout->result, condition) &&
                  ir_value(function, condition)->opcode == IR_OP_ICMP && layout->row_of[condition] == GRAPH_NO_ROW;
    return folded ? condition : IR_NO_VALUE;
}

IrValueId graph_row_subject(const GraphScene *scene, GraphRowId id)
{
    IrValueId condition = folded_condition(scene->layout, scene->lines[id].instruction);
    return condition == IR_NO_VALUE ? scene->lines[id].instruction : condition;
}

// The row that shows what an instruction does, if any.
static GraphRowId row_showing(const GraphLayout *layout, IrValueId id)
{
    const IrFunction *function = layout->result->union_cfg;
    IrValueId last = ir_block(function, ir_value(function, id)->block)->last;
    return layout->row_of[folded_condition(layout, last) == id ? last : id];
}

// A walk and a story have their own things to show.
void graph_find_life(GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    const GraphView *view = &scene->view;
    IrValueId chosen = scene->verdict || view->pointer != IR_NO_VALUE ? scene->pointer : IR_NO_VALUE;
    IrValueId root = result_life_root(layout->result, chosen);
    if (root == IR_NO_VALUE)
        root = result_life_subject(layout->result, view->selection);
    if (root == IR_NO_VALUE || view->hide_reasons || scene->current.walking)
        return;
    scene->life = graph_cached_life(scene->cache, root);
    scene->folded_life = g_new0(ResultLifeEvents, layout->nodes->len);
    for (guint i = 0; i < scene->life->instructions->len; i++) {
        IrValueId id = g_array_index(scene->life->instructions, IrValueId, i);
        ResultLifeEvents events = graph_scene_life_events(scene, id);
        GraphEmphasis emphasis =
            events && !scene->verdict && graph_main_event(events) != RESULT_LIFE_MAY_RELEASE ? GRAPH_IN_LIFE : 0;
        GraphNodeId node = layout->node_of[ir_value(layout->result->union_cfg, id)->block];
        if (node == GRAPH_NO_NODE)
            continue;
        scene->node_emphasis[node] |= emphasis;
        GraphRowId row = row_showing(layout, id);
        if (row != GRAPH_NO_ROW) {
            scene->lines[row].life |= events;
            scene->lines[row].emphasis |= emphasis;
        } else {
            // Nearly every fold has a call that may release, which would only distract from a rationale.
            scene->folded_life[node] |= scene->verdict ? events & ~(1U << RESULT_LIFE_MAY_RELEASE) : events;
        }
    }
}

char *graph_scene_describe_life(const GraphScene *scene)
{
    const Result *result = scene->layout->result;
    const ResultLife *life = scene->life;
    guint counts[RESULT_N_LIFE_EVENTS] = {0};
    for (guint i = 0; i < life->instructions->len; i++) {
        ResultLifeEvents events = graph_scene_life_events(scene, g_array_index(life->instructions, IrValueId, i));
        for (ResultLifeEvent event = 0; event < RESULT_N_LIFE_EVENTS; event++)
            counts[event] += result_life_has(events, event);
    }
    g_autofree char *name = explain_value_label(result, life->root);
    GString *text = g_string_new(name);
    guint32 line = 0;
    for (guint i = 0; i < life->instructions->len; i++) {
        IrValueId id = g_array_index(life->instructions, IrValueId, i);
        line = result_life_has(life->events[id], RESULT_LIFE_ORIGIN) ? result->lines.of_value[id] : line;
    }
    if (life->n_origins > 1)
        g_string_append_printf(text, ", from %u places", life->n_origins);
    else if (life->parameter != IR_NO_VALUE)
        g_string_append(text, ", a parameter");
    else if (line > 0)
        g_string_append_printf(text, ", from line %u", line);
    const char *separator = ":";
    for (ResultLifeEvent event = RESULT_LIFE_RETAIN; event < RESULT_N_LIFE_EVENTS; event++) {
        if (counts[event] == 0 && event != RESULT_LIFE_USE)
            continue;
        g_string_append_printf(text, "%s %u %s%s", separator, counts[event], graph_life_style(event)->meaning,
                               counts[event] == 1 ? "" : "s");
        separator = ",";
    }
    return g_string_free(text, FALSE);
}

static bool continues_name(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '%';
}

// A selector's part may be spelled like a variable, but a colon follows it. So may a field, or the block in ^{block}.
static void find_name(GArray *names, const GraphScene *scene, const char *text, IrValueId value, IrValueId root)
{
    g_autofree char *label = explain_value_label(scene->layout->result, value);
    g_autofree char *name = graph_text_clean(label);
    gsize length = strlen(name);
    for (const char *at = length ? strstr(text, name) : NULL; at; at = strstr(at + length, name)) {
        char next = at[length];
        if ((at == text || !(continues_name(at[-1]) || strchr("{>.", at[-1]))) && !continues_name(next) &&
            next != ':' && !(next == '.' && *name == '%'))
            g_array_append_vals(names, &(GraphName){root, (gsize)(at - text), (gsize)(at - text) + length}, 1);
    }
}

GArray *graph_row_names(const GraphScene *scene, GraphRowId id, const char *text, const ResultLife *life)
{
    const Result *result = scene->layout->result;
    IrValueId subject = graph_row_subject(scene, id);
    GArray *names = g_array_new(FALSE, FALSE, sizeof(GraphName));
    if (graph_row(scene->layout, id)->kind == GRAPH_ROW_FOLD)
        return names;
    guint count = MIN(ir_value(result->union_cfg, subject)->n_operands, MAX_NAMED_OPERANDS);
    for (guint i = 0; i <= count; i++) {
        IrValueId value = i == count ? subject : ir_operand(result->union_cfg, subject, i);
        IrValueId root = result_life_root(result, value);
        if (root == IR_NO_VALUE || (life && !life->aliases[value]))
            continue;
        guint found = names->len;
        find_name(names, scene, text, value, root);
        if (names->len == found && root != value)
            find_name(names, scene, text, root, root);
    }
    return names;
}

GraphRect graph_name_rect(const GraphScene *scene, GraphRowId id, const char *text, const GraphName *name)
{
    const GraphLayout *layout = scene->layout;
    g_autofree char *before = g_strndup(text, name->start);
    g_autofree char *named = g_strndup(text + name->start, name->end - name->start);
    GraphRect code = graph_code_rect(layout, graph_row_rect(layout, id));
    return (GraphRect){code.x + GRAPH_GUTTER + graph_text_width(layout->metrics, GRAPH_CODE_FONT, before), code.y + 3,
                       graph_text_width(layout->metrics, GRAPH_CODE_FONT, named), code.height - 6};
}
