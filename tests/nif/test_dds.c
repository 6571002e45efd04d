#include "builder.h"

#include "scene/states/image_internal.h"

#include <stdlib.h>
#include <string.h>

#define DXT(digit) "4 0x3" #digit "545844"
#define DX10 "4 0x30315844"
// Red, then blue; the first four pixels choose 0, 1, 2 and 3.
#define RED_TO_BLUE "0xF800h 0x1Fh 0xE4"
#define BLUE_TO_RED "0x1Fh 0xF800h 0xE4"

static bool decode(Bytes file, BoughImage *image, BoughError *error) {
    uint8_t *exact = memcpy(malloc(file.size + !file.size), file.data, file.size);
    bool ok = bough_image_decode(exact, file.size, image, error);
    free(exact);
    return ok;
}

static void assert_pixels(Bytes file, const uint8_t *wanted, size_t size) {
    BoughImage image;
    must(decode(file, &image, &error));
    for (size_t i = 0; i < size; i++)
        cr_assert_eq(image.pixels[i], wanted[i], "byte %zu is %d", i, image.pixels[i]);
    bough_free(image.pixels);
}

#define ASSERT_PIXELS(file, ...)                                                                   \
    assert_pixels(file, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

Test(dds, dxt1_has_four_colours_or_three_and_a_hole) {
    ASSERT_PIXELS(dds_file(4, 4, 0, DXT(1), RED_TO_BLUE), 255, 0, 0, 255, 0, 0, 255, 255, 170, 0,
                  85, 255, 85, 0, 170, 255);
    ASSERT_PIXELS(dds_file(4, 4, 0, DXT(1), BLUE_TO_RED), 0, 0, 255, 255, 255, 0, 0, 255, 127, 0,
                  127, 255, 0, 0, 0, 0);
}

Test(dds, dxt3_and_dxt5_carry_alpha_and_always_four_colours) {
    ASSERT_PIXELS(dds_file(4, 1, 1, DXT(3), "0xF810h z6 " BLUE_TO_RED), 0, 0, 255, 0, 255, 0, 0, 17,
                  85, 0, 170, 136, 170, 0, 85, 255);
    // The first four pixels choose the alphas 0, 2, 6 and 7.
    ASSERT_PIXELS(dds_file(4, 1, 1, DXT(5), "210b 70b 0xF90h z4 z8"), 0, 0, 0, 210, 0, 0, 0, 190, 0,
                  0, 0, 110, 0, 0, 0, 90);
    ASSERT_PIXELS(dds_file(4, 1, 1, DXT(5), "50b 100b 0xF90h z4 z8"), 0, 0, 0, 50, 0, 0, 0, 60, 0,
                  0, 0, 0, 0, 0, 0, 255);
}

Test(dds, blocks_are_cut_at_the_edges) {
    BoughImage image;
    must(decode(dds_file(5, 5, 1, DXT(1), "z24 0x7E0h 0h 0"), &image, &error));
    for (size_t i = 0; i < 25; i++) cr_assert_eq(image.pixels[4 * i + 1], i == 24 ? 255 : 0);
    bough_free(image.pixels);
}

Test(dds, uncompressed_pixels_go_by_their_masks) {
    ASSERT_PIXELS(dds_file(1, 1, 1, "0x41 0 32 0xFF0000 0xFF00 0xFF 0xFF000000", "0x04010203"), 1,
                  2, 3, 4);
    ASSERT_PIXELS(dds_file(1, 1, 1, "0x40 0 32 0xFF0000 0xFF00 0xFF 0xFF000000", "0x04010203"), 1,
                  2, 3, 255);
    ASSERT_PIXELS(dds_file(1, 2, 1, "0x40 0 24 0xFF0000 0xFF00 0xFF", "1b 2b 3b 4b 5b 6b"), 3, 2, 1,
                  255, 6, 5, 4, 255);
    ASSERT_PIXELS(dds_file(1, 1, 1, "0x40 0 16 0xF800 0x7E0 0x1F", "0xFAA0h"), 255, 85, 0, 255);
    ASSERT_PIXELS(dds_file(1, 1, 1, "0x41 0 16 0xF00 0xF0 0xF 0xF000", "0x1234h"), 34, 51, 68, 17);
    ASSERT_PIXELS(dds_file(1, 1, 1, "0x20001 0 16 0xFF 0 0 0xFF00", "7b 9b"), 7, 7, 7, 9);
    ASSERT_PIXELS(dds_file(1, 1, 1, "4 0x30315844", "28 3 0 1 0 1b 2b 3b 4b"), 1, 2, 3, 4);
    // Without its flag the code means nothing, so no second header follows.
    ASSERT_PIXELS(dds_file(1, 1, 1, "0x20000 0x30315844 8 0xFF", "7b z20"), 7, 7, 7, 255);
}

Test(dds, wide_signed_and_floating_channels_are_brought_to_bytes) {
    ASSERT_PIXELS(dds_file(1, 1, 1, "4 36", "0xFFFFh 0x3333h 0h 0x6666h"), 255, 51, 0, 102);
    // 1, a quarter, -1 and 2.
    ASSERT_PIXELS(dds_file(1, 1, 1, "4 113", "0x3C00h 0x3400h 0xBC00h 0x4000h"), 255, 64, 0, 255);
    ASSERT_PIXELS(dds_file(1, 1, 1, "4 114", "0x3E800000"), 64, 64, 64, 255);
    ASSERT_PIXELS(dds_file(1, 1, 1, DX10, "6 3 0 1 0 0x3F800000 0x7FC00000 0x3E800000"), 255, 0, 64,
                  255);
    ASSERT_PIXELS(dds_file(1, 1, 1, "0x80000 0 16 0xFF 0xFF00", "127b 0b"), 255, 128, 0, 255);
    ASSERT_PIXELS(dds_file(1, 1, 1, DX10, "24 3 0 1 0 0x400003FF"), 255, 0, 0, 85);
    ASSERT_PIXELS(dds_file(1, 1, 1, DX10, "91 3 0 1 0 1b 2b 3b 4b"), 3, 2, 1, 4);
    // Exponents of 15, 13 and 14; then mantissas of 256, 64 and 128 under one of 16.
    ASSERT_PIXELS(dds_file(1, 1, 1, DX10, "26 3 0 1 0 0x701A03C0"), 255, 64, 128, 255);
    ASSERT_PIXELS(dds_file(1, 1, 1, DX10, "67 3 0 1 0 0x82008100"), 255, 64, 128, 255);
}

Test(dds, palettes_pairs_and_padded_rows) {
    ASSERT_PIXELS(dds_file(2, 1, 1, "0x20 0 8", "0x030201 0x060504 z1016 1b 0b"), 4, 5, 6, 255, 1,
                  2, 3, 255);
    ASSERT_PIXELS(dds_file(1, 1, 1, "0x21 0 16", "0 0x060504 z1016 1b 9b"), 4, 5, 6, 9);
    ASSERT_PIXELS(dds_file(2, 1, 1, "0x8 0 4", "0x80030201 0x060504 z56 1b"), 4, 5, 6, 0, 1, 2, 3,
                  128);
    ASSERT_PIXELS(dds_file(2, 1, 1, DX10, "68 3 0 1 0 1b 2b 3b 4b"), 1, 2, 3, 255, 1, 4, 3, 255);
    ASSERT_PIXELS(dds_file(2, 1, 1, DX10, "69 3 0 1 0 1b 2b 3b 4b"), 2, 1, 4, 255, 2, 3, 4, 255);
    // BT.601's black and white, and its red.
    ASSERT_PIXELS(dds_file(2, 1, 1, "4 0x32595559", "16b 128b 235b 128b"), 0, 0, 0, 255, 255, 255,
                  255, 255);
    ASSERT_PIXELS(dds_file(1, 1, 1, "4 0x59565955", "90b 81b 240b 81b"), 255, 0, 0, 255);
    Bytes padded = dds_file(1, 2, 1, "0x40 0 24 0xFF 0xFF00 0xFF0000", "0x030201 0x060504");
    memcpy(padded.data + 20, &(uint32_t){4}, 4);
    ASSERT_PIXELS(padded, 1, 2, 3, 255, 4, 5, 6, 255);
}

Test(dds, levels_and_faces_follow_each_other) {
    ASSERT_PIXELS(dds_file(2, 1, 9, "0x20000 0 8 0xFF", "1b 2b 3b"), 1, 1, 1, 255, 2, 2, 2, 255, 3,
                  3, 3, 255);
    BoughImage image;
    must(decode(dds_file(1, 1, 1, "0x20000 0 8 0xFF z12 0 0xFE00", "1b 2b 3b 4b 5b 6b"), &image,
                &error));
    cr_assert(image.faces == 6 && image.pixels[bough_image_offset(&image, 5, 0)] == 6);
    bough_free(image.pixels);
}

Test(dds, what_is_not_read_is_named) {
    BoughImage image;
    must_fail(decode(dds_file(4, 4, 1, "4 0x32495441", "z16"), &image, &error), "of type 'ATI2'");
    must_fail(decode(dds_file(4, 4, 1, "0x20 0 8", "z16"), &image, &error), "cut short");
    must_fail(decode(dds_file(4, 4, 1, DX10, "98 3 0 1 0 z16"), &image, &error), "format 98");
    must_fail(decode(dds_file(1, 1, 1, "4 0x30315844", "28 4 0 1 0 z8"), &image, &error),
              "a volume");
    must_fail(decode(dds_file(0, 4, 1, DXT(1), "z8"), &image, &error), "is 0 by 4");
    must_fail(decode(dds_file(16384, 16384, 1, DXT(1), "z8"), &image, &error), "cut short");
}

// A file that lacks only smaller levels is common, and loses just those.
Test(dds, every_truncation_is_refused_or_keeps_whole_levels) {
    static const struct {
        const char *format;
        size_t levels[3];
    } cases[] = {{DXT(1), {16, 8, 8}},
                 {DXT(5), {32, 16, 16}},
                 {"0x40 0 24 0xFF 0xFF00 0xFF0000", {96, 24, 6}}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++)
        for (Bytes cut = dds_file(8, 4, 3, cases[i].format, "z126"); cut.size-- > 0;) {
            size_t whole = 0;
            for (size_t end = 128; whole < 3 && (end += cases[i].levels[whole]) <= cut.size;)
                whole++;
            BoughImage image = {0};
            BoughError error = {0};
            bool ok = decode(cut, &image, &error);
            cr_assert(ok ? image.levels == whole : !whole && error.cause[0], "%zu bytes", cut.size);
            if (ok) bough_free(image.pixels);
        }
}
