// What stands in for draco.cpp in a build without Draco. Nothing can be decoded, so the calls that
// take what was decoded are never reached.
#include "draco_internal.h"

#ifndef BOUGH_WITH_DRACO

bool bough_draco_is_built(BoughError *error) {
    return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                      "KHR_draco_mesh_compression needs Draco (libdraco-dev), and this Bough was "
                      "built without it");
}

// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)
#pragma GCC diagnostic ignored "-Wunused-parameter"

bool bough_draco_measure(const uint8_t *bytes, size_t size, BoughDracoCounts *counts,
                         BoughError *error) {
    return bough_draco_is_built(error);
}

BoughDraco *bough_draco_new(const uint8_t *bytes, size_t size, BoughDracoCounts *counts,
                            BoughError *error) {
    bough_draco_is_built(error);
    return NULL;
}

void bough_draco_free(BoughDraco *draco) {}

void bough_draco_faces(const BoughDraco *draco, uint32_t *out) {}

BoughDracoAttribute bough_draco_attribute(const BoughDraco *draco, size_t id) {
    return (BoughDracoAttribute){0};
}

bool bough_draco_values(const BoughDraco *draco, size_t id, uint8_t *out) {
    return false;
}
// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)

#endif
