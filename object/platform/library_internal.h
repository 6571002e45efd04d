// Shared libraries, which stay loaded for the rest of the run.
#pragma once

#include "../api.h"

typedef struct BoughLibrary BoughLibrary;

// Loads exactly this file, and binds all its symbols at once. On failure it returns NULL, and
// `*reason` has the system's words until this thread's next call.
BoughLibrary *bough_library_open(const char *path, const char **reason);
// Loads one by name from the system's folders. NULL if it is not installed.
BoughLibrary *bough_library_find(const char *name);
// NULL if it has none of that name.
void *bough_library_symbol(BoughLibrary *library, const char *name);
