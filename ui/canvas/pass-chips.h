// Chips for the compiler's other passes that changed the function's ARC calls, each with its diff.
#pragma once

#include "ui/canvas/chip-row.h"
#include "ui/model/session.h"

// Keeps the row filled with the passes before objc-arc and those after it.
void ui_pass_chips_follow(UiSession *session, UiChipRow *row);
