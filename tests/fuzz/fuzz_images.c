// Any bytes through the image decoders.
#include "fuzz.h"

#include "scene/states/image_internal.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    BoughImage image;
    if (!fuzz_decode(bytes, size, &image, NULL)) return 0;
    image.pixels[bough_image_offset(&image, image.faces, 0) - 1] = 0;
    bough_free(image.pixels);
    return 0;
}
