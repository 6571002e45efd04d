// The scene is framed at a number of moments, and the view then takes in all those spheres.
#include "motion.h"

#include "path_points.h"
#include "viewer.h"

#include <math.h>

enum {
    MOST_MOMENTS = 48,
    LONGEST_SEARCH_US = 250000 // so a large scene makes do with fewer
};

static const double ENDLESS_SPAN = 8; // seconds, for motion that has no end
static const double GOLDEN_SHARE = 0.6180339887498949;
static const float WIDEST = 20; // times the scene's size, past which it would be a speck

// A square orthographic view is framed to just the sphere's height.
static BoughBound framed_sphere(const BoughNode *top) {
    BoughView view = {.height = 1, .viewport = {.width = 1, .height = 1}};
    bough_view_frame(&view, top, view.up);
    return (BoughBound){view.target, view.height / 2};
}

// The ends, and then golden steps, which spread evenly however few are taken and follow no period.
static double share_of_span(size_t moment) {
    return moment < 2 ? (double)moment : fmod(0.5 + (double)(moment - 2) * GOLDEN_SHARE, 1);
}

static BoughBound sphere_round(const BoughBound *spheres, size_t count) {
    BoughVec3 low = spheres[0].center, high = low;
    for (const BoughBound *each = spheres; each < spheres + count; each++) {
        BoughVec3 at = each->center;
        float r = each->radius;
        low = bough_vec3(fminf(low.x, at.x - r), fminf(low.y, at.y - r), fminf(low.z, at.z - r));
        high =
            bough_vec3(fmaxf(high.x, at.x + r), fmaxf(high.y, at.y + r), fmaxf(high.z, at.z + r));
    }
    BoughBound all = {bough_vec3_lerp(low, high, 0.5F), 0};
    for (const BoughBound *each = spheres; each < spheres + count; each++)
        all.radius = fmaxf(
            all.radius, each->radius + bough_vec3_length(bough_vec3_sub(each->center, all.center)));
    return all;
}

static BoughBound sphere_shown(const BoughView *view) {
    float distance = bough_vec3_length(bough_vec3_sub(view->eye, view->target));
    float half_angle = (float)((view->fov > 0 ? view->fov : 60) * BOUGH_PI / 360);
    float narrowness = fminf(1, (float)view->viewport.width / (float)view->viewport.height);
    return (BoughBound){view->target,
                        narrowness *
                            (view->height > 0 ? view->height / 2 : distance * sinf(half_angle))};
}

static void widen(BoughView *view, BoughBound from, BoughBound to) {
    float growth = to.radius / from.radius;
    BoughVec3 back = bough_vec3_scale(bough_vec3_sub(view->eye, view->target), growth);
    view->target = to.center;
    view->eye = bough_vec3_add(to.center, back);
    view->height *= growth;
}

static bool has_motion(const Viewer *viewer) {
    size_t count;
    bough_scheduled_controllers(viewer->document->shown->root, &count);
    return viewer->playback.clip || count > (viewer->document->mixer != NULL);
}

void cover_motion(Viewer *viewer) {
    if (!has_motion(viewer)) return;
    Playback *playback = &viewer->playback;
    const BoughNode *top = shown_top(viewer);
    double span = playback->length > 0 ? playback->length : ENDLESS_SPAN;
    uint64_t until = bough_monotonic_us() + LONGEST_SEARCH_US;
    BoughBound spheres[MOST_MOMENTS + 1] = {framed_sphere(top)};
    float largest = spheres[0].radius;
    size_t count = 1;
    for (size_t i = 0; i < MOST_MOMENTS && bough_monotonic_us() < until; i++) {
        if (!bough_update(viewer->document->shown->root, span * share_of_span(i))) break;
        if (bough_node_bound(top).radius < 0) continue;
        spheres[count] = framed_sphere(top);
        largest = fmaxf(largest, spheres[count++].radius);
    }
    playback->posed = false;
    pose(viewer);

    BoughBound all = sphere_round(spheres, count);
    if (!(all.radius < WIDEST * largest) || all.radius <= spheres[0].radius * 1.001F) return;
    widen(&viewer->picture.view, spheres[0], all);
}

void cover_path(Viewer *viewer) {
    const BoughPathController *path = selected_path(viewer);
    size_t count = path ? bough_array_rows(path->points) : 0;
    BoughBound *spheres = count ? bough_allocate(count + 1, sizeof *spheres) : NULL;
    if (!spheres) return;
    const BoughNode *node = bough_cast(BoughNode, bough_controller_target(&path->base));
    const BoughNode *parent = node ? bough_node_parent(node) : NULL;
    BoughAffine world = parent ? bough_node_world(parent) : bough_affine_identity();
    const BoughVec3 *points = bough_array_data(path->points);
    BoughView *view = &viewer->picture.view;
    BoughBound shown = spheres[count] = sphere_shown(view);
    for (size_t i = 0; i < count; i++)
        spheres[i] = (BoughBound){bough_affine_point(&world, points[i]), shown.radius / 8};
    BoughBound all = sphere_round(spheres, count + 1);
    if (shown.radius > 0 && isfinite(all.radius)) widen(view, shown, all);
    bough_free(spheres);
}
