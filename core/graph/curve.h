// Curves as arrays of GraphPoint: a start, then two control points and an end for each cubic piece.
#pragma once

#include "core/graph/geometry.h"

GArray *graph_curve_new(GraphPoint start);
GraphPoint graph_curve_end(const GArray *curve);

// Each goes on from the end.
void graph_curve_line(GArray *curve, GraphPoint to);
// Leaves and arrives vertically.
void graph_curve_s_bend(GArray *curve, GraphPoint to);
// A half turn to the same height, which reaches `depth` below it, or above it when that is negative.
void graph_curve_u_turn(GArray *curve, double x, double depth);
// A quarter turn that cuts `corner`.
void graph_curve_round_corner(GArray *curve, GraphPoint corner, GraphPoint to);

// `segment` is a start and its three points; t runs from 0 to 1.
GraphPoint graph_curve_at(const GraphPoint *segment, double t);
bool graph_curve_is_straight(const GraphPoint *segment);
GraphRect graph_curve_bounds(const GArray *curve);
double graph_curve_distance(const GArray *curve, GraphPoint point);
