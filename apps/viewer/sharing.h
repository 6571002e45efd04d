// Parts that several nodes use, and giving the selected node its own.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

// A sentence on who else an edit of what is inspected would reach, or NULL if nobody. Lasts until
// the next call.
const char *describe_sharing(Viewer *viewer);
// Whether that was reached from the selected node, through what each object holds.
bool can_make_own(const Viewer *viewer);
// Copies it, and whatever is shared on the way to it. The caller finishes the edit.
bool make_own(Viewer *viewer, BoughError *error);
