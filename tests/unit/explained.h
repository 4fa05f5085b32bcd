// Loads and optimizes a file for a test.
#pragma once

#include "core/explain/module.h"
#include "core/input/load.h"

static inline void explained_note(const char *activity)
{
    g_test_message("%s", activity);
}

static inline ExplainModule *explained_module(const char *path, const char *passes)
{
    g_autoptr(GError) error = NULL;
    ArcPipeline pipeline = {0};
    arc_pipeline_parse(passes, &pipeline, &error);
    g_assert_no_error(error);
    g_autoptr(InputModule) input = input_load(&(InputRequest){.path = path}, INPUT_DROP_TEXTS, explained_note, &error);
    g_assert_no_error(error);
    g_autoptr(LlvmReading) reading = input_module_read(input, true);
    return explain_module_new(input->document, pipeline, NULL, NULL, NULL);
}

// The first function of a bundled example.
static inline Result *explained_example(const char *name)
{
    g_autofree char *path = g_build_filename("data", "examples", name, NULL);
    g_autoptr(ExplainModule) module = explained_module(path, "objc-arc");
    return explain_result_new(module, 0, NULL);
}
