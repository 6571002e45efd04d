// A skin: the bones that move a mesh's vertices. A vertex goes, in world space, to the sum over
// its joints of weight * bone's world transform * inverse bind * vertex; the mesh's own transform
// plays no part. There is no limit on bones, nor on joints for a vertex.
//
// Its fields are set through access.h. The meshes of one character may share one.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef struct BoughSkin BoughSkin;

BOUGH_DECLARE_TYPE(BoughSkin);

// Adds a bone, which the skin does not own. `inverse_bind` goes from the geometry's space to the
// bone's.
bool bough_skin_add_bone(BoughSkin *skin, BoughNode *bone, const BoughAffine *inverse_bind,
                         BoughError *error);
// For each bone, the whole transform from the geometry's space to the world's, as of the last
// update. Lasts until the next.
const BoughAffine *bough_skin_palette(const BoughSkin *skin, size_t *count);

BOUGH_END_API
