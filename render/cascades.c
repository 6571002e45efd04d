// Fitting a directional light's shadow maps to a view.
//
// Each cascade is the square round a sphere that holds the view up to some depth. A sphere's size
// does not change as the view turns, the depths are rungs of a fixed ladder, and the square moves
// by whole texels. So a shadow's edge keeps still while the camera moves.
#include "shadow_cull_internal.h"

#define RUNG_RATIO 3.0
#define SIZE_RATIO 1.189207115002721 // four to a doubling
#define MARGIN 1.03F                 // for BOUGH_CASCADE_INSIDE, and the move to a whole texel
#define LONG_LENS 0.3F // the tangent to a corner, below which a sphere is mostly out of view
// With the eye inside a mesh's box, as over a terrain, it is taken to be this share of its radius
// away.
#define INSIDE_SHARE (1.0F / 32)

typedef struct Span {
    float low, high;
} Span;

static const Span no_span = {INFINITY, -INFINITY};

static void widen(Span *span, float low, float high) {
    *span = (Span){fminf(span->low, low), fmaxf(span->high, high)};
}

// Keeps the depths at which rate * depth <= limit.
static void narrow(Span *depths, float rate, float limit) {
    if (rate > 0)
        depths->high = fminf(depths->high, limit / rate);
    else if (rate < 0)
        depths->low = fmaxf(depths->low, limit / rate);
    else if (limit < 0)
        *depths = no_span;
}

// The depths at which the view's cross section meets each of the box's three slabs.
static Span depths_seen(const BoughFrustum *view, const BoughReceiver *receiver) {
    BoughDrawnBox box = bough_drawn_box(receiver->draw, receiver->bound);
    box.center = bough_affine_point(&view->world_to_eye, box.center);
    // Thickened, so that a flat box has three slabs too.
    float slack = receiver->bound.radius * 1e-3F;
    BoughVec3 axes[3];
    for (size_t i = 0; i < 3; i++) {
        box.halves[i] = bough_affine_direction(&view->world_to_eye, box.halves[i]);
        axes[i] = bough_vec3_normalize(box.halves[i]);
    }
    float reach = bough_box_reach(&box, bough_vec3(0, 0, 1)) + slack;
    Span depths = {fmaxf(-box.center.z - reach, view->near),
                   fminf(reach - box.center.z, view->far)};
    for (size_t i = 0; i < 3; i++) {
        BoughVec3 normal = bough_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        float middle = bough_vec3_dot(normal, box.center),
              half = bough_box_reach(&box, normal) + slack;
        float across = fabsf(normal.x) * view->extent.x + fabsf(normal.y) * view->extent.y;
        float spread = view->viewpoint.orthographic ? 0 : across;
        half += across - spread;
        narrow(&depths, -normal.z - spread, half + middle);
        narrow(&depths, normal.z - spread, half - middle);
    }
    return depths;
}

static double rung_above(double number, double ratio) {
    return ceil(log(number) / log(ratio));
}

// False if no more are needed.
static bool add_cascade(BoughShadowMaps *maps, BoughBound sphere, BoughBound scene) {
    bool holds_all = sphere.radius >= scene.radius;
    if (holds_all) sphere = scene;
    float half_side = MARGIN * (float)pow(SIZE_RATIO, rung_above(sphere.radius, SIZE_RATIO));
    float texel = 2 * half_side / (float)maps->side;
    BoughVec3 at = bough_affine_point(&maps->world_to_light, sphere.center);
    BoughVec2 center = {roundf(at.x / texel) * texel, roundf(at.y / texel) * texel};
    if (!isfinite(center.x + center.y)) return false;
    maps->cascades[maps->count++] = (BoughCascade){center, half_side};
    return !holds_all;
}

