// A file loaded by a child process, for callers that have no LLVM or must outlive its crashes.
#pragma once

#include "core/input/request.h"
#include "core/ir/module.h"

#include <gio/gio.h>
#include <stdio.h>

// Immutable. Each text is followed by a NUL byte that its size leaves out, and may hold bytes that are not UTF-8.
typedef struct {
    InputFormat format;
    IrModule *ir;       // read with text
    GPtrArray *notices; // InputNotice
    GBytes *editable;   // the IR before any preparation: a text file's own bytes, otherwise as LLVM prints it
    GBytes *text;       // IR that gives `ir` again when loaded with no preparation; `editable` when there was none
    GBytes *unprepared; // as LLVM prints the module before the preparation, to compare with `text`; or NULL
    GBytes *piped;      // a log or source that came through a pipe, and so cannot be read again; or NULL
    char *source_path;  // absolute: the Objective-C file, or the one that the IR names if it exists; or NULL
    ArcVersion version; // the request's; for source, unless that was chosen, the one that comes nearest to the compiler
    char *compiler;     // for source that was not prepared, such as "clang 22.1.8"; otherwise NULL

    // Whose result ours was compared with: the compiler's, a log's, or that of `against` or `opt`. Otherwise NULL.
    char *other_name;       // for people, such as "clang 23.1.3" or "the log"
    ArcPipeline compared;   // what ran on our side
    GPtrArray *differences; // by function: a unified diff from that result to ours, empty if the same, NULL if unknown
    // That result itself, which lacks the functions that it does not know. Both are NULL for a compiler that we
    // reproduce, or that ran other passes than those shown.
    GBytes *other_text;
    IrModule *other;
} InputDocument;

// Blocks until the child has ended. Cancelling kills it and gives G_IO_ERROR_CANCELLED; see request.h for other errors.
InputDocument *input_document_load(const InputRequest *request, GCancellable *cancellable, GError **error);

// A child that waits for one request, which then need not wait for the program to start. NULL if it cannot be started.
GSubprocess *input_loader_start(void);
void input_loader_free(GSubprocess *loader);
// The same as input_document_load(), which it calls where `loader` is NULL, has ended or cannot serve.
InputDocument *input_document_load_with(GSubprocess *loader, const InputRequest *request, GCancellable *cancellable,
                                        GError **error);

// The pipeline that was asked for, with the document's version in place of the default.
ArcPipeline input_document_pipeline(const InputDocument *document, ArcPipeline requested);
// Whether `differences` is about these passes with these ArcAssumptions.
bool input_document_was_compared(const InputDocument *document, ArcPipeline pipeline, const GArray *assumptions);

// With no notices and nothing else set.
InputDocument *input_document_new(void);
InputDocument *input_document_ref(InputDocument *document);
void input_document_unref(InputDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputDocument, input_document_unref)

// The child's side: writes what input_document_load() expects on its standard output. False when that fails.
bool input_document_send(const InputDocument *document, FILE *out);
