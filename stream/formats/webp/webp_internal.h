// WebP images.
#pragma once

#include "../../../object/error.h"

// False, with an error that names the library, in a build without it.
bool bough_webp_is_built(BoughError *error);
