// Each marker is traced as lines by a pen, which either draws them or measures how near they pass
// to the mouse. So what can be picked is just what is seen.
#include "markers.h"

#include "navigation.h"
#include "path_shape.h"
#include "viewer.h"

#include <math.h>

enum {
    MOST_LINES = 8000, // so that a frame of a huge scene still ends
    CELLS = 128, // across the picture and down it, of which each has one icon of a kind at most
    RING_SIDES = 12,
    PATH_STEPS = 12 // between two points
};

static const float ICON_SIZE = 10, LINE_REACH = 5; // points
static const float HIDDEN_OPACITY = 0.3F;
// Of a middle brightness, to show against both the background and a white floor.
static const BoughVec4 LIGHT_COLOR = {1, 0.55F, 0.15F, 1}, CAMERA_COLOR = {0.6F, 0.65F, 0.85F, 1},
                       SOUND_COLOR = {0.2F, 0.8F, 0.5F, 1}, PATH_COLOR = {0.25F, 0.7F, 1, 1},
                       PORTAL_COLOR = {0.85F, 0.55F, 1, 1};

typedef struct Pen {
    Viewer *viewer;
    size_t lines;
    BoughNode *node; // whose marker is being traced
    BoughVec4 color;
    float opacity;
    uint8_t taken[CELLS][CELLS]; // a bit for each kind

    bool picks;
    BoughVec2 mouse;
    BoughRay ray;
    float mesh_distance, least; // along the ray; in points from the mouse
    BoughNode *nearest;
} Pen;

// Where a marker is, and its axes, which are as long as ICON_SIZE is there.
typedef struct Stance {
    BoughVec3 origin, right, up, forward;
} Stance;

static BoughVec3 step(BoughVec3 from, BoughVec3 way, float distance) {
    return bough_vec3_add(from, bough_vec3_scale(way, distance));
}

static BoughVec3 point_of(const Stance *stance, float right, float up, float forward) {
    return step(step(step(stance->origin, stance->right, right), stance->up, up), stance->forward,
                forward);
}

static void offer(Pen *pen, BoughVec3 point, float reach) {
    BoughVec2 at;
    if (!project(&pen->viewer->picture, point, &at)) return;
    float distance = hypotf(at.x - pen->mouse.x, at.y - pen->mouse.y);
    if (distance > reach || distance >= pen->least) return;
    pen->least = distance;
    pen->nearest = pen->node;
}

static void offer_line(Pen *pen, BoughVec3 from, BoughVec3 to) {
    BoughVec3 sight = pen->ray.direction, run = bough_vec3_sub(to, from);
    BoughVec3 across = step(run, sight, -bough_vec3_dot(run, sight));
    float share = bough_vec3_dot(bough_vec3_sub(pen->ray.origin, from), across) /
                  bough_vec3_dot(across, across);
    BoughVec3 nearest = step(from, run, fminf(fmaxf(share, 0), 1));
    // A path often lies on the floor, and a portal in a wall.
    if (bough_vec3_dot(bough_vec3_sub(nearest, pen->ray.origin), sight) <
        pen->mesh_distance * 1.02F)
        offer(pen, nearest, LINE_REACH);
}

static void trace_line(Pen *pen, BoughVec3 from, BoughVec3 to) {
    pen->lines++;
    if (pen->picks)
        offer_line(pen, from, to);
    else
        bough_debug_line(pen->viewer->lines, from, to, faded(pen->color, pen->opacity));
}

// Through points that are right, up and forward in the stance.
static void trace_stroke(Pen *pen, const Stance *stance, const BoughVec3 *points, size_t count) {
    for (const BoughVec3 *at = points; at + 1 < points + count; at++)
        trace_line(pen, point_of(stance, at[0].x, at[0].y, at[0].z),
                   point_of(stance, at[1].x, at[1].y, at[1].z));
}

static BoughVec3 on_ring(const Stance *stance, int corner, float radius, float forward) {
    float angle = (float)(2 * BOUGH_PI * corner / RING_SIDES);
    return point_of(stance, radius * cosf(angle), radius * sinf(angle), forward);
}

