// The application's view, which is blended between steps as the entities are.
#include "app_internal.h"

#include "../../../render/pick.h"
#include "../entities/world_internal.h"

#include <string.h>

BoughView *bough_app_view(BoughApp *app) {
    return &app->view;
}

// A member that was set since the last frame was drawn stays as it was set, and is not blended.
static void unblend_member(BoughApp *app, size_t offset, size_t size) {
    BoughViewBlend *blend = &app->view_blend;
    char *member = (char *)&app->view + offset;
    if (memcmp(member, (char *)&blend->shown + offset, size) == 0)
        memcpy(member, (char *)&blend->actual + offset, size);
    else
        memcpy((char *)&blend->before + offset, member, size);
}

static void unblend(BoughApp *app) {
    if (!app->view_blend.blended) return;
    unblend_member(app, offsetof(BoughView, eye), sizeof(BoughVec3));
    unblend_member(app, offsetof(BoughView, target), sizeof(BoughVec3));
    unblend_member(app, offsetof(BoughView, up), sizeof(BoughVec3));
    unblend_member(app, offsetof(BoughView, fov), sizeof(float));
    unblend_member(app, offsetof(BoughView, height), sizeof(float));
    app->view_blend.blended = false;
}

void bough_app_remember_view(BoughApp *app) {
    unblend(app);
    app->view_blend.before = app->view;
    app->view_blend.is_cut = false;
}

// Zero stands for a default, and is no place to blend from or to.
static float blend_unless_zero(float from, float to, float blend) {
    return from > 0 && to > 0 ? from + (to - from) * blend : to;
}

static bool is_aimed(const BoughView *view) {
    return memcmp(&view->eye, &view->target, sizeof view->eye) != 0;
}

void bough_app_blend_view(BoughApp *app) {
    unblend(app);
    BoughViewBlend *kept = &app->view_blend;
    const BoughView *from = &kept->before;
    BoughView *view = &app->view;
    kept->actual = *view;
    if (!kept->is_cut && is_aimed(from) && is_aimed(view)) {
        float blend = (float)bough_loop_blend(&app->loop);
        view->eye = bough_vec3_lerp(from->eye, view->eye, blend);
        view->target = bough_vec3_lerp(from->target, view->target, blend);
        if (bough_vec3_dot(from->up, view->up) > 0)
            view->up = bough_vec3_lerp(from->up, view->up, blend);
        view->fov = blend_unless_zero(from->fov, view->fov, blend);
        view->height = blend_unless_zero(from->height, view->height, blend);
    }
    kept->shown = *view;
    kept->blended = true;
}

void bough_app_cut(BoughApp *app) {
    app->view_blend.is_cut = true;
    if (app->world) bough_world_forget_rig(app->world);
}

bool bough_app_point_on_canvas(const BoughApp *app, BoughVec3 point, BoughVec2 *place) {
    BoughViewport part = app->drawn_view.viewport;
    BoughVec2 pixel;
    if (!part.width ||
        !bough_point_to_pixel(bough_world_root(app->world), &app->drawn_view, point, &pixel))
        return false;
    BoughWindowSize size = bough_window_size(app->window);
    int top = size.height - part.y - (int)part.height;
    *place =
        (BoughVec2){((float)part.x + pixel.x) / size.scale, ((float)top + pixel.y) / size.scale};
    return true;
}
