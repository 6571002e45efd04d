// Every shape is a few rectangular patches of vertices, bent by a function of (u, v).
#include "../shapes.h"

#include "../../object/containers/sizes_internal.h"
#include "../../object/elementary_internal.h"
#include "../../object/memory.h"
#include "../../object/object_internal.h"

#include <math.h>

typedef struct BoughShape {
    BoughGeometry base;
    void *arrays;
} BoughShape;

typedef struct BoughBox {
    BoughShape base;
    BoughVec3 size;
} BoughBox;

typedef struct BoughSphere {
    BoughShape base;
    float radius;
    uint32_t segments, rings;
} BoughSphere;

typedef struct BoughPlane {
    BoughShape base;
    BoughVec2 size;
    uint32_t segments;
} BoughPlane;

typedef struct BoughCylinder {
    BoughShape base;
    float radius, height, taper;
    uint32_t segments;
} BoughCylinder;

typedef struct BoughTorus {
    BoughShape base;
    float radius, tube_radius;
    uint32_t segments, sides;
} BoughTorus;

typedef struct Vertex {
    BoughVec3 position, normal;
} Vertex;

// Seen from outside, u runs to the right and v downwards, both from 0 to 1.
typedef Vertex Surface(const void *shape, uint32_t patch, float u, float v);

// Two of its corners coincide, as at a pole, or one is not finite.
static bool is_degenerate(const BoughVec3 *positions, const uint32_t corner[3]) {
    for (size_t i = 0; i < 3; i++) {
        BoughVec3 a = positions[corner[i]], b = positions[corner[(i + 1) % 3]];
        if (!isfinite(a.x) || !isfinite(a.y) || !isfinite(a.z)) return true;
        if (a.x == b.x && a.y == b.y && a.z == b.z) return true;
    }
    return false;
}

typedef struct Patches {
    Surface *surface;
    uint32_t count, columns, rows;
} Patches;

// A vertex's position, normal and coordinates, and the two triangles that may end at it.
static const size_t VERTEX_SIZE = 2 * sizeof(BoughVec3) + sizeof(BoughVec2) + 6 * sizeof(uint32_t);

static size_t vertex_count(Patches patches) {
    return bough_as_size((uint64_t)patches.count * (patches.columns + 1) * (patches.rows + 1));
}

static bool build_patches(BoughGeometry *geometry, BoughGeometryData *data, Patches patches,
                          BoughError *error) {
    uint32_t columns = patches.columns, rows = patches.rows;
    size_t count = vertex_count(patches), index_count = 0;
    BoughVec3 *positions = bough_allocate(count, VERTEX_SIZE);
    if (!positions) return bough_fail_memory(error);
    BoughVec3 *normals = positions + count;
    BoughVec2 *uvs = (BoughVec2 *)(normals + count);
    uint32_t *indices = (uint32_t *)(uvs + count);
    for (uint32_t at = 0; at < count; at++) {
        uint32_t column = at % (columns + 1), row = at / (columns + 1) % (rows + 1);
        uvs[at] = (BoughVec2){(float)column / (float)columns, (float)row / (float)rows};
        Vertex vertex =
            patches.surface(geometry, at / (columns + 1) / (rows + 1), uvs[at].x, uvs[at].y);
        positions[at] = vertex.position;
        normals[at] = vertex.normal;
        if (!column || !row) continue;
        uint32_t above = at - columns - 1;
        uint32_t halves[2][3] = {{above - 1, at - 1, at}, {above - 1, at, above}};
        for (size_t half = 0; half < 2; half++)
            for (size_t i = 0; i < 3 && !is_degenerate(positions, halves[half]); i++)
                indices[index_count++] = halves[half][i];
    }
    BoughShape *shape = (BoughShape *)geometry;
    bough_free(shape->arrays);
    shape->arrays = positions;
    *data = (BoughGeometryData){.vertex_count = index_count ? count : 0,
                                .positions = positions,
                                .normals = normals,
                                .uvs = {uvs},
                                .index_count = index_count,
                                .indices = indices};
    return true;
}

