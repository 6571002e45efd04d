// Draco's decoder, as C.
#pragma once

#include "../../../object/error.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BoughDraco BoughDraco;

typedef struct BoughDracoCounts {
    uint64_t points, faces; // a cloud of points has no faces
} BoughDracoCounts;

typedef struct BoughDracoAttribute {
    size_t component; // glTF's componentType, or 0 if it has none for this
    size_t width, stride;
} BoughDracoAttribute;

// False, with an error that names the library, in a build without it.
bool bough_draco_is_built(BoughError *error);
// What the header declares, so that it can be held to the limits before Draco allocates for it.
bool bough_draco_measure(const uint8_t *bytes, size_t size, BoughDracoCounts *counts,
                         BoughError *error);
// `counts` receives what was decoded.
BoughDraco *bough_draco_new(const uint8_t *bytes, size_t size, BoughDracoCounts *counts,
                            BoughError *error);
void bough_draco_free(BoughDraco *draco);

// Writes three indices for each face, which the caller must check.
void bough_draco_faces(const BoughDraco *draco, uint32_t *out);
// All zeros if there is no attribute with this id.
BoughDracoAttribute bough_draco_attribute(const BoughDraco *draco, size_t id);
// Writes `stride` bytes for each point. False if a point has no value.
bool bough_draco_values(const BoughDraco *draco, size_t id, uint8_t *out);

#ifdef __cplusplus
}
#endif
