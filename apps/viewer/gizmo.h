// Handles on the selected node, to move, turn and scale it. It owns the drag that is under way.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef enum Tool {
    TOOL_MOVE,
    TOOL_TURN,
    TOOL_SCALE
} Tool;

typedef struct GizmoDrag GizmoDrag;

// NULL if memory runs out.
GizmoDrag *gizmo_new(void);
// Takes NULL too.
void gizmo_free(GizmoDrag *gizmo);

const BoughField *tool_field(Tool tool);
const char *tool_verb(Tool tool);
void run_gizmo(Viewer *viewer);
