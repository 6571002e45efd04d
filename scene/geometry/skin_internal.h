#pragma once

#include "../math/simd_internal.h"
#include "../skin.h"

struct BoughSkin {
    BoughObject base;
    BoughList bones;
    BoughArray *inverse_binds;
    BoughWeak *root, *shape;
    BoughAffine root_to_shape;

    size_t bind_capacity; // rows that `inverse_binds` has room for; 0 if that is not known
    BoughAffine *palette;
    size_t palette_count;
    uint64_t version; // goes up when the palette changes
    bool posed;       // in this update
    const void *home; // a node that it was last found to be wholly under; see BOUGH_NODE_SURVEYED
};

// Works out the palette from the bones' world transforms. False if memory runs out.
bool bough_skin_pose(BoughSkin *skin);
