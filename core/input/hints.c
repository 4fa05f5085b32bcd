// Signs in a file that arcscope is not looking at what its author cares about.
#include "core/input/hints.h"

#include "core/input/request.h"
#include "core/ir/lines.h"

#include <llvm-c/Core.h>

// The ARC passes that a command names, as -passes=objc-arc or as -objc-arc, in the form that --passes takes.
static char *named_passes(const char *command, gsize length)
{
    g_autoptr(GRegex) pass =
        g_regex_new("(?:[=,('\"]| --?)(objc-arc(?:-contract|-expand)?)(?![-\\w.])", G_REGEX_RAW, 0, NULL);
    GString *passes = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(pass, command, (gssize)length, 0, 0, &match, NULL);
    for (guint i = 0; i < ARC_MAX_PASSES && g_match_info_matches(match); i++, g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(passes, "%s%s", passes->len ? "," : "", name);
    }
    return g_string_free(passes, FALSE);
}

void input_notice_run_lines(const char *text, const ArcPipeline *pipeline, GPtrArray *notices)
{
    g_autofree char *shown = arc_pipeline_to_string(pipeline);
    g_autofree char *other = NULL;
    for (const char *run = strstr(text, "RUN:"); run && pipeline->count > 0; run = strstr(ir_next_line(run), "RUN:")) {
        g_autofree char *passes = named_passes(run, strcspn(run, "\n"));
        if (g_str_equal(passes, shown))
            return;
        if (*passes && !other)
            other = g_steal_pointer(&passes);
    }
    if (other)
        input_notices_add(notices, INPUT_NOTICE_OTHER_PASSES,
                          "This test's RUN line names %s, but what is shown is %s. Try --passes=%s", other, shown,
                          other);
}

void input_notice_swift(LlvmModule *module, GPtrArray *notices)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        size_t length = 0;
        const char *name = LLVMGetValueName2(function, &length);
        if (ir_is_swift_counting(name) && LLVMGetFirstUse(function)) {
            input_notices_add(notices, INPUT_NOTICE_SWIFT,
                              "This IR is from Swift. Calls such as swift_retain and swift_release belong to Swift's "
                              "own optimizer; to LLVM's ARC passes they are ordinary calls, so they are not listed.");
            return;
        }
    }
}
