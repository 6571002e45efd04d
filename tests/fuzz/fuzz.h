// What the fuzz targets share. A target is a file fuzz_NAME.c, with seeds in seeds/NAME/.
#pragma once

#include <bough/core.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Loads the bytes as that format, within small limits and reading no other file. If they load:
// checks that both forms give the graph back, then plays, updates, culls and saves it. Aborts on
// anything amiss, a leaked object included.
void fuzz_load(const char *format, const uint8_t *bytes, size_t size);
