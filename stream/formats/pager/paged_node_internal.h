// A paged node's levels, as sets with a bit for each child.
#pragma once

#include "paged_node.h"

// Those whose ranges the view chooses, there or not.
uint32_t bough_levels_chosen(const BoughPagedNode *node, const BoughViewpoint *view);
// Those that are drawn for them.
uint32_t bough_levels_shown(const BoughPagedNode *node, uint32_t chosen);
uint32_t bough_levels_coarser(const BoughPagedNode *node, size_t level);
