// A file loaded by a child process: both ends of the pipe.
#include "core/input/document.h"

#include "core/base/process.h"
#include "core/input/file.h"
#include "core/ir/transfer.h"

#include <unistd.h>

InputDocument *input_document_new(void)
{
    InputDocument *document = g_atomic_rc_box_new0(InputDocument);
    document->notices = input_notices_new();
    return document;
}

InputDocument *input_document_ref(InputDocument *document)
{
    return g_atomic_rc_box_acquire(document);
}

static void clear_document(gpointer data)
{
    InputDocument *document = data;
    g_clear_pointer(&document->ir, ir_module_unref);
    g_ptr_array_unref(document->notices);
    g_bytes_unref(document->editable);
    g_bytes_unref(document->text);
    g_bytes_unref(document->unprepared);
    g_bytes_unref(document->piped);
    g_free(document->source_path);
    g_free(document->compiler);
    g_bytes_unref(document->other_text);
    g_free(document->other_name);
    g_clear_pointer(&document->other, ir_module_unref);
    g_clear_pointer(&document->differences, g_ptr_array_unref);
}

void input_document_unref(InputDocument *document)
{
    g_atomic_rc_box_release_full(document, clear_document);
}

ArcPipeline input_document_pipeline(const InputDocument *document, ArcPipeline requested)
{
    if (requested.version == ARC_DEFAULT_VERSION && document->compiler)
        requested.version = document->version;
    return requested;
}

bool input_document_was_compared(const InputDocument *document, ArcPipeline pipeline, const GArray *assumptions)
{
    pipeline = input_document_pipeline(document, pipeline);
    return document->differences && arc_pipeline_equal(&pipeline, &document->compared) && assumptions->len == 0;
}

// Both kinds of text travel as an empty piece when they are NULL.
static void put_string(FILE *out, const char *text)
{
    ir_transfer_put(out, text, text ? strlen(text) : 0);
}

static void put_bytes(FILE *out, GBytes *bytes)
{
    ir_transfer_put(out, bytes ? g_bytes_get_data(bytes, NULL) : NULL, bytes ? g_bytes_get_size(bytes) : 0);
}

static char *take_string(IrTransfer *transfer)
{
    gsize size = 0;
    const char *piece = ir_transfer_take(transfer, &size);
    return size ? g_strndup(piece, size) : NULL;
}

// A copy, so that the whole transfer need not stay in memory.
static GBytes *take_bytes(IrTransfer *transfer)
{
    gsize size = 0;
    const char *piece = ir_transfer_take(transfer, &size);
    return size ? g_bytes_new_take(g_memdup2(piece, size + 1), size) : NULL;
}

bool input_document_send(const InputDocument *document, FILE *out)
{
    ir_transfer_put(out, &document->format, sizeof document->format);
    ir_transfer_put(out, &document->version, sizeof document->version);
    put_string(out, document->source_path);
    put_bytes(out, document->editable);
    put_bytes(out, document->text == document->editable ? NULL : document->text);
    put_bytes(out, document->unprepared);
    put_bytes(out, document->piped);
    ir_transfer_put(out, &document->notices->len, sizeof document->notices->len);
    for (guint i = 0; i < document->notices->len; i++) {
        const InputNotice *notice = document->notices->pdata[i];
        ir_transfer_put(out, &notice->kind, sizeof notice->kind);
        put_string(out, notice->message);
        put_string(out, notice->pipeline);
    }
    put_bytes(out, document->other_text);
    put_string(out, document->other_name);
    if (document->other_text)
        ir_transfer_put_module(out, document->other);
    ir_transfer_put_module(out, document->ir);
    put_string(out, document->compiler);
    ir_transfer_put(out, &document->compared, sizeof document->compared);
    // With its NUL, to tell an empty one from none.
    for (guint i = 0; document->other_name && i < document->differences->len; i++) {
        const char *difference = document->differences->pdata[i];
        ir_transfer_put(out, difference, difference ? strlen(difference) + 1 : 0);
    }
    return fflush(out) == 0 && !ferror(out);
}

static void take_notices(IrTransfer *transfer, GPtrArray *notices)
{
    guint count = 0;
    ir_transfer_take_into(transfer, &count, sizeof count);
    for (guint i = 0; i < count && !transfer->failed; i++) {
        InputNoticeKind kind = INPUT_NOTICE_CLANG;
        ir_transfer_take_into(transfer, &kind, sizeof kind);
        gsize size = 0;
        InputNotice *notice = input_notices_add(notices, kind, "%s", ir_transfer_take(transfer, &size));
        notice->pipeline = take_string(transfer);
    }
}

static void take_differences(IrTransfer *transfer, InputDocument *document)
{
    document->compiler = take_string(transfer);
    ir_transfer_take_into(transfer, &document->compared, sizeof document->compared);
    if (!document->other_name)
        return;
    document->differences = g_ptr_array_new_with_free_func(g_free);
    while (!transfer->failed && document->differences->len < document->ir->functions->len)
        g_ptr_array_add(document->differences, take_string(transfer));
}

