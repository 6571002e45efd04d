// Drawing with OpenGL 3.3 core. Every call needs the context that was current when the renderer was
// made: a window's, or one from offscreen.h.
//
// A draw goes to the framebuffer that is bound, which should have depth and stencil. It assumes
// nothing of OpenGL's state. It leaves that framebuffer bound, the viewport the view's, and the
// rest as in a new context, so your own drawing may come between.
#pragma once

#include "../../scene/program.h"
#include "../draw_list.h"

BOUGH_BEGIN_API

typedef struct BoughRenderer BoughRenderer;

typedef struct BoughRendererOptions {
    // Draws with the built-in shaders wherever there is a Program. A shader that never ends can
    // stall a GPU, so this is for files that you do not trust.
    bool no_programs;
    bool deform_on_cpu; // morphs and skins with bough_mesh_pose, and uploads the result
} BoughRendererOptions;

// `options` may be NULL.
BoughRenderer *bough_renderer_new(const BoughRendererOptions *options, BoughError *error);
// Takes NULL too.
void bough_renderer_free(BoughRenderer *renderer);
// What draws, and its version of OpenGL, as a line for people. Lasts as long as the renderer.
const char *bough_renderer_driver(const BoughRenderer *renderer);

// Clears the viewport and draws the list. `view` is NULL for the one it was culled with; another
// shows what that one left out. A texture that does not decode, or a program that does not compile,
// is logged once and done without. What the GPU had no memory for fails the draw, and is tried
// again by the next.
bool bough_renderer_draw(BoughRenderer *renderer, const BoughDrawList *list, const BoughView *view,
                         BoughError *error);
// Culls into a list of the renderer's own, and draws that. The scene must be updated.
bool bough_render(BoughRenderer *renderer, BoughNode *top, const BoughView *view,
                  BoughError *error);

// Sends a Geometry or a Texture to the GPU now, so that its first draw need not.
bool bough_renderer_upload(BoughRenderer *renderer, void *resource, BoughError *error);
// Compiles the program. The error gives the shader, and the line within its text.
bool bough_renderer_check_program(BoughRenderer *renderer, BoughProgram *program,
                                  BoughError *error);

// Copies part of the framebuffer to `rgba`: four bytes a pixel, opaque, the top row first.
bool bough_renderer_read(BoughRenderer *renderer, BoughViewport part, uint8_t *rgba,
                         BoughError *error);
// Waits until the GPU has drawn everything.
void bough_renderer_finish(BoughRenderer *renderer);

typedef struct BoughRenderCounters {
    // Of the last draw, with its mirrors, shadows and render textures.
    size_t meshes, triangles, draw_calls;
    size_t deformed; // meshes that were morphed or skinned
    size_t state_changes, shader_changes, texture_changes;
    size_t uploaded_bytes; // of geometry and textures

    // On the GPU now. What an object has there is freed by the first draw after its end.
    size_t geometries, textures, resident_bytes;

    // Of the last draw too. Casters are among `meshes`, and count once for each map they are in.
    size_t shadow_maps, shadow_casters, decals;
} BoughRenderCounters;

BoughRenderCounters bough_renderer_counters(const BoughRenderer *renderer);

BOUGH_END_API
