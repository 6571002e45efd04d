#include "picture.h"

#include "notices.h"
#include "viewer.h"

#include <math.h>

static const float JOINT_REACH = 7; // points

BoughNode *shown_top(const Viewer *viewer) {
    return viewer->selection.isolated ? viewer->selection.isolated : viewer->document->shown->root;
}

static BoughRect area_of(BoughViewport viewport, BoughWindowSize size) {
    float top = (float)(size.height - viewport.y) - (float)viewport.height;
    return (BoughRect){(float)viewport.x / size.scale, top / size.scale,
                       (float)viewport.width / size.scale, (float)viewport.height / size.scale};
}

void settle_view(Viewer *viewer) {
    Picture *picture = &viewer->picture;
    BoughView *view = &picture->view;
    BoughRect area = viewer->layout.picture;
    BoughWindowSize size = bough_window_size(viewer->ui.window);
    float left = roundf(area.x * size.scale), bottom = roundf((area.y + area.height) * size.scale);
    view->viewport =
        (BoughViewport){(int32_t)left, size.height - (int32_t)bottom,
                        (uint32_t)fmaxf(roundf((area.x + area.width) * size.scale) - left, 1),
                        (uint32_t)fmaxf(bottom - roundf(area.y * size.scale), 1)};
    view->viewport = bough_view_letterbox(view);
    picture->area = area_of(view->viewport, size);
    view->up = bough_scene_up(viewer->document->shown);

    BoughBound bound = bough_node_bound(shown_top(viewer));
    if (rig_side(view)) {
        rig_stand_clear(view, bound);
    } else {
        // Fitted to the scene, the near plane would cut off the grid and the other overlays.
        view->near = 0;
        view->near = fminf(bough_view_frustum(view, bound).near, rig_distance(view) * 0.05F);
    }
    picture->frustum = bough_view_frustum(view, bound);
}

bool project(const Picture *picture, BoughVec3 point, BoughVec2 *at) {
    const BoughFrustum *frustum = &picture->frustum;
    BoughVec3 seen = bough_affine_point(&frustum->world_to_eye, point);
    float spread = frustum->viewpoint.orthographic ? 1 : -seen.z;
    at->x = picture->area.x + picture->area.width * (1 + seen.x / (spread * frustum->extent.x)) / 2;
    at->y =
        picture->area.y + picture->area.height * (1 - seen.y / (spread * frustum->extent.y)) / 2;
    return spread > 0 && fabsf(at->x) + fabsf(at->y) < 1e6F;
}

BoughRay ray_at(const Picture *picture, BoughVec2 at) {
    const BoughFrustum *frustum = &picture->frustum;
    float x = 2 * (at.x - picture->area.x) / picture->area.width - 1;
    float y = 1 - 2 * (at.y - picture->area.y) / picture->area.height;
    BoughVec3 direction = frustum->viewpoint.orthographic
                              ? bough_vec3(0, 0, -1)
                              : bough_vec3(x * frustum->extent.x, y * frustum->extent.y, -1);
    return (BoughRay){.origin = bough_frustum_point(frustum, x, y, frustum->near),
                      .direction = bough_vec3_normalize(
                          bough_affine_direction(&frustum->eye_to_world, direction))};
}

void frame_node(Viewer *viewer, const BoughNode *node) {
    BoughView *view = &viewer->picture.view;
    rig_leave_camera(view, viewer->document->shown);
    settle_view(viewer);
    if (bough_node_bound(node).radius >= 0) {
        bough_view_frame(view, node, bough_scene_up(viewer->document->shown));
        return;
    }
    // A bone or a light has no size to fit, so the view only moves over to it.
    BoughAffine world = bough_node_world(node);
    BoughVec3 back = bough_vec3_sub(view->eye, view->target);
    view->target = bough_affine_column(&world, 3);
    view->eye = bough_vec3_add(view->target, back);
}

void freeze_frustum(Viewer *viewer) {
    Picture *picture = &viewer->picture;
    const BoughViewpoint *from = &picture->frustum.viewpoint;
    const BoughCamera *camera = picture->view.camera;
    BoughView *frozen = &picture->frozen_view;
    picture->frozen ^= true;
    *frozen = picture->view;
    rig_leave_camera(frozen, viewer->document->shown);
    frozen->up = from->up;
    if (!camera) return;
    frozen->near = camera->near;
    frozen->far = camera->far;
    frozen->height = from->orthographic ? camera->height : 0;
}

void look_through(Viewer *viewer, const BoughCamera *camera, bool fly) {
    rig_leave_side(&viewer->picture.view);
    if (!camera) rig_leave_camera(&viewer->picture.view, viewer->document->shown);
    viewer->picture.view.camera = camera;
    viewer->picture.fly = fly;
    notify(viewer, theme.text, "%s%s",
           camera ? "Looking through "
           : fly  ? "Fly: drag to look around, and move with W A S D Q E"
                  : "Orbit",
           camera ? label_of(camera) : "");
}

const char *side_name(Side side) {
    static const char *const names[] = {
        [SIDE_FRONT] = "Front", [SIDE_RIGHT] = "Side", [SIDE_TOP] = "Top"};
    return names[side];
}

