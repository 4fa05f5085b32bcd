// Parsing and verifying IR, with an upgrade for text that LLVM 22 cannot read as it is.
#include "core/input/parse.h"

#include "core/input/file.h"
#include "core/input/paste/clean.h"
#include "core/input/upgrade/upgrade.h"
#include "core/ir/lines.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
    InputModule *module;
    const char *name;
    GError *failure; // of the attempt that got furthest
} Parse;

typedef struct {
    guint line; // G_MAXUINT for an error after parsing
    guint column;
    const char *cause;
} Place;

static Place find_place(const char *name, const GError *error)
{
    Place place = {G_MAXUINT, 0, error->message};
    char *end = error->message + strlen(name);
    if (error->code == LLVM_ERROR_SYNTAX && g_ascii_isdigit(end[1])) {
        place.line = g_ascii_strtoull(end + 1, &end, 10);
        place.column = g_ascii_strtoull(end + 1, &end, 10);
        place.cause = end + strlen(": ");
    }
    return place;
}

guint input_move_error(GError *error, const char *name, InputPlaceMap map, gconstpointer data)
{
    Place place = find_place(name, error);
    if (place.column == 0)
        return 0;
    map(&place.line, &place.column, data);
    char *message = g_strdup_printf("%s:%u:%u: %s", name, place.line, place.column, place.cause);
    g_free(error->message);
    error->message = message;
    return place.line;
}

void input_place_before_rewrite(guint *line, guint *column, gconstpointer rewrite)
{
    *column = input_rewrite_original_column(rewrite, *line, *column);
}

// Takes `error`, which an attempt on the result of `rewrite` gave, unless that is NULL.
static void record_failure(Parse *parse, GError *error, const InputRewrite *rewrite)
{
    if (rewrite)
        input_move_error(error, parse->name, input_place_before_rewrite, rewrite);
    Place place = find_place(parse->name, error);
    Place best = parse->failure ? find_place(parse->name, parse->failure) : (Place){0};
    // An undefined name is cited where it was used, but is found only once the parser has read on.
    bool further = place.line > best.line || (place.line == best.line && place.column > best.column) ||
                   g_str_has_prefix(find_place(parse->name, error).cause, "use of undefined");
    GError *loser = further ? parse->failure : error;
    parse->failure = further ? error : parse->failure;
    g_clear_error(&loser);
}

static bool attempt(Parse *parse, GBytes *contents, const InputRewrite *rewrite)
{
    InputModule *module = parse->module;
    GError *error = NULL;
    module->llvm = llvm_module_parse(contents, parse->name, &error);
    bool stripped = module->llvm && LLVMGetModuleDebugMetadataVersion(module->llvm) != LLVMDebugMetadataVersion() &&
                    LLVMStripModuleDebugInfo(module->llvm);
    if (module->llvm && llvm_verify(module->llvm, &module->faults, &error)) {
        if (stripped)
            input_notices_add(module->document->notices, INPUT_NOTICE_DEBUG_INFO,
                              "The debug info was dropped, as LLVM drops it, because the module flag \"Debug Info "
                              "Version\" is missing or is not %u.",
                              LLVMDebugMetadataVersion());
        return true;
    }
    if (module->llvm)
        g_prefix_error(&error, "%s: ", parse->name);
    llvm_faults_clear(&module->faults);
    g_clear_pointer(&module->llvm, llvm_module_free);
    record_failure(parse, error, rewrite);
    return false;
}

typedef enum { KEEP_DEBUG_INFO, DROP_DEBUG_INFO, DROP_OLD_DEBUG_INFO } DebugInfo;

