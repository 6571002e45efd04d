// Navigation meshes, for the commands that bake or check them, and for the viewer.
#pragma once

#include <bough/bough.h>

// For a walker of a person's size in the scene's units. It is not attached. NULL on failure.
BoughNavMesh *new_nav_mesh(const BoughScene *scene, BoughError *error);
// NULL after the last.
BoughNavMesh *next_nav_mesh(BoughWalk *walk);
// `scene` may be NULL.
BoughBakeOptions bake_options_for(const BoughScene *scene);
// One in an instance is never stale here: it was baked from its own file, and is checked with that.
bool is_stale_in(const BoughNavMesh *mesh, BoughNode *root, const BoughScene *scene);

// Bakes each NavMesh, or adds one and bakes that. The scene is from `path`, and is to be written in
// `format`.
bool bake_paths(BoughScene *scene, const char *path, const char *format, BoughError *error);
// `loaded` is any top object.
void warn_of_stale_paths(void *loaded, const char *path,
                         void (*warn)(void *context, const char *message), void *context);
