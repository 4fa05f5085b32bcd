// What the paths of one walk have passed, as a tree that they share, and the finding that one of them makes.
#pragma once

#include "core/check/plan.h"

// A place in the tree, which stands for the way from the start to it.
IR_DEFINE_ID(CheckMark, CHECK_NO_MARK);

typedef struct {
    const CheckPlan *plan;
    GArray *entries;
} CheckTrail;

CheckTrail check_trail_new(const CheckPlan *plan);
void check_trail_clear(CheckTrail *trail);

CheckMark check_trail_enter(CheckTrail *trail, CheckMark from, guint trace);
// A step that changed the object's count.
CheckMark check_trail_count(CheckTrail *trail, CheckMark from, guint step);
// Any step that a finding may cite.
CheckMark check_trail_note(CheckTrail *trail, CheckMark from, guint step);
const CheckStep *check_trail_step(const CheckTrail *trail, CheckMark mark);

// `at` notes a use, or else, with no `cause`, is the end of a path through the function.
CheckFinding check_trail_finding(const CheckTrail *trail, CheckKind kind, CheckName object, CheckMark cause,
                                 CheckMark at);
