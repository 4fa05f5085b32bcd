// Runs LLVM's own ARC passes in a forked copy of this process, so that they see exactly the module that we saw and
// may crash. The copy works function by function; when it dies, a new one starts without the function to blame.
#include "app/commands/check.h"
#include "core/arc/analysis/identity.h"
#include "core/base/process.h"
#include "core/input/comparable.h"
#include "core/llvm/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

enum { SECONDS_PER_FUNCTION = 300, MAX_MEGABYTES = 1000, EXIT_INVALID_IR = 3, EXIT_TOO_MUCH_MEMORY = 4 };

// LLVM's objc-arc visits every pointer at every instruction. With this limit its time is linear in a function's size.
enum { MAX_POINTERS = 512 };

// Global, because a signal handler takes no argument of ours.
static long megabytes_at_start;

static long peak_megabytes(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss / 1000000;
#else
    return usage.ru_maxrss * 1024 / 1000000;
#endif
}

static void check_memory(G_GNUC_UNUSED int number)
{
    if (peak_megabytes() - megabytes_at_start > MAX_MEGABYTES)
        _exit(EXIT_TOO_MUCH_MEMORY);
}

// LLVM's pass needs memory for blocks times pointers. A resource limit would also count what the allocator has only
// reserved, and macOS enforces none.
static void watch_memory(void)
{
    const struct timeval interval = {.tv_usec = 10000};
    megabytes_at_start = peak_megabytes();
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = check_memory, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL);
}

static IrFunctionId count_wanted(const AppLoadedInput *loaded)
{
    return loaded->chosen == IR_NO_FUNCTION ? (IrFunctionId)loaded->ir->functions->len : loaded->chosen + 1;
}

static void make_assumptions(const AppLoadedInput *loaded)
{
    if (loaded->chosen == IR_NO_FUNCTION)
        return;
    g_autoptr(LlvmWriter) writer = llvm_writer_new(loaded->reading);
    g_autoptr(Journal) journal = journal_new(JOURNAL_EDITS_ONLY);
    ir_function_free(app_check_input(loaded, loaded->chosen, journal));
    llvm_write(writer, loaded->chosen, journal);
}

// Broken debug info can make a function fail the verifier beforehand.
static void run_passes(LLVMValueRef function, const char *passes, LLVMPassBuilderOptionsRef options)
{
    bool was_valid = !LLVMVerifyFunction(function, LLVMReturnStatusAction);
    alarm(SECONDS_PER_FUNCTION);
    if (LLVMRunPassesOnFunction(function, passes, NULL, options))
        _exit(EXIT_FAILURE);
    if (was_valid && LLVMVerifyFunction(function, LLVMReturnStatusAction))
        _exit(EXIT_INVALID_IR);
}

// `current` is shared with the parent.
G_GNUC_NORETURN static void be_child(const AppLoadedInput *loaded, const GPtrArray *failures,
                                     volatile IrFunctionId *current, int output)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0)
        dup2(nowhere, STDERR_FILENO);
    make_assumptions(loaded);
    const char *passes = arc_pipeline_to_string(&loaded->pipeline);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    watch_memory();
    for (IrFunctionId id = 0; loaded->pipeline.count > 0 && id < count_wanted(loaded); id++) {
        *current = id;
        if (!failures->pdata[id])
            run_passes(loaded->reading->functions->pdata[id], passes, options);
    }
    *current = IR_NO_FUNCTION;
    alarm(0);
    signal(SIGPROF, SIG_IGN);
    FILE *stream = fdopen(output, "w");
    bool written = stream && fputs(g_bytes_get_data(llvm_module_print(loaded->module->llvm), NULL), stream) >= 0;
    _exit(written && fclose(stream) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static GBytes *read_to_end(int descriptor)
{
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(descriptor);
    g_io_channel_set_encoding(channel, NULL, NULL);
    char *text = NULL;
    gsize size = 0;
    g_io_channel_read_to_end(channel, &text, &size, NULL);
    return g_bytes_new_take(text ? text : g_strdup(""), size);
}

static CheckCross *llvm_failed(const char *detail)
{
    return check_cross_new(CHECK_CROSS_LLVM_FAILED, CHECK_CROSS_LLVM, detail);
}

// The RC identity roots that pairing would track.
static guint count_pointers(const IrFunction *function)
{
    g_autoptr(GHashTable) roots = g_hash_table_new(NULL, NULL);
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id++) {
        const IrValue *call = ir_value(function, id);
        if (call->runtime == IR_RUNTIME_RETAIN || call->runtime == IR_RUNTIME_RETAIN_RV ||
            call->runtime == IR_RUNTIME_RELEASE)
            g_hash_table_add(roots, GINT_TO_POINTER(arc_argument_root(function, id)));
        else if (call->flags & IR_ATTACHED_CALL)
            g_hash_table_add(roots, GINT_TO_POINTER(id));
    }
    return g_hash_table_size(roots);
}

