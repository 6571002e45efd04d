// ImageMagick is the independent reader and writer here.
#include "tests/support/support.h"

#include "object/memory_internal.h"
#include "scene/states/image_internal.h"
#include "stream/formats/webp/webp_internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 40,
    HEIGHT = 24,
    SIZE = 4 * WIDTH * HEIGHT
};

static uint8_t picture[SIZE];

// A smooth picture of more than 256 colours that shows which way up it is.
static void paint(void) {
    for (size_t i = 0; i < SIZE / 4; i++)
        memcpy(picture + 4 * i, (uint8_t[]){i % WIDTH * 6, i / WIDTH * 10, 90, 255 - i % WIDTH}, 4);
    scratch_file("in.rgba", picture, SIZE);
}

TestSuite(images, .init = paint);

static const uint8_t *convert(const char *options, const char *name, size_t *size) {
    CommandResult result =
        run_command("convert -size %dx%d -depth 8 in.rgba %s%s", WIDTH, HEIGHT, options, name);
    cr_assert_eq(result.status, 0, "%s", result.err);
    return (const uint8_t *)file_contents(scratch_path(name), size);
}

static const uint8_t *as_magick_reads(const char *name, size_t frames) {
    size_t size;
    cr_assert_eq(
        run_command("convert %s -auto-orient -coalesce -colorspace sRGB -depth 8 out.rgba", name)
            .status,
        0);
    const char *pixels = file_contents(scratch_path("out.rgba"), &size);
    cr_assert_eq(size, frames * SIZE);
    return (const uint8_t *)pixels;
}

static int largest_gap(const uint8_t *a, const uint8_t *b, int channels) {
    int gap = 0;
    for (size_t i = 0; i < SIZE; i++)
        if (i % 4 < (size_t)channels && abs(a[i] - b[i]) > gap) gap = abs(a[i] - b[i]);
    return gap;
}

static const struct {
    const char *options, *name;
    int tolerance;
} kinds[] = {{"PNG32:", "a.png", 0},
             {"-alpha off -compress RLE ", "b.tga", 0},
             {"-alpha off BMP3:", "c.bmp", 0},
             {"-alpha off ", "d.jpg", 1},
             {"-alpha off -colors 16 PNG8:", "e.png", 0},
             {"-interlace PNG PNG64:", "f.png", 0},
             {"-colorspace Gray ", "g.png", 0},
             {"-alpha off -interlace JPEG ", "h.jpg", 1},
             {"-alpha off -colorspace Gray ", "i.jpg", 1},
             {"-alpha off -colorspace CMYK ", "j.jpg", 2},
             {"", "k.bmp", 0},
             {"-alpha off -colors 16 -compress None BMP3:", "l.bmp", 0},
             {"-compress None -orient TopLeft ", "m.tga", 0}};

Test(images, decoders_agree_with_imagemagick) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds); i++) {
        size_t size;
        const uint8_t *bytes = convert(kinds[i].options, kinds[i].name, &size);
        BoughImage image;
        must(bough_image_decode(bytes, size, &image, &error));
        cr_assert(image.width == WIDTH && image.height == HEIGHT);
        int gap = largest_gap(image.pixels, as_magick_reads(kinds[i].name, 1), 4);
        cr_assert_leq(gap, kinds[i].tolerance, "%s differs by %d", kinds[i].name, gap);
        bough_free(image.pixels);
    }
}

Test(images, tga_rows_and_columns_may_run_either_way) {
    uint8_t file[] = {0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 8, 0, 1, 2, 3, 4};
    static const uint8_t top_left[] = {3, 4, 1, 2};
    for (int order = 0; order < 4; order++) {
        BoughImage image;
        file[17] = order << 4;
        must(bough_image_decode(file, sizeof file, &image, &error));
        cr_assert_eq(image.pixels[0], top_left[order]);
        bough_free(image.pixels);
    }
}

// Whether it decodes; if so, and `whole` is not NULL, to those pixels.
static bool decodes(const uint8_t *bytes, size_t size, const uint8_t *whole, BoughError *error) {
    // At the end of its block, so that the sanitizer sees a read past it.
    uint8_t *block = malloc(size + 1), *copy = memcpy(block + 1, bytes, size);
    BoughImage image;
    bool ok = bough_image_decode(copy, size, &image, error);
    if (ok && whole && memcmp(image.pixels, whole, SIZE) != 0)
        cr_assert_fail("other pixels from %zu bytes", size);
    if (ok) bough_free(image.pixels);
    free(block);
    return ok;
}