void look_from(Viewer *viewer, Side side) {
    rig_leave_camera(&viewer->picture.view, viewer->document->shown);
    rig_look_from(&viewer->picture.view, side);
    viewer->picture.fly = false;
    notify(viewer, theme.text, "%s view: right-drag pans, and dragging leaves it", side_name(side));
}

const BoughCamera *next_camera(const Viewer *viewer, const BoughCamera *camera) {
    size_t count;
    BoughNode *const *listed = bough_listed_nodes(viewer->document->shown->root, &count);
    for (size_t i = 0; i < count; i++) {
        if (!camera && bough_is(listed[i], BOUGH_TYPE(BoughCamera)) &&
            twin_of(viewer->document, listed[i]))
            return (BoughCamera *)listed[i];
        if ((BoughCamera *)listed[i] == camera) camera = NULL;
    }
    return NULL;
}

bool fly(Viewer *viewer, double seconds) {
    const bool *down = viewer->picture.keys_down;
    BoughVec3 way = {(float)(down['d'] - down['a']), (float)(down['e'] - down['q']),
                     (float)(down['w'] - down['s'])};
    if (bough_vec3_length(way) == 0) return false;
    float pace = viewer->ui.event.modifiers & BOUGH_MODIFIER_SHIFT ? 3 : 0.7F;
    rig_leave_camera(&viewer->picture.view, viewer->document->shown);
    rig_fly(&viewer->picture.view, bough_vec3_scale(way, pace * (float)seconds));
    return true;
}

static BoughNode *joint_at(const Viewer *viewer, BoughVec2 mouse) {
    Pointers joints = list_joints(viewer);
    BoughNode *best = NULL;
    float least = JOINT_REACH;
    for (size_t i = 0; i < joints.count; i++) {
        BoughAffine world = bough_node_world(joints.items[i]);
        BoughVec2 at;
        if (!project(&viewer->picture, bough_affine_column(&world, 3), &at)) continue;
        float distance = hypotf(at.x - mouse.x, at.y - mouse.y);
        if (distance < least) best = joints.items[i];
        least = fminf(least, distance);
    }
    bough_free(joints.items);
    return best;
}

// The outermost Instance round the node that the selection has not entered, or else the node.
static BoughNode *outermost_unentered(const Viewer *viewer, BoughNode *node) {
    const BoughNode *inside = viewer->selection.node, *above = bough_node_parent(shown_top(viewer));
    // A click that adds to the selection or takes from it goes no deeper.
    if (inside && viewer->ui.event.modifiers & (BOUGH_MODIFIER_CONTROL | BOUGH_MODIFIER_SHIFT))
        inside = bough_node_parent(inside);
    BoughNode *chosen = node;
    for (BoughNode *at = node; at && at != above; at = bough_node_parent(at))
        if (bough_is(at, BOUGH_TYPE(BoughInstance)) && !is_under(inside, at)) chosen = at;
    return chosen;
}

static BoughNode *node_at(Viewer *viewer, BoughVec2 mouse) {
    const Picture *picture = &viewer->picture;
    BoughNode *joint = picture->overlays.skeleton ? joint_at(viewer, mouse) : NULL;
    if (joint) return joint;
    BoughPickOptions options = {.view = &picture->frustum.viewpoint};
    BoughHit hit = bough_pick(shown_top(viewer), ray_at(picture, mouse), &options, NULL);
    BoughNode *marked = picture->overlays.markers
                            ? marker_at(viewer, mouse, hit.mesh ? hit.distance : INFINITY)
                            : NULL;
    return outermost_unentered(viewer, marked ? marked : (BoughNode *)hit.mesh);
}

static void note_flying_keys(Viewer *viewer) {
    const Ui *ui = &viewer->ui;
    const BoughEvent *event = &ui->event;
    if (event->button >= BOUGH_COUNT_OF(viewer->picture.keys_down)) return;
    bool *down = &viewer->picture.keys_down[event->button];
    if (event->kind == BOUGH_EVENT_RELEASE) *down = false;
    if (ui_event(ui, BOUGH_EVENT_PRESS))
        *down = !(event->modifiers & ~(uint32_t)BOUGH_MODIFIER_SHIFT);
}

void run_picture(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Picture *picture = &viewer->picture;
    BoughView *view = &picture->view;
    note_flying_keys(viewer);
    ui_named(ui, picture->area, "picture");
    float notches = ui_wheel(ui, viewer->layout.picture);
    Touch touch = ui_touch(ui, (Id){.owner = picture}, viewer->layout.picture);
    if (touch.clicked && !ui->dragged) click_node(viewer, node_at(viewer, ui->event.position));
    if (notches == 0 && !touch.moved) return;
    rig_leave_camera(view, viewer->document->shown);
    if (notches != 0 && picture->fly)
        rig_fly(view, bough_vec3(0, 0, notches / 8));
    else if (notches != 0)
        rig_zoom(view, notches);
    else if (ui->held_by != BOUGH_MOUSE_LEFT || ui->event.modifiers & BOUGH_MODIFIER_SHIFT)
        rig_pan(view, touch.delta, picture->area.height);
    else
        (picture->fly ? rig_look_around : rig_orbit)(view, touch.delta);
}
