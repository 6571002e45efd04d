// What stops a player is not what is drawn: it is convex brushes, many of them unseen, and patches.
// A brush is given by its planes, so each of its sides is a huge square, cut down by the others.
#include "level_internal.h"

enum {
    CONTENTS_AT = 68,
    SOLID = 1,
    PLAYER_CLIP = 0x10000,
    MOST_CORNERS = 256,
    REACH = 1 << 20, // far past the edge of any level
};

static const double ON_PLANE = 0.01;

typedef struct Point {
    double x, y, z;
} Point;

typedef struct Plane {
    Point normal; // outwards
    double distance;
} Plane;

typedef struct Polygon {
    Point corners[MOST_CORNERS];
    size_t count;
} Polygon;

static double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Point cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Point along(Point from, Point way, double times) {
    return (Point){from.x + way.x * times, from.y + way.y * times, from.z + way.z * times};
}

bool bough_quake_stops_player(const QuakeLevel *level, size_t shader) {
    return bough_le32(quake_row(level->lumps[QUAKE_SHADERS], shader) + CONTENTS_AT) &
           (SOLID | PLAYER_CLIP);
}

static void start_square(Polygon *polygon, Plane plane) {
    Point normal = plane.normal, origin = {0, 0, 0};
    Point right = cross(fabs(normal.z) < 0.9 ? (Point){0, 0, 1} : (Point){1, 0, 0}, normal);
    Point up = cross(normal, right), middle = along(origin, normal, plane.distance);
    polygon->count = 4;
    for (size_t i = 0; i < 4; i++)
        polygon->corners[i] = along(along(middle, right, i == 1 || i == 2 ? REACH : -REACH), up,
                                    i < 2 ? -REACH : REACH);
}

static void clip(const Polygon *in, Plane plane, Polygon *out) {
    out->count = 0;
    for (size_t i = 0; i < in->count && out->count + 2 <= MOST_CORNERS; i++) {
        Point from = in->corners[i], to = in->corners[(i + 1) % in->count];
        double start = dot(from, plane.normal) - plane.distance;
        double end = dot(to, plane.normal) - plane.distance;
        if (start <= ON_PLANE) out->corners[out->count++] = from;
        if ((start > ON_PLANE && end < -ON_PLANE) || (start < -ON_PLANE && end > ON_PLANE))
            out->corners[out->count++] = along(from, along(to, from, -1), start / (start - end));
    }
}

static void add_polygon(QuakeLevel *level, const Polygon *polygon) {
    QuakeSoup *soup = &level->soup;
    if (polygon->count < 3 || !bough_quake_reserve_soup(level, polygon->count, 3 * polygon->count))
        return;
    uint32_t first = (uint32_t)soup->vertices.count;
    for (uint32_t i = 0; i < polygon->count; i++) {
        Point corner = polygon->corners[i];
        soup->vertices.items[soup->vertices.count++] =
            (QuakeVertex){.position = {(float)corner.x, (float)corner.y, (float)corner.z}};
        const uint32_t triangle[] = {first, first + i - 1, first + i};
        for (size_t c = 0; i >= 2 && c < 3; c++)
            soup->indices.items[soup->indices.count++] = triangle[c];
    }
}

static Plane *read_planes(const QuakeLevel *level, QuakeRange sides) {
    QuakeImport *import = level->import;
    QuakeTable all = level->lumps[QUAKE_PLANES];
    Plane *planes = bough_quake_scratch(import, sides.count, sizeof *planes);
    for (size_t i = 0; planes && i < sides.count; i++) {
        uint32_t index = bough_le32(quake_row(level->lumps[QUAKE_BRUSH_SIDES], sides.first + i));
        if (!bough_quake_within(import, index, all.count, "plane", "side", sides.first + i)) break;
        BoughVec3 stored = quake_vec3(quake_row(all, index));
        Point normal = {stored.x, stored.y, stored.z};
        double length = sqrt(dot(normal, normal));
        if (length < 0.5) {
            bough_quake_fail(import, BOUGH_ERROR_INVALID, "plane %u has no direction", index);
            break;
        }
        planes[i] = (Plane){along((Point){0, 0, 0}, normal, 1 / length),
                            quake_float(quake_row(all, index) + 12) / length};
        bough_quake_finite(import, planes[i].distance, "a plane");
    }
    return import->failed ? NULL : planes;
}

// Planes that only touch the brush along an edge are left with no area.
static void add_brush(QuakeLevel *level, size_t index, Polygon polygons[2]) {
    QuakeImport *import = level->import;
    const uint8_t *brush = quake_row(level->lumps[QUAKE_BRUSHES], index);
    uint32_t shader = bough_le32(brush + 8);
    if (!bough_quake_within(import, shader, level->lumps[QUAKE_SHADERS].count, "shader", "brush",
                            index) ||
        !bough_quake_stops_player(level, shader))
        return;
    QuakeRange sides = bough_quake_range(level, brush, QUAKE_BRUSH_SIDES, "brush", index);
    const Plane *planes = read_planes(level, sides);
    for (size_t side = 0; planes && side < sides.count; side++) {
        size_t now = 0;
        start_square(&polygons[now], planes[side]);
        for (size_t other = 0; other < sides.count && polygons[now].count >= 3; other++) {
            if (other == side) continue;
            if (!bough_quake_charge(import, polygons[now].count, 1)) return;
            clip(&polygons[now], planes[other], &polygons[!now]);
            now = !now;
        }
        add_polygon(level, &polygons[now]);
    }
}

void bough_quake_add_solids(QuakeLevel *level, BoughNode *parent, QuakeRange brushes,
                            QuakeRange faces) {
    QuakeImport *import = level->import;
    Polygon polygons[2];
    level->soup.vertices.count = level->soup.indices.count = 0;
    bough_quake_charge(import, brushes.count + faces.count, 1);
    for (size_t i = 0; !import->failed && i < brushes.count; i++)
        add_brush(level, brushes.first + i, polygons);
    for (size_t i = 0; !import->failed && i < faces.count; i++) {
        const QuakeFace *face = &level->faces[faces.first + i];
        if (face->kind == QUAKE_PATCH && bough_quake_stops_player(level, face->shader))
            bough_quake_add_face(level, face);
    }
    if (!level->soup.indices.count) return;
    BoughNode *mesh = bough_quake_child(import, parent, BOUGH_TYPE(BoughMesh), "solids");
    bough_quake_link(import, mesh, "geometry", bough_quake_soup_geometry(level));
    bough_quake_set_number(import, mesh, "visible", false);
    bough_quake_set_number(import, mesh, "bough:collision_layers",
                           QUAKE_USUAL_LAYER | QUAKE_SOLID_LAYER);
}
