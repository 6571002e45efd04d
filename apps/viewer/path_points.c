// A point is dragged over level ground, or with Shift up and down. Where the ground is seen edge
// on, it moves across the picture.
#include "path_points.h"

#include "authoring.h"
#include "notices.h"
#include "path_shape.h"
#include "timeline_internal.h"
#include "viewer.h"

#include <math.h>

enum {
    REACH = 8, // points
    STEPS = 16,
    MOST_POINTS_DRAWN = 2000
};

static const float EDGE_ON = 0.15F; // the sine of the angle at which the ground is seen

typedef struct Path {
    BoughPathController *controller;
    const BoughVec3 *points;
    size_t count;
    BoughAffine to_world;
} Path;

// A point, or the place for a new one before the point of that index.
typedef struct PathHandle {
    size_t index;
    BoughVec3 at; // in the path's space
    bool adds;
    float distance; // from the mouse
} PathHandle;

static Path path_of(BoughPathController *controller) {
    const BoughNode *node = bough_cast(BoughNode, bough_controller_target(controller));
    const BoughNode *parent = node ? bough_node_parent(node) : NULL;
    return (Path){controller, bough_array_data(controller->points),
                  bough_array_rows(controller->points),
                  parent ? bough_node_world(parent) : bough_affine_identity()};
}

BoughPathController *selected_path(const Viewer *viewer) {
    BoughPathController *path = bough_cast(BoughPathController, viewer->selection.controller);
    Pointers controllers = controllers_of(viewer, viewer->selection.node);
    for (size_t i = controllers.count; !path && i--;)
        path = bough_cast(BoughPathController, controllers.items[i]);
    bough_free(controllers.items);
    return twin_of(viewer->document, path) ? path : NULL;
}

static bool on_canvas(const Viewer *viewer, const Path *path, BoughVec3 point, BoughVec2 *at) {
    return project(&viewer->picture, bough_affine_point(&path->to_world, point), at);
}

static void draw_piece(Viewer *viewer, const Path *path, size_t index) {
    BoughVec2 from = {0}, to;
    bool was_seen = false;
    for (int step = 0; step <= STEPS; step++, from = to) {
        bool seen = on_canvas(viewer, path,
                              place_on_path(path->controller, index, (float)step / STEPS), &to);
        if (seen && was_seen) bough_canvas_line(viewer->ui.canvas, from, to, 2, theme.accent);
        was_seen = seen;
    }
}

static void draw_handle(Viewer *viewer, const Path *path, PathHandle handle, PathHandle *nearest) {
    Ui *ui = &viewer->ui;
    const Chosen *chosen = &viewer->timeline->chosen;
    BoughVec2 at;
    if (!on_canvas(viewer, path, handle.at, &at)) return;
    handle.distance = hypotf(at.x - ui->event.position.x, at.y - ui->event.position.y);
    BoughRect knob = ui_named(ui, (BoughRect){at.x - 6, at.y - 6, 12, 12}, "path/%s/%zu",
                              handle.adds ? "add" : "point", handle.index);
    bool is_chosen = !handle.adds && chosen->kind == CHOSEN_POINT && chosen->index == handle.index;
    BoughVec4 color = is_chosen ? theme.key : handle.distance < REACH ? theme.text : theme.accent;
    bough_canvas_fill(ui->canvas, knob, 6, faded(theme.well, 0.8F));
    if (handle.adds) {
        bough_canvas_fill(ui->canvas, inset(knob, 2, 5), 0, color);
        bough_canvas_fill(ui->canvas, inset(knob, 5, 2), 0, color);
    } else {
        bough_canvas_fill(ui->canvas, inset(knob, 1, 1), 5, color);
    }
    if (handle.distance >= REACH) return;
    if (handle.adds) handle.distance += REACH; // a point comes first
    if (handle.distance < nearest->distance) *nearest = handle;
}

// Returns the handle under the mouse, whose distance is infinite if there is none.
static PathHandle draw_path(Viewer *viewer, const Path *path) {
    PathHandle nearest = {.distance = INFINITY};
    size_t count = path->count < MOST_POINTS_DRAWN ? path->count : MOST_POINTS_DRAWN;
    for (size_t i = 0; path->count > 1 && i < count; i++) {
        bool is_end = i + 1 == path->count && !path->controller->closed;
        if (!is_end && viewer->ui.is_drawn) draw_piece(viewer, path, i);
        BoughVec3 at = is_end ? bough_vec3_lerp(path->points[i - 1], path->points[i], 1.25F)
                              : place_on_path(path->controller, i, 0.5F);
        draw_handle(viewer, path, (PathHandle){i + 1, at, true, 0}, &nearest);
    }
    if (path->count < 2) {
        BoughVec3 at = path->count ? path->points[0] : bough_vec3(0, 0, 0);
        draw_handle(viewer, path, (PathHandle){path->count, {at.x + 1, at.y, at.z}, true, 0},
                    &nearest);
    }
    for (size_t i = 0; i < count; i++)
        draw_handle(viewer, path, (PathHandle){i, path->points[i], false, 0}, &nearest);
    return nearest;
}

// Takes out `removed` points at `index`, and puts in `point` unless it is NULL.
static bool splice_points(Viewer *viewer, const Path *path, size_t index, size_t removed,
                          const BoughVec3 *point) {
    BoughVec3 *points = bough_allocate(path->count + 1, sizeof *points);
    size_t count = 0;
    for (size_t i = 0; points && i <= path->count; i++) {
        if (i == index && point) points[count++] = *point;
        if (i < path->count && (i < index || i >= index + removed))
            points[count++] = path->points[i];
    }
    BoughError error;
    bool ok = points ? edit_floats(viewer->document, path->controller, "points", &points->x, count,
                                   3, &error)
                     : bough_fail_memory(&error);
    bough_free(points);
    history_name_step(viewer->document, "%s a point of the path",
                      !point                        ? "Delete"
                      : viewer->timeline->drag.adds ? "Add"
                                                    : "Move");
    return finish_edit(viewer, path->controller, ok, &error);
}

