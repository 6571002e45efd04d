#include "dropping.h"

#include "../cli/output.h"
#include "assets.h"
#include "authoring.h"
#include "notices.h"
#include "paths.h"
#include "placing.h"
#include "viewer.h"

#include <math.h>

static bool is_not(void *dragged, const BoughNode *node) {
    return node != dragged;
}

static BoughHit hit_under_mouse(const Viewer *viewer, BoughNode *dragged) {
    const Picture *picture = &viewer->picture;
    BoughPickOptions options = {
        .view = &picture->frustum.viewpoint, .accept = is_not, .context = dragged};
    return bough_pick(shown_top(viewer), ray_at(picture, viewer->ui.event.position), &options,
                      NULL);
}

static float snapped(float number, double step) {
    return step > 0 ? (float)(round(number / step) * step + 0) : number;
}

// A ray that does not come down on the grid is taken as far as the view is aimed.
static BoughVec3 grid_point(const Viewer *viewer, const Dropping *dropping) {
    const Picture *picture = &viewer->picture;
    BoughRay ray = ray_at(picture, viewer->ui.event.position);
    BoughVec3 up = bough_scene_up(viewer->document->shown);
    float height = (float)dropping->height, slope = bough_vec3_dot(ray.direction, up);
    float distance = fabsf(slope) > 0.02F ? (height - bough_vec3_dot(ray.origin, up)) / slope : -1;
    if (distance < 0)
        distance = bough_vec3_dot(bough_vec3_sub(picture->view.target, ray.origin), ray.direction);
    BoughVec3 point = bough_vec3_add(ray.origin, bough_vec3_scale(ray.direction, distance));
    point = bough_vec3(snapped(point.x, dropping->step), snapped(point.y, dropping->step),
                       snapped(point.z, dropping->step));
    point = bough_vec3_sub(point, bough_vec3_scale(up, bough_vec3_dot(point, up)));
    return bough_vec3_add(point, bough_vec3_scale(up, height));
}

static void follow_mouse(Viewer *viewer, Dropping *dropping, const char *path) {
    BoughError error;
    if (!dropping->node) {
        dropping->node = add_node_from_file(viewer, path, &error);
        if (dropping->node)
            notify(viewer, theme.text, "R turns it. Ctrl puts it on the %s instead",
                   dropping->on_surface ? "grid" : "surface");
    }
    BoughNode *node = dropping->node;
    bool swaps = viewer->ui.event.modifiers & BOUGH_MODIFIER_CONTROL;
    BoughHit hit =
        node && dropping->on_surface != swaps ? hit_under_mouse(viewer, node) : (BoughHit){0};
    BoughQuat turn = bough_quat_axis_angle(bough_scene_up(viewer->document->shown),
                                           dropping->quarter_turns * BOUGH_PI / 2);
    bool ok =
        node &&
        move_to_point(viewer, node, hit.mesh ? hit.point : grid_point(viewer, dropping), &error) &&
        turn_in_world(viewer, node, turn, &error);
    if (ok) history_name_step(viewer->document, "Add %s", label_of(node));
    dropping->has_failed = !finish_edit(viewer, node, ok, &error);
    if (dropping->has_failed) dropping->node = NULL;
}

static void drop_image(Viewer *viewer, const char *path) {
    BoughNode *mesh = (BoughNode *)hit_under_mouse(viewer, NULL).mesh;
    if (!mesh) {
        notify(viewer, theme.warning, "Drop an image on a mesh");
        return;
    }
    BoughError error;
    if (!finish_edit(viewer, mesh, paint(viewer, mesh, path, &error), &error)) return;
    history_name_step(viewer->document, "Put %s on %s", shown(bough_path_name(path)),
                      label_of(mesh));
    select_node(viewer, mesh);
}

void drag_file(Viewer *viewer, Dropping *dropping, const char *path, Touch touch) {
    Ui *ui = &viewer->ui;
    if (touch.pressed) dropping->node = NULL, dropping->has_failed = false;
    if (ui->held_by != BOUGH_MOUSE_LEFT || dropping->has_failed) return;
    bool is_over = bough_rect_contains(viewer->layout.picture, ui->event.position);
    bool is_let_go = ui_event(ui, BOUGH_EVENT_RELEASE) && ui->event.button == BOUGH_MOUSE_LEFT;
    bool turns = ui_event(ui, BOUGH_EVENT_PRESS) && ui_shortcut_letter(&ui->event) == 'r';
    dropping->quarter_turns = (dropping->quarter_turns + turns) % 4;
    if (is_let_go && !ui->dragged) notify(viewer, theme.text, "Drag it into the picture");
    if (asset_kind(path) == ASSET_IMAGE) {
        if (is_over && is_let_go) drop_image(viewer, path);
    } else if (is_over && (touch.moved || turns)) {
        follow_mouse(viewer, dropping, path);
    } else if (!is_over && dropping->node) {
        history_cancel_step(viewer->document);
        dropping->node = NULL;
    }
    if (is_let_go && dropping->node) select_node(viewer, dropping->node);
}
