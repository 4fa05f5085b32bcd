// Any bytes as a deck: it is refused with a message, or it opens, and saving it gives a deck that saves the same again.
#include "core/export/deck/deck.h"
#include "tests/fuzz/target.h"

static const char *const samples[] = {"tests/inputs/version-1.arcscope", "tests/inputs/version-2.arcscope"};

static GPtrArray *documents; // of the samples
static bool is_ready;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names
InputDocument *__real_input_document_load(const InputRequest *request, GCancellable *cancellable, GError **error);
InputDocument *__wrap_input_document_load(const InputRequest *request, GCancellable *cancellable, GError **error);

// LLVM reads a deck's IR in a child, which is slow and is not ours to fuzz. So only the samples' IR is ever loaded, and
// the first of it stands for any other.
InputDocument *__wrap_input_document_load(const InputRequest *request, GCancellable *cancellable, GError **error)
{
    if (!is_ready) {
        InputDocument *loaded = __real_input_document_load(request, cancellable, error);
        if (loaded)
            g_ptr_array_add(documents, input_document_ref(loaded));
        return loaded;
    }
    for (guint i = 0; i < documents->len; i++) {
        InputDocument *known = documents->pdata[i];
        if (g_bytes_equal(known->text, request->contents) && !known->other_text == !request->against_contents)
            return input_document_ref(known);
    }
    return input_document_ref(documents->pdata[0]);
}
// NOLINTEND(bugprone-reserved-identifier)

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *count, G_GNUC_UNUSED char ***arguments)
{
    documents = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) deck = deck_open(samples[i], NULL, NULL, &error);
        g_assert_no_error(error);
    }
    is_ready = true;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) json = fuzz_bytes(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) deck = deck_parse(json, "talk", NULL, &error);
    if (!deck) {
        g_assert_true(g_str_has_prefix(error->message, "talk: "));
        return 0;
    }
    g_autoptr(GBytes) saved = deck_serialize(deck);
    g_autoptr(GArray) reopened = deck_parse(saved, "saved", NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) again = deck_serialize(reopened);
    g_assert_true(g_bytes_equal(saved, again));
    return 0;
}
