#include "brute.h"

#include <stdlib.h>

BoughVec3 random_point(uint64_t *seed, float reach) {
    float x = random_between(seed, -reach, reach), y = random_between(seed, -reach, reach);
    return bough_vec3(x, y, random_between(seed, -reach, reach));
}

BoughQuat random_rotation(uint64_t *seed) {
    BoughVec3 axis = random_point(seed, 1);
    return bough_quat_axis_angle(axis, random_between(seed, 0, 6));
}

static BoughGeometry *random_geometry(uint64_t *seed) {
    enum {
        MOST = 3 * 60
    };
    BoughVec3 positions[MOST], offsets[MOST];
    uint32_t joints[MOST][2];
    float weights[MOST][2];
    size_t count = 3 * (1 + random_below(seed, MOST / 3));
    for (size_t i = 0; i < count; i++) {
        positions[i] =
            i % 3 ? bough_vec3_add(positions[i - 1], random_point(seed, 1)) : random_point(seed, 2);
        offsets[i] = random_point(seed, 1);
        joints[i][0] = 0, joints[i][1] = 1;
        weights[i][0] = random_between(seed, 0, 1), weights[i][1] = 1 - weights[i][0];
    }
    BoughGeometry *geometry = bough_geometry_new(
        &(BoughVertexOptions){.vertex_count = count, .positions = positions}, NULL);
    must(bough_set_array(geometry, "morph_positions", offsets, count, 3, &error));
    must(bough_set_array(geometry, "joints", joints, count, 2, &error));
    must(bough_set_array(geometry, "weights", weights, count, 2, &error));
    return geometry;
}

static void place_randomly(BoughNode *node, uint64_t *seed) {
    static const BoughVec3 scales[] = {{1, 1, 1}, {1, 1, 1},         {.7F, .7F, .7F},
                                       {1, 1, 1}, {-1, 1, 1},        {1.5F, 0.5F, 1.1F},
                                       {1, 1, 1}, {1.2F, 1.2F, 1.2F}};
    bough_node_set_translation(node, random_point(seed, 3));
    bough_node_set_rotation(node, random_rotation(seed));
    bough_node_set_scale(node, scales[random_below(seed, BOUGH_COUNT_OF(scales))]);
}

static void deform_randomly(BoughNode *mesh, BoughNode *root, uint64_t *seed) {
    if (!random_below(seed, 3)) must(bough_set_array(mesh, "morph_weights", NULL, 1, 1, &error));
    if (random_below(seed, 4)) return;
    BoughSkin *skin = bough_new(BoughSkin);
    BoughAffine bind = bough_affine_identity();
    for (int i = 0; i < 2; i++) {
        BoughNode *bone = bough_node_new_child(root, BOUGH_TYPE(BoughNode), "bone", NULL);
        must(bough_skin_add_bone(skin, bone, &bind, &error));
    }
    must(bough_set_link(mesh, "skin", skin, &error));
    bough_release(skin);
}

static BoughNode *random_group(BoughNode *parent, uint64_t *seed) {
    const BoughType *types[] = {BOUGH_TYPE(BoughNode), BOUGH_TYPE(BoughSwitchNode),
                                BOUGH_TYPE(BoughLodNode), BOUGH_TYPE(BoughBillboardNode)};
    size_t kind = random_below(seed, 4);
    BoughNode *node = bough_node_new_child(parent, types[kind], NULL, NULL);
    if (kind == 2)
        must(bough_set_array(node, "ranges", (float[]){0, 9, 9, 14, 14, 99}, 3, 2, &error));
    if (kind == 3) must(bough_set_number(node, "mode", random_below(seed, 3), &error));
    return node;
}

