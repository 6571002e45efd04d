#include "fuzz.h"

#include "stream/text/document_internal.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_watch_memory();
    if (size) bough_yaml_has_key(bytes, size, "bough");
    fuzz_load("yaml", bytes, size);
    return 0;
}
