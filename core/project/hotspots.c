// Gathers the surviving calls of all files by line, and by reason, callee and edit.
#include "core/project/hotspots.h"

#include "core/explain/text/glossary.h"

// Places, while they are being gathered.
typedef struct {
    GPtrArray *places;
    GHashTable *by_line;
} Gathering;

static guint hash_place(gconstpointer data)
{
    const ProjectPlace *place = data;
    return (g_str_hash(place->function->name) * 31) + project_lead_call(place)->line;
}

static int compare_lines(const ProjectPlace *a, const ProjectPlace *b)
{
    const ProjectCall *first = project_lead_call(a), *second = project_lead_call(b);
    int order = strcmp(first->path, second->path);
    if (order == 0 && first->line != second->line)
        return first->line < second->line ? -1 : 1;
    return order ? order : strcmp(a->function->name, b->function->name);
}

static gboolean is_same_line(gconstpointer a, gconstpointer b)
{
    return compare_lines(a, b) == 0;
}

static void free_place(gpointer data)
{
    g_ptr_array_unref(((ProjectPlace *)data)->calls);
    g_free(data);
}

static Gathering begin_gathering(void)
{
    return (Gathering){g_ptr_array_new_with_free_func(free_place), g_hash_table_new(hash_place, is_same_line)};
}

static bool leads(const ProjectCall *call, const ProjectCall *other)
{
    return call->takes_reference != other->takes_reference ? call->takes_reference : call->weight > other->weight;
}

static void gather(const Gathering *gathering, const ProjectFile *file, const ProjectFunction *function,
                   const ProjectCall *call)
{
    ProjectPlace wanted = {file, function, &(GPtrArray){(gpointer[]){(gpointer)call}, 1}, 0};
    ProjectPlace *place = g_hash_table_lookup(gathering->by_line, &wanted);
    bool is_new = !place;
    if (is_new) {
        wanted.calls = g_ptr_array_new();
        place = g_memdup2(&wanted, sizeof wanted);
        g_ptr_array_add(gathering->places, place);
    }
    // A header's function can be in several files, and the lead must belong to the place's.
    bool is_lead = is_new || (place->function == function && leads(call, project_lead_call(place)));
    g_ptr_array_insert(place->calls, is_lead ? 0 : -1, (gpointer)call);
    place->weight += call->weight;
    if (is_new)
        g_hash_table_add(gathering->by_line, place);
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    const ProjectPlace *first = *(ProjectPlace *const *)a, *second = *(ProjectPlace *const *)b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    if (first->calls->len != second->calls->len)
        return first->calls->len > second->calls->len ? -1 : 1;
    return compare_lines(first, second);
}

static GPtrArray *end_gathering(Gathering gathering)
{
    g_hash_table_unref(gathering.by_line);
    g_ptr_array_sort(gathering.places, compare_places);
    return gathering.places;
}

// A group, while it is being gathered.
typedef struct {
    ProjectGroup group;
    Gathering gathering;
} OpenGroup;

static void add_to_group(GHashTable *groups, const char *name, const char *title, const ProjectPlace *from,
                         const ProjectCall *call)
{
    OpenGroup *open = g_hash_table_lookup(groups, name);
    if (!open) {
        open = g_new(OpenGroup, 1);
        *open = (OpenGroup){{.name = name, .title = title}, begin_gathering()};
        g_hash_table_insert(groups, (gpointer)name, open);
    }
    open->group.n_calls++;
    open->group.weight += call->weight;
    gather(&open->gathering, from->file, from->function, call);
}

static void add_to_groups(GHashTable *const *groups, const ProjectPlace *from, const ProjectCall *call)
{
    const ExplainEntry *reason = explain_glossary_reason(call->reason);
    add_to_group(groups[PROJECT_BY_REASON], reason->name, reason->title, from, call);
    for (const char **callee = call->callees; *callee; callee++)
        add_to_group(groups[PROJECT_BY_CALLEE], *callee, *callee, from, call);
    if (call->edit != SUGGEST_NONE)
        add_to_group(groups[PROJECT_BY_EDIT], suggest_kind_name(call->edit), suggest_kind_title(call->edit), from,
                     call);
}

