#!/bin/sh
# Tells the desktop about the files that meson has just installed. A system without these tools has no such caches.
[ -z "$DESTDIR" ] || exit 0
cd "$MESON_INSTALL_PREFIX" && cd "$1" || exit
refresh() {
    ! command -v "$1" >/dev/null || "$@"
}
refresh glib-compile-schemas glib-2.0/schemas
refresh gtk4-update-icon-cache --quiet --force --ignore-theme-index icons/hicolor
refresh update-desktop-database --quiet applications
XDG_DATA_DIRS=$PWD refresh update-mime-database "$PWD/mime"