// Where there are more rungs than maps, some between the first and the last are left out.
static void climb_ladder(BoughShadowMaps *maps, const BoughFrustum *view, Span depths,
                         BoughBound scene) {
    double last = rung_above(depths.high, RUNG_RATIO);
    double first = fmin(rung_above(1.5 * depths.low, RUNG_RATIO), last);
    double steps = fmin(last - first, BOUGH_MAX_MAPS - 1);
    float corner = hypotf(view->extent.x, view->extent.y);
    float middle = fminf((1 + corner * corner) / 2, 1), radius = corner < 1 ? middle : corner;
    for (int i = 0; i <= steps; i++) {
        float end = (float)pow(RUNG_RATIO, first + floor(i * (last - first) / fmax(steps, 1)));
        BoughBound sphere = {bough_frustum_point(view, 0, 0, end * middle), end * radius};
        if (!add_cascade(maps, sphere, scene)) return;
    }
}

// For a view that is about as wide at every depth, with this far from its axis to a corner.
static void slice_evenly(BoughShadowMaps *maps, const BoughFrustum *view, Span depths, float corner,
                         BoughBound scene) {
    float length = fmaxf(corner, (depths.high - depths.low) / BOUGH_MAX_MAPS);
    for (float start = depths.low; start <= depths.high && maps->count < BOUGH_MAX_MAPS;
         start = depths.low + (float)maps->count * length) {
        BoughBound sphere = {bough_frustum_point(view, 0, 0, start + length / 2),
                             hypotf(corner, length / 2)};
        if (!add_cascade(maps, sphere, scene)) return;
    }
}

// It is open towards the light. `seen` is the box round the receivers, in the light's space.
static void set_volume(BoughShadowMaps *maps, const Span seen[3]) {
    Span x = no_span, y = no_span;
    for (uint32_t i = 0; i < maps->count; i++) {
        BoughCascade each = maps->cascades[i];
        widen(&x, each.center.x - each.half_side, each.center.x + each.half_side);
        widen(&y, each.center.y - each.half_side, each.center.y + each.half_side);
    }
    bough_limit_volume(maps, bough_vec3(1, 0, 0), -fmaxf(x.low, seen[0].low));
    bough_limit_volume(maps, bough_vec3(-1, 0, 0), fminf(x.high, seen[0].high));
    bough_limit_volume(maps, bough_vec3(0, 1, 0), -fmaxf(y.low, seen[1].low));
    bough_limit_volume(maps, bough_vec3(0, -1, 0), fminf(y.high, seen[1].high));
    bough_limit_volume(maps, bough_vec3(0, 0, 1), -seen[2].low);
}

bool bough_fit_cascades(const BoughCuller *culler, const BoughFrustum *view,
                        BoughShadowMaps *maps) {
    Span depths = no_span, seen[3] = {no_span, no_span, no_span};
    for (size_t i = 0; i < culler->receivers.count; i++) {
        const BoughReceiver *receiver = &culler->receivers.items[i];
        Span own = depths_seen(view, receiver);
        if (!(own.low <= own.high)) continue;
        float radius = receiver->bound.radius;
        if (own.low <= view->near && !view->viewpoint.orthographic)
            own.low = fminf(fmaxf(own.low, radius * INSIDE_SHARE), own.high);
        widen(&depths, own.low, own.high);
        BoughVec3 at = bough_affine_point(&maps->world_to_light, receiver->bound.center);
        widen(&seen[0], at.x - radius, at.x + radius);
        widen(&seen[1], at.y - radius, at.y + radius);
        widen(&seen[2], at.z - radius, at.z + radius);
    }
    if (!isfinite(depths.high - depths.low)) return false;
    float corner = hypotf(view->extent.x, view->extent.y);
    BoughBound scene = culler->list->bound;
    if (view->viewpoint.orthographic)
        slice_evenly(maps, view, depths, corner, scene);
    else if (corner < LONG_LENS && depths.high < RUNG_RATIO * depths.low)
        slice_evenly(maps, view, depths, exp2f(ceilf(log2f(corner * depths.high))), scene);
    else
        climb_ladder(maps, view, depths, scene);
    maps->wanted = (1U << maps->count) - 1;
    set_volume(maps, seen);
    return maps->count > 0;
}
