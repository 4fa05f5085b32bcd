// What each of clang's flags means for a compilation that someone else's command line describes.
// Only what is listed here as safe reaches clang. List nothing that loads code, runs a program or writes a file.
#include "core/input/source/flag-table.h"

typedef enum { NO_VALUE, JOINED, SEPARATE, JOINED_OR_SEPARATE } Form;

// A value with no "@", which the front end would read as a response file, and no "/".
#define WORD "\\w[\\w.,+=:-]*"

// Each pattern is a regular expression for the flag's name. The first row that matches counts, and within a row the
// first alternative, so a name stands before any that it begins with.
static const struct {
    InputFlagKind kind;
    Form form;
    const char *pattern;
} rows[] = {
    {INPUT_FLAG_FILE, NO_VALUE, "[^-].*|-?"},
    {INPUT_FLAG_END, NO_VALUE, "--"},
    {INPUT_FLAG_LEVEL, NO_VALUE, "-O(\\d+|[szg]|fast)?|--optimize(=(\\d+|[szg]|fast))?"},
    {INPUT_FLAG_ARC, NO_VALUE, "-f(no-)?objc-arc"},
    {INPUT_FLAG_LANGUAGE, NO_VALUE, "-ObjC(\\+\\+)?"},
    {INPUT_FLAG_LANGUAGE, JOINED_OR_SEPARATE, "-x|--language=?"},
    {INPUT_FLAG_TARGET, SEPARATE, "-target"},
    {INPUT_FLAG_TARGET, JOINED, "--target="},
    {INPUT_FLAG_ARCH, SEPARATE, "-arch"},
    {INPUT_FLAG_FOLDER, JOINED_OR_SEPARATE, "-working-directory=?"},
    {INPUT_FLAG_FOR_ARCH, SEPARATE, "-Xarch_.+"},
    {INPUT_FLAG_FOR_FRONT_END, SEPARATE, "-Xclang|-Xpreprocessor"},
    {INPUT_FLAG_FOR_FRONT_END, JOINED, "-Xclang="},
    {INPUT_FLAG_IGNORED, JOINED, "-Wp,-MM?D,"}, // the driver drops the rest of such a list
    {INPUT_FLAG_FOR_PREPROCESSOR, JOINED, "-Wp,"},
    {INPUT_FLAG_LLVM, SEPARATE, "-mllvm"},
    {INPUT_FLAG_LLVM, JOINED, "-mllvm="},

    // Macros and headers.
    {INPUT_FLAG_PCH, SEPARATE, "-include-pch"},
    {INPUT_FLAG_TEXT, JOINED_OR_SEPARATE,
     "-[DU]|--(un)?define-macro=?|-iwithprefixbefore|-iwithprefix|-iwithsysroot|-iframeworkwithsysroot"
     "|--(no-)?system-header-prefix=?"},
    {INPUT_FLAG_TEXT, SEPARATE, "--std|--stdlib|-mthread-model|-meabi"},
    {INPUT_FLAG_PATH, JOINED_OR_SEPARATE,
     "-[IF]|--include-directory(-after)?=?|-idirafter|-iframework|-iquote|-isysroot|-isystem-after|-isystem|-iprefix"
     "|-cxx-isystem|-stdlib\\+\\+-isystem|-ivfsoverlay|--?vfsoverlay|--sysroot=?"},
    {INPUT_FLAG_PATH, JOINED,
     "(--embed-dir|--gcc-toolchain|--gcc-install-dir|-fmodule-map-file|-fprofile-(instr-|sample-)?use|-fprofile-list"
     "|-fsanitize-(ignore|black)list)="},
    {INPUT_FLAG_INCLUDE, JOINED_OR_SEPARATE, "--(include|imacros)=?|-include|-imacros"},

    // Outputs, the linker and the assembler, and what belongs to the build's own compiler.
    {INPUT_FLAG_IGNORED, SEPARATE,
     "-X(linker|assembler|analyzer|clangas)|--?serialize-diagnostics|-dependency-(file|dot)|-index-store-path"
     "|-index-unit-output-path|-ivfsstatcache|-module-dependency-dir|-gen-cdb-fragment-path|-dumpdir|--output|--param"
     "|-f(debug-compilation-dir|modules-user-build-path)|-(weak_)?framework|-rpath|-install_name|-undefined|-[uz]"
     "|-multiply_defined(_unused)?|-(current|compatibility)_version|-resource-dir"},
    {INPUT_FLAG_IGNORED, JOINED_OR_SEPARATE, "-M[FTQJ]|-[oLl](?!bjc|oad)"},
    {INPUT_FLAG_DRIVER, NO_VALUE, "-w|-Wno-" WORD},
    {INPUT_FLAG_IGNORED, NO_VALUE,
     "-[cSEvH]|-M+[DPGV]?|-[gWR].*|-Q.*|--?(pipe|pedantic(-errors)?|save-(temps|stats)(=.*)?|shared|(no-)?pie)"
     "|-(no-)?canonical-prefixes|--(start|end)-no-unused-arguments|--(output|param)=.*|-resource-dir=.*|-index-.*"
     "|-emit-llvm|--driver-mode=g(cc|\\+\\+)"
     "|-f(no-)?(.*diagnostics.*|message-length=.*|.*-backtrace-limit=.*|error-limit=.*|show-.*|spell-checking"
     "|ansi-escape-codes|debug-.*|.*-debug|.*-prefix-map=.*|.*-compilation-dir=.*|(function|data)-sections|addrsig"
     "|ident|integrated-.*|use-ld=.*|syntax-only|time-.*|stack-usage|.*-optimization-record.*|coverage-mapping"
     "|embed-bitcode.*|pch-.*|discard-value-names|autolink|objc-link-runtime|temp-file"
     // Modules would be compiled into a cache. Without them the same headers are read as text.
     "|(cxx-|implicit-)?modules|modules-.*|implicit-module-maps|build-session-.*)"},

    // The language, the target and code generation.
    {INPUT_FLAG_FEATURE, NO_VALUE,
     "--?std=" WORD "|-undef|-pthread|-f(no-)?("
     // Objective-C.
     "objc-(arc-exceptions|exceptions|weak|legacy-dispatch|nonfragile-abi|avoid-heapify-local-blocks"
     "|convert-messages-to-runtime-calls|direct-precondition-thunk|disable-direct-methods-for-testing"
     "|encode-cxx-class-template-spec|infer-related-result-type)|blocks|constant-cfstrings|(gnu|next)-runtime"
     "|application-extension|apple-(kext|pragma-pack)|pascal-strings|disable-block-signature-string"
     "|escaping-block-tail-calls|define-target-os-macros"
     // C and C++.
     "|asm|asm-blocks|gnu-(keywords|inline-asm)|gnu89-inline|declspec|ms-(extensions|compatibility|volatile)"
     "|(un)?signed-(char|bitfields)|short-(enums|wchar)|char8_t|(tri|di)graphs|dollars-in-identifiers|freestanding"
     "|hosted|common|writable-strings|pack-struct|lax-vector-conversions|enable-matrix|fixed-point|openmp(-simd)?"
     "|rtti(-data)?|access-control|operator-names|elide-constructors|threadsafe-statics|use-cxa-atexit|check-new"
     "|c\\+\\+-static-destructors|register-global-dtors-with-atexit|sized-deallocation|aligned-(allocation|new)"
     "|coroutines(-ts)?|delayed-template-parsing|experimental-library|permissive"
     // Exceptions.
     "|(cxx-|sjlj-|seh-|dwarf-|wasm-|async-|ignore-)?exceptions|(asynchronous-)?unwind-tables"
     // What the optimizer may assume and do.
     "|inline(-functions|-hint-functions)?|builtin(-\\w+)?|unroll-loops|(slp-|tree-)?vectorize|jump-tables"
     "|optimize-sibling-calls|strict-(aliasing|enums|overflow|return|vtable-pointers|float-cast-overflow)"
     "|(struct-path|pointer)-tbaa|wrapv(-pointer)?|trapv|delete-null-pointer-checks|finite-loops|assumptions"
     "|assume-(sane-operator-new|nothrow-exception-dtor|unique-vtables)|merge-all-constants|semantic-interposition"
     "|emit-all-decls|keep-static-consts|force-emit-vtables|whole-program-vtables|lto|extend-variable-liveness"
     "|(fast|rounding|trapping|reciprocal|associative)-math|math-errno|finite-math-only|unsafe-math-optimizations"
     "|signed-zeros|honor-(nans|infinities)|approx-func"
     // Linkage, hardening and instrumentation.
     "|pi[ce]|PI[CE]|plt|direct-access-external-data|emulated-tls|zero-initialized-in-bss|(pcc|reg)-struct-return"
     "|visibility-(inlines-hidden(-static-local-var)?|ms-compat)|omit-frame-pointer|stack-protector(-all|-strong)?"
     "|stack-check|stack-clash-protection|cf-protection|ptrauth-[a-z-]+|instrument-functions(-after-inlining)?"
     "|profile-(instr-)?generate|sanitize-(address-use-after-scope|minimal-runtime|recover|trap)"
     // Those with a value.
     "|(objc-(runtime|abi-version|dispatch-method)|constant-string-class|cf-runtime-abi|module-name|gnuc-version"
     "|clang-abi-compat|c\\+\\+-(abi|static-destructors)|ms-compatibility-version|msc-version|(input|exec)-charset"
     "|(bracket|template|constexpr)-depth|constexpr-steps|pack-struct|max-type-align|lax-vector-conversions"
     "|strict-flex-arrays|trivial-auto-var-init|inline-max-stacksize|extend-variable-liveness|lto|visibility|tls-model"
     "|fp-(contract|model|exception-behavior|eval-method)|denormal-fp-math|cf-protection|trap-function"
     "|profile-update|sanitize(-recover|-trap|-coverage)?)=" WORD ")"},
    {INPUT_FLAG_UNKNOWN, SEPARATE, "-mmlir|-main-file-name|-load|-(add-)?plugin|-plugin-arg-.*|--config|-B"},
    {INPUT_FLAG_DRIVER, NO_VALUE,
     "--?(ansi|trigraphs|stdlib=" WORD ")|-nostdinc(\\+\\+)?|-nostdlibinc|-nobuiltininc|-ibuiltininc|-static|-pg"
     "|-m(?!odule|ulti|link-|cpu=help|tune=help)" WORD},
};

