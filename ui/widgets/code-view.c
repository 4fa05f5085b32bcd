// What the source pane and the editor share: highlighted text in the window's theme, and one marked line.
#include "ui/widgets/code-view.h"

#include "ui/widgets/helpers.h"

static GtkTextBuffer *buffer_of(GtkSourceView *view)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
}

static void follow_style(GtkSourceBuffer *buffer)
{
    const char *name = adw_style_manager_get_dark(adw_style_manager_get_default()) ? "Adwaita-dark" : "Adwaita";
    gtk_source_buffer_set_style_scheme(
        buffer, gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(), name));
}

void ui_code_view_set_language(GtkSourceView *view, const char *language)
{
    gtk_source_buffer_set_language(
        GTK_SOURCE_BUFFER(buffer_of(view)),
        language ? gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), language)
                 : NULL);
}

void ui_code_view_set_up(GtkSourceView *view, const char *language, const char *mark)
{
    gtk_source_init();
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(buffer_of(view));
    ui_code_view_set_language(view, language);
    follow_style(buffer);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_style), buffer,
                            G_CONNECT_SWAPPED);
    UI_CONNECT(buffer, "paste-done", ui_measure_lines, view);
    gtk_text_buffer_create_tag(buffer_of(view), "marked", "paragraph-background", mark, NULL);
}

void ui_code_view_mark(GtkSourceView *view, guint line)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(buffer_of(view), &start, &end);
    gtk_text_buffer_remove_tag_by_name(buffer_of(view), "marked", &start, &end);
    if (line == 0)
        return;
    gtk_text_buffer_get_iter_at_line(buffer_of(view), &start, (int)line - 1);
    end = start;
    gtk_text_iter_forward_line(&end);
    gtk_text_buffer_apply_tag_by_name(buffer_of(view), "marked", &start, &end);
}

void ui_code_view_scroll_to(GtkSourceView *view, guint line)
{
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer_of(view), &start, (int)line - 1);
    gtk_text_buffer_place_cursor(buffer_of(view), &start);
    ui_scroll_to_line(GTK_TEXT_VIEW(view), (int)line - 1);
}

bool ui_chooses_line(GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    return (type == GDK_BUTTON_RELEASE && gdk_button_event_get_button(event) == GDK_BUTTON_PRIMARY) ||
           (type == GDK_KEY_PRESS && gdk_key_event_get_keyval(event) == GDK_KEY_Return);
}

char *ui_decode_text(GBytes *bytes, bool *is_latin1)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    bool valid = g_utf8_validate_len(data, size, NULL);
    if (is_latin1)
        *is_latin1 = !valid;
    return valid ? g_strndup(size ? data : "", size)
                 : g_convert(data, (gssize)size, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}
