// Plugins: shared libraries that hold types, file formats and image decoders.
#pragma once

#include "../object/error.h"

BOUGH_BEGIN_API

// Loads the one at `path` on the disk, for the rest of the run, while no other thread uses Bough.
// One that was built for another BOUGH_ABI is refused before any of its code runs. The call also
// fails if one of its types is refused, and then its others stay.
bool bough_use_plugin(const char *path, BoughError *error);

BOUGH_END_API
