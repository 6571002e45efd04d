// Half-edge collapses, ranked by Garland and Heckbert's quadric error. A place is a set of welded
// vertices; see vertices_internal.h. A collapse must keep seams, keep the surface manifold, and
// flip no triangle.
#include "surface_internal.h"

#include "../../object/memory.h"
#include "../query/tree_internal.h"

static const double LEAST_TURN_COSINE = 0.25; // of a triangle, in one move
static const double LENGTH_SHARE = 1e-4;      // of an edge, in its rank
// Colours and bone weights can change where the shape does not. An edge across which they change
// completely counts as an error of this share of its length.
static const double ATTRIBUTE_SHARE = 0.25;

// From the middle of the geometry, so that quadrics keep their precision far from the origin.
static Point position_of(const BoughSurface *surface, uint32_t vertex) {
    const BoughGeometryData *data = surface->weld.data;
    return point_sub(point_of(data->positions[vertex]), point_of(data->bound.center));
}

static void corners_from(const BoughSurface *surface, uint32_t corner, Point points[3]) {
    for (uint32_t i = 0; i < 3; i++)
        points[i] = position_of(surface, surface->vertices[bough_corner_after(corner, i)]);
}

static uint32_t wedge_at(const BoughSurface *surface, uint32_t corner) {
    return surface->weld.wedge[surface->vertices[corner]];
}

static uint32_t place_after(const BoughSurface *surface, uint32_t corner, uint32_t places) {
    return bough_place_at(surface, bough_corner_after(corner, places));
}

static uint32_t corner_before(const BoughFan *ring, uint32_t index) {
    return ring->corners[(index ? index : ring->count) - 1];
}

// Quadrics

static BoughQuadric plane_quadric(Point normal, Point through, double weight) {
    Point n = point_unit(normal), w = point_scale(n, weight);
    double offset = -point_dot(n, through);
    return (BoughQuadric){{w.x * n.x, w.y * n.y, w.z * n.z},
                          {w.x * n.y, w.y * n.z, w.z * n.x},
                          point_scale(w, offset),
                          weight * offset * offset,
                          weight};
}

static void add_quadric(BoughQuadric *sum, BoughQuadric more) {
    *sum =
        (BoughQuadric){point_add(sum->squares, more.squares),
                       point_add(sum->products, more.products), point_add(sum->linear, more.linear),
                       sum->constant + more.constant, sum->weight + more.weight};
}

// The root of the mean of the squared distances.
static double distance_by(const BoughQuadric *q, Point p) {
    double sum = point_dot(q->squares, (Point){p.x * p.x, p.y * p.y, p.z * p.z}) +
                 2 * point_dot(q->products, (Point){p.x * p.y, p.y * p.z, p.z * p.x}) +
                 2 * point_dot(q->linear, p) + q->constant;
    return q->weight == 0 ? 0 : sqrt(fabs(sum) / q->weight);
}

// Fans

bool bough_surface_fan(BoughSurface *surface, uint32_t place, BoughFan *fan) {
    fan->place = place;
    fan->count = 0;
    if (surface->valence[place] > BOUGH_MOST_FAN) return false;
    for (uint32_t *link = &surface->first_corner[place]; *link != BOUGH_NO_CORNER;) {
        uint32_t corner = *link;
        if (surface->dropped[corner / 3]) {
            *link = surface->next_corner[corner];
            continue;
        }
        fan->corners[fan->count++] = corner;
        link = &surface->next_corner[corner];
    }
    return true;
}

// Each triangle's far side from the place is followed by the next one's near side.
bool bough_surface_ring(BoughSurface *surface, uint32_t place, BoughFan *ring) {
    if (!bough_surface_fan(surface, place, ring) || ring->count < 3) return false;
    uint32_t *corners = ring->corners, starts[BOUGH_MOST_FAN];
    for (uint32_t i = 0; i < ring->count; i++) starts[i] = place_after(surface, corners[i], 1);
    for (uint32_t i = 0; i < ring->count; i++) {
        uint32_t end = place_after(surface, corners[i], 2), matches = 0, found = 0;
        for (uint32_t k = 0; k < ring->count; k++) {
            matches += starts[k] == end;
            if (starts[k] == end) found = k;
        }
        uint32_t next = (i + 1) % ring->count, corner = corners[next];
        if (matches != 1 || (next ? found < next : found != 0)) return false;
        corners[next] = corners[found];
        corners[found] = corner;
        starts[found] = starts[next];
        starts[next] = end;
    }
    return true;
}

