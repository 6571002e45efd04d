#include "overlays.h"

#include "../../object/containers/map_internal.h"
#include "navigation.h"
#include "timeline.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>

// So that a frame of a huge scene still ends.
enum {
    MOST_BOUNDS = 1000,
    MOST_NORMALS = 50000,
    MOST_JOINTS = 4000,
    MOST_LABELS = 300,
    MOST_BOXED_VERTICES = 500000,
};

enum {
    GRID_LINES = 20, // on each side of its middle
    GRID_PIECES = 10,
    MOST_BACKDROP_LINES = 400
};

static BoughVec3 position_of(const BoughNode *node) {
    BoughAffine world = bough_node_world(node);
    return bough_affine_column(&world, 3);
}

// A line of the grid, in pieces that fade towards the grid's rim.
static void add_grid_line(BoughDebugDraw *lines, BoughVec3 middle, BoughVec3 half, float aside,
                          BoughVec4 color) {
    for (int i = 0; i < GRID_PIECES; i++) {
        float from = 2 * (float)i / GRID_PIECES - 1, to = from + 2.0F / GRID_PIECES;
        float strength = 1 - hypotf(aside, (from + to) / 2);
        if (strength > 0)
            bough_debug_line(lines, bough_vec3_add(middle, bough_vec3_scale(half, from)),
                             bough_vec3_add(middle, bough_vec3_scale(half, to)),
                             faded(color, strength));
    }
}

float grid_step(const Viewer *viewer) {
    BoughView view = viewer->picture.view;
    rig_leave_camera(&view, viewer->document->shown);
    return (float)round_step(rig_distance(&view) / 18);
}

static const BoughVec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// Of the line that runs along an axis, this many steps from it.
static BoughVec4 grid_color(size_t run, float number) {
    return number == 0 ? faded(theme.axes[run], 0.8F)
                       : faded(theme.dim, fmodf(number, 5) == 0 ? 0.45F : 0.22F);
}

// An orthographic view may see the ground edge on, so its grid faces it, behind the whole scene.
static void add_backdrop_grid(const Viewer *viewer) {
    const BoughFrustum *frustum = &viewer->picture.frustum;
    BoughVec3 forward = frustum->viewpoint.forward;
    BoughVec3 centre = bough_frustum_point(frustum, 0, 0, frustum->far * 0.99F);
    size_t depth = fabsf(forward.x) > 0.5F ? 0 : fabsf(forward.y) > 0.5F ? 1 : 2;
    float step = grid_step(viewer), reach = fmaxf(frustum->extent.x, frustum->extent.y);
    int count = (int)fminf(reach / step + 1, MOST_BACKDROP_LINES);
    bough_debug_pen(viewer->lines, 1, true);
    for (size_t side = 0; side < 2; side++) {
        size_t run = (depth + 1 + side) % 3, across = (depth + 2 - side) % 3;
        BoughVec3 half = bough_vec3_scale(units[run], reach);
        float place = bough_vec3_dot(centre, units[across]);
        for (int i = -count; i <= count; i++) {
            float number = roundf(place / step) + (float)i;
            BoughVec3 middle =
                bough_vec3_add(centre, bough_vec3_scale(units[across], number * step - place));
            bough_debug_line(viewer->lines, bough_vec3_sub(middle, half),
                             bough_vec3_add(middle, half), faded(grid_color(run, number), 0.7F));
        }
    }
}

static void add_ground_grid(const Viewer *viewer) {
    static const size_t up_axes[] = {[BOUGH_UP_Y] = 1, [BOUGH_UP_Z] = 2, [BOUGH_UP_X] = 0};
    BoughView view = viewer->picture.view;
    rig_leave_camera(&view, viewer->document->shown);
    size_t up = up_axes[viewer->document->shown->up];
    float distance = rig_distance(&view), step = grid_step(viewer);
    // About a pixel below the ground, so as not to flicker against a floor.
    BoughVec3 level = bough_vec3_scale(units[up], -distance * 2e-3F);
    bough_debug_pen(viewer->lines, 1, true);
    for (size_t side = 0; side < 2; side++) {
        size_t run = (up + 1 + side) % 3, across = (up + 2 - side) % 3;
        float first = roundf(bough_vec3_dot(view.target, units[across]) / step);
        float centre = roundf(bough_vec3_dot(view.target, units[run]) / step) * step;
        for (int i = -GRID_LINES; i <= GRID_LINES; i++) {
            float number = first + (float)i;
            BoughVec3 middle = bough_vec3_add(bough_vec3_scale(units[across], number * step),
                                              bough_vec3_scale(units[run], centre));
            add_grid_line(viewer->lines, bough_vec3_add(middle, level),
                          bough_vec3_scale(units[run], GRID_LINES * step), (float)i / GRID_LINES,
                          grid_color(run, number));
        }
    }
}

