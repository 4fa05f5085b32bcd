// Whether the user's compiler, or LLVM's own passes in a child `arcscope check`, give our result for one function.
#include "core/check/cross.h"

#include "core/base/process.h"

#include <json-glib/json-glib.h>

static const struct {
    const char *name;
    const char *before_producer;
    const char *after_producer;
} OUTCOMES[] = {
    [CHECK_CROSS_SAME] = {"same", "Same result as ", ""},
    [CHECK_CROSS_DIFFERENT] = {"different", "Differs from ", ""},
    [CHECK_CROSS_NOT_COMPARED] = {"not-compared", "Not compared with ", ""},
    [CHECK_CROSS_LLVM_FAILED] = {"llvm-failed", "", " gives no result to compare with"},
};

const char *check_cross_name(CheckCrossOutcome outcome)
{
    return OUTCOMES[outcome].name;
}

CheckCross *check_cross_new(CheckCrossOutcome outcome, const char *producer, const char *detail)
{
    CheckCross *cross = g_new(CheckCross, 1);
    *cross = (CheckCross){
        .outcome = outcome,
        .producer = g_strdup(producer),
        .headline = g_strconcat(OUTCOMES[outcome].before_producer, producer, OUTCOMES[outcome].after_producer, NULL),
        .detail = g_utf8_make_valid(detail, -1),
    };
    return cross;
}

CheckCross *check_cross_of_document(const InputDocument *document, IrFunctionId function, bool compared)
{
    const char *difference = document->differences ? document->differences->pdata[function] : NULL;
    // A compiler that differs from our rules casts doubt on every what-if too.
    if (!difference || !(compared || (*difference && document->compiler)))
        return NULL;
    return check_cross_new(*difference ? CHECK_CROSS_DIFFERENT : CHECK_CROSS_SAME, document->other_name, difference);
}

CheckCross *check_cross_of_version(ArcVersion version)
{
    g_autofree char *producer = g_strdup_printf("LLVM %u", arc_version_number(version));
    return version == ARC_DEFAULT_VERSION ? NULL : check_cross_new(CHECK_CROSS_NOT_COMPARED, producer, "");
}

static GStrv command_line(const CheckCrossRequest *request)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, request->program, "check", "--json", NULL);
    g_autofree char *function = g_strconcat("--function=", request->function, NULL);
    g_strv_builder_add_many(builder, function, "--passes", request->passes, NULL);
    for (guint i = 0; request->assume && request->assume[i]; i++)
        g_strv_builder_add_many(builder, "--assume", request->assume[i], NULL);
    g_strv_builder_add(builder, "-");
    return g_strv_builder_end(builder);
}

static char *to_text(GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_strchomp(g_utf8_make_valid(size > 0 ? data : "", (gssize)size));
}

static CheckCross *read_answer(GBytes *output, GError **error)
{
    g_autofree char *text = to_text(output);
    g_autoptr(JsonNode) root = json_from_string(text, error);
    if (!root)
        return NULL;
    JsonArray *functions = json_object_get_array_member(json_node_get_object(root), "functions");
    JsonObject *llvm = json_object_get_object_member(json_array_get_object_element(functions, 0), "llvm");
    CheckCrossOutcome outcome = CHECK_CROSS_SAME;
    while (outcome != CHECK_CROSS_LLVM_FAILED &&
           !g_str_equal(OUTCOMES[outcome].name, json_object_get_string_member(llvm, "outcome")))
        outcome++;
    return check_cross_new(outcome, CHECK_CROSS_LLVM, json_object_get_string_member(llvm, "detail"));
}

CheckCross *check_cross_run(const CheckCrossRequest *request, GCancellable *cancellable, GError **error)
{
    g_auto(GStrv) arguments = command_line(request);
    GSubprocessFlags pipes =
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
    g_autoptr(GSubprocess) child = base_spawn((const char *const *)arguments, NULL, pipes, error);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) messages = NULL;
    if (!child || !base_communicate(child, request->ir, cancellable, &output, &messages, error))
        return NULL;
    if (g_subprocess_get_if_exited(child) && g_subprocess_get_exit_status(child) <= 1 && g_bytes_get_size(output) > 0)
        return read_answer(output, error);
    g_autofree char *message = to_text(messages);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "The comparison with LLVM did not finish. %s", message);
    return NULL;
}

void check_cross_free(CheckCross *cross)
{
    g_free(cross->producer);
    g_free(cross->headline);
    g_free(cross->detail);
    g_free(cross);
}
