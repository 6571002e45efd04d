// Finding the image that a model names by its place on the artist's disk.
#pragma once

#include "../../../scene/texture.h"
#include "../../format_internal.h"

// Fills the texture's `encoded` and `path`. It tries the name as given, and then its last part in
// any case of letters: beside the model, in each of `subfolders` there (ending with NULL), and in
// the load's `texture_folders`. An image that is missing is a warning, and not a failure.
bool bough_find_image(BoughReadContext *context, BoughTexture *texture, const char *name,
                      const char *const *subfolders);
