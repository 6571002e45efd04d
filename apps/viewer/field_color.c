// The colour picker, which opens under a colour's row when its swatch is clicked.
#include "editor_internal.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEIGHT = 96, // points
    CELL = 4
};

// Ids past those of the numbers.
static const size_t SWATCH = SIZE_MAX - 4, SQUARE = SIZE_MAX - 3, HUES = SIZE_MAX - 2;

// Each is from 0 to 1.
typedef struct Hsv {
    float hue, saturation, value;
} Hsv;

static float channel_of(Hsv color, float sixths) {
    float place = fmodf(sixths + color.hue * 6, 6);
    return color.value * (1 - color.saturation * fmaxf(fminf(fminf(place, 4 - place), 1), 0));
}

static BoughVec4 rgb_of(Hsv color) {
    return (BoughVec4){channel_of(color, 5), channel_of(color, 3), channel_of(color, 1), 1};
}

static float within_one(float number) {
    return fminf(fmaxf(number, 0), 1);
}

// A grey has any hue, so it keeps `hue`.
static Hsv hsv_of(BoughVec4 rgb, float hue) {
    float most = fmaxf(fmaxf(rgb.x, rgb.y), rgb.z),
          range = most - fminf(fminf(rgb.x, rgb.y), rgb.z);
    if (range <= 0) return (Hsv){hue, 0, most};
    float sixths = most == rgb.x   ? (rgb.y - rgb.z) / range
                   : most == rgb.y ? 2 + (rgb.z - rgb.x) / range
                                   : 4 + (rgb.x - rgb.y) / range;
    return (Hsv){fmodf(sixths / 6 + 1, 1), range / most, most};
}

static void draw_picker(Ui *ui, BoughRect square, BoughRect hues, Hsv color) {
    for (int row = 0; ui->is_drawn && row < HEIGHT / CELL; row++) {
        float down = ((float)row + 0.5F) * CELL / HEIGHT, y = square.y + (float)(row * CELL);
        bough_canvas_fill(ui->canvas, (BoughRect){hues.x, y, hues.width, CELL}, 0,
                          rgb_of((Hsv){down, 1, 1}));
        for (int x = 0; (float)x < square.width; x += CELL)
            bough_canvas_fill(ui->canvas, (BoughRect){square.x + (float)x, y, CELL, CELL}, 0,
                              rgb_of((Hsv){color.hue, (float)x / square.width, 1 - down}));
    }
    BoughRect ring = {square.x + color.saturation * square.width - 4,
                      square.y + (1 - color.value) * HEIGHT - 4, 8, 8};
    bough_canvas_outline(ui->canvas, ring, 4, 1.5F,
                         color.value > 0.6F && color.saturation < 0.5F ? theme.edge : theme.text);
    bough_canvas_outline(
        ui->canvas, (BoughRect){hues.x - 1, hues.y + color.hue * HEIGHT - 2, hues.width + 2, 4}, 1,
        1, theme.text);
}

static bool run_picker(const Editor *editor, BoughVec4 *rgb) {
    Ui *ui = &editor->viewer->ui;
    Inspector *inspector = editor->viewer->inspector;
    BoughRect square = {editor->area.x, editor->form->area.y + 3,
                        floorf(editor->area.width / CELL) * CELL, HEIGHT};
    BoughRect hues = named(editor, cut_right(&square, 4 * CELL), "/hue");
    cut_right(&square, CELL);
    editor->form->area.y += HEIGHT + 6;
    Touch in_square = ui_touch(ui, id_of(editor, SQUARE), named(editor, square, "/shade")),
          in_hues = ui_touch(ui, id_of(editor, HUES), hues);
    Hsv color = hsv_of(*rgb, inspector->hue);
    if (in_square.held) color.hue = inspector->hue; // rounding would make it wander
    float down = within_one((ui->event.position.y - square.y) / HEIGHT);
    bool shades = in_square.pressed || in_square.moved, tints = in_hues.pressed || in_hues.moved;
    if (shades)
        color = (Hsv){color.hue, within_one((ui->event.position.x - square.x) / square.width),
                      1 - down};
    if (tints)
        color = (Hsv){down, color.saturation > 0 ? color.saturation : 1,
                      color.value > 0 ? color.value : 1};
    inspector->hue = color.hue;
    draw_picker(ui, square, hues, color);
    if (shades || tints) *rgb = rgb_of(color);
    return shades || tints;
}

static bool type_hex(const Editor *editor, BoughVec4 *rgb) {
    Ui *ui = &editor->viewer->ui;
    char text[16];
    snprintf(text, sizeof text, "#%02X%02X%02X", (uint8_t)lroundf(rgb->x * 255),
             (uint8_t)lroundf(rgb->y * 255), (uint8_t)lroundf(rgb->z * 255));
    if (ui_field(ui, id_of(editor, SWATCH - 1), named(editor, next_area(editor), "/hex"), text,
                 "") < TYPING_LEFT ||
        !ui->altered)
        return false;
    const char *digits = ui->typed + (ui->typed[0] == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        ui->complaint = "That is not a colour; write one such as #FF8000";
        return false;
    }
    unsigned long code = strtoul(digits, NULL, 16);
    *rgb = (BoughVec4){(float)(code >> 16) / 255, (float)(code >> 8 & 255) / 255,
                       (float)(code & 255) / 255, 1};
    return true;
}

bool edit_color(const Editor *editor, BoughRect swatch, Numbers *color) {
    Ui *ui = &editor->viewer->ui;
    Inspector *inspector = editor->viewer->inspector;
    BoughVec3 given = numbers_vec3(color);
    BoughVec4 rgb = {within_one(given.x), within_one(given.y), within_one(given.z), 1};
    Touch touch = ui_touch(ui, id_of(editor, SWATCH), named(editor, swatch, "/swatch"));
    ui_tip(ui, swatch, "Pick a colour");
    bough_canvas_fill(ui->canvas, swatch, 3, rgb);
    bough_canvas_outline(ui->canvas, swatch, 3, 1, touch.hovered ? theme.text : theme.hover);
    if (touch.clicked)
        inspector->unfolded = inspector->unfolded == editor->field ? NULL : editor->field;
    if (inspector->unfolded != editor->field) return false;
    bool changed = run_picker(editor, &rgb);
    changed |= type_hex(editor, &rgb);
    const float channels[] = {rgb.x, rgb.y, rgb.z};
    for (size_t i = 0; changed && i < 3; i++) color->at[i] = round(channels[i] * 1000.0) / 1000;
    return changed;
}
