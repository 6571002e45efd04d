// A list of where the named controls are, for scripts and tests that drive the window.
// docs/viewer.md gives its form.
#pragma once

#include "../../object/containers/vector_internal.h"

#include <bough/bough.h>

// Starts as zeros, which lists nothing.
typedef struct ControlList {
    const char *path; // borrowed; the file that each frame's list replaces
    float scale;      // pixels to a point
    BOUGH_VECTOR(char) text;
} ControlList;

// Starts a frame's list. `mouse` and `area` are in points.
void controls_begin(ControlList *list, float scale, BoughVec2 mouse);
// If memory runs out, the control is left out.
void controls_add(ControlList *list, const char *name, BoughRect area);
bool controls_write(const ControlList *list, BoughError *error);
void controls_free(ControlList *list);