Test(images, a_jpeg_may_lack_its_end_marker_and_nothing_else) {
    static const char *const options[] = {"-alpha off ", "-alpha off -interlace JPEG "};
    for (size_t i = 0; i < BOUGH_COUNT_OF(options); i++) {
        size_t size;
        const uint8_t *bytes = convert(options[i], i ? "b.jpg" : "a.jpg", &size);
        BoughImage whole;
        must(bough_image_decode(bytes, size, &whole, &error));
        must(decodes(bytes, size - 2, whole.pixels, &error));
        for (size_t cut = 1; cut < size; cut++) decodes(bytes, cut, whole.pixels, NULL);
        bough_free(whole.pixels);
    }
}

Test(images, webp_is_read_whole_or_refused) {
    size_t size;
    const uint8_t *bytes = convert("-define webp:lossless=true ", "a.webp", &size);
    if (!bough_webp_is_built(NULL)) {
        must_fail(decodes(bytes, size, NULL, &error), "libwebp");
        cr_skip_test("built without libwebp");
    }
    must(decodes(bytes, size, picture, &error));
    for (size_t cut = 1; cut < size; cut++) decodes(bytes, cut, picture, NULL);
    must_fail(decodes(bytes, size / 2, NULL, &error), "cut short");
    bytes = convert("", "lossy.webp", &size);
    must(decodes(bytes, size, as_magick_reads("lossy.webp", 1), &error));
}

Test(images, damage_and_lack_of_memory_are_errors) {
    for (size_t i = 0; i < 4; i++) {
        size_t size;
        uint8_t *bytes = (uint8_t *)convert(kinds[i].options, kinds[i].name, &size);
        BoughImage whole;
        must(bough_image_decode(bytes, size, &whole, &error));
        for (size_t cut = 1; cut < size; cut++) decodes(bytes, cut, whole.pixels, NULL);
        cr_assert(!decodes(bytes, size / 2, NULL, NULL));
        for (size_t at = 0; at < 300 && at < size; at++) {
            bytes[at] ^= 0x81;
            decodes(bytes, size, NULL, NULL);
            bytes[at] ^= 0x81;
        }
        for (size_t nth = 1; nth < 20; nth++) {
            BoughError error = {0};
            bough_fail_allocation(nth);
            cr_assert(decodes(bytes, size, whole.pixels, &error) ||
                      error.kind == BOUGH_ERROR_MEMORY);
        }
        bough_fail_allocation(0);
        bough_free(whole.pixels);
    }
}

Test(images, a_png_is_exact_even_for_noise) {
    must(bough_save_png(scratch_path("a.png"), picture, WIDTH, HEIGHT, &error));
    cr_assert_arr_eq(as_magick_reads("a.png", 1), picture, SIZE);
    uint64_t seed = 3;
    for (size_t i = 0; i < SIZE; i++) picture[i] = i % 4 == 3 ? 255 : random_bits(&seed);
    must(bough_save_png(scratch_path("a.png"), picture, WIDTH, HEIGHT, &error));
    cr_assert_arr_eq(as_magick_reads("a.png", 1), picture, SIZE);
    must_fail(bough_save_png(scratch_path("a.png"), picture, 0, 1, &error), "0 by 1");
    must_fail(bough_save_png(scratch_path("no/a.png"), picture, 1, 1, &error), "no/a.png");
}

Test(images, a_gif_keeps_its_frames_and_their_total_time) {
    uint8_t flat[SIZE];
    for (size_t i = 0; i < SIZE; i++) flat[i] = i < SIZE / 8 ? picture[i] : 77;
    BoughGif *gif = bough_gif_new(WIDTH, HEIGHT, NULL);
    must_fail(bough_gif_save(gif, scratch_path("a.gif"), &error), "at least one frame");
    must(bough_gif_add_frame(gif, flat, 1.0 / 30, &error));
    bough_fail_allocation(1);
    must_fail(bough_gif_add_frame(gif, picture, 1, &error), "out of memory");
    must(bough_gif_add_frame(gif, picture, 1.0 / 30, &error));
    must(bough_gif_add_frame(gif, picture, 0.01, &error));
    must(bough_gif_add_frame(gif, flat, 1.0 / 30, &error));
    must_fail(bough_gif_add_frame(gif, flat, NAN, &error), "seconds");
    must(bough_gif_save(gif, scratch_path("a.gif"), &error));
    bough_gif_free(gif);
    cr_assert_str_eq(run_command("identify -format '%%T ' a.gif").out, "3 4 4 ");
    const uint8_t *frames = as_magick_reads("a.gif", 3);
    cr_assert_eq(largest_gap(frames, flat, 3), 0);
    cr_assert_leq(largest_gap(frames + SIZE, picture, 3), 15);
    cr_assert_eq(largest_gap(frames + SIZE + SIZE, flat, 3), 0);
    must_fail(bough_gif_new(70000, 1, &error), "65535");
}
