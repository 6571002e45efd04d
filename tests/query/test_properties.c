// Every query against brute force, on seeded scenes that change between rounds.
#include "brute.h"

#include <stdlib.h>

static const double CLOSE = 1e-4; // nearer than this to touching, either answer is right

typedef struct Trial {
    uint64_t seed;
    BoughNode *root;
    BoughPickOptions options;
    Soup soup;
    size_t found; // so that a property cannot hold by finding nothing
} Trial;

static size_t try_scenes(uint64_t scenes, size_t tries, void (*check)(Trial *)) {
    Trial trial = {0};
    for (uint64_t scene = 1; scene <= scenes; scene++) {
        trial.seed = scene;
        trial.root = random_scene(&trial.seed);
        for (int round = 0; round < 3; round++) {
            BoughViewpoint view = {
                random_point(&trial.seed, 10), {0, 0, -1}, {0, 1, 0}, .lod_bias = 1};
            trial.options = (BoughPickOptions){.view = round ? &view : NULL};
            trial.soup = soup_of(trial.root, trial.options.view);
            for (size_t i = 0; trial.soup.count && i < tries; i++) check(&trial);
            free(trial.soup.items);
            stir(trial.root, &trial.seed);
        }
        bough_release(trial.root);
    }
    cr_assert_eq(bough_live_objects(), 0);
    return trial.found;
}

static BoughVec3 near_something(Trial *trial) {
    Point corner = trial->soup.items[random_below(&trial->seed, trial->soup.count)].corners[0];
    return bough_vec3_add(point_narrow(corner), random_point(&trial->seed, 1));
}

static BoughRay random_ray(Trial *trial) {
    BoughVec3 from = random_point(&trial->seed, 12);
    BoughRay ray = bough_segment(from, near_something(trial));
    ray.segment = random_below(&trial->seed, 2);
    return ray;
}

static const BoughHit *hit_on(const BoughHits *hits, const WorldTriangle *triangle) {
    for (size_t i = 0; i < hits->count; i++)
        if (hits->items[i].mesh == triangle->mesh && hits->items[i].triangle == triangle->index)
            return &hits->items[i];
    return NULL;
}

static const Point *corners_of(const Soup *soup, const BoughMesh *mesh, uint32_t index) {
    size_t first = 0;
    while (first < soup->count && soup->items[first].mesh != mesh) first++;
    cr_assert_lt(first, soup->count, "a mesh that is not drawn was found");
    return soup->items[first + index].corners;
}

static void check_sorted(const BoughHits *hits) {
    for (size_t i = 1; i < hits->count; i++)
        if (hits->items[i - 1].distance > hits->items[i].distance) cr_assert_fail("out of order");
}

static void check_ray(Trial *trial) {
    BoughRay ray = random_ray(trial);
    BoughHits hits = {0};
    must(bough_pick_all(trial->root, ray, &trial->options, &hits, &error));
    size_t expected = 0;
    double nearest = INFINITY;
    for (size_t i = 0; i < trial->soup.count; i++) {
        const WorldTriangle *triangle = &trial->soup.items[i];
        double t = crossing(triangle->corners, point_of(ray.origin), point_of(ray.direction));
        if (!(t >= 0) || (ray.segment && t > 1)) continue;
        const BoughHit *hit = hit_on(&hits, triangle);
        cr_assert_not_null(hit);
        assert_near(hit->fraction, t, 1e-5);
        BoughVec3 point = bough_vec3_add(ray.origin, bough_vec3_scale(ray.direction, (float)t));
        assert_vec3(hit->point, point.x, point.y, point.z);
        nearest = fmin(nearest, t);
        expected++;
    }
    cr_assert_eq(hits.count, expected);
    check_sorted(&hits);
    BoughHit hit = bough_pick(trial->root, ray, &trial->options, NULL);
    cr_assert_eq(hit.mesh != NULL, expected > 0);
    if (hit.mesh) assert_near(hit.distance, nearest * bough_vec3_length(ray.direction), 1e-4);
    trial->found += expected > 0;
    bough_free(hits.items);
}

Test(property, picking_equals_brute_force) {
    cr_assert_gt(try_scenes(40, 30, check_ray), 1500);
}

static void check_sphere(Trial *trial) {
    BoughVec3 center = near_something(trial);
    float radius = random_between(&trial->seed, 0, 1.5F);
    BoughHits all = {0}, each = {0};
    BoughPickOptions every = {trial->options.view, .every_triangle = true};
    must(bough_overlap_sphere(trial->root, center, radius, &every, &all, &error));
    must(bough_overlap_sphere(trial->root, center, radius, &trial->options, &each, &error));
    size_t matched = 0, meshes = 0;
    const BoughMesh *last = NULL;
    for (size_t i = 0; i < trial->soup.count; i++) {
        const WorldTriangle *triangle = &trial->soup.items[i];
        double distance = distance_to_triangle(triangle->corners, point_of(center));
        const BoughHit *hit = hit_on(&all, triangle);
        if (fabs(distance - radius) > CLOSE && !hit != (distance > radius))
            cr_assert_fail("a triangle at %g, radius %g", distance, radius);
        if (!hit) continue;
        assert_near(hit->distance, distance, 1e-5);
        matched++;
        meshes += triangle->mesh != last;
        last = triangle->mesh;
    }
    cr_assert(all.count == matched && each.count == meshes);
    if (meshes) cr_assert_eq(each.items[0].distance, all.items[0].distance);
    check_sorted(&each);
    trial->found += matched > 0;
    bough_free(all.items);
    bough_free(each.items);
}

