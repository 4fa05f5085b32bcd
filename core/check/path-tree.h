// The paths of one search as a tree, so that they share their prefixes. A finding is read from one of its branches.
#pragma once

#include "core/check/product.h"

// Stands for the path from the root to it.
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
// Any other step that a finding may cite.
CheckPathNode check_path_add_step(CheckPathTree *tree, CheckPathNode from, guint step);
const CheckStep *check_path_step(const CheckPathTree *tree, CheckPathNode node);

// `at` is the node of a use. Without a `cause`, it is the end of a path through the function.
CheckFinding check_path_finding(const CheckPathTree *tree, CheckKind kind, CheckValueNumber object, CheckPathNode cause,
                                CheckPathNode at);
