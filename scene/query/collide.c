// Mesh against mesh: the triangles of the simpler one are each sought in the other's tree.
#include "../../object/containers/sort_internal.h"
#include "../../object/containers/vector_internal.h"
#include "touch_internal.h"

typedef struct Collision {
    const BoughPickOptions *options;
    BoughContacts *contacts;
    BoughPlacedMesh placed[2];
    size_t outer; // which of them is gone through
    size_t first; // where their contacts start
} Collision;

static int by_triangles(const void *left, const void *right) {
    const uint32_t *a = ((const BoughContact *)left)->triangles;
    const uint32_t *b = ((const BoughContact *)right)->triangles;
    size_t i = a[0] == b[0];
    return (a[i] > b[i]) - (a[i] < b[i]);
}

static BoughProbe probe_round(BoughBound bound) {
    return bough_probe_at(point_of(bound.center), bound.radius);
}

// The box round a triangle that is given relative to `origin`; and the triangle, in that box.
static BoughProbe probe_round_triangle(Point origin, Point corners[3]) {
    Point low = corners[0], high = low;
    for (size_t i = 1; i < 3; i++) {
        Point p = corners[i];
        low = (Point){fmin(low.x, p.x), fmin(low.y, p.y), fmin(low.z, p.z)};
        high = (Point){fmax(high.x, p.x), fmax(high.y, p.y), fmax(high.z, p.z)};
    }
    Point half = point_scale(point_sub(high, low), 0.5), middle = point_add(low, half);
    for (size_t i = 0; i < 3; i++) corners[i] = point_sub(corners[i], middle);
    BoughProbe probe =
        bough_probe_at(point_add(origin, middle), (float)point_length(half) * BOUGH_BOUND_SLACK);
    probe.half_x = (float)half.x;
    probe.half_y = (float)half.y;
    probe.high_z = (float)half.z;
    probe.low_z = -probe.high_z;
    return probe;
}

// Where one contact is wanted it is the lowest, so that it does not depend on the trees' shapes.
static BoughContact *rival_of(const Collision *collision) {
    bool single = !collision->options->every_triangle;
    return single && collision->contacts->count > collision->first
               ? &collision->contacts->items[collision->first]
               : NULL;
}

static bool add_contact(Collision *collision, const BoughTriangle triangles[2], Point point) {
    BoughContact contact = {.point = point_narrow(point)}, *rival = rival_of(collision);
    for (size_t i = 0; i < 2; i++) {
        contact.meshes[i] = collision->placed[i].mesh;
        contact.triangles[i] = triangles[i].index;
        contact.normals[i] = point_narrow(bough_front_of(&collision->placed[i], &triangles[i]));
    }
    if (!rival) return BOUGH_PUSH(*collision->contacts, contact);
    size_t outer = collision->outer;
    if (contact.triangles[outer] < rival->triangles[outer] || by_triangles(&contact, rival) < 0)
        *rival = contact;
    return true;
}

static bool seek_triangle(Collision *collision, Point origin, BoughTriangle triangles[2]) {
    size_t outer = collision->outer, inner = 1 - outer;
    const BoughContact *rival = rival_of(collision);
    if (rival && rival->triangles[outer] < triangles[outer].index) return true;
    BoughProbe probe = probe_round_triangle(origin, triangles[outer].corners);
    BoughTriangleSearch search;
    bool ok = bough_triangles_begin(&search, &collision->placed[inner], &probe);
    for (Point point; ok && bough_triangles_next(&search, &triangles[inner]);)
        if (bough_touch_triangles(triangles[0].corners, triangles[1].corners, &point))
            ok = add_contact(collision, triangles, point_add(probe.origin, point));
    return ok;
}

static bool collide_pair(Collision *collision) {
    const BoughPlacedMesh *placed = collision->placed;
    BoughContacts *contacts = collision->contacts;
    size_t outer =
        bough_triangle_count(placed[1].pose.data) < bough_triangle_count(placed[0].pose.data);
    collision->outer = outer;
    collision->first = contacts->count;
    BoughProbe probe = probe_round(placed[1 - outer].bound);
    BoughTriangleSearch search;
    BoughTriangle triangles[2];
    bool ok = bough_triangles_begin(&search, &placed[outer], &probe);
    while (ok && bough_triangles_next(&search, &triangles[outer]))
        ok = seek_triangle(collision, probe.origin, triangles);
    if (contacts->count > collision->first)
        bough_sort_stably(contacts->items + collision->first, contacts->count - collision->first,
                          sizeof *contacts->items, by_triangles);
    return ok;
}

static bool collide_with_all(Collision *collision, BoughNode *second) {
    BoughProbe probe = probe_round(collision->placed[0].bound);
    BoughMeshSearch search;
    bool ok = true;
    bough_meshes_begin(&search, second, &probe, collision->options);
    while (ok && bough_meshes_next(&search, &collision->placed[1]))
        ok = collision->placed[0].mesh == collision->placed[1].mesh || collide_pair(collision);
    return bough_meshes_end(&search) && ok;
}

bool bough_overlap_meshes(BoughNode *first, BoughNode *second, const BoughPickOptions *options,
                          BoughContacts *contacts, BoughError *error) {
    Collision collision = {.options = bough_pick_options(options), .contacts = contacts};
    contacts->count = 0;
    if (!second) return true;
    BoughProbe probe = probe_round(second->bound);
    // A billboard above it may turn it out of its own bound.
    if (collision.options->view && second->parent) probe.radius = INFINITY;
    BoughMeshSearch search;
    bool ok = true;
    bough_meshes_begin(&search, first, &probe, collision.options);
    while (ok && bough_meshes_next(&search, &collision.placed[0]))
        ok = collide_with_all(&collision, second);
    if (bough_meshes_end(&search) && ok) return true;
    contacts->count = 0;
    return bough_fail_memory(error);
}
