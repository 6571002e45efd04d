// Triangles for a polygon, which may be concave, by clipping ears in the plane nearest to it.
#include "mesh_internal.h"

#include "../../../object/containers/sort_internal.h"

enum {
    SMALL_POLYGON = 16
};

typedef struct Corner {
    double x, y;
    uint32_t before, after;
    bool clipped;
} Corner;

typedef struct Outline {
    FbxDocument *document;
    Corner *corners;
    const Corner **dents; // those that began concave, by x; only they can lie in an ear
    size_t dent_count;
} Outline;

// Positive if the way from a by b to c turns left.
static double turn_at(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool same_place(const Corner *a, const Corner *b) {
    return a->x == b->x && a->y == b->y;
}

static int by_x(const void *a, const void *b) {
    const Corner *first = *(const Corner *const *)a, *second = *(const Corner *const *)b;
    if (first->x != second->x) return first->x < second->x ? -1 : 1;
    return (first > second) - (first < second);
}

static size_t first_dent_from(const Outline *outline, double x) {
    size_t low = 0;
    for (size_t high = outline->dent_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (outline->dents[middle]->x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A polygon with a hole meets itself along a bridge, so other corners may lie on the ear's own.
static bool is_ear(const Outline *outline, const Corner *tip) {
    const Corner *a = &outline->corners[tip->before], *c = &outline->corners[tip->after];
    if (turn_at(a, tip, c) <= 0) return false;
    double right = fmax(tip->x, fmax(a->x, c->x));
    size_t first = first_dent_from(outline, fmin(tip->x, fmin(a->x, c->x))), i = first;
    bool clear = true;
    for (; clear && i < outline->dent_count && outline->dents[i]->x <= right; i++) {
        const Corner *other = outline->dents[i];
        clear = other->clipped || turn_at(c, a, other) < 0 || turn_at(a, tip, other) < 0 ||
                turn_at(tip, c, other) < 0 || same_place(other, a) || same_place(other, tip) ||
                same_place(other, c);
    }
    fbx_work(outline->document, i - first);
    return clear;
}

// Counter-clockwise.
static void flatten(const FbxPolygons *polygons, size_t polygon, uint32_t size, Outline *outline) {
    FbxVector normal = fbx_polygon_normal(polygons, polygon);
    int axis = fabs(normal.at[0]) > fabs(normal.at[1]) ? 0 : 1;
    if (fabs(normal.at[2]) > fabs(normal.at[axis])) axis = 2;
    Corner *corners = outline->corners;
    for (uint32_t i = 0; i < size; i++) {
        FbxVector point = fbx_corner_point(polygons, polygons->starts[polygon] + i);
        corners[i] =
            (Corner){point.at[(axis + 1) % 3] * (normal.at[axis] < 0 ? -1 : 1),
                     point.at[(axis + 2) % 3], (i + size - 1) % size, .after = (i + 1) % size};
    }
    for (uint32_t i = 0; i < size; i++)
        if (turn_at(&corners[corners[i].before], &corners[i], &corners[corners[i].after]) <= 0)
            outline->dents[outline->dent_count++] = &corners[i];
    if (outline->dent_count > 1)
        bough_sort_stably(outline->dents, outline->dent_count, sizeof(const Corner *), by_x);
}

// A corner is tried again when a neighbour goes. An outline that crosses itself may have no ear,
// and then any corner goes.
static void clip_ears(const Outline *outline, uint32_t size, uint32_t *out) {
    Corner *corners = outline->corners;
    uint32_t at = 1, tried = 0;
    while (size > 2 && fbx_work(outline->document, 1)) {
        Corner *tip = &corners[at];
        at = tip->after;
        if (size > 3 && tried++ < size && !is_ear(outline, tip)) continue;
        *out++ = tip->before, *out++ = (uint32_t)(tip - corners), *out++ = tip->after;
        corners[tip->before].after = tip->after;
        corners[tip->after].before = tip->before;
        tip->clipped = true;
        tried = 0;
        if (--size > SMALL_POLYGON) at = corners[tip->before].before;
    }
}

void fbx_triangulate(const FbxPolygons *polygons, size_t polygon, uint32_t *out) {
    uint32_t size = polygons->starts[polygon + 1] - polygons->starts[polygon];
    if (size == 3) {
        out[0] = 0, out[1] = 1, out[2] = 2;
        return;
    }
    FbxDocument *document = polygons->import->document;
    Corner corners[SMALL_POLYGON];
    const Corner *dents[SMALL_POLYGON];
    bool large = size > SMALL_POLYGON;
    Outline outline = {document, large ? fbx_scratch(document, size, sizeof(Corner)) : corners,
                       .dents =
                           large ? fbx_scratch(document, size, sizeof(const Corner *)) : dents};
    if (size > 3 && outline.corners && outline.dents) {
        flatten(polygons, polygon, size, &outline);
        clip_ears(&outline, size, out);
    }
    if (!large) return;
    bough_free(outline.corners);
    bough_free(outline.dents);
}
