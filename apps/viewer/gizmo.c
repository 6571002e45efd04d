// Handles are picked in the picture, by their distance from the mouse. A drag is always measured
// from where it began, so errors do not add up: the mouse's ray is met with the handle's axis or
// plane, and the result is taken into the parent's space.
#include "gizmo.h"

#include "../cli/output.h"
#include "authoring.h"
#include "browser.h"
#include "notices.h"
#include "placing.h"
#include "timeline.h"
#include "viewer.h"

#include <math.h>

enum {
    LENGTH = 84, // points
    REACH = 8,
    RING_SEGMENTS = 64,
    MIDDLE = 3,
    NO_HANDLE = 4
};

static const double SNAP_ANGLE = BOUGH_PI / 12, SNAP_SCALE = 0.1;

// Where the gizmo's handles are.
typedef struct Handles {
    BoughVec3 origin, axes[3];
    float size; // in world units
} Handles;

// Another selected node, which keeps its place relative to the one that is dragged.
typedef struct Follower {
    BoughNode *node;
    BoughAffine start; // in the world
} Follower;

struct GizmoDrag {
    size_t handle; // being dragged: an axis, or 3 for the middle
    Handles start;
    Numbers start_value;
    double angle;
    BoughAffine leaders_start; // in the world
    BOUGH_VECTOR(Follower) followers;
};

GizmoDrag *gizmo_new(void) {
    return bough_allocate(1, sizeof(GizmoDrag));
}

void gizmo_free(GizmoDrag *gizmo) {
    if (gizmo) bough_free(gizmo->followers.items);
    bough_free(gizmo);
}

const BoughField *tool_field(Tool tool) {
    static const char *const names[] = {"translation", "rotation", "scale"};
    return bough_type_field(BOUGH_TYPE(BoughNode), names[tool], NULL);
}

const char *tool_verb(Tool tool) {
    static const char *const verbs[] = {"Move", "Turn", "Scale"};
    return verbs[tool];
}

static BoughVec3 along(BoughVec3 from, BoughVec3 way, float distance) {
    return bough_vec3_add(from, bough_vec3_scale(way, distance));
}

static Handles place_handles(const Viewer *viewer, const BoughNode *node) {
    const Picture *picture = &viewer->picture;
    const BoughViewpoint *from = &picture->frustum.viewpoint;
    BoughAffine world = bough_node_world(node), above = parent_world(node);
    Handles handles = {bough_affine_column(&world, 3), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 0};
    BoughQuat turn = bough_quat_normalize(bough_node_rotation(node));
    for (size_t i = 0; i < 3 && (viewer->local_axes || viewer->tool == TOOL_SCALE); i++)
        handles.axes[i] = bough_vec3_normalize(
            bough_affine_direction(&above, bough_quat_rotate(turn, handles.axes[i])));
    float depth = bough_vec3_dot(bough_vec3_sub(handles.origin, from->eye), from->forward);
    handles.size = LENGTH * 2 * picture->frustum.extent.y * (from->orthographic ? 1 : depth) /
                   picture->area.height;
    return handles;
}

// How far from `a` towards `b` the point lies: 0 beside the one, and 1 beside the other.
static float share_along(BoughVec2 point, BoughVec2 a, BoughVec2 b) {
    BoughVec2 run = {b.x - a.x, b.y - a.y};
    return ((point.x - a.x) * run.x + (point.y - a.y) * run.y) /
           fmaxf(run.x * run.x + run.y * run.y, 1e-6F);
}

static float distance_to_segment(BoughVec2 point, BoughVec2 a, BoughVec2 b) {
    float share = fminf(fmaxf(share_along(point, a, b), 0), 1);
    return hypotf(point.x - a.x - share * (b.x - a.x), point.y - a.y - share * (b.y - a.y));
}

// These two draw a handle, and return its distance from the mouse.

static float draw_ring(Viewer *viewer, const Handles *handles, size_t axis, BoughVec4 color) {
    const Picture *picture = &viewer->picture;
    const BoughViewpoint *view = &picture->frustum.viewpoint;
    BoughVec3 sight = view->orthographic
                          ? view->forward
                          : bough_vec3_normalize(bough_vec3_sub(handles->origin, view->eye));
    BoughVec2 from = {0}, to;
    float least = INFINITY;
    for (int i = 0; i <= RING_SEGMENTS; i++, from = to) {
        float angle = (float)(2 * BOUGH_PI * i / RING_SEGMENTS);
        BoughVec3 way = along(bough_vec3_scale(handles->axes[(axis + 1) % 3], cosf(angle)),
                              handles->axes[(axis + 2) % 3], sinf(angle));
        if (!project(picture, along(handles->origin, way, handles->size * 0.85F), &to)) break;
        if (!i) continue;
        bool behind = bough_vec3_dot(way, sight) > 0.2F;
        bough_canvas_line(viewer->ui.canvas, from, to, behind ? 1.5F : 2.5F,
                          faded(color, behind ? 0.35F : 1));
        least = fminf(least, distance_to_segment(viewer->ui.event.position, from, to) +
                                 (behind ? 3.0F : 0));
    }
    return least;
}

