// The parts of a path, for the programs. Results point into `path`.
#pragma once

#include <stdbool.h>

const char *file_name(const char *path);
// Without the dot; "" if there is none.
const char *file_suffix(const char *path);
// In either case. `suffix` has no dot.
bool has_suffix(const char *path, const char *suffix);
