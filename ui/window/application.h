// The application: keys and style, which all of its windows share.
#pragma once

#include <adwaita.h>

// Each process is an application of its own. It makes no window: do that on "activate".
GtkApplication *ui_application_new(void);
