// Navigation meshes, for the commands that bake or check them.
#pragma once

#include <bough/bough.h>

// Bakes each NavMesh, or adds one and bakes that. The scene is from `path`, and is to be written in
// `format`.
bool bake_paths(BoughScene *scene, const char *path, const char *format, BoughError *error);
// Warns of each NavMesh whose bake no longer fits the scene. `loaded` is any top object.
void warn_of_stale_paths(void *loaded, const char *path,
                         void (*warn)(void *context, const char *message), void *context);
