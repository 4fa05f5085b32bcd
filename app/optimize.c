// Optimizes the subject's own LLVM module. One thread decides while another writes the edits back and verifies them.
#include "app/subject.h"
#include "core/llvm/writer.h"

#include <llvm-c/Analysis.h>

// To wake the writer costs as much as to optimize a small function.
enum { BATCH = 64 };

typedef struct {
    Journal *journal;
    bool needs_verifying;
} Outcome;

typedef struct {
    const AppSubject *subject;
    IrFunctionId end;
    GPtrArray *results;
    GAsyncQueue *batches; // GArray of Outcome, in module order
} Work;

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

static bool needs_verifying(const AppSubject *subject, IrFunctionId id)
{
    const IrFunction *input = ir_module_function(subject->ir, id);
    // The verifier cannot leave debug info out of its verdict on one function.
    return !subject->input->faults.broken_debug_info && !input->info.invalid &&
           (id == subject->chosen || is_delicate(input));
}

static Outcome decide_one(const Work *work, IrFunctionId id)
{
    const AppSubject *subject = work->subject;
    Outcome outcome = {journal_new(JOURNAL_EDITS_ONLY), needs_verifying(subject, id)};
    ArcJob job = {subject->ir, id, work->results, subject->options->pipeline, app_subject_assumptions(subject, id)};
    if (work->results)
        g_ptr_array_add(work->results, arc_run(&job, outcome.journal));
    else
        arc_run_in_place(&job, subject->ir, outcome.journal);
    return outcome;
}

// In module order, since some rules look at the results for earlier functions.
static gpointer decide(gpointer data)
{
    const Work *work = data;
    for (IrFunctionId id = 0; id < work->end;) {
        GArray *batch = g_array_sized_new(FALSE, FALSE, sizeof(Outcome), BATCH);
        for (; id < work->end && batch->len < BATCH; id++) {
            Outcome outcome = decide_one(work, id);
            g_array_append_val(batch, outcome);
        }
        g_async_queue_push(work->batches, batch);
    }
    return NULL;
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
        g_autoptr(GArray) batch = g_async_queue_pop(batches);
        for (guint i = 0; i < batch->len; i++, id++) {
            Outcome outcome = g_array_index(batch, Outcome, i);
            g_autoptr(Journal) journal = outcome.journal;
            if (!whole && id != subject->chosen)
                continue;
            llvm_write(writer, id, journal);
            if (broken == IR_NO_FUNCTION && outcome.needs_verifying &&
                LLVMVerifyFunction(subject->reading->functions->pdata[id], LLVMReturnStatusAction))
                broken = id;
        }
    }
    if (thread)
        g_thread_join(thread);
    return broken;
}
