#include "apps/framework/canvas/canvas_internal.h"
#include "object/memory_internal.h"
#include "tests/support/display.h"
#include "tests/support/support.h"

#include <bough/bough.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stdlib.h>
#include <string.h>

TestSuite(canvas, .timeout = 120);

enum {
    SIDE = 200
};

static const BoughVec4 red = {1, 0, 0, 1}, green = {0, 1, 0, 1};
static BoughWindow *window;
static BoughCanvas *canvas;
static uint8_t *pixels;

static void begin(float scale) {
    if (!window) {
        start_display();
        BoughWindowOptions options = {.width = SIDE, .height = SIDE};
        must(window = bough_window_open(&options, &error));
        must(canvas = bough_canvas_new(NULL, &error));
    }
    bough_window_clear(window, (BoughVec4){0, 0, 0, 1});
    bough_canvas_begin(canvas, (BoughWindowSize){SIDE, SIDE, scale});
}

static void end(void) {
    must(bough_canvas_end(canvas, &error));
    bough_free(pixels);
    must(pixels = bough_window_read_pixels(window, &error));
}

static void finish(void) {
    bough_free(pixels);
    bough_canvas_free(canvas);
    bough_window_close(window);
}

static unsigned rgb(int x, int y) {
    const uint8_t *pixel = pixels + (size_t)(y * SIDE + x) * 4;
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

// In pixels, counting partly covered ones in part.
static double red_area(void) {
    double area = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) area += pixels[i * 4] / 255.0;
    return area;
}

Test(canvas, shapes_cover_their_areas, .fini = finish) {
    begin(2);
    bough_canvas_push_clip(canvas, (BoughRect){0, 0, 20, 100});
    bough_canvas_push_clip(canvas, (BoughRect){0, 0, 100, 15});
    bough_canvas_fill(canvas, (BoughRect){10, 10, 30, 30}, 0, red);
    bough_canvas_pop_clip(canvas);
    bough_canvas_pop_clip(canvas);
    bough_canvas_fill(canvas, (BoughRect){50, 50, 10, 10}, 0, (BoughVec4){0, 1, 0, 0.2F});
    end();
    cr_assert_eq(red_area(), 20 * 10);
    cr_assert(rgb(20, 20) == 0xFF0000 && rgb(100, 100) == 0x003300);

    begin(1);
    bough_canvas_fill(canvas, (BoughRect){20, 20, 100, 100}, 50, red);
    end();
    assert_near(red_area(), BOUGH_PI * 50 * 50, 10);

    begin(1);
    bough_canvas_outline(canvas, (BoughRect){20, 20, 100, 50}, 0, 2, red);
    end();
    cr_assert_eq(red_area(), 100 * 50 - 96 * 46);

    begin(1);
    bough_canvas_line(canvas, (BoughVec2){20, 20}, (BoughVec2){80, 100}, 4, red);
    end();
    assert_near(red_area(), 100 * 4 + BOUGH_PI * 2 * 2, 6);
}

Test(canvas, text_is_drawn_at_the_scale_of_the_display, .fini = finish) {
    const BoughTextStyle style = {.size = 20};
    begin(1);
    BoughVec2 size = bough_canvas_text(canvas, (BoughVec2){5, 5}, "Hé\u2588", &style);
    end();
    double area = red_area();
    cr_assert_gt(area, 100);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (rgb(x, y)) cr_assert(x >= 4 && x <= 6 + size.x && y >= 4 && y <= 6 + size.y);

    begin(3);
    cr_assert_eq(bough_canvas_text(canvas, (BoughVec2){5, 5}, "Hé\u2588", &style).x, size.x);
    end();
    assert_near(red_area() / area, 9, 0.5);
    // Enlarging the small glyph would smear its edge over three pixels.
    int y = 50, x = SIDE - 1;
    while (!rgb(x, y)) x--;
    cr_assert_eq(rgb(x - 1, y), 0xFFFFFF);
}

Test(canvas, sprites_show_their_textures_and_follow_changes, .fini = finish) {
    const uint8_t rgba[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0};
    BoughTexture *texture = bough_texture_new(2, 2, rgba, NULL);
    BoughSprite whole = {.texture = texture, .rect = {0, 0, 100, 100}, .pixelated = true};
    BoughSprite part = whole, turned = whole;
    part.rect.x = turned.rect.y = 100;
    part.source = (BoughRect){1, 0, 1, 1};
    turned.angle = BOUGH_PI / 2;
    begin(1);
    bough_canvas_sprite(canvas, &whole);
    bough_canvas_text(canvas, (BoughVec2){150, 150}, "x", NULL);
    bough_canvas_sprite(canvas, &part);
    bough_canvas_sprite(canvas, &turned);
    cr_assert_eq(canvas->batches.count, 1);
    end();
    cr_assert(rgb(25, 25) == 0xFF0000 && rgb(25, 75) == 0x0000FF && rgb(75, 75) == 0);
    cr_assert(rgb(110, 90) == 0x00FF00 && rgb(75, 125) == 0xFF0000);

    ((uint8_t *)bough_edit_array(texture, "pixels", NULL))[1] = 255;
    begin(1);
    bough_canvas_sprite(canvas, &whole);
    end();
    cr_assert_eq(rgb(25, 25), 0xFFFF00);
    bough_release(texture);
}