static void trace_ring(Pen *pen, const Stance *stance, float radius, float forward) {
    for (int i = 0; i < RING_SIDES; i++)
        trace_line(pen, on_ring(stance, i, radius, forward),
                   on_ring(stance, i + 1, radius, forward));
}

static Stance stance_at(BoughVec3 origin, const BoughFrustum *turned, float size) {
    const BoughAffine *axes = &turned->eye_to_world;
    return (Stance){origin, bough_vec3_scale(bough_affine_column(axes, 0), size),
                    bough_vec3_scale(bough_affine_column(axes, 1), size),
                    bough_vec3_scale(bough_affine_column(axes, 2), -size)};
}

static Stance turned_to(const Stance *facing, BoughView view) {
    BoughFrustum turned = bough_view_frustum(&view, (BoughBound){0});
    return stance_at(facing->origin, &turned, bough_vec3_length(facing->up));
}

static void trace_light(Pen *pen, const Stance *facing, const BoughLight *light) {
    trace_ring(pen, facing, 0.5F, 0);
    if (light->kind == BOUGH_LIGHT_AMBIENT) {
        trace_ring(pen, facing, 1, 0);
        return;
    }
    for (int i = 0; i < RING_SIDES; i += 2)
        trace_line(pen, on_ring(facing, i, 0.75F, 0), on_ring(facing, i, 1.15F, 0));
    BoughAffine world = bough_node_world(&light->base);
    Stance beam =
        turned_to(facing, (BoughView){.target = bough_affine_direction(&world, light->direction)});
    if (light->kind == BOUGH_LIGHT_DIRECTIONAL) {
        static const BoughVec3 arrow[] = {{0, 0, 1}, {0, 0, 5},    {0.4F, 0, 4},  {-0.4F, 0, 4},
                                          {0, 0, 5}, {0, 0.4F, 4}, {0, -0.4F, 4}, {0, 0, 5}};
        trace_stroke(pen, &beam, arrow, BOUGH_COUNT_OF(arrow));
    } else if (light->kind == BOUGH_LIGHT_SPOT) {
        float angle = light->spot_angle * (float)BOUGH_PI / 180;
        float radius = 5 * sinf(angle), depth = 5 * cosf(angle);
        trace_ring(pen, &beam, radius, depth);
        for (int i = 0; i < RING_SIDES; i += 3)
            trace_line(pen, beam.origin, on_ring(&beam, i, radius, depth));
    }
}

// A pyramid, with a triangle on the side that is up.
static void trace_camera(Pen *pen, const Stance *facing, const BoughCamera *camera) {
    static const BoughVec3 pyramid[] = {{0, 0, 0},     {-1.4F, 1, 3},  {1.4F, 1, 3}, {0, 0, 0},
                                        {1.4F, -1, 3}, {-1.4F, -1, 3}, {0, 0, 0}};
    static const BoughVec3 rim[] = {{-1.4F, -1, 3}, {-1.4F, 1, 3}, {-0.7F, 1, 3}, {0, 1.8F, 3},
                                    {0.7F, 1, 3},   {1.4F, 1, 3},  {1.4F, -1, 3}};
    Stance lens = turned_to(facing, (BoughView){.camera = camera});
    trace_stroke(pen, &lens, pyramid, BOUGH_COUNT_OF(pyramid));
    trace_stroke(pen, &lens, rim, BOUGH_COUNT_OF(rim));
}

static void trace_sound(Pen *pen, const Stance *facing) {
    static const BoughVec3 speaker[] = {{-1, -0.35F, 0}, {-0.5F, -0.35F, 0}, {0.2F, -0.9F, 0},
                                        {0.2F, 0.9F, 0}, {-0.5F, 0.35F, 0},  {-1, 0.35F, 0},
                                        {-1, -0.35F, 0}};
    trace_stroke(pen, facing, speaker, BOUGH_COUNT_OF(speaker));
    for (int i = -1; i < 1; i++)
        trace_line(pen, on_ring(facing, i, 1, 0), on_ring(facing, i + 1, 1, 0));
}

bool is_marked(const Viewer *viewer, const BoughNode *node) {
    const BoughNode *top = shown_top(viewer);
    while (node && node != top && bough_node_visible(node)) node = bough_node_parent(node);
    return node == top && bough_node_visible(top);
}

