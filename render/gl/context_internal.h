// Work on the current OpenGL context that needs no renderer. It names no type of OpenGL's, so that
// the window can use it. None of it assumes anything of OpenGL's state.
#pragma once

#include "../view.h"

enum {
    BOUGH_DRIVER_NAME_SIZE = 256
};

// The renderer and its version of OpenGL.
void bough_gl_name_driver(char name[BOUGH_DRIVER_NAME_SIZE]);
// As bough_fail, with that name after the cause.
bool bough_gl_fail(BoughError *error, BoughErrorKind kind, const char *format, ...)
    BOUGH_PRINTF(3, 4);

// Loads OpenGL's functions. Fails if no context is current, or it is older than 3.3.
bool bough_gl_load(BoughError *error);
// Forgets errors that are not ours.
void bough_gl_drain_errors(void);
// Fails if OpenGL has reported an error since then.
bool bough_gl_check_errors(BoughError *error);

// Copies part of the framebuffer that is bound for reading: four bytes a pixel, opaque, the top row
// first. What is outside the framebuffer is black.
void bough_gl_read_pixels(BoughViewport part, uint8_t *rgba);
// Each first binds the window's framebuffer. Clearing covers colour, depth and stencil.
void bough_gl_read_window(BoughViewport whole, uint8_t *rgba);
void bough_gl_clear_window(BoughViewport whole, BoughVec4 color);
