// A view: where a scene is seen from, where the picture goes, and how it looks.
//
//     BoughView view = {.eye = {0, 2, 8}, .viewport = {.width = 640, .height = 480}};
#pragma once

#include "../object/near_and_far.h"
#include "../scene/camera.h"

BOUGH_BEGIN_API

// In pixels, from the bottom left of the target, as OpenGL has it.
typedef struct BoughViewport {
    int32_t x, y;
    uint32_t width, height;
} BoughViewport;

// All zeros is plain fixed-function drawing, lit at the vertices.
typedef struct BoughLook {
    uint32_t rows;        // draws about this many rows, and scales them up without filtering
    bool color_16_bit;    // 5 bits of red, 6 of green, 5 of blue
    bool dither;          // ordered, for 16-bit colour
    bool snap_vertices;   // to whole pixels
    bool affine_textures; // no correction for perspective
    bool nearest_texels;  // no filtering and no mip levels, whatever the states say
    bool per_pixel_light;
} BoughLook;

// The presets' names, ending with NULL: classic (all zeros), smooth, voodoo, software and psx.
const char *const *bough_look_names(void);
// The error lists the names.
bool bough_look_named(const char *name, BoughLook *look, BoughError *error);

typedef struct BoughView {
    // If there is a camera, it takes the place of the members from `eye` to `far`.
    const BoughCamera *camera;
    BoughVec3 eye, target; // if they are the same, it looks along -z
    BoughVec3 up;          // zero is +y
    float fov;             // degrees from bottom to top; 0 is 60
    float height;          // above 0 makes it orthographic, with this many units from bottom to top
    float near, far;       // 0 fits each to the scene

    BoughViewport viewport;
    BoughVec3 background;
    bool overlay;      // keeps the colours that are there, and clears only depth and stencil
    bool no_headlight; // otherwise a scene that has no Light is lit from the eye
    bool wireframe;    // whatever the states say
    uint32_t samples;  // for each pixel, as far as the driver can; 0 leaves it to the target
    BoughLook look;

    float lod_bias;       // multiplies distances, so above 1 is coarser; 0 is 1
    float lod_hysteresis; // a level holds until the measure is this share past its range
    bool explain;         // records why meshes are not drawn; see draw_list.h
    bool no_shadow_maps;  // lights shine as if none had `shadows`; decals stay
    bool no_lights;       // as if the scene had no Light, so the headlight shines
} BoughView;

// Sets eye, target and up so that all that is drawn under `top` fits the viewport, as of the last
// update. It keeps the direction of the view, or takes a three-quarter one if it has none.
void bough_view_frame(BoughView *view, const BoughNode *top, BoughVec3 up);

// The largest part of the viewport, in its middle, that has the shape of the camera's `aspect`; all
// of it if there is no camera or that is 0. Drawing and picking fill whatever viewport they are
// given, so make this the viewport to show a camera unstretched.
BoughViewport bough_view_letterbox(const BoughView *view);

// A view worked out. The eye's space has x to the right, y up, and z towards the viewer.
typedef struct BoughFrustum {
    BoughViewpoint viewpoint;
    BoughAffine world_to_eye, eye_to_world;
    float projection[16]; // column-major, from the eye's space to OpenGL's clip space
    BoughVec2 extent;     // half the width and height; in perspective, at a distance of 1
    float near, far;      // with no far plane, `far` is where the scene ends
    bool endless;         // there is no far plane
} BoughFrustum;

// `scene` is the bound that near and far are fitted to. Numbers that make no sense give way to the
// defaults.
BoughFrustum bough_view_frustum(const BoughView *view, BoughBound scene);
// The world point at this depth along the view, where x and y run from -1 to 1 across the viewport,
// rightwards and upwards. Two depths make the ray through a pixel.
BoughVec3 bough_frustum_point(const BoughFrustum *frustum, float x, float y, float depth);

BOUGH_END_API
