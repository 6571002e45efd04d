// Deep copies.
#pragma once

#include "object.h"

BOUGH_BEGIN_API

typedef struct BoughCloneOptions {
    // Link to the original's geometry, states and textures instead of copying them, which lets
    // the copies be drawn by instancing. One that a copied weak link points to, as a clip does to
    // a material it animates, is still copied, and so are the particles that a mesh's emitter
    // fills.
    bool share_resources;
} BoughCloneOptions;

// Copies `object` and all that it owns. What was shared within the original is shared within the
// copy. Weak links to copied objects point to the copies; others stay as they were. The copy has
// no parent, and its mixer can play the original's clips. `options` may be NULL.
void *bough_clone(const void *object, const BoughCloneOptions *options, BoughError *error);

BOUGH_END_API