static float draw_arm(Viewer *viewer, const Handles *handles, size_t axis, BoughVec4 color) {
    BoughCanvas *canvas = viewer->ui.canvas;
    BoughVec2 root, tip;
    if (!project(&viewer->picture, handles->origin, &root) ||
        !project(&viewer->picture, along(handles->origin, handles->axes[axis], handles->size),
                 &tip))
        return INFINITY;
    float length = hypotf(tip.x - root.x, tip.y - root.y);
    if (length < 2 * REACH) return INFINITY; // it points at the eye
    BoughVec2 way = {(tip.x - root.x) / length, (tip.y - root.y) / length};
    BoughVec2 neck = {tip.x - 12 * way.x, tip.y - 12 * way.y};
    bool moves = viewer->tool == TOOL_MOVE;
    bough_canvas_line(canvas, (BoughVec2){root.x + 7 * way.x, root.y + 7 * way.y},
                      moves ? neck : tip, 2.5F, color);
    if (moves)
        bough_canvas_triangle(canvas, tip, (BoughVec2){neck.x + 5 * way.y, neck.y - 5 * way.x},
                              (BoughVec2){neck.x - 5 * way.y, neck.y + 5 * way.x}, color);
    else
        bough_canvas_fill(canvas, (BoughRect){tip.x - 5, tip.y - 5, 10, 10}, 2, color);
    return distance_to_segment(viewer->ui.event.position, root, tip);
}

// Returns the one under the mouse.
static size_t draw_handles(Viewer *viewer, const Handles *handles, BoughVec2 middle, size_t lit) {
    bool turns = viewer->tool == TOOL_TURN;
    size_t nearest = NO_HANDLE;
    float least = REACH;
    for (size_t axis = 0; axis < 3; axis++) {
        float distance = (turns ? draw_ring : draw_arm)(viewer, handles, axis,
                                                        axis == lit ? theme.key : theme.axes[axis]);
        if (distance < least) nearest = axis;
        least = fminf(least, distance);
    }
    if (turns) return nearest;
    BoughRect knob = {middle.x - 7, middle.y - 7, 14, 14};
    bough_canvas_outline(viewer->ui.canvas, knob, 7, 2, lit == MIDDLE ? theme.key : theme.text);
    return bough_rect_contains(inset(knob, -3, -3), viewer->ui.event.position) ? MIDDLE : nearest;
}

// The nearest place on the line that the dragged axis makes in the picture.
static BoughVec2 onto_axis(const Viewer *viewer, BoughVec2 mouse) {
    const Handles *start = &viewer->gizmo->start;
    BoughVec2 root, tip;
    project(&viewer->picture, start->origin, &root);
    project(&viewer->picture, along(start->origin, start->axes[viewer->gizmo->handle], start->size),
            &tip);
    float share = share_along(mouse, root, tip);
    return (BoughVec2){root.x + (tip.x - root.x) * share, root.y + (tip.y - root.y) * share};
}

// From the origin to where the mouse is on the handle's axis, or on the middle's plane.
static BoughVec3 reach_of(const Viewer *viewer, BoughVec2 mouse) {
    const GizmoDrag *gizmo = viewer->gizmo;
    BoughRay ray =
        ray_at(&viewer->picture, gizmo->handle == MIDDLE ? mouse : onto_axis(viewer, mouse));
    BoughVec3 apart = bough_vec3_sub(ray.origin, gizmo->start.origin);
    if (gizmo->handle == MIDDLE) {
        BoughVec3 normal = viewer->picture.frustum.viewpoint.forward;
        return along(apart, ray.direction,
                     -bough_vec3_dot(apart, normal) / bough_vec3_dot(ray.direction, normal));
    }
    BoughVec3 axis = gizmo->start.axes[gizmo->handle];
    float cosine = bough_vec3_dot(axis, ray.direction);
    return bough_vec3_scale(
        axis, (bough_vec3_dot(apart, axis) - cosine * bough_vec3_dot(apart, ray.direction)) /
                  fmaxf(1 - cosine * cosine, 1e-4F));
}

