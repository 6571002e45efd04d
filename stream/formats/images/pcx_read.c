// PCX images of 8 bits a plane: with a palette or grey, as Quake II's skins are, or RGB and RGBA.
#include "../../../object/containers/little_endian_internal.h"
#include "../../../scene/image.h"

#include <string.h>

enum {
    HEADER_SIZE = 128,
    PALETTE_SIZE = 768,
    PALETTE_MARK = 12,
    RUN = 0xC0, // these bits mark a count
    LONGEST_RUN = 63,
    GREY = 2, // in the header's word on the palette
};

typedef struct Runs {
    const uint8_t *at, *end;
    bool is_packed;
    uint8_t value, left;
} Runs;

// The signature is one byte, so the fields that follow must make sense too.
static bool is_pcx(const uint8_t *bytes, size_t size) {
    static const uint8_t depths[] = {1, 2, 4, 8};
    return size > HEADER_SIZE && bytes[0] == 10 && bytes[1] <= 5 && bytes[2] <= 1 &&
           memchr(depths, bytes[3], sizeof depths) && bytes[65] >= 1 && bytes[65] <= 4 &&
           bough_le(bytes + 8, 2) >= bough_le(bytes + 4, 2) &&
           bough_le(bytes + 10, 2) >= bough_le(bytes + 6, 2);
}

// Some writers let a run go on into the next row.
static bool advance(Runs *runs) {
    while (!runs->left) {
        if (runs->at == runs->end) return false;
        bool is_run = runs->is_packed && (*runs->at & RUN) == RUN;
        runs->left = is_run ? *runs->at++ & LONGEST_RUN : 1;
        if (runs->at == runs->end) return false;
        runs->value = *runs->at++;
    }
    runs->left--;
    return true;
}

static bool fail_damaged(BoughError *error, const char *cause) {
    return bough_fail(error, BOUGH_ERROR_INVALID, "the PCX image cannot be read: %s", cause);
}

static bool unpack(Runs runs, size_t planes, size_t stride, const BoughImage *image) {
    memset(image->pixels, 255, (size_t)4 * image->width * image->height);
    for (size_t line = 0; line < image->height * planes; line++) {
        uint8_t *out = image->pixels + line / planes * image->width * 4 + line % planes;
        for (size_t x = 0; x < stride; x++) {
            if (!advance(&runs)) return false;
            if (x < image->width) out[4 * x] = runs.value;
        }
    }
    return true;
}

static bool decode_pcx(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    size_t width = (size_t)(bough_le(bytes + 8, 2) - bough_le(bytes + 4, 2) + 1);
    size_t height = (size_t)(bough_le(bytes + 10, 2) - bough_le(bytes + 6, 2) + 1);
    size_t planes = bytes[65], stride = (size_t)bough_le(bytes + 66, 2);
    if (bytes[3] != 8 || planes == 2)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "the PCX image has %zu planes of %d bits; Bough reads 1, 3 or 4 of 8",
                          planes, bytes[3]);
    if (stride < width) return fail_damaged(error, "its rows are shorter than its width");
    bool has_palette = planes == 1 && size > HEADER_SIZE + PALETTE_SIZE &&
                       bytes[size - PALETTE_SIZE - 1] == PALETTE_MARK;
    if (planes == 1 && !has_palette && bytes[68] != GREY)
        return fail_damaged(error, "it is cut short, or has no palette");
    const uint8_t *palette = has_palette ? bytes + size - PALETTE_SIZE : NULL;
    Runs runs = {bytes + HEADER_SIZE, palette ? palette - 1 : bytes + size, .is_packed = bytes[2]};
    if ((uint64_t)stride * planes * height > (uint64_t)(runs.end - runs.at) * LONGEST_RUN)
        return fail_damaged(error, "it is cut short");
    if (!bough_image_allocate(image, width, height, 1, 1, error)) return false;
    if (!unpack(runs, planes, stride, image)) return fail_damaged(error, "it is cut short");
    for (size_t i = 0; planes == 1 && i < width * height; i++) {
        uint8_t *pixel = image->pixels + 4 * i;
        size_t index = *pixel;
        for (size_t c = 0; c < 3; c++) pixel[c] = palette ? palette[3 * index + c] : (uint8_t)index;
    }
    return true;
}

BOUGH_DEFINE_DECODER(pcx, .guesses = true, .recognise = is_pcx, .decode = decode_pcx);
