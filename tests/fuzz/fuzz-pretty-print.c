// Says every instruction of a module, valid or not, and of what the optimizer makes of it. All must be one-line UTF-8.
#include "core/arc/arc.h"
#include "core/explain/text/pretty-print.h"
#include "core/llvm/reader.h"
#include "core/llvm/verify.h"
#include "tests/fuzz/target.h"

#include <llvm-c/Core.h>
#include <sanitizer/lsan_interface.h>
#include <string.h>

static void check(char *text)
{
    g_assert(g_utf8_validate(text, -1, NULL) && !strchr(text, '\n'));
    g_free(text);
}

static void say_function(const IrModule *module, const IrFunction *function)
{
    for (IrBlockId id = 0; id < (IrBlockId)function->blocks->len; id++)
        check(explain_block_name(module, function, id));
    for (IrValueId id = 0; id < (IrValueId)function->values->len; id++) {
        check(explain_value_name(module, function, id));
        if (ir_value(function, id)->kind != IR_INSTRUCTION)
            continue;
        check(explain_instruction(module, function, id));
        check(explain_mention(module, function, id));
        check(explain_callee(module, function, id));
        check(explain_exact(module, function, id));
        explain_is_implicit(module, function, id);
    }
}

static void say_module(const IrModule *module, bool is_valid)
{
    ArcJob job = {.module = module, .pipeline = {.count = 2, .passes = {ARC_PASS_OPTIMIZE, ARC_PASS_CONTRACT}}};
    for (; job.function < (IrFunctionId)module->functions->len; job.function++) {
        char *name = explain_function_name(module, job.function);
        g_assert(explain_find_function(module, name, NULL) != IR_NO_FUNCTION);
        check(name);
        say_function(module, ir_module_function(module, job.function));
        if (is_valid) {
            g_autoptr(Journal) journal = journal_new(JOURNAL_EDITS_ONLY);
            g_autoptr(IrFunction) result = arc_run(&job, journal);
            say_function(module, result);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) text = g_string_free_to_bytes(g_string_new_len((const char *)data, (gssize)size));
    // LLVM prints some NUL bytes unescaped. That fails an assertion, which the program reports as an error.
    if (llvm_is_bitcode(text) || memchr(data, 0, size))
        return -1;
    // LLVM's parser leaks on some errors.
    __lsan_disable();
    g_autoptr(LlvmModule) source = llvm_module_parse(text, "input", NULL);
    __lsan_enable();
    if (!source)
        return -1;

    g_auto(LlvmFaults) faults = {0};
    // LLVM's verifier crashes on a malformed module flag.
    bool has_flags = LLVMGetNamedMetadataNumOperands(source, "llvm.module.flags") > 0;
    bool is_valid = !has_flags && llvm_verify(source, &faults, NULL) && !faults.invalid;
    LlvmReadOptions options = {.with_text = true, .with_locations = is_valid && !faults.broken_debug_info};
    g_autoptr(LlvmReading) reading = llvm_read(source, &options);
    say_module(reading->module, is_valid);
    return 0;
}