// False if the node is not marked.
static bool start_marker(Pen *pen, BoughNode *node, BoughVec4 color) {
    pen->node = node;
    pen->color = node == pen->viewer->selection.node ? theme.key : color;
    return is_marked(pen->viewer, node);
}

// False if an icon of this kind is about there already, so that a crowd does not blot the scene
// out.
static bool take_cell(Pen *pen, BoughVec2 at, uint8_t kind) {
    BoughRect area = pen->viewer->picture.area;
    float side = fmaxf(2 * ICON_SIZE, fmaxf(area.width, area.height) / CELLS);
    size_t column = (size_t)fminf(fmaxf((at.x - area.x) / side, 0), CELLS - 1);
    size_t row = (size_t)fminf(fmaxf((at.y - area.y) / side, 0), CELLS - 1);
    bool is_free = !(pen->taken[row][column] & kind);
    pen->taken[row][column] |= kind;
    return is_free || pen->node == pen->viewer->selection.node;
}

static void trace_icon(Pen *pen, BoughNode *node) {
    const Picture *picture = &pen->viewer->picture;
    const BoughLight *light = bough_cast(BoughLight, node);
    const BoughCamera *camera = bough_cast(BoughCamera, node);
    if (camera ? camera == picture->view.camera
               : !light && !bough_is(node, BOUGH_TYPE(BoughSoundSource)))
        return;
    BoughAffine world = bough_node_world(node);
    BoughVec3 origin = bough_affine_column(&world, 3);
    BoughVec2 at;
    if (!project(picture, origin, &at) ||
        !bough_rect_contains(inset(picture->area, -5 * ICON_SIZE, -5 * ICON_SIZE), at) ||
        !start_marker(pen, node,
                      light    ? LIGHT_COLOR
                      : camera ? CAMERA_COLOR
                               : SOUND_COLOR) ||
        !take_cell(pen, at,
                   light    ? 1
                   : camera ? 2
                            : 4))
        return;
    const BoughFrustum *frustum = &picture->frustum;
    float depth =
        frustum->viewpoint.orthographic ? 1 : -bough_affine_point(&frustum->world_to_eye, origin).z;
    Stance facing = stance_at(origin, frustum,
                              ICON_SIZE * 2 * frustum->extent.y * depth / picture->area.height);
    // Even behind a mesh, since a light is often inside its lamp.
    if (pen->picks) offer(pen, origin, ICON_SIZE);
    if (light)
        trace_light(pen, &facing, light);
    else if (camera)
        trace_camera(pen, &facing, camera);
    else
        trace_sound(pen, &facing);
}

// That of the camera being looked through would run into the eye.
static void trace_path(Pen *pen, BoughController *controller) {
    const BoughPathController *path = bough_cast(BoughPathController, controller);
    if (!path || bough_array_rows(path->points) < 2) return;
    BoughNode *node = bough_cast(BoughNode, bough_controller_target(controller));
    if (!node || is_under((const BoughNode *)pen->viewer->picture.view.camera, node) ||
        !start_marker(pen, node, PATH_COLOR))
        return;
    const BoughNode *parent = bough_node_parent(node);
    BoughAffine world = parent ? bough_node_world(parent) : bough_affine_identity();
    size_t pieces = bough_array_rows(path->points) - !path->closed;
    int steps = path->smooth ? PATH_STEPS : 1;
    BoughVec3 from = bough_affine_point(&world, place_on_path(path, 0, 0));
    for (size_t piece = 0; piece < pieces && pen->lines < MOST_LINES; piece++) {
        for (int i = 1; i <= steps; i++) {
            BoughVec3 to =
                bough_affine_point(&world, place_on_path(path, piece, (float)i / (float)steps));
            trace_line(pen, from, to);
            from = to;
        }
    }
}

static void trace_portal(Pen *pen, BoughPortal *portal) {
    if (!start_marker(pen, &portal->base, faded(PORTAL_COLOR, portal->open ? 1 : 0.5F))) return;
    const BoughVec3 *points = bough_array_data(portal->points);
    size_t count = bough_array_rows(portal->points);
    BoughAffine world = bough_node_world(&portal->base);
    for (size_t i = 0; i < count && pen->lines < MOST_LINES; i++)
        trace_line(pen, bough_affine_point(&world, points[i]),
                   bough_affine_point(&world, points[(i + 1) % count]));
}

