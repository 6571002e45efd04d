// A decal: an image, or a soft round blob, projected onto whatever lies in a box.
//
//     {type: Decal, carried: true}    a blob shadow, as a child of a character
#pragma once

#include "texture.h"

BOUGH_BEGIN_API

// It projects along its own -y, onto the surfaces in its box that face its +y. Seen from there,
// the image has +x to the right and -z at the top. It is lit, shadowed and fogged with the surface.
// It has no geometry, so queries and movers pass through it, and no state applies to it.
typedef struct BoughDecal {
    BoughNode base;
    BoughVec3 size;        // of the box, whose middle is its origin; set it through access.h
    BoughTexture *texture; // counted, and mixed in by its alpha; NULL draws a blob
    BoughVec4 color;       // of the blob, with its alpha in the middle
    float opacity;         // multiplies the alpha of either
    bool carried;          // it leaves out its parent, and all that is under that
} BoughDecal;

BOUGH_DECLARE_TYPE(BoughDecal);

BOUGH_END_API