// Whether the edge from the ring's place to the corner after `index` parts two of its wedges.
static bool is_seam(const BoughSurface *surface, const BoughFan *ring, uint32_t index) {
    return wedge_at(surface, ring->corners[index]) != wedge_at(surface, corner_before(ring, index));
}

// Starting

static void link_corner(BoughSurface *surface, uint32_t corner) {
    uint32_t place = bough_place_at(surface, corner);
    surface->next_corner[corner] = surface->first_corner[place];
    surface->first_corner[place] = corner;
    surface->valence[place]++;
}

static void add_triangle(BoughSurface *surface, uint32_t triangle) {
    uint32_t first = 3 * triangle;
    for (uint32_t corner = first; corner < first + 3; corner++)
        surface->vertices[corner] = (uint32_t)bough_corner_vertex(surface->weld.data, corner);
    for (uint32_t corner = first; corner < first + 3; corner++)
        surface->dropped[triangle] |=
            bough_place_at(surface, corner) == place_after(surface, corner, 1);
    if (surface->dropped[triangle]) return;
    Point points[3];
    corners_from(surface, first, points);
    Point normal = point_normal(points);
    BoughQuadric plane = plane_quadric(normal, points[0], point_length(normal) / 2);
    for (uint32_t corner = first; corner < first + 3; corner++) {
        link_corner(surface, corner);
        add_quadric(&surface->quadrics[bough_place_at(surface, corner)], plane);
    }
}

// A plane that stands on each edge of a seam makes it costly to straighten the seam.
static void add_seam_planes(BoughSurface *surface, const BoughFan *ring) {
    for (uint32_t i = 0; i < ring->count; i++) {
        if (!is_seam(surface, ring, i)) continue;
        Point points[3];
        corners_from(surface, ring->corners[i], points);
        Point edge = point_sub(points[1], points[0]);
        add_quadric(&surface->quadrics[ring->place],
                    plane_quadric(point_cross(edge, point_normal(points)), points[0],
                                  point_dot(edge, edge)));
    }
}

bool bough_surface_start(BoughSurface *surface, const BoughGeometryData *data) {
    size_t triangles = bough_triangle_count(data), vertices = data->vertex_count;
    *surface = (BoughSurface){
        .triangle_count = triangles,
        .vertices = bough_allocate(6 * triangles + 2 * vertices, sizeof *surface->vertices),
        .quadrics = bough_allocate(vertices, sizeof *surface->quadrics),
        .dropped = bough_allocate(triangles, sizeof *surface->dropped)};
    if (!surface->vertices || !surface->quadrics || !surface->dropped ||
        !bough_weld(&surface->weld, data))
        return false;
    surface->next_corner = surface->vertices + 3 * triangles;
    surface->first_corner = surface->next_corner + 3 * triangles;
    surface->valence = surface->first_corner + vertices;
    for (size_t i = 0; i < vertices; i++) surface->first_corner[i] = BOUGH_NO_CORNER;
    for (uint32_t i = 0; i < triangles; i++) add_triangle(surface, i);
    BoughFan ring;
    for (uint32_t place = 0; place < vertices; place++)
        if (bough_surface_ring(surface, place, &ring)) add_seam_planes(surface, &ring);
    return true;
}

void bough_surface_free(BoughSurface *surface) {
    bough_weld_free(&surface->weld);
    bough_free(surface->vertices);
    bough_free(surface->quadrics);
    bough_free(surface->dropped);
}

// Choosing a move

// A place within a wedge may move along any edge that ends in one wedge. A place on a seam may move
// along it, and one where seams meet may not move.
static bool keeps_seams(const BoughSurface *surface, const BoughFan *ring, uint32_t along,
                        uint32_t seams) {
    if (seams) return seams == 2 && is_seam(surface, ring, along);
    return wedge_at(surface, bough_corner_after(ring->corners[along], 1)) ==
           wedge_at(surface, bough_corner_after(corner_before(ring, along), 2));
}

// The ends of the edge may have no neighbours in common but the two beside it.
static bool stays_manifold(BoughSurface *surface, const BoughFan *ring, uint32_t along) {
    BoughFan far;
    if (!bough_surface_fan(surface, place_after(surface, ring->corners[along], 1), &far))
        return false;
    if (far.count + ring->count < 7 || far.count + ring->count - 4 > BOUGH_MOST_FAN) return false;
    for (uint32_t i = 2; i + 1 < ring->count; i++) {
        uint32_t place = place_after(surface, ring->corners[(along + i) % ring->count], 1);
        for (uint32_t k = 0; k < far.count; k++)
            if (place_after(surface, far.corners[k], 1) == place ||
                place_after(surface, far.corners[k], 2) == place)
                return false;
    }
    return true;
}

