#include "fuzz.h"

#include "scene/states/image_internal.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 4 || memcmp(bytes, "DDS ", 4) != 0) return -1;
    BoughImage image;
    BoughError error = {0};
    if (!fuzz_decode(bytes, size, &image, &error)) {
        if (!error.cause[0]) abort();
        return 0;
    }
    // DXT1 packs the tightest, at half a byte for each pixel of four.
    if (bough_image_offset(&image, image.faces, 0) > 8 * size) abort();
    bough_free(image.pixels);
    return 0;
}
