// What the paths of one walk have passed, as a tree that they share, and the finding that one of them makes.
#pragma once

#include "core/check/product.h"

// A place in the tree, which stands for the way from the start to it.
IR_DEFINE_ID(CheckPathNode, CHECK_NO_NODE);

typedef struct {
    const CheckProduct *product;
    GArray *entries;
} CheckPathTree;

CheckPathTree check_path_tree_new(const CheckProduct *product);
void check_path_tree_clear(CheckPathTree *tree);

CheckPathNode check_path_add_segment(CheckPathTree *tree, CheckPathNode from, guint segment);
// A step that changed the object's count.
CheckPathNode check_path_add_count(CheckPathTree *tree, CheckPathNode from, guint step);
// Any step that a finding may cite.
CheckPathNode check_path_add_step(CheckPathTree *tree, CheckPathNode from, guint step);
const CheckStep *check_path_step(const CheckPathTree *tree, CheckPathNode node);

// `at` notes a use, or else, with no `cause`, is the end of a path through the function.
CheckFinding check_path_finding(const CheckPathTree *tree, CheckKind kind, CheckValueNumber object, CheckPathNode cause,
                                CheckPathNode at);