// Why LLVM is not to be asked about a function, or NULL.
static CheckCross *find_obstacle(const IrFunction *function, const ArcPipeline *pipeline)
{
    if (function->info.invalid)
        return llvm_failed("The function fails its verifier.");
    bool pairs = false;
    for (guint i = 0; i < pipeline->count; i++)
        pairs |= pipeline->passes[i] == ARC_PASS_OPTIMIZE && !(function->info.flags & IR_FUNCTION_OPTNONE);
    guint pointers = pairs ? count_pointers(function) : 0;
    if (pointers <= MAX_POINTERS)
        return NULL;
    g_autofree char *detail = g_strdup_printf(
        "The function retains or releases %u pointers. LLVM's pass takes quadratic time, and is run on at most %d. "
        "--opt opt-22 compares without that limit.",
        pointers, MAX_POINTERS);
    return check_cross_new(CHECK_CROSS_NOT_COMPARED, CHECK_CROSS_LLVM, detail);
}

static char *describe_failure(int status)
{
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_INVALID_IR)
        return g_strdup("LLVM's pass produced invalid IR.");
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_TOO_MUCH_MEMORY)
        return g_strdup_printf("LLVM's pass was stopped at its limit of %d MB of memory.", MAX_MEGABYTES);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return g_strdup_printf("LLVM's pass did not finish in %d seconds.", SECONDS_PER_FUNCTION);
    if (WIFSIGNALED(status))
        return g_strdup_printf("LLVM's pass crashed (%s).", g_strsignal(WTERMSIG(status)));
    return g_strdup("LLVM's pass crashed.");
}

static bool fail(GError **error)
{
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FORK, "arcscope: cannot start LLVM's passes: %s",
                g_strerror(errno));
    return false;
}

// Sets the reference's text, or else adds at least one failure.
static bool attempt(const AppLoadedInput *loaded, AppReference *reference, IrFunctionId *current, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return false;
    *current = IR_NO_FUNCTION;
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        base_follow_parent(GINT_TO_POINTER(parent));
        be_child(loaded, reference->failures, current, ends[1]);
    }
    close(ends[1]);
    g_autoptr(GBytes) text = read_to_end(ends[0]);
    close(ends[0]);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return fail(error);
    if (status == 0)
        reference->definitions = input_comparable_definitions(text);
    g_autofree char *detail = status != 0 ? describe_failure(status) : NULL;
    for (guint id = 0; detail && id < reference->failures->len; id++) {
        if (!reference->failures->pdata[id] && (*current == IR_NO_FUNCTION || *current == (IrFunctionId)id))
            reference->failures->pdata[id] = llvm_failed(detail);
    }
    return true;
}

AppReference *app_reference_new(const AppLoadedInput *loaded, GError **error)
{
    g_autoptr(AppReference) reference = g_new0(AppReference, 1);
    reference->failures = g_ptr_array_new();
    for (IrFunctionId id = 0; id < count_wanted(loaded); id++)
        g_ptr_array_add(reference->failures, find_obstacle(ir_module_function(loaded->ir, id), &loaded->pipeline));
    IrFunctionId *current = mmap(NULL, sizeof *current, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    bool ran = current != MAP_FAILED || fail(error);
    while (ran && !reference->definitions && g_ptr_array_find(reference->failures, NULL, NULL))
        ran = attempt(loaded, reference, current, error);
    munmap(current, sizeof *current);
    return ran ? g_steal_pointer(&reference) : NULL;
}

void app_reference_free(AppReference *reference)
{
    g_clear_pointer(&reference->definitions, g_ptr_array_unref);
    for (guint id = 0; id < reference->failures->len; id++)
        g_clear_pointer(&reference->failures->pdata[id], check_cross_free);
    g_ptr_array_unref(reference->failures);
    g_free(reference);
}
