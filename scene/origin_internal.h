// What a reader leaves with a scene, so that its writer can give the file back. It is no field, so
// saving, cloning and comparing pass it by.
#pragma once

#include "scene.h"

// The start of a format's own struct.
typedef struct BoughSceneOrigin {
    void (*free)(struct BoughSceneOrigin *origin); // which also tells one format's from another's
} BoughSceneOrigin;

// NULL if it has none.
BoughSceneOrigin *bough_scene_origin(const BoughScene *scene);
// For a scene that has none; it then frees this one. False if memory runs out.
bool bough_scene_take_origin(BoughScene *scene, BoughSceneOrigin *origin);
