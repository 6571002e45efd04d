// Quake III's levels, with their shaders and archives.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    return fuzz_load_game((const char *const[]){"bsp", "bsp", NULL}, bytes, size);
}
