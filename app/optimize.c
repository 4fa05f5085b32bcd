// Optimizes a subject's LLVM module: one thread decides, while another writes the edits back.
#include "app/subject.h"
#include "core/llvm/writer.h"

typedef struct {
    const AppSubject *subject;
    IrFunctionId end;
    GPtrArray *results;
    GAsyncQueue *journals; // in module order
} Work;

// In module order, since some rules look at the results for earlier functions.
static gpointer decide(gpointer data)
{
    const Work *work = data;
    const AppSubject *subject = work->subject;
    for (IrFunctionId id = 0; id < work->end; id++) {
        Journal *journal = journal_new(JOURNAL_EDITS_ONLY);
        ArcJob job = {subject->ir, id, work->results, subject->options->pipeline, app_subject_assumptions(subject, id)};
        g_ptr_array_add(work->results, arc_run(&job, journal));
        g_async_queue_push(work->journals, journal);
    }
    return NULL;
}

void app_subject_optimize(const AppSubject *subject, GPtrArray *results)
{
    bool whole = subject->chosen == IR_NO_FUNCTION;
    g_autoptr(GAsyncQueue) journals = g_async_queue_new();
    Work work = {subject, whole ? (IrFunctionId)subject->ir->functions->len : subject->chosen + 1, results, journals};
    GThread *thread = g_thread_try_new("optimizer", decide, &work, NULL);
    if (!thread)
        decide(&work);
    g_autoptr(LlvmWriter) writer = llvm_writer_new(subject->reading);
    for (IrFunctionId id = 0; id < work.end; id++) {
        g_autoptr(Journal) journal = g_async_queue_pop(journals);
        if (whole || id == subject->chosen)
            llvm_write(writer, id, journal);
    }
    if (thread)
        g_thread_join(thread);
}
