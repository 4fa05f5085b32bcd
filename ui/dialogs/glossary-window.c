// The glossary, in a window of its own with a search.
#include "ui/dialogs/glossary-window.h"

#include "core/explain/text/glossary.h"

#include <adwaita.h>
#include <glib/gi18n.h>

static const char *const icons[] = {
    [EXPLAIN_GLOSSARY_TERMS] = "accessories-dictionary-symbolic",
    [EXPLAIN_GLOSSARY_STATES] = "view-list-symbolic",
    [EXPLAIN_GLOSSARY_REASONS] = "dialog-question-symbolic",
};

static GtkWidget *row_new(const ExplainEntry *entry)
{
    bool one_name = g_ascii_strcasecmp(entry->name, entry->title) == 0;
    g_autofree char *title = one_name ? g_markup_printf_escaped("<b>%s</b>", entry->name)
                                      : g_markup_printf_escaped("<b>%s</b> · %s", entry->name, entry->title);
    g_autofree char *text = g_markup_escape_text(entry->text, -1);
    return g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", text, NULL);
}

static AdwPreferencesPage *page_new(ExplainGlossarySection section)
{
    AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());
    for (guint i = 0; i < explain_glossary_count(section); i++)
        adw_preferences_group_add(group, row_new(explain_glossary_nth(section, i)));
    AdwPreferencesPage *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, "title", explain_glossary_heading(section),
                                            "icon-name", icons[section], NULL);
    adw_preferences_page_add(page, group);
    return page;
}

GtkWindow *ui_glossary_window_new(GtkWindow *parent)
{
    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Glossary"), "transient-for", parent, "modal", FALSE,
                     "destroy-with-parent", TRUE, "default-height", 660, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(window), "glossary");
    for (ExplainGlossarySection section = 0; section < EXPLAIN_N_GLOSSARY_SECTIONS; section++)
        adw_preferences_window_add(window, page_new(section));
    return GTK_WINDOW(window);
}
