#pragma once

#include "../../object/memory.h"
#include "../../object/user_data.h"
#include "../encoding.h"

// What a scene says of its names that are not UTF-8, for bough_decode_text; NULL for the default.
static inline const char *bough_source_encoding(const void *scene) {
    const BoughUserData *entry = bough_user_data_find(scene, "source_encoding");
    BoughError error = {0};
    if (entry) bough_free(bough_decode_text("", entry->text, &error));
    return entry && error.kind != BOUGH_ERROR_ARGUMENT ? entry->text : NULL;
}