BoughNode *random_scene(uint64_t *seed) {
    BoughGeometry *shapes[] = {random_geometry(seed), random_geometry(seed),
                               bough_box_new(bough_vec3(1, 2, 3))};
    BoughNode *nodes[40] = {bough_new(BoughNode)};
    for (size_t i = 1; i < BOUGH_COUNT_OF(nodes); i++) {
        BoughNode *parent = nodes[random_below(seed, i < 12 ? i : 12)];
        if (i < 12 && i % 4) {
            nodes[i] = random_group(parent, seed);
        } else {
            nodes[i] = bough_node_new_mesh(parent, NULL, shapes[random_below(seed, 3)], NULL);
            deform_randomly(nodes[i], nodes[0], seed);
        }
        place_randomly(nodes[i], seed);
        if (!random_below(seed, 15)) must(bough_node_set_visible(nodes[i], false));
    }
    for (size_t i = 0; i < 3; i++) bough_release(shapes[i]);
    stir(nodes[0], seed);
    return nodes[0];
}

void stir(BoughNode *root, uint64_t *seed) {
    BoughWalk walk = {.top = root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        if (strcmp(bough_name(node), "bone") == 0) place_randomly(node, seed);
        if (!bough_is(node, BOUGH_TYPE(BoughMesh))) continue;
        float *weight = bough_edit_array(node, "morph_weights", NULL);
        if (weight) *weight = random_between(seed, -1, 1);
        BoughGeometry *geometry = bough_mesh_geometry((BoughMesh *)node);
        if (random_below(seed, 20) || !bough_is(geometry, BOUGH_TYPE(BoughVertexGeometry)))
            continue;
        *(BoughVec3 *)bough_edit_array(geometry, "positions", NULL) = random_point(seed, 3);
    }
    must(bough_update(root, 0));
}

static Point transformed(const BoughAffine *m, Point p) {
    double out[3];
    for (size_t i = 0; i < 3; i++)
        out[i] = m->rows[i][0] * p.x + m->rows[i][1] * p.y + m->rows[i][2] * p.z + m->rows[i][3];
    return (Point){out[0], out[1], out[2]};
}