// False also when there is nothing to change.
static bool attempt_upgraded(Parse *parse, const InputTokens *tokens, gsize size, DebugInfo debug_info)
{
    g_auto(InputRewrite) rewrite = input_rewrite_new(tokens, size);
    bool dropped = debug_info != KEEP_DEBUG_INFO && input_upgrade_drop_debug_info(&rewrite);
    if (debug_info == DROP_DEBUG_INFO && !dropped)
        return false;
    bool upgraded = input_upgrade_syntax(&rewrite);
    bool newer = input_upgrade_newer_syntax(&rewrite);
    g_autoptr(GBytes) text = upgraded || newer || dropped ? input_rewrite_apply(&rewrite) : NULL;
    if (!text || !attempt(parse, text, &rewrite))
        return false;
    GPtrArray *notices = parse->module->document->notices;
    if (upgraded)
        input_notices_add(notices, INPUT_NOTICE_UPGRADED, "This IR is from an older LLVM, so its syntax was upgraded.");
    if (newer)
        input_notices_add(notices, INPUT_NOTICE_UPGRADED,
                          "This IR has the syntax of a newer LLVM, which was rewritten for LLVM 22.");
    if (dropped && debug_info == DROP_DEBUG_INFO) {
        Place place = find_place(parse->name, parse->failure);
        input_notices_add(notices, INPUT_NOTICE_DEBUG_INFO,
                          "The debug info was dropped, because LLVM 22 cannot read it (line %u: %s).", place.line,
                          place.cause);
    } else if (dropped) {
        input_notices_add(notices, INPUT_NOTICE_DEBUG_INFO,
                          "The debug info was dropped, because LLVM 22 cannot read a syntax so old.");
    }
    return true;
}

// A file that is cut short within its metadata is not to pass for one with old debug info.
static bool may_blame_debug_info(const Parse *parse)
{
    return parse->failure->code == LLVM_ERROR_SYNTAX &&
           !g_str_has_prefix(find_place(parse->name, parse->failure).cause, "use of undefined");
}

static guint line_of(const InputTokens *tokens, InputTokenId id)
{
    guint line = 1;
    for (gsize offset = input_token(tokens, id).start; offset-- > 0;)
        line += tokens->text[offset] == '\n';
    return line;
}

static bool has_unclosed_bracket(const InputTokens *tokens)
{
    for (InputTokenId id = 0; id < tokens->count; id++) {
        if (strchr("([{", input_token_lead(tokens, id)) && input_token(tokens, id).partner == id)
            return true;
    }
    return false;
}

// The parser's words do not say what is wrong with a file as a whole.
static void add_diagnosis(Parse *parse, const InputTokens *tokens)
{
    Place place = find_place(parse->name, parse->failure);
    const char *diagnosis = place.column > 0 ? input_paste_diagnose(tokens->text, place.line) : NULL;
    if (!diagnosis && g_str_equal(place.cause, "expected top-level entity") && place.line == line_of(tokens, 0))
        diagnosis = "this is not LLVM IR; for Objective-C, name the file .m or .mm, or add -- -x objective-c";
    if (!diagnosis && place.column > 0 && place.line >= line_of(tokens, tokens->count - 1) &&
        has_unclosed_bracket(tokens))
        diagnosis = "the file seems to be cut short";
    if (!diagnosis)
        return;
    g_autofree char *message = parse->failure->message;
    parse->failure->message = g_strdup_printf("%s: %s", message, diagnosis);
}

static bool parse_text(Parse *parse, GBytes *contents)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(contents, &size);
    bool urgent = input_upgrade_is_urgent(text);
    if (!urgent && attempt(parse, contents, NULL))
        return true;
    g_auto(InputTokens) tokens = input_tokens_read(text, size);
    bool old_metadata = input_upgrade_has_old_metadata(&tokens);
    if (attempt_upgraded(parse, &tokens, size, old_metadata ? DROP_OLD_DEBUG_INFO : KEEP_DEBUG_INFO))
        return true;
    if (!parse->failure && attempt(parse, contents, NULL))
        return true;
    if (!old_metadata && may_blame_debug_info(parse) && attempt_upgraded(parse, &tokens, size, DROP_DEBUG_INFO))
        return true;
    add_diagnosis(parse, &tokens);
    return false;
}

bool input_parse(InputModule *module, GBytes *contents, const char *name, GError **error)
{
    Parse parse = {module, name, NULL};
    gsize mark = ir_starts_with(g_bytes_get_data(contents, NULL), INPUT_BOM) ? strlen(INPUT_BOM) : 0;
    g_autoptr(GBytes) rest = g_bytes_new_from_bytes(contents, mark, g_bytes_get_size(contents) - mark);
    bool parsed = llvm_is_bitcode(rest) ? attempt(&parse, rest, NULL) : parse_text(&parse, rest);
    if (parsed)
        g_clear_error(&parse.failure);
    else
        g_propagate_error(error, parse.failure);
    return parsed;
}
