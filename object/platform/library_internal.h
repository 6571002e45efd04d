// Shared libraries, which stay loaded for the rest of the run.
#pragma once

#include "private_api_internal.h"

typedef struct BoughLibrary BoughLibrary;

// Loads exactly this file, and binds all its symbols at once. On failure it returns NULL, and
// `*reason` has the system's words until this thread's next call.
BoughLibrary *bough_library_open(const char *path, const char **reason);
// Loads one by name from the system's folders. It fails in the same way.
BOUGH_PRIVATE_API BoughLibrary *bough_library_find(const char *name, const char **reason);
// NULL if it has none of that name.
BOUGH_PRIVATE_API void *bough_library_symbol(BoughLibrary *library, const char *name);
