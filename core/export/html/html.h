// The parts that every page has: its frame, its style and script, and its packed data.
#pragma once

#include "core/graph/view.h"

// Every file that a report writes begins so, which is how a later report knows what it may replace.
#define HTML_PROLOG "<!DOCTYPE html>\n<html lang=\"en\" data-generator=\"arcscope\""
#define HTML_STYLE_FILE "report.css"
#define HTML_SCRIPT_FILE "report.js"

// Appends markup, with every argument escaped. Arguments are valid UTF-8.
G_GNUC_PRINTF(2, 3) void html_printf(GString *out, const char *format, ...);
void html_text(GString *out, const char *text);

typedef struct {
    const char *title;
    const char *kind;        // the body's class, which tells the script what to start
    const char *assets;      // from the page to the folder of the style and script; NULL puts them in the page
    const GraphTheme *theme; // NULL follows the browser
} HtmlHead;

GString *html_begin(const HtmlHead *head);
void html_append_style(GString *out);
void html_append_script(GString *out);

// What a page has for the script.
typedef struct {
    GString *json;
    GString *numbers; // bytes, or NULL
} HtmlData;

// Appends an element that holds `data` deflated and in base64, so that nothing in it can be taken for markup. Frees it.
void html_append_data(GString *out, HtmlData data);