Test(property, sphere_overlap_equals_brute_force) {
    cr_assert_gt(try_scenes(15, 12, check_sphere), 250);
}

static void check_box(Trial *trial) {
    BoughVec3 center = near_something(trial), size = random_point(&trial->seed, 3);
    BoughQuat rotation = random_rotation(&trial->seed);
    BoughAffine box = bough_affine_compose(center, rotation, size);
    BoughHits hits = {0};
    trial->options.every_triangle = true;
    must(bough_overlap_box(trial->root, center, size, rotation, &trial->options, &hits, &error));
    size_t matched = 0;
    for (size_t i = 0; i < trial->soup.count; i++) {
        double gap = gap_to_box(trial->soup.items[i].corners, &box);
        const BoughHit *hit = hit_on(&hits, &trial->soup.items[i]);
        if (fabs(gap) > CLOSE && !hit != (gap > 0)) cr_assert_fail("a triangle with gap %g", gap);
        if (!hit) continue;
        Point point = point_of(hit->point);
        cr_assert_lt(gap_to_box((Point[]){point, point, point}, &box), CLOSE);
        matched++;
    }
    cr_assert_eq(hits.count, matched);
    trial->found += matched > 0;
    bough_free(hits.items);
}

Test(property, box_overlap_equals_brute_force) {
    cr_assert_gt(try_scenes(8, 6, check_box), 70);
}

// Steps on by the clearance, which cannot pass through anything. Infinite if it never touches.
static double creep(const Point corners[3], BoughRay path, double radius) {
    double length = bough_vec3_length(path.direction);
    for (double at = 0; at <= length;) {
        Point step = point_scale(point_of(path.direction), at / length);
        double clearance =
            distance_to_triangle(corners, point_add(point_of(path.origin), step)) - radius;
        if (clearance < 1e-7) return at;
        at += clearance;
    }
    return INFINITY;
}

static void check_sweep(Trial *trial) {
    BoughRay path = random_ray(trial);
    path.segment = true;
    float radius = random_between(&trial->seed, 0.01F, 1);
    double first = INFINITY;
    for (size_t i = 0; i < trial->soup.count; i++)
        first = fmin(first, creep(trial->soup.items[i].corners, path, radius));
    if (first == 0) return;
    BoughHit hit = bough_sweep_sphere(trial->root, path, radius, &trial->options, NULL);
    cr_assert_eq(hit.mesh != NULL, first < INFINITY);
    if (!hit.mesh) return;
    assert_near(hit.distance, first, 1e-4);
    BoughVec3 center = bough_vec3_add(path.origin, bough_vec3_scale(path.direction, hit.fraction));
    assert_vec3(bough_vec3_add(hit.point, bough_vec3_scale(hit.normal, radius)), center.x, center.y,
                center.z);
    const Point *corners = corners_of(&trial->soup, hit.mesh, hit.triangle);
    assert_near(distance_to_triangle(corners, point_of(hit.point)), 0, 1e-5);
    trial->found++;
}

Test(property, swept_sphere_stops_at_the_first_touch) {
    cr_assert_gt(try_scenes(15, 12, check_sweep), 300);
}

static bool has_contact(const BoughContacts *contacts, const WorldTriangle *a,
                        const WorldTriangle *b) {
    for (const BoughContact *c = contacts->items; c && c < contacts->items + contacts->count; c++)
        if (c->triangles[0] == a->index && c->meshes[1] == b->mesh && c->triangles[1] == b->index)
            return true;
    return false;
}

static void check_meshes(Trial *trial) {
    BoughNode *probe = bough_new(BoughNode);
    BoughGeometry *shape = bough_box_new(random_point(&trial->seed, 4));
    bough_node_new_mesh(probe, NULL, shape, NULL);
    bough_node_set_translation(probe, near_something(trial));
    bough_node_set_rotation(probe, random_rotation(&trial->seed));
    must(bough_update(probe, 0));
    Soup own = soup_of(probe, NULL);
    BoughContacts all = {0}, each = {0};
    BoughPickOptions every = {trial->options.view, .every_triangle = true};
    must(bough_overlap_meshes(probe, trial->root, &every, &all, &error));
    for (size_t i = 0; i < own.count * trial->soup.count; i++) {
        const WorldTriangle *a = &own.items[i % own.count], *b = &trial->soup.items[i / own.count];
        if (gap_between(a->corners, b->corners) < -CLOSE) cr_assert(has_contact(&all, a, b));
    }
    size_t meshes = 0;
    for (size_t i = 0; i < all.count; i++) {
        const BoughContact *c = &all.items[i];
        for (size_t side = 0; side < 2; side++) {
            const Soup *soup = side ? &trial->soup : &own;
            const Point *corners = corners_of(soup, c->meshes[side], c->triangles[side]);
            assert_near(distance_to_triangle(corners, point_of(c->point)), 0, 1e-5);
        }
        meshes += i == 0 || c->meshes[1] != c[-1].meshes[1];
    }
    must(bough_overlap_meshes(trial->root, probe, &trial->options, &each, &error));
    cr_assert_eq(each.count, meshes);
    trial->found += meshes > 0;
    bough_free(all.items);
    bough_free(each.items);
    free(own.items);
    bough_release(shape);
    bough_release(probe);
}

Test(property, mesh_overlap_equals_brute_force) {
    cr_assert_gt(try_scenes(8, 3, check_meshes), 40);
}
