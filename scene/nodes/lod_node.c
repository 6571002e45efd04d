#include "../lod_node.h"

#include "../node_internal.h"

#include <float.h>
#include <math.h>

static const BoughVec2 *ranges_of(const BoughLodNode *lod, size_t *count) {
    size_t children = bough_list_size(&lod->base.children), rows = bough_array_rows(lod->ranges);
    *count = children < rows ? children : rows;
    return bough_array_data(lod->ranges);
}

static float distance_to(const BoughLodNode *lod, const BoughViewpoint *view) {
    const BoughNode *node = &lod->base;
    BoughVec3 center = lod->from_bound && node->bound.radius >= 0
                           ? node->bound.center
                           : bough_affine_point(&node->world, lod->center);
    BoughVec3 away = bough_vec3_sub(center, view->eye);
    if (lod->measure == BOUGH_LOD_PLANE)
        away = bough_vec3_scale(view->forward, fmaxf(bough_vec3_dot(away, view->forward), 0));
    if (lod->units == BOUGH_LOD_NODE_UNITS) {
        BoughAffine inverse;
        if (!bough_affine_invert(&node->world, &inverse)) return INFINITY;
        away = bough_affine_direction(&inverse, away);
    }
    return bough_vec3_length(away);
}

static float pixels_across(const BoughLodNode *lod, const BoughViewpoint *view) {
    BoughBound bound = lod->base.bound;
    if (!(bound.radius > 0)) return 0;
    float pixels = 2 * bound.radius * view->pixels_per_unit;
    return view->orthographic ? pixels
                              : pixels / bough_vec3_length(bough_vec3_sub(bound.center, view->eye));
}

float bough_lod_measure(const BoughLodNode *lod, const BoughViewpoint *view) {
    float bias = view->lod_bias > 0 ? view->lod_bias : 1;
    float measure = lod->measure == BOUGH_LOD_PIXELS ? pixels_across(lod, view) / bias
                                                     : distance_to(lod, view) * bias;
    if (lod->squared) measure *= measure;
    return measure > FLT_MAX ? FLT_MAX : measure; // so that a range without end holds it
}

static bool holds(BoughVec2 range, float measure) {
    return range.x <= measure && measure < range.y;
}

// Rivals are sought outwards from the child, so that asking about every child is not quadratic.
bool bough_lod_selects(const BoughLodNode *lod, size_t index, float measure) {
    size_t count;
    const BoughVec2 *ranges = ranges_of(lod, &count);
    if (index >= count || !holds(ranges[index], measure)) return false;
    if (lod->match == BOUGH_LOD_ALL) return true;
    size_t step = lod->match == BOUGH_LOD_FIRST ? SIZE_MAX : 1;
    for (size_t i = index + step; i < count; i += step)
        if (holds(ranges[i], measure)) return false;
    return true;
}

// Lower is more detailed.
static float coarseness(const BoughLodNode *lod, BoughVec2 range) {
    float rank = lod->measure == BOUGH_LOD_PIXELS ? -range.y : range.x;
    return isnan(rank) ? INFINITY : rank;
}

static bool is_most_detailed(const BoughLodNode *lod, size_t index) {
    size_t count;
    const BoughVec2 *ranges = ranges_of(lod, &count);
    if (index >= count) return false;
    float own = coarseness(lod, ranges[index]);
    for (size_t gap = 1; gap <= index || index + gap < count; gap++) {
        float before = gap <= index ? coarseness(lod, ranges[index - gap]) : NAN;
        float after = index + gap < count ? coarseness(lod, ranges[index + gap]) : NAN;
        if (before < own || after < own) return false;
        if (lod->match != BOUGH_LOD_ALL && (lod->match == BOUGH_LOD_FIRST ? before : after) == own)
            return false;
    }
    return true;
}

static bool shows_child(const BoughNode *node, size_t index, const BoughViewpoint *view) {
    const BoughLodNode *lod = (const BoughLodNode *)node;
    return view ? bough_lod_selects(lod, index, bough_lod_measure(lod, view))
                : is_most_detailed(lod, index);
}

BOUGH_DEFINE_TYPE(
    BoughLodNode, BoughNode, .help = "Draws the children whose range holds its distance or size",
    .methods = &(const BoughNodeMethods){.shows_child = shows_child},
    BOUGH_FIELDS(
        BOUGH_CHOICE_FIELD(
            BoughLodNode, measure, BOUGH_CHOICES("eye", "plane", "pixels"),
            .help = "Distance from the eye, depth along the view, or diameter on screen"),
        BOUGH_FIELD(BoughLodNode, squared, .help = "The ranges hold the squares of the measure"),
        BOUGH_CHOICE_FIELD(BoughLodNode, units, BOUGH_CHOICES("world", "node"),
                           .help = "In the node's, ranges grow with its scale"),
        BOUGH_CHOICE_FIELD(BoughLodNode, match, BOUGH_CHOICES("first", "last", "all"),
                           .help = "Which children are drawn where ranges overlap"),
        BOUGH_FIELD(BoughLodNode, center, .help = "What is measured to, in the node's space"),
        BOUGH_FIELD(BoughLodNode, from_bound, .help = "Measure to the centre of its bound instead"),
        BOUGH_ARRAY_FIELD(BoughLodNode, ranges, FLOAT, 2,
                          .help = "For each child: least <= measure < most")));
