// What the fuzz targets share. A target is a file fuzz_NAME.c, with seeds in seeds/NAME/.
#pragma once

#include <bough/core.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

extern const BoughLimits fuzz_limits;

// Call before each input. The second aborts if the heap has since grown out of proportion to those
// limits.
void fuzz_watch_memory(void);
void fuzz_check_memory(void);

// Loads the bytes as that format, within those limits and reading no other file. If they load:
// checks that both forms give the graph back, then decodes, plays, updates, culls and saves it.
// Aborts on anything amiss, a leaked object or too much memory included.
void fuzz_load(const char *format, const uint8_t *bytes, size_t size);
// The same for bytes that have a place, from which other files are sought.
void fuzz_load_at(const char *path, const char *format, const uint8_t *bytes, size_t size);
// The same for the first of several files, each of which is "@FILE ", its path, a NUL and its
// bytes. `formats` has a suffix and its format in turn, and then NULL. Returns what a target
// should.
int fuzz_load_game(const char *const *formats, const uint8_t *bytes, size_t size);
// Decodes the bytes if their header is within those limits, and aborts if that takes much more
// memory than the header said. Free the pixels with bough_free.
bool fuzz_decode(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error);
