#include "checksums.h"
#include "fuzz.h"

#include <stdlib.h>

// With its checksums put right, a change reaches the code behind them.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *copy = size ? malloc(size) : NULL;
    if (!copy) return 0;
    repair_checksums(memcpy(copy, bytes, size), size);
    fuzz_load("bough", copy, size);
    free(copy);
    return 0;
}
