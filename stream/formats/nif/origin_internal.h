// What a scene remembers of the NIF or KF file that it was loaded from: the bytes, and for each
// object its block and a copy of it as it was. The copies share their arrays with the scene until
// one is edited. Only the very Scene that a load returned has this; a clone does not, nor does a
// file that another includes.
#pragma once

#include "../../../object/containers/map_internal.h"
#include "../../../scene/origin_internal.h"
#include "file_internal.h"

typedef struct NifOriginal {
    BoughWeak *present;    // the scene's object, if it still exists
    BoughObject *pristine; // counted; its links lead to other pristine objects
    // The index of its block: a node's, a geometry's data, a skin's instance, a state's property, a
    // texture's source, a controller's, a clip's sequence, or user data's extra data. Several
    // objects may have the same. NIF_NONE for what the import made up.
    uint32_t block;
    uint32_t keys; // of a controller: its interpolator or block of keys, or NIF_NONE
} NifOriginal;

typedef struct NifOrigin {
    BoughSceneOrigin base;
    uint8_t *bytes; // for bough_nif_reopen
    size_t size;
    NifOriginal *objects; // depth first; the first is the scene
    size_t count;
} NifOrigin;

// NULL unless the object is a Scene that was loaded from a NIF.
const NifOrigin *bough_nif_origin(const void *object);
// Fills an empty map from each present object and each pristine one to its NifOriginal. Free
// `index->entries`. False if memory runs out.
bool bough_nif_index_origin(const NifOrigin *origin, BoughMap *index);

// NULL for an object that is new.
static inline const NifOriginal *nif_original(const BoughMap *index, const void *object) {
    const BoughMapEntry *entry = object ? bough_map_find(index, object) : NULL;
    return entry ? entry->pointer : NULL;
}

// export.c: the writers of the formats "nif" and "niftxt".
bool bough_nif_export(BoughWriteContext *context, BoughObject *object);
bool bough_nif_export_text(BoughWriteContext *context, BoughObject *object);
