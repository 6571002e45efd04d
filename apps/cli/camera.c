// The options that say how a scene is seen.
#include "cli.h"

#include <math.h>
#include <string.h>

static BoughVec3 eye = {NAN, 0, 0}, target = {NAN, 0, 0}, background = {0.16F, 0.18F, 0.22F};
static double fov = 45, lod_bias = 1;
static uint64_t samples;
static const char *camera_name, *look_name, *lights = "auto";
static bool wireframe;

BoughViewport chosen_size;
BoughRendererOptions chosen_renderer_options;

const Option view_options[] = {
    {"--eye", "X,Y,Z", OPTION_VEC3, &eye, "Look from here; otherwise the scene is framed"},
    {"--target", "X,Y,Z", OPTION_VEC3, &target, "Look at this (the scene's middle)"},
    {"--fov", "DEGREES", OPTION_NUMBER, &fov, "From bottom to top (45)"},
    {"--camera", "NAME", OPTION_TEXT, &camera_name,
     "Use the scene's camera, by name or number from 0"},
    {"--size", "WxH", OPTION_SIZE, &chosen_size, "In pixels (960x600; a window 1280x800)"},
    {"--background", "R,G,B", OPTION_VEC3, &background, "Each from 0 to 1"},
    {"--look", "NAME", OPTION_TEXT, &look_name, "classic, smooth, voodoo, software or psx"},
    {"--samples", "N", OPTION_COUNT, &samples, "Smooth edges with N samples a pixel"},
    {"--wireframe", NULL, OPTION_FLAG, &wireframe, "Draw only edges"},
    {"--lights", "WHICH", OPTION_TEXT, &lights, "auto, file (no headlight) or head (only that)"},
    {"--lod-bias", "FACTOR", OPTION_NUMBER, &lod_bias, "Above 1 chooses coarser levels (1)"},
    {0}};

static bool is_share(float number) {
    return number >= 0 && number <= 1;
}

int start_view(BoughView *view) {
    *view = (BoughView){
        .fov = (float)fov,
        .viewport = chosen_size.width ? chosen_size : (BoughViewport){.width = 960, .height = 600},
        .background = background,
        .wireframe = wireframe,
        .no_headlight = strcmp(lights, "file") == 0,
        .no_lights = strcmp(lights, "head") == 0,
        .samples = samples < 64 ? (uint32_t)samples : 64,
        .lod_bias = (float)lod_bias};
    BoughError error;
    if (!(fov > 0 && fov < 180)) return report_wrong_call("--fov takes degrees between 0 and 180");
    if (!view->no_headlight && !view->no_lights && strcmp(lights, "auto") != 0)
        return report_wrong_call("--lights takes auto, file or head");
    if (!(lod_bias > 0)) return report_wrong_call("--lod-bias takes a number above 0");
    if (!is_share(background.x) || !is_share(background.y) || !is_share(background.z))
        return report_wrong_call("--background takes three numbers from 0 to 1");
    if (look_name && !bough_look_named(look_name, &view->look, &error))
        return report_wrong_call("%s", error.cause);
    return EXIT_OK;
}

Aim chosen_aim(void) {
    return (Aim){eye, target, camera_name};
}

// The framings of all moments are pyramids of one shape, so the one round them all has, for each
// side, the outermost of their planes.
bool widen_view_for_sequence(BoughView *view, BoughScene *scene) {
    enum {
        MOMENTS = 32
    };
    if (chosen_frames < 2 || view->camera || !isnan(eye.x) || !isnan(target.x)) return true;
    BoughFrustum first = bough_view_frustum(view, bough_node_bound(scene->root));
    BoughVec2 slope = first.extent;
    float right = 0, left = 0, top = 0, bottom = 0;
    for (int moment = MOMENTS; moment >= 0; moment--) {
        double frame = round((double)(chosen_frames - 1) * moment / MOMENTS);
        if (!bough_update(scene->root, chosen_time + frame * chosen_step)) return false;
        BoughView then = *view;
        bough_view_frame(&then, scene->root, view->up);
        BoughVec3 apex = bough_affine_point(&first.world_to_eye, then.eye);
        right = fmaxf(right, apex.x + slope.x * apex.z);
        left = fmaxf(left, -apex.x + slope.x * apex.z);
        top = fmaxf(top, apex.y + slope.y * apex.z);
        bottom = fmaxf(bottom, -apex.y + slope.y * apex.z);
    }
    BoughVec3 step = {(right - left) / 2, (top - bottom) / 2,
                      fmaxf((right + left) / slope.x, (top + bottom) / slope.y) / 2};
    step = bough_affine_direction(&first.eye_to_world, step);
    view->eye = bough_vec3_add(view->eye, step);
    view->target = bough_vec3_add(view->target, step);
    return true;
}