static void add_triangles(Soup *soup, BoughMesh *mesh, const BoughAffine *turn) {
    BoughPose pose;
    must(bough_mesh_pose(mesh, &pose));
    BoughAffine world = bough_affine_mul(turn, &pose.world);
    const uint32_t *indices = pose.data->indices;
    size_t count = (indices ? pose.data->index_count : pose.data->vertex_count) / 3;
    soup->items = realloc(soup->items, (soup->count + count) * sizeof *soup->items);
    for (uint32_t t = 0; t < count; t++) {
        WorldTriangle *triangle = &soup->items[soup->count++];
        *triangle = (WorldTriangle){.mesh = mesh, .index = t};
        for (uint32_t i = 3 * t; i < 3 * t + 3; i++)
            triangle->corners[i % 3] =
                transformed(&world, point_of(pose.positions[indices ? indices[i] : i]));
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the plain way, on shallow scenes
static void gather(Soup *soup, BoughNode *node, BoughAffine turn, const BoughViewpoint *view) {
    if (!bough_node_visible(node)) return;
    if (view && bough_is(node, BOUGH_TYPE(BoughBillboardNode))) {
        BoughAffine world = bough_affine_mul(&turn, &node->world);
        BoughAffine own = bough_billboard_turn((BoughBillboardNode *)node, &world, view);
        turn = bough_affine_mul(&own, &turn);
    }
    if (bough_is(node, BOUGH_TYPE(BoughMesh))) add_triangles(soup, (BoughMesh *)node, &turn);
    for (size_t i = 0; i < bough_node_child_count(node); i++)
        if (bough_node_shows_child(node, i, view))
            gather(soup, bough_node_child(node, i), turn, view);
}

Soup soup_of(BoughNode *top, const BoughViewpoint *view) {
    Soup soup = {0};
    gather(&soup, top, bough_affine_identity(), view);
    return soup;
}

double crossing(const Point corners[3], Point origin, Point direction) {
    Point a = point_sub(corners[1], corners[0]), b = point_sub(corners[2], corners[0]);
    Point from = point_sub(origin, corners[0]);
    double volume = point_dot(a, point_cross(direction, b));
    double u = point_dot(from, point_cross(direction, b)) / volume;
    double v = point_dot(direction, point_cross(from, a)) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 ? point_dot(b, point_cross(from, a)) / volume : NAN;
}

double distance_to_triangle(const Point corners[3], Point point) {
    double best = fabs(crossing(corners, point, point_unit(point_normal(corners))));
    for (size_t i = 0; i < 3; i++) {
        Point edge = point_sub(corners[(i + 1) % 3], corners[i]), to = point_sub(point, corners[i]);
        double along = point_dot(to, edge);
        best = fmin(best, point_length(to));
        if (along > 0 && along < point_dot(edge, edge))
            best = fmin(best, point_length(point_cross(to, edge)) / point_length(edge));
    }
    return best;
}

static double distance_to_edge(Point point, Point from, Point edge) {
    double along =
        fmin(fmax(point_dot(point_sub(point, from), edge) / point_dot(edge, edge), 0), 1);
    return point_length(point_sub(point, point_along(from, edge, along)));
}

// It goes through, or is nearest at an end, at a corner, or where it passes an edge.
double distance_to_line(const Point corners[3], Point from, Point to) {
    Point line = point_sub(to, from);
    double through = crossing(corners, from, line);
    if (through >= 0 && through <= 1) return 0;
    double best = fmin(distance_to_triangle(corners, from), distance_to_triangle(corners, to));
    for (size_t i = 0; i < 3; i++) {
        Point edge = point_sub(corners[(i + 1) % 3], corners[i]);
        Point across = point_cross(edge, point_cross(line, edge));
        double passing = point_dot(point_sub(corners[i], from), across) / point_dot(line, across);
        best = fmin(best, distance_to_edge(corners[i], from, line));
        if (passing > 0 && passing < 1)
            best = fmin(best, distance_to_edge(point_along(from, line, passing), corners[i], edge));
    }
    return best;
}

static double gap_along(Point axis, const Point *a, size_t count, const Point b[3]) {
    axis = point_unit(axis);
    if (point_dot(axis, axis) == 0) return -INFINITY;
    double ahead = INFINITY, behind = INFINITY;
    for (size_t i = 0; i < 3 * count; i++) {
        double apart = point_dot(axis, point_sub(a[i / 3], b[i % 3]));
        ahead = fmin(ahead, apart);
        behind = fmin(behind, -apart);
    }
    return fmax(ahead, behind);
}

static double gap_of(const Point *points, size_t count, const Point edges[3],
                     const Point corners[3]) {
    double gap = gap_along(point_normal(corners), points, count, corners);
    for (size_t i = 0; i < 3; i++) {
        gap =
            fmax(gap, gap_along(point_cross(edges[i], edges[(i + 1) % 3]), points, count, corners));
        for (size_t k = 0; k < 3; k++) {
            Point axis = point_cross(edges[i], point_sub(corners[(k + 1) % 3], corners[k]));
            gap = fmax(gap, gap_along(axis, points, count, corners));
        }
    }
    return gap;
}

double gap_to_box(const Point corners[3], const BoughAffine *unit_box_to_world) {
    Point points[8], edges[3];
    for (int i = 0; i < 8; i++)
        points[i] = transformed(unit_box_to_world,
                                (Point){i & 1 ? .5 : -.5, i & 2 ? .5 : -.5, i & 4 ? .5 : -.5});
    for (size_t i = 0; i < 3; i++) edges[i] = point_of(bough_affine_column(unit_box_to_world, i));
    return gap_of(points, 8, edges, corners);
}

double gap_between(const Point a[3], const Point b[3]) {
    Point edges[] = {point_sub(a[1], a[0]), point_sub(a[2], a[1]), point_sub(a[0], a[2])};
    double gap = gap_along(point_normal(a), a, 3, b);
    return gap > 0.1 ? gap : gap_of(a, 3, edges, b);
}
