// The session's state as properties, which widgets and actions bind to. session.h describes them.
#include "ui/model/session-private.h"

#include "core/explain/text/pretty-print.h"

typedef enum {
    PROP_DOCUMENT = 1,
    PROP_HAS_DOCUMENT,
    PROP_RESULT,
    PROP_HAS_FUNCTION,
    PROP_FUNCTION_NAME,
    PROP_CROSS_CHECK,
    PROP_SAFETY,
    PROP_PASS_HISTORY,
    PROP_SELECTION,
    PROP_REMEDIES,
    PROP_VIEW,
    PROP_MODE,
    PROP_EXACT,
    PROP_CAN_GO_BACK,
    PROP_CAN_GO_FORWARD,
    PROP_BUSY,
    PROP_FAILURE,
} Property;

enum { N_PROPERTIES = PROP_FAILURE + 1 };

static GParamSpec *properties[N_PROPERTIES];

// The property from which each of these is computed, and with which it is notified.
static const Property derived_from[N_PROPERTIES] = {
    [PROP_HAS_DOCUMENT] = PROP_DOCUMENT,
    [PROP_HAS_FUNCTION] = PROP_RESULT,
    [PROP_FUNCTION_NAME] = PROP_RESULT,
    [PROP_MODE] = PROP_VIEW,
    [PROP_EXACT] = PROP_VIEW,
    [PROP_CAN_GO_BACK] = PROP_VIEW,
    [PROP_CAN_GO_FORWARD] = PROP_VIEW,
};

static void notify(GObject *object, GParamSpec *changed)
{
    for (guint i = 0; i < N_PROPERTIES; i++) {
        if (properties[derived_from[i]] == changed)
            g_object_notify_by_pspec(object, properties[i]);
    }
}

static void get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *property)
{
    UiSession *self = UI_SESSION(object);
    const Result *result = self->result;
    const gpointer pointers[N_PROPERTIES] = {
        [PROP_DOCUMENT] = self->document,
        [PROP_RESULT] = self->result,
        [PROP_CROSS_CHECK] = self->agreement,
        [PROP_SAFETY] = (gpointer)ui_session_get_safety(self),
        [PROP_PASS_HISTORY] = self->pass_history,
        [PROP_REMEDIES] = self->remedies,
        [PROP_VIEW] = &self->view,
        [PROP_FAILURE] = self->failure.error ? &self->failure : NULL,
    };
    const bool flags[N_PROPERTIES] = {
        [PROP_HAS_DOCUMENT] = self->document != NULL,
        [PROP_HAS_FUNCTION] = result != NULL,
        [PROP_EXACT] = self->view.exact,
        [PROP_CAN_GO_BACK] = ui_session_can_go(self, UI_BACK),
        [PROP_CAN_GO_FORWARD] = ui_session_can_go(self, UI_FORWARD),
        [PROP_BUSY] = ui_session_is_busy(self),
    };
    if (id == PROP_FUNCTION_NAME)
        g_value_take_string(value, result ? explain_function_name(result->module, result->id) : NULL);
    else if (id == PROP_MODE)
        g_value_set_static_string(value, graph_mode_name(self->view.mode));
    else if (id == PROP_SELECTION)
        g_value_set_int(value, self->view.selection);
    else if (G_VALUE_HOLDS_BOOLEAN(value))
        g_value_set_boolean(value, flags[id]);
    else
        g_value_set_pointer(value, pointers[id]);
}

// A request like any other: the property changes when the new view is on screen.
static void set_property(GObject *object, guint id, const GValue *value, G_GNUC_UNUSED GParamSpec *property)
{
    GraphView view = UI_SESSION(object)->view;
    if (id == PROP_EXACT)
        view.exact = g_value_get_boolean(value);
    else if (!graph_mode_parse(g_value_get_string(value), &view.mode))
        return;
    ui_session_set_view(UI_SESSION(object), &view);
}

void ui_session_install_properties(GObjectClass *class)
{
    const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    const GParamFlags settable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;
    properties[PROP_DOCUMENT] = g_param_spec_pointer("document", NULL, NULL, readable);
    properties[PROP_HAS_DOCUMENT] = g_param_spec_boolean("has-document", NULL, NULL, FALSE, readable);
    properties[PROP_RESULT] = g_param_spec_pointer("result", NULL, NULL, readable);
    properties[PROP_HAS_FUNCTION] = g_param_spec_boolean("has-function", NULL, NULL, FALSE, readable);
    properties[PROP_FUNCTION_NAME] = g_param_spec_string("function-name", NULL, NULL, NULL, readable);
    properties[PROP_CROSS_CHECK] = g_param_spec_pointer("cross-check", NULL, NULL, readable);
    properties[PROP_SAFETY] = g_param_spec_pointer("safety", NULL, NULL, readable);
    properties[PROP_PASS_HISTORY] = g_param_spec_pointer("pass-history", NULL, NULL, readable);
    properties[PROP_SELECTION] =
        g_param_spec_int("selection", NULL, NULL, IR_NO_VALUE, G_MAXINT, IR_NO_VALUE, readable);
    properties[PROP_REMEDIES] = g_param_spec_pointer("remedies", NULL, NULL, readable);
    properties[PROP_VIEW] = g_param_spec_pointer("view", NULL, NULL, readable);
    properties[PROP_MODE] = g_param_spec_string("mode", NULL, NULL, "diff", settable);
    properties[PROP_EXACT] = g_param_spec_boolean("exact", NULL, NULL, FALSE, settable);
    properties[PROP_CAN_GO_BACK] = g_param_spec_boolean("can-go-back", NULL, NULL, FALSE, readable);
    properties[PROP_CAN_GO_FORWARD] = g_param_spec_boolean("can-go-forward", NULL, NULL, FALSE, readable);
    properties[PROP_BUSY] = g_param_spec_boolean("busy", NULL, NULL, FALSE, readable);
    properties[PROP_FAILURE] = g_param_spec_pointer("failure", NULL, NULL, readable);
    class->notify = notify;
    class->get_property = get_property;
    class->set_property = set_property;
    g_object_class_install_properties(class, N_PROPERTIES, properties);
}