static bool flips_no_triangle(const BoughSurface *surface, const BoughFan *ring, uint32_t along) {
    Point goal = position_of(surface, place_after(surface, ring->corners[along], 1)), points[3];
    for (uint32_t i = 1; i + 1 < ring->count; i++) {
        corners_from(surface, ring->corners[(along + i) % ring->count], points);
        Point before = point_normal(points);
        points[0] = goal;
        Point after = point_normal(points);
        double area = point_length(before);
        if (area > 0 &&
            !(point_dot(before, after) > LEAST_TURN_COSINE * area * point_length(after)))
            return false;
    }
    return true;
}

// From 0 to about 1.
static double attribute_change(const BoughGeometryData *data, size_t a, size_t b) {
    double change = 0, shared = 0;
    for (size_t i = 0; data->colors && i < 4; i++)
        change = fmax(change, fabsf((&data->colors[a].x)[i] - (&data->colors[b].x)[i]));
    size_t width = data->influences, tried = width < 8 ? width : 8;
    for (size_t i = a * width; i < a * width + tried; i++) {
        shared -= data->weights[i];
        for (size_t k = b * width; k < b * width + tried; k++)
            if (data->joints[i] == data->joints[k])
                shared += fminf(data->weights[i], data->weights[k]);
    }
    return fmax(change, -shared);
}

static BoughMove cost_of(const BoughSurface *surface, const BoughFan *ring, uint32_t along) {
    uint32_t corner = ring->corners[along], from = surface->vertices[corner];
    uint32_t to = surface->vertices[bough_corner_after(corner, 1)];
    BoughQuadric both = surface->quadrics[ring->place];
    add_quadric(&both, surface->quadrics[surface->weld.place[to]]);
    Point goal = position_of(surface, to);
    double length = point_length(point_sub(goal, position_of(surface, from)));
    double error = distance_by(&both, goal) +
                   length * ATTRIBUTE_SHARE * attribute_change(surface->weld.data, from, to);
    return (BoughMove){along, (float)error, (float)(error + length * LENGTH_SHARE)};
}

bool bough_surface_best_move(BoughSurface *surface, const BoughFan *ring, bool checked,
                             BoughMove *move) {
    uint32_t seams = 0;
    for (uint32_t i = 0; i < ring->count; i++) seams += is_seam(surface, ring, i);
    *move = (BoughMove){.rank = INFINITY};
    for (uint32_t i = 0; i < ring->count; i++) {
        if (!keeps_seams(surface, ring, i, seams)) continue;
        BoughMove each = cost_of(surface, ring, i);
        if (each.rank < move->rank &&
            (!checked || (flips_no_triangle(surface, ring, i) && stays_manifold(surface, ring, i))))
            *move = each;
    }
    return move->rank < INFINITY;
}

// Making it

static void drop_triangle(BoughSurface *surface, uint32_t corner) {
    surface->dropped[corner / 3] = true;
    for (uint32_t i = 0; i < 3; i++) surface->valence[place_after(surface, corner, i)]--;
}

void bough_surface_collapse(BoughSurface *surface, const BoughFan *ring, uint32_t along) {
    const BoughVec3 *normals = surface->weld.data->normals;
    uint32_t left = ring->corners[along], right = corner_before(ring, along);
    drop_triangle(surface, left);
    drop_triangle(surface, right);
    add_quadric(&surface->quadrics[place_after(surface, left, 1)], surface->quadrics[ring->place]);
    for (uint32_t i = 1; i + 1 < ring->count; i++) {
        uint32_t corner = ring->corners[(along + i) % ring->count];
        bool on_left = wedge_at(surface, corner) == wedge_at(surface, left);
        uint32_t vertex =
            surface->vertices[on_left ? bough_corner_after(left, 1) : bough_corner_after(right, 2)];
        if (normals)
            vertex = bough_weld_facing(&surface->weld, vertex, normals[surface->vertices[corner]]);
        surface->vertices[corner] = vertex;
        link_corner(surface, corner);
    }
    surface->first_corner[ring->place] = BOUGH_NO_CORNER;
    surface->valence[ring->place] = 0;
}