typedef struct Normal {
    BoughVec3 at, way;
} Normal;

static Normal face_normal(const BoughPose *pose, size_t triangle) {
    BoughVec3 corners[3];
    for (size_t i = 0, at = 3 * triangle; i < 3; i++, at++)
        corners[i] = pose->positions[pose->data->index_count ? pose->data->indices[at] : at];
    return (Normal){
        bough_vec3_lerp(bough_vec3_lerp(corners[0], corners[1], 0.5F), corners[2], 1.0F / 3),
        bough_vec3_cross(bough_vec3_sub(corners[1], corners[0]),
                         bough_vec3_sub(corners[2], corners[0]))};
}

// The vertices' or, for a mesh that has none, the faces'. Returns how many.
static size_t add_normals(const Viewer *viewer, const BoughDraw *draw, size_t room) {
    BoughPose pose;
    if (!bough_mesh_pose(draw->mesh, &pose)) return 0;
    const BoughGeometryData *data = pose.data;
    if (!pose.normals && data->primitive != BOUGH_PRIMITIVE_TRIANGLES) return 0;
    size_t count = pose.normals ? data->vertex_count
                                : (data->index_count ? data->index_count : data->vertex_count) / 3;
    if (count > room) count = room;
    const BoughAffine *world = bough_mesh_active_skin(draw->mesh) ? &pose.world : draw->world;
    float length = fminf(bough_node_bound(&draw->mesh->base).radius * 0.15F,
                         rig_distance(&viewer->picture.view) * 0.02F);
    for (size_t i = 0; i < count; i++) {
        Normal normal =
            pose.normals ? (Normal){pose.positions[i], pose.normals[i]} : face_normal(&pose, i);
        BoughVec3 at = bough_affine_point(world, normal.at);
        BoughVec3 way = bough_vec3_scale(bough_affine_normal(world, normal.way), length);
        bough_debug_line(viewer->lines, at, bough_vec3_add(at, way),
                         (BoughVec4){0.3F, 0.9F, 0.95F, 0.9F});
    }
    return count;
}

// True if some were left out.
static bool add_bounds_and_normals(const Viewer *viewer) {
    const Picture *picture = &viewer->picture;
    const BoughNode *chosen = viewer->selection.node;
    size_t count, bounds = 0, normals = 0;
    const BoughDraw *draws = bough_draw_list_draws(picture->list, &count);
    bough_debug_pen(viewer->lines, 1, true);
    for (size_t i = 0; i < count; i++) {
        if (chosen && !is_under(&draws[i].mesh->base, chosen)) continue;
        if (bounds == MOST_BOUNDS || normals == MOST_NORMALS) return true;
        if (picture->overlays.bounds)
            bough_debug_sphere(viewer->lines, bough_node_bound(&draws[i].mesh->base),
                               faded(theme.axes[1], 0.7F));
        bounds += picture->overlays.bounds;
        if (picture->overlays.normals)
            normals += add_normals(viewer, &draws[i], MOST_NORMALS - normals);
    }
    if (picture->overlays.bounds)
        bough_debug_sphere(viewer->lines, bough_node_bound(chosen ? chosen : shown_top(viewer)),
                           theme.key);
    return normals == MOST_NORMALS;
}

