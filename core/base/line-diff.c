// A patience diff. Lines that occur once on each side anchor the two texts, and the gaps between anchors are
// treated likewise, to a fixed depth. Only a small gap gets the quadratic search for the shortest difference.
#include "core/base/line-diff.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_DEPTH = 8, MAX_TABLE_CELLS = 1 << 16 };

typedef struct {
    const BaseLine *lines;
    guint count;
} Span;

// A line's index on each side.
typedef struct {
    guint before;
    guint after;
} Anchor;

typedef struct {
    guint n_before;
    guint n_after;
    guint after; // where it was last seen
} Occurrences;

static guint hash_line(gconstpointer data)
{
    const BaseLine *line = data;
    guint hash = 5381;
    for (gsize i = 0; i < line->length; i++)
        hash = (hash * 33) + (guchar)line->text[i];
    return hash;
}

static gboolean are_equal(gconstpointer first, gconstpointer second)
{
    const BaseLine *a = first;
    const BaseLine *b = second;
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

static GArray *split_lines(const char *text)
{
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(BaseLine), 1);
    const char *end = text + strlen(text);
    while (text < end) {
        const char *newline = memchr(text, '\n', end - text);
        BaseLine line = {BASE_LINE_SAME, text, (newline ? newline : end) - text};
        g_array_append_val(lines, line);
        text = newline ? newline + 1 : end;
    }
    return lines;
}

static Span slice(Span span, guint first, guint end)
{
    return (Span){span.lines + first, end - first};
}

static void emit(GArray *out, Span span, BaseLineKind kind)
{
    for (guint i = 0; i < span.count; i++) {
        BaseLine line = {kind, span.lines[i].text, span.lines[i].length};
        g_array_append_val(out, line);
    }
}

static void diff_by_table(GArray *out, Span a, Span b)
{
    // The length of the longest common subsequence of each two tails.
    guint width = b.count + 1;
    g_autofree guint *common = g_new0(guint, (a.count + 1) * width);
    for (guint i = a.count; i-- > 0;) {
        for (guint j = b.count; j-- > 0;) {
            guint *cell = &common[(i * width) + j];
            *cell = are_equal(&a.lines[i], &b.lines[j]) ? cell[width + 1] + 1 : MAX(cell[width], cell[1]);
        }
    }
    guint i = 0;
    guint j = 0;
    while (i < a.count && j < b.count) {
        const guint *cell = &common[(i * width) + j];
        BaseLineKind kind = cell[width] >= cell[1] ? BASE_LINE_REMOVED : BASE_LINE_ADDED;
        if (are_equal(&a.lines[i], &b.lines[j]))
            kind = BASE_LINE_SAME;
        emit(out, kind == BASE_LINE_ADDED ? slice(b, j, j + 1) : slice(a, i, i + 1), kind);
        i += kind != BASE_LINE_ADDED;
        j += kind != BASE_LINE_REMOVED;
    }
    emit(out, slice(a, i, a.count), BASE_LINE_REMOVED);
    emit(out, slice(b, j, b.count), BASE_LINE_ADDED);
}

// In the order of `a`.
static GArray *find_unique_lines(Span a, Span b)
{
    g_autofree Occurrences *all = g_new0(Occurrences, a.count);
    g_autoptr(GHashTable) by_text = g_hash_table_new(hash_line, are_equal);
    for (guint i = 0; i < a.count; i++) {
        Occurrences *seen = g_hash_table_lookup(by_text, &a.lines[i]);
        if (!seen) {
            seen = &all[i];
            g_hash_table_insert(by_text, (gpointer)&a.lines[i], seen);
        }
        seen->n_before++;
    }
    for (guint j = 0; j < b.count; j++) {
        Occurrences *seen = g_hash_table_lookup(by_text, &b.lines[j]);
        if (seen) {
            seen->n_after++;
            seen->after = j;
        }
    }
    GArray *unique = g_array_new(FALSE, FALSE, sizeof(Anchor));
    for (guint i = 0; i < a.count; i++) {
        Anchor anchor = {i, all[i].after};
        if (all[i].n_before == 1 && all[i].n_after == 1)
            g_array_append_val(unique, anchor);
    }
    return unique;
}

// The longest run of unique lines that is in the same order on both sides.
static GArray *find_anchors(Span a, Span b)
{
    g_autoptr(GArray) unique = find_unique_lines(a, b);
    g_autofree guint *tails = g_new0(guint, unique->len + 1); // for each length, the run with the lowest end
    g_autofree guint *links = g_new0(guint, unique->len + 1);
    guint longest = 0;
    for (guint i = 0; i < unique->len; i++) {
        guint low = 0;
        for (guint high = longest; low < high;) {
            guint middle = low + ((high - low) / 2);
            if (g_array_index(unique, Anchor, tails[middle + 1]).after < g_array_index(unique, Anchor, i).after)
                low = middle + 1;
            else
                high = middle;
        }
        links[i] = tails[low];
        tails[low + 1] = i;
        longest = MAX(longest, low + 1);
    }
    GArray *anchors = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Anchor)), longest);
    for (guint i = tails[longest]; longest-- > 0; i = links[i])
        g_array_index(anchors, Anchor, longest) = g_array_index(unique, Anchor, i);
    return anchors;
}