// The sine and cosine of a share of a full turn, exact at the quarters so that seams close.
static BoughVec2 turn(float share) {
    static const BoughVec2 quarters[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    if (share * 4 == floorf(share * 4)) return quarters[(size_t)(share * 4) % 4];
    return (BoughVec2){(float)bough_sin(2 * BOUGH_PI * share),
                       (float)bough_cos(2 * BOUGH_PI * share)};
}

// A point of an outline (out from the axis, and up it) and its normal, swept round the y axis.
// The seam is at the back.
static Vertex revolve(float u, BoughVec2 point, BoughVec2 normal) {
    BoughVec2 round = turn(u);
    return (Vertex){
        {-round.x * point.x, point.y, -round.y * point.x},
        bough_vec3_normalize(bough_vec3(-round.x * normal.x, normal.y, -round.y * normal.x))};
}

// A negative size mirrors the surface, which turns some faces round. Their normals turn with them.
static BoughVec3 turned_if(bool turned, BoughVec3 normal) {
    return turned ? bough_vec3_scale(normal, -1) : normal;
}

static Vertex box_surface(const void *shape, uint32_t patch, float u, float v) {
    static const BoughVec3 normals[] = {{0, 0, 1},  {1, 0, 0}, {0, 0, -1},
                                        {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    BoughVec3 normal = normals[patch], size = ((const BoughBox *)shape)->size;
    BoughVec3 up = patch < 4 ? bough_vec3(0, 1, 0) : bough_vec3(0, 0, -normal.y);
    BoughVec3 unit = bough_vec3_add(bough_vec3_scale(bough_vec3_cross(up, normal), u - 0.5F),
                                    bough_vec3_scale(up, 0.5F - v));
    unit = bough_vec3_add(unit, bough_vec3_scale(normal, 0.5F));
    bool mirrored = ((size.x < 0) != (size.y < 0)) != (size.z < 0);
    bool crossed = (normal.x != 0 ? size.x : normal.y != 0 ? size.y : size.z) < 0;
    return (Vertex){{unit.x * size.x, unit.y * size.y, unit.z * size.z},
                    turned_if(mirrored != crossed, normal)};
}

static Vertex sphere_surface(const void *shape, uint32_t patch, float u, float v) {
    (void)patch;
    float radius = ((const BoughSphere *)shape)->radius;
    BoughVec2 normal = turn(v / 2);
    return revolve(u, (BoughVec2){normal.x * radius, normal.y * radius}, normal);
}

static Vertex plane_surface(const void *shape, uint32_t patch, float u, float v) {
    (void)patch;
    BoughVec2 size = ((const BoughPlane *)shape)->size;
    return (Vertex){{(u - 0.5F) * size.x, 0, (v - 0.5F) * size.y},
                    turned_if((size.x < 0) != (size.y < 0), bough_vec3(0, 1, 0))};
}

static Vertex cylinder_surface(const void *shape, uint32_t patch, float u, float v) {
    const BoughCylinder *self = shape;
    float top = self->radius * (1 - self->taper), half = self->height / 2;
    if (patch == 0) return revolve(u, (BoughVec2){top * v, half}, (BoughVec2){0, 1});
    if (patch == 1)
        return revolve(u, (BoughVec2){self->radius * (1 - v), -half}, (BoughVec2){0, -1});
    Vertex side = revolve(u, (BoughVec2){top * (1 - v) + self->radius * v, half - self->height * v},
                          (BoughVec2){self->height, self->radius - top});
    return (Vertex){side.position, turned_if(self->radius < 0, side.normal)};
}

static Vertex torus_surface(const void *shape, uint32_t patch, float u, float v) {
    (void)patch;
    const BoughTorus *self = shape;
    BoughVec2 normal = turn(v);
    BoughVec2 point = {self->radius + normal.x * self->tube_radius, normal.y * self->tube_radius};
    Vertex vertex = revolve(u, point, normal);
    return (Vertex){vertex.position,
                    turned_if((self->radius < 0) != (self->tube_radius < 0), vertex.normal)};
}

static Patches box_patches(const void *shape) {
    (void)shape;
    return (Patches){box_surface, 6, 1, 1};
}

static Patches sphere_patches(const void *shape) {
    const BoughSphere *self = shape;
    return (Patches){sphere_surface, 1, self->segments, self->rings};
}

static Patches plane_patches(const void *shape) {
    const BoughPlane *self = shape;
    return (Patches){plane_surface, 1, self->segments, self->segments};
}

static Patches cylinder_patches(const void *shape) {
    return (Patches){cylinder_surface, 3, ((const BoughCylinder *)shape)->segments, 1};
}

static Patches torus_patches(const void *shape) {
    const BoughTorus *self = shape;
    return (Patches){torus_surface, 1, self->segments, self->sides};
}

#define DEFINE_METHODS(name)                                                                       \
    static bool build_##name(BoughGeometry *geometry, BoughGeometryData *data,                     \
                             BoughError *error) {                                                  \
        return build_patches(geometry, data, name##_patches(geometry), error);                     \
    }                                                                                              \
    static uint64_t demand_of_##name(const BoughObject *object) {                                  \
        return (uint64_t)vertex_count(name##_patches(object)) * VERTEX_SIZE;                       \
    }

DEFINE_METHODS(box)
DEFINE_METHODS(sphere)
DEFINE_METHODS(plane)
DEFINE_METHODS(cylinder)
DEFINE_METHODS(torus)

static void finalize_shape(BoughObject *object) {
    bough_free(((BoughShape *)object)->arrays);
}

#define MEASURE(Struct, member, ...)                                                               \
    BOUGH_FIELD(Struct, member, .changed = bough_geometry_changed, __VA_ARGS__)
// The limit keeps a few bytes of a file from asking for much memory.
#define DIVISIONS(Struct, member, least, usual, text)                                              \
    MEASURE(Struct, member, .flags = BOUGH_FIELD_FIXED, .initial = {usual}, .min = (least),        \
            .max = 128, .help = (text))
#define METHODS(name)                                                                              \
    .demand = demand_of_##name, .methods = &(const BoughGeometryMethods) {                         \
        .build = build_##name                                                                      \
    }

BOUGH_DEFINE_TYPE(BoughShape, BoughGeometry, .flags = BOUGH_TYPE_ABSTRACT,
                  .help = "Geometry made from a few numbers", .finalize = finalize_shape);
BOUGH_DEFINE_TYPE(BoughBox, BoughShape, .help = "A box; each face shows the whole texture",
                  METHODS(box),
                  BOUGH_FIELDS(MEASURE(BoughBox, size, .initial = {1, 1, 1},
                                       .help = "Along x, y and z")));
BOUGH_DEFINE_TYPE(BoughSphere, BoughShape, .help = "A sphere with its poles on the y axis",
                  METHODS(sphere),
                  BOUGH_FIELDS(MEASURE(BoughSphere, radius, .initial = {1},
                                       .help = "From the centre"),
                               DIVISIONS(BoughSphere, segments, 3, 32, "Round the equator"),
                               DIVISIONS(BoughSphere, rings, 2, 16, "From pole to pole")));
BOUGH_DEFINE_TYPE(BoughPlane, BoughShape, .help = "A rectangle that faces +y", METHODS(plane),
                  BOUGH_FIELDS(MEASURE(BoughPlane, size, .initial = {1, 1},
                                       .help = "Along x and z"),
                               DIVISIONS(BoughPlane, segments, 1, 1, "Along each side")));
BOUGH_DEFINE_TYPE(
    BoughCylinder, BoughShape, .help = "A closed cylinder or cone round the y axis",
    METHODS(cylinder),
    BOUGH_FIELDS(MEASURE(BoughCylinder, radius, .initial = {1}, .help = "At the bottom"),
                 MEASURE(BoughCylinder, height, .initial = {1}, .help = "Along y"),
                 MEASURE(BoughCylinder, taper,
                         .help = "The share of the radius lost at the top; 1 is a cone"),
                 DIVISIONS(BoughCylinder, segments, 3, 32, "Round the axis")));
BOUGH_DEFINE_TYPE(
    BoughTorus, BoughShape, .help = "A ring round the y axis", METHODS(torus),
    BOUGH_FIELDS(MEASURE(BoughTorus, radius, .initial = {1}, .help = "To the middle of the tube"),
                 MEASURE(BoughTorus, tube_radius, .initial = {0.25}, .help = "Of the tube"),
                 DIVISIONS(BoughTorus, segments, 3, 32, "Round the axis"),
                 DIVISIONS(BoughTorus, sides, 3, 16, "Round the tube")));

BoughGeometry *bough_box_new(BoughVec3 size) {
    BoughBox *box = bough_new(BoughBox);
    if (box) box->size = size;
    return (BoughGeometry *)box;
}

BoughGeometry *bough_sphere_new(float radius) {
    BoughSphere *sphere = bough_new(BoughSphere);
    if (sphere) sphere->radius = radius;
    return (BoughGeometry *)sphere;
}

BoughGeometry *bough_plane_new(float width, float depth) {
    BoughPlane *plane = bough_new(BoughPlane);
    if (plane) plane->size = (BoughVec2){width, depth};
    return (BoughGeometry *)plane;
}

BoughGeometry *bough_cylinder_new(float radius, float height) {
    BoughCylinder *cylinder = bough_new(BoughCylinder);
    if (!cylinder) return NULL;
    cylinder->radius = radius;
    cylinder->height = height;
    return (BoughGeometry *)cylinder;
}

BoughGeometry *bough_torus_new(float radius, float tube_radius) {
    BoughTorus *torus = bough_new(BoughTorus);
    if (!torus) return NULL;
    torus->radius = radius;
    torus->tube_radius = tube_radius;
    return (BoughGeometry *)torus;
}
