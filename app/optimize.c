// Optimizes a subject's LLVM module: one thread decides, while another writes the edits back and verifies them.
#include "app/subject.h"
#include "core/llvm/writer.h"

#include <llvm-c/Analysis.h>

// To wake the writer costs as much as to optimize a small function.
enum { BATCH = 64 };

typedef struct {
    const AppSubject *subject;
    IrFunctionId end;
    GPtrArray *results;
    GAsyncQueue *batches; // GPtrArray of Journal, in module order
} Work;

// In module order, since some rules look at the results for earlier functions.
static gpointer decide(gpointer data)
{
    const Work *work = data;
    const AppSubject *subject = work->subject;
    for (IrFunctionId id = 0; id < work->end;) {
        GPtrArray *batch = g_ptr_array_new_full(BATCH, (GDestroyNotify)journal_free);
        for (; id < work->end && batch->len < BATCH; id++) {
            Journal *journal = journal_new(JOURNAL_EDITS_ONLY);
            ArcJob job = {subject->ir, id, work->results, subject->options->pipeline,
                          app_subject_assumptions(subject, id)};
            g_ptr_array_add(work->results, arc_run(&job, journal));
            g_ptr_array_add(batch, journal);
        }
        g_async_queue_push(work->batches, batch);
    }
    return NULL;
}

// Where LLVM's own passes are known to go wrong. To verify every function again would add a tenth to the time.
static bool is_delicate(const IrFunction *function)
{
    for (IrValueId id = 0; id < (IrValueId)function->values->len; id++) {
        const IrValue *value = ir_value(function, id);
        if (value->opcode == IR_OP_CALLBR || value->tail == IR_TAIL_MUST || (value->flags & IR_OTHER_SPACE))
            return true;
    }
    return function->info.flags & IR_FUNCTION_FUNCLETS;
}

static bool is_broken(const AppSubject *subject, IrFunctionId id)
{
    const IrFunction *input = ir_module_function(subject->ir, id);
    // The verifier cannot leave debug info out of its verdict on one function.
    return !subject->input->faults.broken_debug_info && !input->info.invalid &&
           (id == subject->chosen || is_delicate(input)) &&
           LLVMVerifyFunction(subject->reading->functions->pdata[id], LLVMReturnStatusAction);
}

IrFunctionId app_subject_optimize(const AppSubject *subject, GPtrArray *results)
{
    bool whole = subject->chosen == IR_NO_FUNCTION;
    g_autoptr(GAsyncQueue) batches = g_async_queue_new();
    Work work = {subject, whole ? (IrFunctionId)subject->ir->functions->len : subject->chosen + 1, results, batches};
    GThread *thread = g_thread_try_new("optimizer", decide, &work, NULL);
    if (!thread)
        decide(&work);
    g_autoptr(LlvmWriter) writer = llvm_writer_new(subject->reading);
    IrFunctionId broken = IR_NO_FUNCTION;
    for (IrFunctionId id = 0; id < work.end;) {
        g_autoptr(GPtrArray) batch = g_async_queue_pop(batches);
        for (guint i = 0; i < batch->len; i++, id++) {
            if (!whole && id != subject->chosen)
                continue;
            llvm_write(writer, id, batch->pdata[i]);
            if (broken == IR_NO_FUNCTION && is_broken(subject, id))
                broken = id;
        }
    }
    if (thread)
        g_thread_join(thread);
    return broken;
}