static void draw_sprite_and_text(BoughTexture *texture, const char *text) {
    bough_canvas_sprite(canvas, &(BoughSprite){.texture = texture, .rect = {0, 0, 100, 100}});
    bough_canvas_text(canvas, (BoughVec2){5, 120}, text, NULL);
}

Test(canvas, the_state_that_an_application_leaves_changes_nothing, .fini = finish) {
    static uint8_t plain[SIDE * SIDE * 4];
    const uint8_t rgba[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 9};
    BoughTexture *texture = bough_texture_new(2, 2, rgba, NULL);
    begin(1);
    draw_sprite_and_text(texture, "Hello");
    end();
    cr_assert_eq(rgb(5, 5), 0xFF0000);
    memcpy(plain, pixels, sizeof plain);

    bough_canvas_free(canvas);
    must(canvas = bough_canvas_new(NULL, &error));
    bough_window_clear(window, red);
    glEnable(GL_RASTERIZER_DISCARD);
    begin(1);
    draw_sprite_and_text(texture, "Hello");
    glEnable(GL_RASTERIZER_DISCARD);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, SIDE / 2);
    end();
    cr_assert(memcmp(plain, pixels, sizeof plain) == 0);
    bough_release(texture);
}

Test(canvas, a_frame_without_memory_fails_and_the_next_is_whole, .fini = finish) {
    const char *path = scratch_path("red.png");
    must(bough_save_png(path, (const uint8_t[]){255, 0, 0, 255}, 1, 1, &error));
    size_t size;
    const char *png = file_contents(path, &size);
    for (size_t nth = 1, reached = true; reached; nth++) {
        BoughTexture *texture = bough_new(BoughTexture);
        must(bough_set_array(texture, "encoded", png, size, 1, &error));
        begin(1);
        BoughError failure;
        bough_fail_allocation(nth);
        draw_sprite_and_text(texture, "");
        bool ok = bough_canvas_end(canvas, &failure);
        reached = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(reached ? !ok && failure.kind == BOUGH_ERROR_MEMORY : ok, "allocation %zu", nth);
        begin(1);
        draw_sprite_and_text(texture, "");
        end();
        cr_assert_eq(red_area(), 100 * 100);
        bough_release(texture);
        bough_canvas_free(canvas);
        must(canvas = bough_canvas_new(NULL, &error));
    }
}

Test(canvas, debug_lines_are_projected_clipped_and_forgotten, .fini = finish) {
    // 90 degrees wide, looking along -z, with the near plane at 1 and no far one.
    const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0};
    BoughDebugDraw *debug = bough_debug_draw_new();
    bough_debug_pen(debug, 4, true);
    bough_debug_line(debug, bough_vec3(0, -1, -4), bough_vec3(0, -1, 10), red);
    bough_debug_box(debug, bough_vec3(-1, -1, 2), bough_vec3(1, 1, 3), NULL, green);
    bough_debug_label(debug, bough_vec3(0, 0, 5), "behind", green);
    begin(1);
    bough_debug_draw(debug, canvas, projection, bough_canvas_area(canvas));
    end();
    cr_assert(rgb(100, 126) == 0xFF0000 && rgb(100, 199) == 0xFF0000 && rgb(100, 120) == 0);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) cr_assert_eq(pixels[i * 4 + 1], 0);

    bough_debug_clear(debug);
    bough_debug_sphere(debug, (BoughBound){{0, 0, -0.5F}, 0.25F}, green); // before the near plane
    begin(1);
    bough_debug_draw(debug, canvas, projection, bough_canvas_area(canvas));
    end();
    cr_assert(red_area() == 0 && rgb(135, 135) != 0);
    bough_debug_draw_free(debug);
}

Test(canvas, measures_cuts_and_wraps_without_a_display, .fini = finish) {
    must(canvas = bough_canvas_new(NULL, &error));
    BoughTextStyle style = {.size = 20, .face = BOUGH_FACE_MONO};
    float one = bough_canvas_measure(canvas, "m", &style).x;
    BoughVec2 size = bough_canvas_measure(canvas, "añb\n\xFF\x01", &style);
    assert_near(size.x, 3 * one, 1e-3);
    cr_assert_eq(size.y, 50);
    style.max_width = 6.5F * one;
    assert_near(bough_canvas_measure(canvas, "abcdefghij", &style).x, 6 * one, 1e-3);
    style.wrap = true;
    size = bough_canvas_measure(canvas, "ab cd efg abcdefgh", &style);
    assert_near(size.x, 6 * one, 1e-3);
    cr_assert_eq(size.y, 4 * 25);
    style.max_width = 1;
    cr_assert_eq(bough_canvas_measure(canvas, "abc", &style).y, 3 * 25);
}

Test(canvas, a_bad_font_is_named) {
    const char *path = scratch_text("words.ttf", "not a font at all, only words");
    must_fail(bough_canvas_new(&(BoughCanvasOptions){path}, &error), "words.ttf: this is not");
    setenv("BOUGH_FONT", scratch_path("absent.ttf"), 1);
    must_fail(bough_canvas_new(NULL, &error), "absent.ttf");
}