static int compare_groups(gconstpointer a, gconstpointer b)
{
    const ProjectGroup *first = *(ProjectGroup *const *)a, *second = *(ProjectGroup *const *)b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    return strcmp(first->name, second->name);
}

static void free_group(gpointer data)
{
    g_ptr_array_unref(((ProjectGroup *)data)->places);
    g_free(data);
}

static GPtrArray *close_groups(GHashTable *open_groups)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, open_groups);
    for (OpenGroup *open; g_hash_table_iter_next(&iterator, NULL, (gpointer *)&open);) {
        open->group.places = end_gathering(open->gathering);
        g_ptr_array_add(groups, g_memdup2(&open->group, sizeof open->group));
    }
    g_hash_table_unref(open_groups);
    g_ptr_array_sort(groups, compare_groups);
    return groups;
}

static void add_file(ProjectHotspots *hotspots, ProjectFile *file, const Gathering *gatherings,
                     GHashTable *const *groups)
{
    g_ptr_array_add(hotspots->files, project_file_ref(file));
    hotspots->n_failures += file->failure != NULL;
    for (guint i = 0; i < file->functions->len; i++) {
        const ProjectFunction *function = project_nth_function(file, i);
        for (guint k = 0; k < function->calls->len; k++) {
            const ProjectCall *call = &g_array_index(function->calls, ProjectCall, k);
            hotspots->n_calls[call->category]++;
            gather(&gatherings[call->category], file, function, call);
            if (call->category != PROJECT_RANKED)
                continue;
            hotspots->weighting |= function->profiled ? PROJECT_BY_PROFILE : PROJECT_BY_LOOP_DEPTH;
            add_to_groups(groups, &(ProjectPlace){.file = file, .function = function}, call);
        }
    }
}

ProjectHotspots *project_hotspots_new(const GPtrArray *files)
{
    ProjectHotspots *hotspots = g_atomic_rc_box_new0(ProjectHotspots);
    hotspots->files = g_ptr_array_new_with_free_func((GDestroyNotify)project_file_unref);
    Gathering gatherings[PROJECT_N_CATEGORIES];
    GHashTable *groups[PROJECT_N_GROUPINGS];
    for (ProjectCategory category = 0; category < PROJECT_N_CATEGORIES; category++)
        gatherings[category] = begin_gathering();
    for (ProjectGrouping grouping = 0; grouping < PROJECT_N_GROUPINGS; grouping++)
        groups[grouping] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < files->len; i++)
        if (files->pdata[i])
            add_file(hotspots, files->pdata[i], gatherings, groups);
    for (ProjectCategory category = 0; category < PROJECT_N_CATEGORIES; category++)
        hotspots->places[category] = end_gathering(gatherings[category]);
    for (ProjectGrouping grouping = 0; grouping < PROJECT_N_GROUPINGS; grouping++)
        hotspots->groups[grouping] = close_groups(groups[grouping]);
    return hotspots;
}

ProjectHotspots *project_hotspots_ref(ProjectHotspots *hotspots)
{
    return g_atomic_rc_box_acquire(hotspots);
}

static void clear(gpointer data)
{
    ProjectHotspots *hotspots = data;
    for (ProjectCategory category = 0; category < PROJECT_N_CATEGORIES; category++)
        g_ptr_array_unref(hotspots->places[category]);
    for (ProjectGrouping grouping = 0; grouping < PROJECT_N_GROUPINGS; grouping++)
        g_ptr_array_unref(hotspots->groups[grouping]);
    g_ptr_array_unref(hotspots->files);
}

void project_hotspots_unref(ProjectHotspots *hotspots)
{
    g_atomic_rc_box_release_full(hotspots, clear);
}
