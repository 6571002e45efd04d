// Telling formats apart without loading.
#pragma once

#include "../object/api.h"

BOUGH_BEGIN_API

// The name of the format that loading would take these bytes for, such as "bough", "yaml" or
// "gltf"; NULL if there is none. `path` may be NULL: its suffix counts only where content does not.
const char *bough_identify(const void *bytes, size_t size, const char *path);
// Whether a reader goes by this format name or suffix, for listing a folder's scenes.
bool bough_can_load_as(const char *format);

BOUGH_END_API