static double snapped(const Viewer *viewer, double amount, double step) {
    return viewer->ui.event.modifiers & BOUGH_MODIFIER_CONTROL ? round(amount / step) * step
                                                               : amount;
}

static Numbers moved(const Viewer *viewer, const BoughAffine *to_parent) {
    const GizmoDrag *gizmo = viewer->gizmo;
    BoughVec3 shift = bough_vec3_sub(reach_of(viewer, viewer->ui.event.position),
                                     reach_of(viewer, viewer->ui.pressed_at));
    shift = bough_affine_direction(to_parent, shift);
    double step = building_step(viewer) > 0 ? building_step(viewer)
                                            : round_step(bough_vec3_length(bough_affine_direction(
                                                             to_parent, gizmo->start.axes[0])) *
                                                         gizmo->start.size / 8);
    Numbers value = gizmo->start_value, by = vec3_numbers(shift);
    for (size_t i = 0; i < 3; i++)
        if (fabs(by.at[i]) > 1e-5 * bough_vec3_length(shift))
            value.at[i] = snapped(viewer, value.at[i] + by.at[i], step);
    return value;
}

// By the angle that the mouse has swept round the middle, however many turns.
static Numbers turned(Viewer *viewer, const BoughAffine *to_parent, BoughVec2 delta) {
    GizmoDrag *gizmo = viewer->gizmo;
    BoughVec2 middle, mouse = viewer->ui.event.position;
    project(&viewer->picture, gizmo->start.origin, &middle);
    BoughVec2 to = {mouse.x - middle.x, mouse.y - middle.y},
              from = {to.x - delta.x, to.y - delta.y};
    gizmo->angle += atan2f(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
    BoughVec3 axis = gizmo->start.axes[gizmo->handle];
    bool away = bough_vec3_dot(axis, ray_at(&viewer->picture, middle).direction) > 0;
    bool mirrored = bough_affine_determinant(to_parent) < 0;
    BoughQuat turn = bough_quat_axis_angle(bough_affine_direction(to_parent, axis),
                                           snapped(viewer, gizmo->angle, SNAP_ANGLE) *
                                               (away != mirrored ? 1 : -1));
    return quat_numbers(
        bough_quat_normalize(bough_quat_mul(turn, numbers_quat(&gizmo->start_value))));
}

static Numbers scaled(const Viewer *viewer, BoughVec2 total) {
    const GizmoDrag *gizmo = viewer->gizmo;
    double factor = exp2((double)(total.x - total.y) / LENGTH);
    if (gizmo->handle != MIDDLE) {
        BoughVec3 axis = gizmo->start.axes[gizmo->handle];
        factor = bough_vec3_dot(reach_of(viewer, viewer->ui.event.position), axis) /
                 bough_vec3_dot(reach_of(viewer, viewer->ui.pressed_at), axis);
    }
    factor = snapped(viewer, factor, SNAP_SCALE);
    Numbers value = gizmo->start_value;
    for (size_t i = 0; i < 3; i++)
        if (gizmo->handle == MIDDLE || gizmo->handle == i)
            value.at[i] = value.at[i] != 0 ? value.at[i] * factor : factor - 1;
    return value;
}

// From its translation, rotation and scale as keys and edits leave them.
static BoughAffine base_world(const Viewer *viewer, const BoughNode *node, Numbers parts[3]) {
    Pointers controllers = controllers_of(viewer, node);
    for (unsigned tool = 0; tool < 3; tool++)
        parts[tool] = base_value(viewer, &controllers, node, tool_field((Tool)tool));
    bough_free(controllers.items);
    BoughAffine above = parent_world(node);
    BoughAffine local =
        bough_affine_compose(numbers_vec3(&parts[TOOL_MOVE]), numbers_quat(&parts[TOOL_TURN]),
                             numbers_vec3(&parts[TOOL_SCALE]));
    return bough_affine_mul(&above, &local);
}

static void bring_followers(Viewer *viewer, const BoughNode *leader) {
    const GizmoDrag *gizmo = viewer->gizmo;
    Numbers parts[3];
    BoughAffine now = base_world(viewer, leader, parts), back;
    if (!gizmo->followers.count || !bough_affine_invert(&gizmo->leaders_start, &back)) return;
    BoughAffine change = bough_affine_mul(&now, &back);
    for (size_t i = 0; i < gizmo->followers.count; i++) {
        const Follower *follower = &gizmo->followers.items[i];
        BoughAffine above = parent_world(follower->node),
                    world = bough_affine_mul(&change, &follower->start);
        if (!bough_affine_invert(&above, &above)) continue;
        BoughAffine local = bough_affine_mul(&above, &world);
        split_transform(&local, parts);
        if (!set_base_value(viewer, follower->node, tool_field(TOOL_MOVE), &parts[TOOL_MOVE]) ||
            !set_base_value(viewer, follower->node, tool_field(viewer->tool), &parts[viewer->tool]))
            return;
    }
    history_name_step(viewer->document, "%s %zu nodes", tool_verb(viewer->tool),
                      gizmo->followers.count + 1);
}

static void drag(Viewer *viewer, BoughNode *node, Touch touch) {
    Tool tool = viewer->tool;
    BoughAffine to_parent = parent_world(node);
    if (!bough_affine_invert(&to_parent, &to_parent)) {
        notify(viewer, theme.warning, "Its parent has a scale of zero");
        return;
    }
    Numbers value = tool == TOOL_MOVE   ? moved(viewer, &to_parent)
                    : tool == TOOL_TURN ? turned(viewer, &to_parent, touch.delta)
                                        : scaled(viewer, touch.total);
    if (fabs(value.at[0]) + fabs(value.at[1]) + fabs(value.at[2]) < 1e30 &&
        set_base_value(viewer, node, tool_field(tool), &value))
        bring_followers(viewer, node);
}

// Time stands still during a drag, or the node would move from under the mouse.
static void grab(Viewer *viewer, const BoughNode *node, const Handles *handles) {
    GizmoDrag *gizmo = viewer->gizmo;
    Pointers controllers = controllers_of(viewer, node);
    gizmo->start = *handles;
    gizmo->start_value = base_value(viewer, &controllers, node, tool_field(viewer->tool));
    gizmo->angle = 0;
    Numbers parts[3];
    gizmo->leaders_start = base_world(viewer, node, parts);
    gizmo->followers.count = 0;
    Pointers tops = selected_tops(viewer);
    for (size_t i = 0; i < tops.count; i++)
        if (tops.items[i] != node)
            (void)BOUGH_PUSH(gizmo->followers,
                             (Follower){tops.items[i], base_world(viewer, tops.items[i], parts)});
    bough_free(tops.items);
    viewer->playback.playing &= !is_moving(viewer);
    bough_free(controllers.items);
    const void *overriding = overriding_controller(viewer, node, tool_field(viewer->tool));
    if (overriding)
        notify(viewer, theme.warning, "Its %s may override this; see its fields in the inspector",
               described(overriding));
}

// The selected node, or the topmost of those above it that is selected too.
static BoughNode *leader_of(const Viewer *viewer) {
    BoughNode *leader = viewer->selection.node;
    for (BoughNode *node = leader; node && viewer->selection.others.count;
         node = bough_node_parent(node))
        if (is_selected(viewer, node)) leader = node;
    return leader;
}

static void mark_others(Viewer *viewer) {
    const Pointers *others = &viewer->selection.others;
    for (size_t i = 0; viewer->ui.is_drawn && i < others->count; i++) {
        BoughAffine world = bough_node_world(others->items[i]);
        BoughVec2 at;
        if (project(&viewer->picture, bough_affine_column(&world, 3), &at))
            bough_canvas_outline(viewer->ui.canvas, (BoughRect){at.x - 5, at.y - 5, 10, 10}, 5, 2,
                                 theme.key);
    }
}

void run_gizmo(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    GizmoDrag *gizmo = viewer->gizmo;
    BoughNode *node = leader_of(viewer);
    if (!node || !viewer->layout.panels || !twin_of(viewer->document, node)) {
        gizmo->handle = NO_HANDLE;
        return;
    }
    mark_others(viewer);
    Handles handles = place_handles(viewer, node);
    BoughVec2 middle;
    Id id = {.owner = gizmo};
    bool held = same_id(ui->held, id), seen = project(&viewer->picture, handles.origin, &middle);
    size_t nearest = seen ? draw_handles(viewer, &handles, middle, gizmo->handle) : NO_HANDLE;
    if (!held) gizmo->handle = ui_hovers(ui, viewer->picture.area) ? nearest : NO_HANDLE;
    bool other_button = ui_event(ui, BOUGH_EVENT_PRESS) && ui->event.button != BOUGH_MOUSE_LEFT;
    bool offered = gizmo->handle != NO_HANDLE && !other_button;
    Touch touch = ui_touch(ui, id, offered ? viewer->picture.area : (BoughRect){0});
    if (touch.pressed) grab(viewer, node, &handles);
    if (touch.moved) drag(viewer, node, touch);
}
