// For `./dev check-macos`. On macOS this header comes with gettext, and not with the C library.
#pragma once

#define TRANSLATES(position) __attribute__((format_arg(position)))

char *gettext(const char *message) TRANSLATES(1);
char *ngettext(const char *singular, const char *plural, unsigned long count) TRANSLATES(1) TRANSLATES(2);
char *textdomain(const char *domain);
char *bindtextdomain(const char *domain, const char *folder);
char *bind_textdomain_codeset(const char *domain, const char *codeset);