static GRegex *row_regex(gsize row)
{
    static GRegex *regexes[G_N_ELEMENTS(rows)];
    if (g_once_init_enter(&regexes[row])) {
        bool whole = rows[row].form == NO_VALUE || rows[row].form == SEPARATE;
        g_autofree char *pattern = g_strdup_printf("\\A(?:%s)%s", rows[row].pattern, whole ? "\\z" : "");
        g_once_init_leave(&regexes[row], g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL));
    }
    return regexes[row];
}

void input_flag_clear(InputFlag *flag)
{
    g_free(flag->name);
}

InputFlag input_flag_read(const char *const *words)
{
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(row_regex(i), words[0], 0, &match))
            continue;
        char *name = g_match_info_fetch(match, 0);
        const char *rest = words[0] + strlen(name);
        if (rows[i].form == NO_VALUE)
            return (InputFlag){rows[i].kind, name, NULL, 1};
        if (*rest || rows[i].form == JOINED || g_str_has_suffix(name, "="))
            return (InputFlag){rows[i].kind, name, rest, 1};
        return words[1] ? (InputFlag){rows[i].kind, name, words[1], 2} : (InputFlag){INPUT_FLAG_UNKNOWN, name, NULL, 1};
    }
    return (InputFlag){INPUT_FLAG_UNKNOWN, g_strdup(words[0]), NULL, 1};
}
