// Visibility that was worked out beforehand, as for a Quake level. A VisibilityGroup cuts space
// into numbered cells. Of its children, a view draws each VisibleSet that can be seen from the
// cell that the eye is in, and all that are of other types. From outside every cell it draws all.
// Queries, shadows, mirrors and orthographic views take no notice of cells.
#pragma once

#include "../object/array.h"
#include "node.h"

BOUGH_BEGIN_API

#define BOUGH_NO_CELL UINT32_MAX

// The planes form a tree, from the first down.
typedef struct BoughVisibilityGroup {
    BoughNode base;
    BoughArray *planes; // rows of x, y, z, w: the front has (x, y, z) . point + w >= 0
    // For each plane, what is in front and what is behind: the number of a later plane, or the
    // number of planes plus that of a cell. 0 is no cell.
    BoughArray *sides;
} BoughVisibilityGroup;

BOUGH_DECLARE_TYPE(BoughVisibilityGroup);

typedef struct BoughVisibleSet {
    BoughNode base;
    BoughArray *cells; // bytes: bit c % 8 of byte c / 8 is set if it can be seen from cell c
} BoughVisibleSet;

BOUGH_DECLARE_TYPE(BoughVisibleSet);

// The cell that holds a world point, as of the last update, or BOUGH_NO_CELL.
uint32_t bough_cell_at(const BoughVisibilityGroup *group, BoughVec3 point);

BOUGH_END_API
