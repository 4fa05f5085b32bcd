// An edit that has yet to be compiled, and the source text that it is about.
#include "core/suggest/candidate.h"

#include "core/base/read.h"

static void clear_replacement(gpointer data)
{
    g_free(((SuggestReplacement *)data)->text);
}

SuggestCandidate *suggest_add(SuggestSearch *search, SuggestKind kind, const AstNode *place, guint estimate,
                              char *summary, char *risk)
{
    SuggestCandidate *candidate = g_new(SuggestCandidate, 1);
    *candidate =
        (SuggestCandidate){kind, place, estimate, summary, risk, g_array_new(FALSE, FALSE, sizeof(SuggestReplacement))};
    g_array_set_clear_func(candidate->replacements, clear_replacement);
    g_ptr_array_add(search->candidates, candidate);
    return candidate;
}

void suggest_replace(SuggestCandidate *candidate, guint begin, guint end, const char *text)
{
    g_array_append_val(candidate->replacements, ((SuggestReplacement){begin, end, g_strdup(text)}));
}

void suggest_candidate_free(SuggestCandidate *candidate)
{
    g_free(candidate->summary);
    g_free(candidate->risk);
    g_array_unref(candidate->replacements);
    g_free(candidate);
}

// An insertion goes before a replacement at the same place.
static int compare_replacements(gconstpointer a, gconstpointer b)
{
    const SuggestReplacement *first = a, *second = b;
    if (first->begin != second->begin)
        return first->begin < second->begin ? -1 : 1;
    return (first->end > second->end) - (first->end < second->end);
}

GBytes *suggest_apply(const SuggestSearch *search, SuggestCandidate *candidate)
{
    g_array_sort(candidate->replacements, compare_replacements);
    GString *text = g_string_sized_new(search->size);
    guint copied = 0;
    for (guint i = 0; i < candidate->replacements->len; i++) {
        const SuggestReplacement *replacement = &g_array_index(candidate->replacements, SuggestReplacement, i);
        g_string_append_len(text, search->source + copied, MAX(replacement->begin, copied) - copied);
        g_string_append(text, replacement->text);
        copied = MAX(replacement->end, copied);
    }
    return g_string_free_to_bytes(g_string_append(text, search->source + copied));
}

char *suggest_quote(const SuggestSearch *search, const AstNode *node)
{
    g_autofree char *valid = g_utf8_make_valid(search->source + node->begin, node->end - node->begin);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", valid, 0, 0);
    return g_strjoinv(" ", words);
}

guint suggest_line_at(const SuggestSearch *search, guint offset)
{
    guint line = 1;
    for (guint i = 0; i < offset; i++)
        line += base_ends_line(search->source + i, search->source + search->size);
    return line;
}

guint suggest_start_of_line(const SuggestSearch *search, guint offset)
{
    while (offset > 0 && !base_ends_line(search->source + offset - 1, search->source + search->size))
        offset--;
    return offset;
}