static void diff_spans(GArray *out, Span a, Span b, guint depth);

static void diff_by_anchors(GArray *out, Span a, Span b, guint depth)
{
    g_autoptr(GArray) anchors = depth < MAX_DEPTH ? find_anchors(a, b) : NULL;
    if (!anchors || anchors->len == 0) {
        emit(out, a, BASE_LINE_REMOVED);
        emit(out, b, BASE_LINE_ADDED);
        return;
    }
    Anchor done = {0, 0};
    for (guint i = 0; i < anchors->len; i++) {
        Anchor next = g_array_index(anchors, Anchor, i);
        diff_spans(out, slice(a, done.before, next.before), slice(b, done.after, next.after), depth + 1);
        emit(out, slice(a, next.before, next.before + 1), BASE_LINE_SAME);
        done = (Anchor){next.before + 1, next.after + 1};
    }
    diff_spans(out, slice(a, done.before, a.count), slice(b, done.after, b.count), depth + 1);
}

static void diff_spans(GArray *out, Span a, Span b, guint depth)
{
    guint shorter = MIN(a.count, b.count);
    guint head = 0;
    while (head < shorter && are_equal(&a.lines[head], &b.lines[head]))
        head++;
    guint tail = 0;
    while (head + tail < shorter && are_equal(&a.lines[a.count - 1 - tail], &b.lines[b.count - 1 - tail]))
        tail++;

    Span middle_a = slice(a, head, a.count - tail);
    Span middle_b = slice(b, head, b.count - tail);
    emit(out, slice(a, 0, head), BASE_LINE_SAME);
    if ((guint64)middle_a.count * middle_b.count <= MAX_TABLE_CELLS)
        diff_by_table(out, middle_a, middle_b);
    else
        diff_by_anchors(out, middle_a, middle_b, depth);
    emit(out, slice(a, a.count - tail, a.count), BASE_LINE_SAME);
}

GArray *base_line_diff(const char *before, const char *after)
{
    g_autoptr(GArray) a = split_lines(before);
    g_autoptr(GArray) b = split_lines(after);
    GArray *out = g_array_new(FALSE, FALSE, sizeof(BaseLine));
    diff_spans(out, (Span){&g_array_index(a, BaseLine, 0), a->len}, (Span){&g_array_index(b, BaseLine, 0), b->len}, 0);
    return out;
}

// The first changed line from `first` on, or the end.
static guint next_change(const GArray *lines, guint first)
{
    while (first < lines->len && g_array_index(lines, BaseLine, first).kind == BASE_LINE_SAME)
        first++;
    return first;
}

// Advances a place in both texts over some lines.
static Anchor pass_lines(Anchor place, const GArray *lines, guint first, guint end)
{
    for (guint i = first; i < end; i++) {
        place.before += g_array_index(lines, BaseLine, i).kind != BASE_LINE_ADDED;
        place.after += g_array_index(lines, BaseLine, i).kind != BASE_LINE_REMOVED;
    }
    return place;
}

static void print_hunk(GString *out, const GArray *lines, guint first, guint end, Anchor place, bool is_exact)
{
    static const char signs[] = {[BASE_LINE_SAME] = ' ', [BASE_LINE_REMOVED] = '-', [BASE_LINE_ADDED] = '+'};
    Anchor size = pass_lines((Anchor){0, 0}, lines, first, end);
    g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n", place.before + (size.before > 0), size.before,
                           place.after + (size.after > 0), size.after);
    for (guint i = first; i < end; i++) {
        const BaseLine *line = &g_array_index(lines, BaseLine, i);
        g_string_append_c(out, signs[line->kind]);
        g_string_append_len(out, line->text, (gssize)line->length);
        g_string_append(out, is_exact && !line->text[line->length] ? "\n\\ No newline at end of file\n" : "\n");
    }
}

static char *print_hunks(const GArray *lines, guint context, bool is_exact)
{
    GString *out = g_string_new(NULL);
    Anchor place = {0, 0};
    guint placed = 0;
    for (guint change = next_change(lines, 0); change < lines->len;) {
        guint first = change - MIN(change, context);
        guint end = 0;
        do {
            end = MIN(change + 1 + context, lines->len);
            change = next_change(lines, change + 1);
        } while (change < lines->len && change <= end + context);
        place = pass_lines(place, lines, placed, first);
        placed = first;
        print_hunk(out, lines, first, end, place, is_exact);
    }
    return g_string_free(out, FALSE);
}

char *base_line_diff_unified(const GArray *lines, guint context)
{
    return print_hunks(lines, context, false);
}

// `patch` takes a name to end at a space unless a tab follows it, and reads C's escapes within quotes.
char *base_line_diff_patch(const GArray *lines, guint context, const char *path)
{
    g_autofree char *hunks = print_hunks(lines, context, true);
    g_autofree char *escaped = g_strescape(path, NULL);
    bool is_plain = g_utf8_validate(path, -1, NULL) && !g_regex_match_simple("[\\x00-\\x1f\"\\\\]", path, 0, 0);
    g_autofree char *name =
        is_plain ? g_strconcat(path, strchr(path, ' ') ? "\t" : "", NULL) : g_strdup_printf("\"%s\"", escaped);
    return g_strdup_printf("--- %s\n+++ %s\n%s", name, name, hunks);
}
