// Turns a crash of LLVM on the user's input, or a lack of memory, into a message and exit status 2.
#pragma once

// Names the file in those messages, from now on.
void app_guard_file(const char *name);
// Says what LLVM is about to do, in words that follow "while". NULL ends the watch: a crash elsewhere is a bug of
// arcscope's, and stays a crash.
void app_guard_watch(const char *activity);
// LLVM is about to write `draft`, which is to become `output`, so a crash or an interrupt removes it.
// NULL for both when it is done.
void app_guard_draft(const char *draft, const char *output);
// For a command's last step, when stopping halfway would leave a mix of old and new files.
void app_guard_ignore_interrupts(void);
