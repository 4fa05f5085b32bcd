// What to load, what a load has to say about it, and how it fails.
#pragma once

#include "core/arc/options.h"

typedef struct InputCache InputCache;

// Borrows everything that it points to.
typedef struct {
    const char *path;               // "-" is standard input; with `contents`, only a name for messages
    GBytes *contents;               // IR to use instead of the file's, or NULL
    const char *const *clang_flags; // for Objective-C; ends in NULL, or is NULL
    const char *prepare;            // an LLVM pipeline to run first; NULL or empty for none
    ArcPipeline pipeline;           // the passes that will be shown
    bool version_chosen;            // the user named the pipeline's version, even if it is the default
    const char *clang;              // the program; NULL or empty for the usual one
    // At most one of these gives another optimizer's result. Each may be NULL or empty.
    const char *against;      // a file that has it
    const char *opt;          // a program like LLVM's opt
    GBytes *against_contents; // with `contents`: IR to use instead of that file's, which is then only a name; or NULL
    const char *database;     // the compile_commands.json to try before those above the file; or NULL
    InputCache *cache;        // shared by a series of loads on one thread; or NULL
} InputRequest;

typedef enum { INPUT_TEXT, INPUT_BITCODE, INPUT_SOURCE, INPUT_LOG } InputFormat;

typedef enum {
    INPUT_NOTICE_CLANG, // its warnings, as it printed them
    INPUT_NOTICE_COMPILER_DIFFERS,
    INPUT_NOTICE_CONTRACT_UNUSED,
    INPUT_NOTICE_UPGRADED,
    INPUT_NOTICE_PLAIN_NAMES,
    INPUT_NOTICE_DEBUG_INFO,
    INPUT_NOTICE_INVALID_FUNCTION,
    INPUT_NOTICE_UNOPTIMIZED,
    INPUT_NOTICE_BUILD_FLAGS, // where the compilation differs from the build's
    INPUT_NOTICE_UNUSED_FLAGS,
    INPUT_NOTICE_COMPILER_AGREES,
    INPUT_NOTICE_ASSUMED,      // what stands in for the missing parts of a module
    INPUT_NOTICE_LOG,          // where a log lacks the dumps that were wanted
    INPUT_NOTICE_OTHER_PASSES, // the file is about other ARC passes than those shown
    INPUT_NOTICE_SWIFT,
    INPUT_NOTICE_OTHER_VERSION, // another LLVM made the file
} InputNoticeKind;

typedef struct {
    InputNoticeKind kind;
    char *message;  // whole sentences in valid UTF-8, without the file's name
    char *pipeline; // the preparation to offer, or NULL
} InputNotice;

// An empty array of InputNotice that owns its entries.
GPtrArray *input_notices_new(void);
G_GNUC_PRINTF(3, 4) InputNotice *input_notices_add(GPtrArray *notices, InputNoticeKind kind, const char *format, ...);

// A message is ready to show: `file:line:column: cause`, `file: cause`, or clang's own lines. It may have several
// lines.
#define INPUT_ERROR (input_error_quark())
typedef enum { INPUT_ERROR_FAILED } InputError;
GQuark input_error_quark(void);

// The name that messages give the file: valid UTF-8.
char *input_request_name(const InputRequest *request);
// Whether the path ends in .m, .mm, .mi or .mii, in either case.
bool input_is_source(const char *path);
// Whether it goes through clang: by its path, or by -x among the flags unless the path is that of IR.
bool input_request_is_source(const InputRequest *request);
bool input_request_prepares(const InputRequest *request);
// Adds the options that tell a child `arcscope` the request, but not its path or contents. They end in clang's flags.
void input_request_add_options(const InputRequest *request, GStrvBuilder *arguments);
// The place in the request's own text that an error cites, counted from 1. False when it cites none.
bool input_error_place(const GError *error, const InputRequest *request, guint *line, guint *column);