static InputDocument *receive(GBytes *bytes)
{
    IrTransfer transfer = {.bytes = bytes};
    g_autoptr(InputDocument) document = input_document_new();
    ir_transfer_take_into(&transfer, &document->format, sizeof document->format);
    ir_transfer_take_into(&transfer, &document->version, sizeof document->version);
    document->source_path = take_string(&transfer);
    document->editable = take_bytes(&transfer);
    document->text = take_bytes(&transfer);
    document->unprepared = take_bytes(&transfer);
    document->piped = take_bytes(&transfer);
    take_notices(&transfer, document->notices);
    document->other_text = take_bytes(&transfer);
    document->other_name = take_string(&transfer);
    document->other = document->other_text ? ir_transfer_take_module(&transfer) : NULL;
    document->ir = ir_transfer_take_module(&transfer);
    take_differences(&transfer, document);
    if (transfer.failed || !document->editable)
        return NULL;
    if (!document->text)
        document->text = g_bytes_ref(document->editable);
    return g_steal_pointer(&document);
}

static GStrv child_options(const InputRequest *request)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *path = g_strconcat("--path=", request->path, NULL);
    g_strv_builder_add_many(builder, path, request->contents ? "--piped" : NULL, NULL);
    g_autofree char *size = request->against_contents
                                ? g_strdup_printf("--against-size=%zu", g_bytes_get_size(request->against_contents))
                                : NULL;
    g_strv_builder_add_many(builder, size, NULL);
    input_request_add_options(request, builder);
    return g_strv_builder_end(builder);
}

static GSubprocess *start_child(const char *const *options, GSubprocessFlags input, GError **error)
{
    g_autofree char *program = base_sibling_program("arcscope");
    g_autofree char *parent = g_strdup_printf("--parent=%d", getpid());
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "load", parent, NULL);
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return base_spawn_follower((const char *const *)arguments,
                               G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE | input, error);
}

GSubprocess *input_loader_start(void)
{
    return start_child((const char *[]){"--await-options", NULL}, G_SUBPROCESS_FLAGS_STDIN_PIPE, NULL);
}

void input_loader_free(GSubprocess *loader)
{
    g_subprocess_force_exit(loader);
    g_object_unref(loader);
}

static void explain_failure(GSubprocess *child, GBytes *messages, const char *name, GError **error)
{
    g_autofree char *said = input_bytes_to_message(messages);
    if (g_subprocess_get_if_signaled(child))
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: the process that was reading it ended: %s", name,
                    g_strsignal(g_subprocess_get_term_sig(child)));
    else if (*said && !g_subprocess_get_successful(child))
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED, said);
    else
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: the process that was reading it gave no result", name);
}

// The other result follows the input, in one stream.
static GBytes *piped_contents(const InputRequest *request)
{
    if (!request->against_contents)
        return request->contents ? g_bytes_ref(request->contents) : NULL;
    GByteArray *both = g_bytes_unref_to_array(g_bytes_ref(request->contents));
    return g_byte_array_free_to_bytes(g_byte_array_append(both, g_bytes_get_data(request->against_contents, NULL),
                                                          g_bytes_get_size(request->against_contents)));
}

static InputDocument *await_document(GSubprocess *child, GBytes *piped, const char *name, GCancellable *cancellable,
                                     GError **error)
{
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) messages = NULL;
    if (!child || !base_communicate(child, piped, cancellable, &output, &messages, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    InputDocument *document = g_subprocess_get_successful(child) ? receive(output) : NULL;
    if (!document)
        explain_failure(child, messages, name, error);
    return document;
}

InputDocument *input_document_load(const InputRequest *request, GCancellable *cancellable, GError **error)
{
    g_autofree char *name = input_request_name(request);
    if (request->contents && !input_check_size(g_bytes_get_size(request->contents), false, name, error))
        return NULL;
    g_auto(GStrv) options = child_options(request);
    GSubprocessFlags input = request->contents ? G_SUBPROCESS_FLAGS_STDIN_PIPE : G_SUBPROCESS_FLAGS_STDIN_INHERIT;
    g_autoptr(GSubprocess) child = start_child((const char *const *)options, input, error);
    g_autoptr(GBytes) piped = piped_contents(request);
    return await_document(child, piped, name, cancellable, error);
}

InputDocument *input_document_load_with(GSubprocess *loader, const InputRequest *request, GCancellable *cancellable,
                                        GError **error)
{
    // The options take the place of standard input.
    if (!loader || !g_subprocess_get_identifier(loader) || request->contents || g_str_equal(request->path, "-"))
        return input_document_load(request, cancellable, error);
    g_autofree char *name = input_request_name(request);
    g_auto(GStrv) options = child_options(request);
    GString *line = g_string_new(NULL);
    for (char **option = options; *option; option++) {
        g_autofree char *quoted = g_shell_quote(*option);
        g_string_append_c(g_string_append(line, quoted), ' ');
    }
    g_autoptr(GBytes) piped = g_string_free_to_bytes(line);
    return await_document(loader, piped, name, cancellable, error);
}
