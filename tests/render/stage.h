// A scene, a view and a draw list for each test, and short ways to fill the scene.
#pragma once

#include "tests/support/support.h"

#include <bough/bough.h>

extern BoughNode *root;
extern BoughView view; // at first from (0, 0, 10) to the origin: square, 90 degrees
extern BoughDrawList *list;

// A suite's init and fini. The second fails if an object is left alive.
void open_stage(void);
void close_stage(void);

#define add(parent, Struct)                                                                        \
    ((Struct *)bough_node_new_child((BoughNode *)(parent), BOUGH_TYPE(Struct), NULL, NULL))
#define add_state(node, Struct)                                                                    \
    ((Struct *)bough_node_new_state((BoughNode *)(node), BOUGH_TYPE(Struct), NULL))

static inline void move_to(void *node, float x, float y, float z) {
    bough_node_set_translation(node, bough_vec3(x, y, z));
}

// A sphere of radius 0.5. All share one geometry.
BoughNode *add_ball(void *parent, const char *name, float x, float y, float z);
// Updates and culls, and returns the names drawn, in order, with spaces between.
const char *drawn(void);
// The same, sorted by name.
const char *drawn_by_name(void);
// Of the last cull; NULL if the mesh is not in it.
const BoughDraw *draw_of(const BoughNode *mesh);
// "mesh:reason" for each mesh that the last cull left out.
const char *skipped(void);