// A point of a box about the node's origin, from -1 to 1 along each side.
static BoughVec3 in_box(const BoughNode *node, BoughVec3 size, float x, float y, float z) {
    BoughAffine world = bough_node_world(node);
    return bough_affine_point(&world, bough_vec3(x * size.x / 2, y * size.y / 2, z * size.z / 2));
}

static void trace_box(Pen *pen, const BoughNode *node, BoughVec3 size) {
    BoughVec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = in_box(node, size, i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    for (int i = 0; i < 8; i++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (i & axis) trace_line(pen, corners[i - axis], corners[i]);
}

// Its box, and a line from the middle the way that it projects.
static void trace_decal(Pen *pen, BoughDecal *decal) {
    if (!decal || !start_marker(pen, &decal->base, theme.key)) return;
    trace_box(pen, &decal->base, decal->size);
    trace_line(pen, in_box(&decal->base, decal->size, 0, 0, 0),
               in_box(&decal->base, decal->size, 0, -1, 0));
}

// Its box, with a cross on it while it is closed.
static void trace_door(Pen *pen, BoughNavDoor *door) {
    if (!door || !start_marker(pen, &door->base, door_color(door))) return;
    trace_box(pen, &door->base, door->size);
    for (int y = -1; !door->open && y <= 1; y += 2)
        trace_line(pen, in_box(&door->base, door->size, -1, (float)y, -1),
                   in_box(&door->base, door->size, 1, (float)-y, 1));
}

static void find_new_portals(PortalList *portals, const Document *document) {
    for (; portals->searched < document->kept.count; portals->searched += 2) {
        BoughPortal *shown = bough_cast(BoughPortal, document->kept.items[portals->searched + 1]);
        if (shown && portals->count < MOST_PORTALS) portals->items[portals->count++] = shown;
    }
}

static void trace_all(Pen *pen) {
    Viewer *viewer = pen->viewer;
    BoughNode *root = viewer->document->shown->root;
    size_t count;
    BoughNode *const *listed = bough_listed_nodes(root, &count);
    for (size_t i = 0; i < count && pen->lines < MOST_LINES; i++) {
        trace_icon(pen, listed[i]);
        trace_door(pen, bough_cast(BoughNavDoor, listed[i]));
    }
    BoughController *const *controllers = bough_scheduled_controllers(root, &count);
    for (size_t i = 0; i < count && pen->lines < MOST_LINES; i++) trace_path(pen, controllers[i]);
    const BoughClip *clip = viewer->playback.clip;
    count = clip ? bough_list_count(clip, "tracks") : 0;
    for (size_t i = 0; i < count; i++) trace_path(pen, bough_list_at(clip, "tracks", i));
    trace_decal(pen, bough_cast(BoughDecal, viewer->selection.node));
    PortalList *portals = &viewer->picture.portals;
    find_new_portals(portals, viewer->document);
    for (size_t i = 0; i < portals->count; i++) trace_portal(pen, portals->items[i]);
}

// They show faintly through the scene. That is a pass of its own, so that each pass is one batch.
bool add_markers(Viewer *viewer) {
    Pen through = {.viewer = viewer, .opacity = HIDDEN_OPACITY};
    bough_debug_pen(viewer->lines, 1.5F, false);
    trace_all(&through);
    bough_debug_pen(viewer->lines, 1.5F, true);
    trace_all(&(Pen){.viewer = viewer, .opacity = 1});
    return through.lines >= MOST_LINES || viewer->picture.portals.count == MOST_PORTALS;
}

BoughNode *marker_at(Viewer *viewer, BoughVec2 mouse, float mesh_distance) {
    Pen pen = {.viewer = viewer,
               .picks = true,
               .mouse = mouse,
               .ray = ray_at(&viewer->picture, mouse),
               .mesh_distance = mesh_distance,
               .least = INFINITY};
    trace_all(&pen);
    return pen.nearest;
}
