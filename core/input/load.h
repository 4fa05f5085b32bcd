// From what the user has to a verified LLVM module, in this process. Damaged input can crash LLVM: see InputWatcher.
#pragma once

#include "core/input/document.h"
#include "core/llvm/reader.h"
#include "core/llvm/verify.h"

// Told what LLVM is about to do, in words that follow "while", so that the caller can report a crash.
typedef void (*InputWatcher)(const char *activity);

typedef enum { INPUT_DROP_TEXTS, INPUT_KEEP_TEXTS } InputTexts;

typedef struct {
    LlvmModule *llvm;
    LlvmFaults faults;
    InputDocument *document; // without `ir`; has its texts only for INPUT_KEEP_TEXTS
} InputModule;

InputModule *input_load(const InputRequest *request, InputTexts texts, InputWatcher watcher, GError **error);
// With an empty document and nothing else.
InputModule *input_module_new(void);
void input_module_free(InputModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputModule, input_module_free)

typedef enum {
    INPUT_READ_WITHOUT_TEXT, // enough for the optimizer
    INPUT_READ_WITH_TEXT,
    INPUT_READ_AND_CONSUME, // with text, freeing LLVM's functions on the way
} InputReadMode;

// The model of a loaded module. Call it once: it also gives the document its `ir` and, with text, its `other`.
LlvmReading *input_module_read(const InputModule *module, InputReadMode mode);
