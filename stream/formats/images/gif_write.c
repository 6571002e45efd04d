// Animated GIFs. Each frame has its own palette, and what has not changed is transparent.
#include "images_internal.h"
#include "pictures.h"

#include "../../../object/containers/vector_internal.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

enum {
    UNCHANGED = 255, // the transparent index
    SHORTEST_DELAY = 2,
    LONGEST_DELAY = 65535,
};

struct BoughGif {
    uint32_t width, height;
    BOUGH_VECTOR(uint8_t) bytes; // the file without its last byte
    uint8_t *shown;              // the pixels of the last frame written, then room for indices
    size_t frames;
    double owed; // hundredths of a second that no frame has taken yet
};

// giflib cannot take back a frame that fails halfway, so each is encoded as a file of its own, of
// which only the part that is wanted is kept.
typedef struct Encoder {
    BoughGif *gif;
    bool keep;
} Encoder;

static int take_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    const Encoder *encoder = file->UserData;
    BoughGif *gif = encoder->gif;
    if (!encoder->keep) return size;
    if (!BOUGH_RESERVE(gif->bytes, gif->bytes.count + (size_t)size + 1)) return 0;
    memcpy(gif->bytes.items + gif->bytes.count, bytes, (size_t)size);
    gif->bytes.count += (size_t)size;
    return size;
}

static bool put_head(GifFileType *file, const BoughGif *gif) {
    static const uint8_t for_ever[] = {1, 0, 0};
    EGifSetGifVersion(file, true);
    return EGifPutScreenDesc(file, (int)gif->width, (int)gif->height, 8, 0, NULL) &&
           EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(file, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(file);
}

static bool put_frame(GifFileType *file, const BoughGif *gif, const BoughPalette *palette,
                      uint8_t *indices, int delay) {
    GifColorType colors[256] = {0};
    for (size_t i = 0; i < palette->count; i++)
        colors[i] =
            (GifColorType){palette->colors[i][0], palette->colors[i][1], palette->colors[i][2]};
    ColorMapObject map = {.ColorCount = 256, .BitsPerPixel = 8, .Colors = colors};
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, UNCHANGED};
    GifByteType packed[4];
    EGifGCBToExtension(&control, packed);
    bool ok = EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, sizeof packed, packed) &&
              EGifPutImageDesc(file, 0, 0, (int)gif->width, (int)gif->height, false, &map);
    for (size_t row = 0; ok && row < gif->height; row++)
        ok = EGifPutLine(file, indices + row * gif->width, (int)gif->width);
    return ok;
}

static bool encode(BoughGif *gif, const BoughPalette *palette, uint8_t *indices, int delay) {
    Encoder encoder = {gif, .keep = gif->frames == 0};
    int code;
    GifFileType *file = EGifOpen(&encoder, take_bytes, &code);
    if (!file) return false;
    size_t before = gif->bytes.count;
    bool ok = put_head(file, gif);
    encoder.keep = true;
    ok = ok && put_frame(file, gif, palette, indices, delay);
    encoder.keep = false;
    EGifCloseFile(file, &code);
    if (!ok) gif->bytes.count = before;
    return ok;
}

BoughGif *bough_gif_new(uint32_t width, uint32_t height, BoughError *error) {
    if (!width || !height || width > 65535 || height > 65535) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT,
                   "a GIF cannot be %u by %u pixels; each side is from 1 to 65535", width, height);
        return NULL;
    }
    BoughGif *gif = bough_allocate(1, sizeof *gif);
    uint8_t *shown = bough_allocate((size_t)width * height, 5);
    if (gif && shown) {
        *gif = (BoughGif){.width = width, .height = height, .shown = shown};
        return gif;
    }
    bough_free(gif);
    bough_free(shown);
    bough_fail_memory(error);
    return NULL;
}

bool bough_gif_add_frame(BoughGif *gif, const uint8_t *pixels, double seconds, BoughError *error) {
    if (!(seconds >= 0 && seconds * 100 <= LONGEST_DELAY))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "a GIF's frame lasts from 0 to 655.35 seconds, not %g", seconds);
    double owed = gif->owed + seconds * 100, delay = fmin(round(owed), LONGEST_DELAY);
    if (delay < SHORTEST_DELAY && gif->frames) {
        gif->owed = owed;
        return true;
    }
    delay = fmax(delay, SHORTEST_DELAY);
    size_t count = (size_t)gif->width * gif->height;
    uint8_t *indices = gif->shown + 4 * count;
    BoughPalette palette;
    if (!bough_quantize(pixels, count, &palette, indices)) return bough_fail_memory(error);
    for (size_t i = 0; gif->frames && i < count; i++)
        if (memcmp(pixels + 4 * i, gif->shown + 4 * i, 3) == 0) indices[i] = UNCHANGED;
    if (!encode(gif, &palette, indices, (int)delay)) return bough_fail_memory(error);
    memcpy(gif->shown, pixels, 4 * count);
    gif->owed = owed - delay;
    gif->frames++;
    return true;
}

bool bough_gif_save(BoughGif *gif, const char *path, BoughError *error) {
    if (!gif->frames) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "a GIF needs at least one frame");
        return bough_error_in_file(error, path);
    }
    gif->bytes.items[gif->bytes.count] = ';';
    return bough_write_file(path, gif->bytes.items, gif->bytes.count + 1, error);
}

void bough_gif_free(BoughGif *gif) {
    if (!gif) return;
    bough_free(gif->bytes.items);
    bough_free(gif->shown);
    bough_free(gif);
}
