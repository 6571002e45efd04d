// The library's advice names its options. A user of the program needs the flags.
#pragma once

#include <stddef.h>

// Copies a message to `out` with flags in their place, and returns `out`.
char *with_flags(char *out, size_t size, const char *message);