Pointers list_joints(const Viewer *viewer) {
    Pointers joints = {0};
    BoughMap seen = {0};
    BoughWalk walk = {.top = shown_top(viewer)};
    size_t visited = 0;
    for (BoughNode *node;
         visited++ < 25 * (size_t)MOST_JOINTS && (node = bough_walk_next(&walk));) {
        BoughSkin *skin = bough_is(node, BOUGH_TYPE(BoughMesh))
                              ? bough_mesh_active_skin((BoughMesh *)node)
                              : NULL;
        if (!skin || bough_map_find(&seen, skin) || !bough_map_entry(&seen, skin)) continue;
        for (size_t i = 0; i < bough_list_count(skin, "bones") && joints.count < MOST_JOINTS; i++) {
            void *bone = bough_list_at(skin, "bones", i);
            if (bone && !bough_map_find(&seen, bone) && bough_map_entry(&seen, bone))
                (void)BOUGH_PUSH(joints, bone);
        }
    }
    bough_walk_end(&walk);
    walk.top = joints.count ? NULL : shown_top(viewer);
    for (BoughNode *node; joints.count < MOST_JOINTS && (node = bough_walk_next(&walk));)
        (void)BOUGH_PUSH(joints, node);
    bough_walk_end(&walk);
    bough_free(seen.entries);
    return joints;
}

static bool draw_skeleton(Viewer *viewer) {
    Pointers joints = list_joints(viewer);
    BoughMap listed = {0};
    for (size_t i = 0; i < joints.count; i++) bough_map_entry(&listed, joints.items[i]);
    for (size_t i = 0; i < joints.count; i++) {
        const BoughNode *parent = bough_node_parent(joints.items[i]);
        BoughVec2 at, above;
        if (!project(&viewer->picture, position_of(joints.items[i]), &at)) continue;
        if (parent && bough_map_find(&listed, parent) &&
            project(&viewer->picture, position_of(parent), &above))
            bough_canvas_line(viewer->ui.canvas, above, at, 1.5F, faded(theme.text, 0.85F));
        bough_canvas_fill(viewer->ui.canvas, (BoughRect){at.x - 3, at.y - 3, 6, 6}, 3,
                          theme.accent);
    }
    bough_free(listed.entries);
    bough_free(joints.items);
    return joints.count == MOST_JOINTS;
}

static bool add_levels(const Viewer *viewer) {
    size_t count;
    const BoughLodChoice *choices = bough_draw_list_lods(viewer->picture.list, &count);
    for (size_t i = 0; i < count && i < MOST_LABELS; i++) {
        const BoughLodChoice *choice = &choices[i];
        char text[96];
        if (choice->child < 0)
            snprintf(text, sizeof text, "no level at %s", short_number(choice->measure));
        else
            snprintf(text, sizeof text, "level %d at %s", choice->child,
                     short_number(choice->measure));
        static const size_t colors[] = {1, 2, 0, 3};
        bough_debug_label(viewer->lines, bough_node_bound(&choice->node->base).center, text,
                          theme.axes[colors[(size_t)choice->child % 4]]);
    }
    return count > MOST_LABELS;
}

