// Each test of a suite that uses these has an empty scene and a route.
#pragma once

#include "tests/support/levels.h"

extern BoughScene *scene;
extern BoughNode *root;
extern BoughRoute route;

void start_scene(void);
void end_scene(void);
// Fills `route`. Returns its length, or infinity if it is not complete.
float way(BoughNavMesh *mesh, BoughVec3 from, BoughVec3 to);
BoughVec3 nearest(BoughNavMesh *mesh, BoughVec3 point);
