// A scene, a renderer and its picture for each test.
#pragma once

#include "tests/render/stage.h"

enum {
    SIDE = 32
};

extern BoughRenderer *renderer;
extern uint8_t pixels[SIDE][SIDE][4]; // by row from the top, then column
extern char logged[1024];             // the last message
extern int log_count;

// The view is orthographic, from -1 to 1 each way, looking along -z from z = 10.
void open_picture(void);
void close_picture(void);

// Updates, draws and reads the picture.
void draw(void);
void draw_at(double time);

// A square from -1 to 1 that faces +z. Its second coordinates are the first turned half round.
BoughNode *add_quad(void *parent, float z);
// The same, in one unlit colour.
BoughNode *add_patch(void *parent, float z, float red, float green, float blue, float alpha);
BoughTextureState *add_texture(void *node, BoughTextureStage stage, uint32_t width, uint32_t height,
                               const uint8_t *rgba);
// Red and green above blue and white, unfiltered.
BoughTextureState *add_four_colors(void *node, BoughTextureStage stage);
// A cube map's faces: red, cyan, green, magenta, blue, yellow.
extern const uint8_t six_colors[24];

// Of the last picture, within 1.5 steps of 255.
#define assert_pixel(x, y, red, green, blue)                                                       \
    assert_pixel_at(x, y, (BoughVec3){red, green, blue}, __FILE__, __LINE__)
// Draws first.
#define assert_middle(red, green, blue) (draw(), assert_pixel(SIDE / 2, SIDE / 2, red, green, blue))
void assert_pixel_at(int x, int y, BoughVec3 want, const char *file, int line);
// How many pixels of the last picture are not black.
int covered(void);
