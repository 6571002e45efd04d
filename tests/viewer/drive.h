// Running `bough view` on a private display, and using it as a person would.
//
// The viewer takes events in order, so only loads and results need to be waited for.
#pragma once

#include "tests/support/support.h"

#include <stdio.h>

// In pixels.
typedef struct Control {
    int x, y; // its middle
    int width, height;
} Control;

// Where the picture was at the last launch.
extern Control picture;

// From here, a unit at the origin is a twentieth of the picture's height.
#define HEAD_ON "--eye 0,0,10 --target 0,0,0 --fov 90 --background 0,0,0"
#define UNIT (picture.height / 20.0)

// A red square of side 2 that faces +z, with further fields.
#define SQUARE(fields)                                                                             \
    "{type: Mesh, name: square, geometry: {type: Box, size: [2, 2, 0.001]},"                       \
    " states: [{type: Material, diffuse: [1, 0, 0, 1]}], " fields "}"
#define SCENE(children) "bough: 1\nroot: {type: Node, name: top, children: [" children "]}\n"

// Starts the viewer in the scratch folder, and waits for a window whose title starts with `name`.
void launch(const char *name, const char *arguments);
// Waits for the viewer to close its window and open another.
void await_new_window(const char *name);
// Kills the viewer that was launched last.
void crash(void);
// Makes the display of later launches this dense.
void set_dots_per_inch(int dots);
void await_title(const char *name);
// Waits until the viewer has printed these words.
void await_message(const char *words);
// Waits for the viewer to end, and returns its exit status.
int await_exit(void);
// Quits, which must ask nothing.
void quit(void);

// Waits for the viewer to take all input so far, and to show a control of this name. It moves the
// mouse.
Control find_control(const char *name);
// The same, without waiting for the control to come.
bool has_control(const char *name);
void click_control(const char *name);
// These drag from the control's middle, and from a place in the picture that is clear of its
// middle.
void drag_control(const char *name, int right, int down);
void drag_picture(int button, int right, int down);

// Commands for xdotool.
void input(const char *format, ...) BOUGH_PRINTF(1, 2);
void keys(const char *names);
void click(int x, int y);
void drag(int button, int from_x, int from_y, int to_x, int to_y);
// Types the text, then Enter.
void enter(const char *text);
void go_to_time(const char *seconds);
// Through the outline's search, which is cleared again.
void select_named(const char *name);
void drop_file(const char *path);
// As a window manager's button does.
void close_window(void);

// Into the scratch folder. A library that is there is written over in place, as is worst.
void compile_plugin(const char *name, const char *source);

// Each lasts until the test ends.
BoughImage read_picture(const char *name);
BoughImage scene_shot(void);
BoughImage window_shot(void);

// Where the pixels that are red, and no other colour, are.
typedef struct Patch {
    int count, width, height;
    double x, y; // from the picture's middle, with y upwards
} Patch;

Patch red_patch(BoughImage image);
// How many pixels have just this colour, as 0xRRGGBB.
int count_color(BoughImage image, uint32_t color);
int count_differences(BoughImage a, BoughImage b);

// What `bough trace` gives for a node's world matrix, in column-major order.
const double *traced_world(const char *arguments, const char *node);
