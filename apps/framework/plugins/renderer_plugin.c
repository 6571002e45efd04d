// Draws the world's nodes, and the debug lines among them.
#include "../app/app_internal.h"

#include "../settings/settings_internal.h"

#include <string.h>

static bool apply_shadows(const BoughSetting *setting, BoughError *error) {
    (void)error;
    ((BoughApp *)setting->context)->no_shadow_maps = setting->number == 0;
    return true;
}

static bool start(BoughApp *app, BoughError *error) {
    BoughSetting look = {.name = "video.look",
                         .help = "The style of drawing; the first leaves it to the game",
                         .kind = BOUGH_SETTING_CHOICE,
                         .choices = bough_look_names()};
    BoughSetting shadows = {.name = "video.shadows",
                            .help = "Whether lights cast shadows, which is slow without a GPU",
                            .kind = BOUGH_SETTING_BOOL,
                            .initial = "true",
                            .apply = apply_shadows,
                            .context = app};
    return (app->look = bough_settings_define(app->settings, &look, error)) &&
           bough_settings_define_added(app->settings, &shadows, error) &&
           (app->renderer = bough_renderer_new(NULL, error));
}

static void stop(BoughApp *app) {
    bough_window_use(app->window);
    bough_renderer_free(app->renderer);
    app->renderer = NULL;
}

static BoughView complete_view(const BoughApp *app) {
    BoughView view = app->view;
    BoughWindowSize size = bough_window_size(app->window);
    view.viewport = (BoughViewport){.width = (uint32_t)size.width, .height = (uint32_t)size.height};
    if (app->look->number != 0) bough_look_named(app->look->text, &view.look, NULL);
    view.no_shadow_maps |= app->no_shadow_maps;
    if (view.camera || memcmp(&view.eye, &view.target, sizeof view.eye) != 0) return view;
    view.camera = bough_app_camera(app);
    if (!view.camera) bough_view_frame(&view, bough_world_root(app->world), view.up);
    return view;
}

static void draw(BoughApp *app) {
    if (!app->world) return;
    app->drawn_view = complete_view(app);
    BoughViewport whole = app->drawn_view.viewport, part = bough_view_letterbox(&app->drawn_view);
    if (part.width != whole.width || part.height != whole.height)
        bough_window_clear(app->window, (BoughVec4){0, 0, 0, 1});
    app->drawn_view.viewport = part;
    bough_window_use(app->window);
    BoughError error;
    bool drawn =
        bough_render(app->renderer, bough_world_root(app->world), &app->drawn_view, &error);
    bough_app_after_draw(app, &app->scene_failures, drawn ? NULL : &error);
    BoughRenderCounters counters = bough_renderer_counters(app->renderer);
    bough_app_measure(app, "draw calls", (double)counters.draw_calls);
    bough_app_measure(app, "triangles", (double)counters.triangles);
}

static void overlay(BoughApp *app, BoughCanvas *canvas) {
    if (!app->world || !app->debug) return;
    BoughFrustum frustum =
        bough_view_frustum(&app->drawn_view, bough_node_bound(bough_world_root(app->world)));
    float to_eye[16], to_clip[16] = {0};
    bough_affine_to_columns(&frustum.world_to_eye, to_eye);
    for (size_t i = 0; i < 16; i++)
        for (size_t k = 0; k < 4; k++)
            to_clip[i] += frustum.projection[k * 4 + i % 4] * to_eye[i / 4 * 4 + k];
    BoughWindowSize size = bough_window_size(app->window);
    BoughViewport part = app->drawn_view.viewport;
    int top = size.height - part.y - (int)part.height;
    bough_debug_draw(app->debug, canvas, to_clip,
                     (BoughRect){(float)part.x / size.scale, (float)top / size.scale,
                                 (float)part.width / size.scale, (float)part.height / size.scale});
}

const BoughPlugin bough_renderer_plugin = {.name = "renderer",
                                           .needs = BOUGH_NAMES("window"),
                                           .after = BOUGH_NAMES("entities"),
                                           .start = start,
                                           .stop = stop,
                                           .draw = draw,
                                           .overlay = overlay};
