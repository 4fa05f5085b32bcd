// A walk's state machine, drawn from the table that the optimizer follows.
#pragma once

#include "core/graph/render/display-list.h"
#include "core/journal/transitions.h"
#include "core/result/states.h"

enum { GRAPH_MACHINE_WIDTH = 330, GRAPH_MACHINE_HEIGHT = 372 };
#define GRAPH_MACHINE_MIN_TEXT 12.5

// What is lit in one of the machines. Zeroed, nothing is.
typedef struct {
    bool lit;
    JournalWalk walk;
    ResultCellKind kind; // PAIRED and LOST light those outcomes in place of `state`
    JournalState state;
    const JournalTransition *transition; // or NULL
} GraphMachineMark;

// With its title, and its top left corner at `at`. `mark` counts only if it is of this walk.
void graph_machine_draw(GraphList *list, const GraphMetrics *metrics, GraphPoint at, JournalWalk walk,
                        const GraphMachineMark *mark);
// What `paired`, `lost` and the signs mean, in as many columns as fit. Gives the height.
double graph_machine_draw_key(GraphList *list, const GraphMetrics *metrics, GraphPoint at, double width);

// "may release" and so on.
const char *graph_input_label(JournalInput input);
// "Retain"; or "paired" or "lost".
const char *graph_transition_target(const JournalTransition *transition);
// The machine in words, with what is lit first.
char *graph_machine_describe(JournalWalk walk, const GraphMachineMark *mark);
