// Files in memory, served through the file hook from the folder /pack, which is not on the disk.
#pragma once

#include "support.h"

// `path` is from /pack. The bytes must last. The first call sets the hook.
void pack_file(const char *path, const void *bytes, size_t size);
void pack_text(const char *path, const char *text);
// A copy of the file at `source`.
void pack_copy(const char *path, const char *source);
// How many of its files are open, and how many times any has been opened.
size_t pack_open_files(void);
size_t pack_opens(void);