void delete_chosen_point(Viewer *viewer) {
    Chosen *chosen = &viewer->timeline->chosen;
    Path path = path_of(chosen->holder);
    if (path.count <= 2)
        notify(viewer, theme.warning, "A path needs two points; remove it in the inspector");
    else if (splice_points(viewer, &path, chosen->index, 1, NULL) && chosen->index)
        chosen->index--;
}

// How far the mouse has gone on the plane through the dragged point. False if it has left it.
static bool shift_on_plane(const Viewer *viewer, BoughVec3 normal, BoughVec3 *shift) {
    BoughVec3 hits[2];
    for (size_t i = 0; i < 2; i++) {
        BoughRay ray =
            ray_at(&viewer->picture, i ? viewer->ui.event.position : viewer->ui.pressed_at);
        float distance =
            bough_vec3_dot(bough_vec3_sub(viewer->timeline->drag.value, ray.origin), normal) /
            bough_vec3_dot(ray.direction, normal);
        if (!isfinite(distance) ||
            (distance < 0 && !viewer->picture.frustum.viewpoint.orthographic))
            return false;
        hits[i] = bough_vec3_add(ray.origin, bough_vec3_scale(ray.direction, distance));
    }
    *shift = bough_vec3_sub(hits[1], hits[0]);
    return true;
}

static bool dragged_shift(const Viewer *viewer, BoughVec3 *shift) {
    BoughVec3 up = bough_scene_up(viewer->document->shown);
    BoughVec3 sight = ray_at(&viewer->picture, viewer->ui.pressed_at).direction;
    if (viewer->ui.event.modifiers & BOUGH_MODIFIER_SHIFT) {
        BoughVec3 level = bough_vec3_sub(sight, bough_vec3_scale(up, bough_vec3_dot(sight, up)));
        if (!shift_on_plane(viewer, level, shift)) return false;
        *shift = bough_vec3_scale(up, bough_vec3_dot(*shift, up));
        return true;
    }
    BoughVec3 forward = viewer->picture.frustum.viewpoint.forward;
    bool edge_on =
        fminf(fabsf(bough_vec3_dot(sight, up)), fabsf(bough_vec3_dot(forward, up))) < EDGE_ON;
    if (!shift_on_plane(viewer, edge_on ? forward : up, shift)) return false;
    if (!edge_on) *shift = bough_vec3_sub(*shift, bough_vec3_scale(up, bough_vec3_dot(*shift, up)));
    return true;
}

static void drag_point(Viewer *viewer, const Path *path) {
    const Timeline *timeline = viewer->timeline;
    BoughAffine to_path;
    BoughVec3 shift;
    if (!bough_affine_invert(&path->to_world, &to_path) || !dragged_shift(viewer, &shift)) return;
    BoughVec3 point = bough_vec3_add(timeline->drag.point, bough_affine_direction(&to_path, shift));
    splice_points(viewer, path, timeline->chosen.index, 1, &point);
}

void run_path_points(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Timeline *timeline = viewer->timeline;
    check_chosen(viewer);
    BoughPathController *controller = viewer->layout.panels ? selected_path(viewer) : NULL;
    if (timeline->chosen.kind == CHOSEN_POINT && timeline->chosen.holder != controller)
        timeline->chosen = (Chosen){0};
    if (!controller) return;
    Path path = path_of(controller);
    PathHandle handle = draw_path(viewer, &path);
    BoughRect area = isfinite(handle.distance) ? viewer->picture.area : (BoughRect){0};
    ui_tip(ui, area, handle.adds ? "Add a point" : "Drag it; with Shift, up and down");
    Touch touch = left_touch(ui, (Id){timeline, controller, SIZE_MAX}, area);
    if (touch.pressed) {
        viewer->playback.playing = false;
        timeline->drag = (TimelineDrag){.value = bough_affine_point(&path.to_world, handle.at),
                                        .point = handle.at,
                                        .adds = handle.adds};
        if (!handle.adds || splice_points(viewer, &path, handle.index, 0, &handle.at))
            choose(viewer, (Chosen){CHOSEN_POINT, controller, .index = handle.index});
    }
    if (touch.moved && timeline->chosen.kind == CHOSEN_POINT) drag_point(viewer, &path);
}

void run_point_tools(Viewer *viewer, BoughRect bar) {
    static const char *const labels[] = {"Point x", "y", "z"};
    Ui *ui = &viewer->ui;
    const Chosen *chosen = &viewer->timeline->chosen;
    for (size_t axis = 0; axis < 3; axis++) {
        Path path = path_of(chosen->holder);
        if (chosen->index >= path.count) return;
        Numbers point = vec3_numbers(path.points[chosen->index]);
        if (!ui_number(ui, (Id){chosen, chosen->holder, axis},
                       labelled(ui, &bar, labels[axis], 66, "In the space of the node's parent"),
                       &point.at[axis], &(NumberStyle){.step = 0.01, .stripe = theme.axes[axis]}))
            continue;
        BoughVec3 moved = numbers_vec3(&point);
        viewer->timeline->drag.adds = false;
        splice_points(viewer, &path, chosen->index, 1, &moved);
    }
}
