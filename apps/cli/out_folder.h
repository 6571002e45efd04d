// Writing below a folder, where neither a stranger's name nor a link can lead out of it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// `path` is relative, has forward slashes and no "..", and is the same again afterwards. Missing
// folders are made. A failure leaves no file, and sets errno: EEXIST if one is there and `replaces`
// is not set, ELOOP or ENOTDIR if a link or a file is in the way, and EINVAL for a name that the
// system would take for something else.
bool write_below(const char *folder, char *path, const char *bytes, size_t size, bool replaces);