static void add_frustum(BoughDebugDraw *lines, const BoughFrustum *frustum, float far,
                        BoughVec4 color) {
    static const float corners[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    for (size_t i = 0; i < 4; i++) {
        BoughVec3 ends[2];
        for (size_t end = 0; end < 2; end++) {
            float depth = end ? far : frustum->near;
            ends[end] = bough_frustum_point(frustum, corners[i][0], corners[i][1], depth);
            bough_debug_line(
                lines, ends[end],
                bough_frustum_point(frustum, corners[i + 1][0], corners[i + 1][1], depth), color);
        }
        bough_debug_line(lines, ends[0], ends[1], color);
    }
}

// A mesh gets a box that fits it, a camera its frustum, and a group its bound.
static void add_highlight(const Viewer *viewer, BoughNode *node) {
    BoughMesh *mesh = bough_cast(BoughMesh, node);
    BoughView view = {.camera = bough_cast(BoughCamera, node),
                      .viewport = viewer->picture.view.viewport};
    BoughGeometry *geometry = mesh ? bough_mesh_geometry(mesh) : NULL;
    size_t count = geometry ? bough_geometry_data(geometry)->vertex_count : 0;
    BoughPose pose;
    bough_debug_pen(viewer->lines, 1, false);
    if (count && count <= MOST_BOXED_VERTICES && bough_mesh_pose(mesh, &pose)) {
        BoughVec3 low = pose.positions[0], high = low;
        for (const BoughVec3 *at = pose.positions; at < pose.positions + count; at++) {
            low = bough_vec3(fminf(low.x, at->x), fminf(low.y, at->y), fminf(low.z, at->z));
            high = bough_vec3(fmaxf(high.x, at->x), fmaxf(high.y, at->y), fmaxf(high.z, at->z));
        }
        bough_debug_box(viewer->lines, low, high, &pose.world, faded(theme.key, 0.8F));
    } else if (view.camera && view.camera != viewer->picture.view.camera) {
        BoughFrustum frustum = bough_view_frustum(&view, bough_node_bound(shown_top(viewer)));
        add_frustum(viewer->lines, &frustum, frustum.near + rig_distance(&viewer->picture.view) / 5,
                    theme.key);
    } else {
        bough_debug_sphere(viewer->lines, bough_node_bound(node), faded(theme.key, 0.4F));
    }
}

static void flush_lines(Viewer *viewer) {
    const BoughFrustum *frustum = &viewer->picture.frustum;
    float to_eye[16], product[16] = {0};
    bough_affine_to_columns(&frustum->world_to_eye, to_eye);
    for (size_t i = 0; i < 16; i++)
        for (size_t k = 0; k < 4; k++)
            product[i] += frustum->projection[4 * k + i % 4] * to_eye[i / 4 * 4 + k];
    bough_debug_draw(viewer->lines, viewer->ui.canvas, product, viewer->picture.area);
    bough_debug_clear(viewer->lines);
}

// What makes the picture differ from the scene is always said.
static void draw_status(Viewer *viewer, bool some_left_out) {
    const Selection *selection = &viewer->selection;
    char isolated[160] = "", hidden[64] = "", text[400];
    if (selection->isolated)
        snprintf(isolated, sizeof isolated, "Only %.100s (I shows the rest)\n",
                 label_of(selection->isolated));
    if (selection->hidden.count)
        snprintf(hidden, sizeof hidden, "%zu hidden (Shift+H shows all)\n",
                 selection->hidden.count);
    snprintf(text, sizeof text, "%s%s%s%s%s", isolated, hidden,
             viewer->picture.overlays.markers && needs_baking(viewer)
                 ? "The paths need baking (Edit menu)\n"
                 : "",
             viewer->picture.frozen ? "Frustum frozen (P releases it)\n" : "",
             some_left_out ? "Too much to overlay; isolate a part" : "");
    BoughRect area = viewer->layout.picture;
    bough_canvas_text(viewer->ui.canvas, (BoughVec2){area.x + 12, area.y + 10}, text,
                      &(BoughTextStyle){.size = 12.5F, .color = theme.key, .shadow = true});
}

void draw_overlays(Viewer *viewer) {
    const Picture *picture = &viewer->picture;
    bool some_left_out = false;
    if (picture->overlays.grid)
        (rig_side(&picture->view) ? add_backdrop_grid : add_ground_grid)(viewer);
    if (picture->overlays.markers) some_left_out |= add_nav_mesh_lines(viewer);
    if (picture->overlays.markers) some_left_out |= add_markers(viewer);
    if (picture->overlays.bounds || picture->overlays.normals)
        some_left_out |= add_bounds_and_normals(viewer);
    if (picture->overlays.levels) some_left_out |= add_levels(viewer);
    if (viewer->selection.node && viewer->layout.panels)
        add_highlight(viewer, viewer->selection.node);
    if (picture->frozen) {
        const BoughFrustum *frozen = bough_draw_list_frustum(picture->list);
        bough_debug_pen(viewer->lines, 1.5F, false);
        add_frustum(viewer->lines, frozen, frozen->far, theme.warning);
    }
    flush_lines(viewer);
    if (picture->overlays.skeleton) some_left_out |= draw_skeleton(viewer);
    draw_status(viewer, some_left_out);
}
