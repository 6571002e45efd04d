// Baking: a level is laid on a grid that is within the limits, Recast makes polygons of it, and
// those become the fields of a NavBake.
#include "../../object/access.h"
#include "../../object/elementary_internal.h"
#include "../query/point_internal.h"
#include "level_internal.h"
#include "seams_internal.h"

enum {
    MOST_COLUMNS = 1 << 23, // of the grid, as seen from above
    MOST_SAMPLES = 1 << 26, // cells under each triangle, summed
    BORDER = 2,             // cells round the level
};

typedef struct Baking {
    BoughNavLevel level;
    BoughVec3 origin; // of the grid, in the level's cells
    BoughRecastInput input;
    BOUGH_VECTOR(uint8_t) walkable;
    BOUGH_VECTOR(BoughRecastCut) cuts;
    BoughRecast *recast;
    BoughNavPieces pieces;
    BOUGH_VECTOR(BoughVec3) vertices;
    BOUGH_VECTOR(uint32_t) polygons;
    BOUGH_VECTOR(BoughNavTriangleRow) triangles;
} Baking;

static bool measure_walker(Baking *baking, BoughError *error) {
    const BoughNavLevel *level = &baking->level;
    const double rounding = 1e-3;
    double height = fmax(ceil((double)level->height * BOUGH_NAV_RISES - rounding), 3);
    double climb = fmax(floor((double)level->step_height * BOUGH_NAV_RISES + rounding), 1);
    const int most_radius = 127; // Recast keeps twice that in a byte
    if (!(height + climb < BOUGH_NAV_MOST_HEADROOM && level->radius <= (float)most_radius))
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "cell_size is too small for the walker: height and step_height may come "
                          "to %d cells, and radius to %d",
                          BOUGH_NAV_MOST_HEADROOM / BOUGH_NAV_RISES, most_radius);
    baking->input.height = (int)height;
    baking->input.climb = (int)climb;
    // A gap then needs twice this and one more cell, which is never less than the walker.
    baking->input.radius = (int)ceilf(level->radius - 0.5F);
    return true;
}

static bool measure_grid(Baking *baking, BoughError *error) {
    BoughVec3 low = baking->level.low, high = baking->level.high;
    // Walls at round numbers then run through the middle of cells, where rounding cannot tip them.
    baking->origin =
        bough_vec3(floorf(low.x) - BORDER + 0.5F, floorf(low.y) - 1, floorf(low.z) - BORDER + 0.5F);
    double width = ceil((double)high.x - baking->origin.x) + BORDER;
    double depth = ceil((double)high.z - baking->origin.z) + BORDER;
    double rises = ceil(((double)high.y - baking->origin.y) * BOUGH_NAV_RISES) + 1;
    if (fmax(width, depth) > BOUGH_NAV_MOST_SIDE || width * depth > MOST_COLUMNS ||
        rises >= BOUGH_NAV_MOST_RISES)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "the level is %.0f by %.0f cells and %.0f high, and may have %d in all, "
                          "%d on a side and %d in height; raise cell_size, or set size",
                          width, depth, ceil(rises / BOUGH_NAV_RISES), MOST_COLUMNS,
                          BOUGH_NAV_MOST_SIDE, BOUGH_NAV_MOST_RISES / BOUGH_NAV_RISES);
    baking->input.width = (int)width;
    baking->input.depth = (int)depth;
    baking->input.rises = (int)rises;
    return true;
}

static double spread(float a, float b, float c, int most) {
    return fmin((double)fmaxf(a, fmaxf(b, c)) - fminf(a, fminf(b, c)), most) + 1;
}

// About how many cells lie under a triangle.
static double samples_of(const BoughRecastInput *input, const BoughVec3 corners[3]) {
    double width = spread(corners[0].x, corners[1].x, corners[2].x, input->width);
    double depth = spread(corners[0].z, corners[1].z, corners[2].z, input->depth);
    return fmin(width * depth,
                fabs(bough_nav_area(corners[0], corners[1], corners[2])) / 2 + width + depth);
}

// Either side of a triangle is ground, as it is to a mover.
static bool place_triangles(Baking *baking, float slope_limit, BoughError *error) {
    size_t count = baking->level.corners.count / 3;
    if (!BOUGH_RESERVE(baking->walkable, count)) return bough_fail_memory(error);
    // Recast rounds heights up, and this makes that the nearest.
    BoughVec3 origin = bough_vec3_add(baking->origin, bough_vec3(0, 0.5F / BOUGH_NAV_RISES, 0));
    double slope_cosine = bough_cos((fminf(slope_limit, 89) + 0.1) * BOUGH_PI / 180), samples = 0;
    for (size_t i = 0; i < count; i++) {
        BoughVec3 *corners = &baking->level.corners.items[3 * i];
        Point points[3];
        for (size_t k = 0; k < 3; k++) {
            points[k] = point_of(corners[k]);
            corners[k] = bough_vec3_sub(corners[k], origin);
        }
        baking->walkable.items[i] = fabs(point_unit(point_normal(points)).y) >= slope_cosine;
        samples += samples_of(&baking->input, corners);
    }
    baking->input.corners = baking->level.corners.items;
    baking->input.walkable = baking->walkable.items;
    baking->input.triangle_count = count;
    return samples <= MOST_SAMPLES ||
           bough_fail(error, BOUGH_ERROR_LIMIT,
                      "the level's triangles cover %.0f cells, and may cover %d; raise cell_size",
                      samples, MOST_SAMPLES);
}

static bool place_doors(Baking *baking, BoughError *error) {
    double samples = 0;
    for (size_t i = 0; i < baking->level.doorways.count; i++) {
        BoughDoorway doorway = baking->level.doorways.items[i];
        doorway.center = bough_vec3_sub(doorway.center, baking->origin);
        doorway.low -= baking->origin.y;
        doorway.high -= baking->origin.y;
        double side = 2.0 * (doorway.halves[0] + doorway.halves[1] + 2 * doorway.margin);
        samples += fmin(side, baking->input.width) * fmin(side, baking->input.depth);
        if (!BOUGH_PUSH(baking->cuts, bough_doorway_cut(&doorway))) return bough_fail_memory(error);
    }
    baking->input.cuts = baking->cuts.items;
    baking->input.cut_count = baking->cuts.count;
    return samples <= MOST_SAMPLES ||
           bough_fail(error, BOUGH_ERROR_LIMIT, "the level's doors cover over %d cells",
                      MOST_SAMPLES);
}

static bool is_uneven(const BoughRecastPatch *patch) {
    for (size_t i = 1; i < patch->vertex_count; i++)
        if (fabsf(patch->vertices[i].y - patch->vertices[0].y) > 1) return true;
    return false;
}

// Sixteenths are short in a text file.
static float tidied(float cells, int most) {
    return fminf(fmaxf(roundf(cells * 16) / 16, 0), (float)most);
}

static bool add_patch(Baking *baking, const BoughRecastPatch *patch, const uint32_t *row) {
    size_t corner_count = bough_nav_corner_count(row), first = baking->vertices.count;
    for (size_t i = corner_count; i < patch->vertex_count; i++) {
        BoughVec3 vertex = patch->vertices[i];
        vertex.y -= 1.0F / BOUGH_NAV_RISES; // Recast lifts its patches by so much
        vertex = bough_vec3(tidied(vertex.x, baking->input.width),
                            tidied(vertex.y, baking->input.rises / BOUGH_NAV_RISES + 1),
                            tidied(vertex.z, baking->input.depth));
        if (!BOUGH_PUSH(baking->vertices, vertex)) return false;
    }
    for (size_t i = 0; i < patch->triangle_count; i++) {
        BoughNavTriangleRow triangle = {(uint32_t)(baking->polygons.count / BOUGH_NAV_CORNERS),
                                        {0}};
        for (size_t k = 0; k < 3; k++) {
            size_t vertex = patch->triangles[i][k];
            triangle.vertices[k] =
                vertex < corner_count ? row[vertex] : (uint32_t)(first + vertex - corner_count);
        }
        if (!BOUGH_PUSH(baking->triangles, triangle)) return false;
    }
    return true;
}

static BoughNavPiece piece_of(const BoughNavPolygons *made, uint32_t index) {
    const uint16_t *corners = made->polygons[index].corners;
    BoughNavPiece piece = {.source = index};
    for (size_t i = 0; i < BOUGH_NAV_CORNERS; i++)
        piece.row[i] = i && corners[i] == BOUGH_NAV_NONE ? piece.row[i - 1] : corners[i];
    return piece;
}

// Recast now and then makes a polygon with no area, which is left out.
static bool list_pieces(Baking *baking, const BoughNavPolygons *made) {
    for (uint32_t i = 0; made->corner_count && i < made->polygon_count; i++) {
        BoughNavPiece piece = piece_of(made, i);
        BoughVec3 corners[BOUGH_NAV_CORNERS];
        for (size_t k = 0; k < BOUGH_NAV_CORNERS; k++)
            corners[k] = baking->vertices.items[piece.row[k]];
        if (bough_nav_is_convex(corners, bough_nav_corner_count(piece.row)) &&
            !BOUGH_PUSH(baking->pieces, piece))
            return false;
    }
    return bough_nav_close_seams(&baking->pieces, baking->vertices.items,
                                 (float)baking->input.climb / BOUGH_NAV_RISES);
}

// Each piece has the ground of all its source.
static bool add_polygon(Baking *baking, const BoughNavPolygons *made, const BoughNavPiece *piece) {
    BoughNavPiece whole = piece_of(made, piece->source);
    BoughRecastPatch patch = bough_recast_patch(baking->recast, piece->source);
    if (patch.triangle_count > 1 && is_uneven(&patch) && !add_patch(baking, &patch, whole.row))
        return false;
    for (size_t i = 0; i < BOUGH_NAV_CORNERS; i++)
        if (!BOUGH_PUSH(baking->polygons, piece->row[i])) return false;
    return true;
}

static bool take_polygons(Baking *baking, BoughError *error) {
    BoughNavPolygons made = bough_recast_polygons(baking->recast);
    for (size_t i = 0; i < made.corner_count; i++) {
        const uint16_t *corner = &made.corners[3 * i];
        if (!BOUGH_PUSH(baking->vertices,
                        bough_vec3(corner[0], (float)corner[1] / BOUGH_NAV_RISES, corner[2])))
            return bough_fail_memory(error);
    }
    if (!list_pieces(baking, &made)) return bough_fail_memory(error);
    if (baking->pieces.count > BOUGH_NAV_MOST_POLYGONS)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "the level needs %zu polygons, and may have %d; raise cell_size",
                          baking->pieces.count, BOUGH_NAV_MOST_POLYGONS);
    for (size_t i = 0; i < baking->pieces.count; i++)
        if (!add_polygon(baking, &made, &baking->pieces.items[i])) return bough_fail_memory(error);
    return baking->polygons.count ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "the walker has nowhere to stand; check its sizes, and which way is up");
}

static bool store(const Baking *baking, BoughNavMesh *mesh, BoughError *error) {
    BoughNavBake *bake = bough_object_new(BOUGH_TYPE(BoughNavBake), error);
    if (!bake) return false;
    const BoughNavLevel *level = &baking->level;
    BoughAffine shift =
        bough_affine_compose(baking->origin, bough_quat_identity(), bough_vec3(1, 1, 1));
    bake->grid = bough_affine_mul(&level->to_node, &shift);
    bake->radius = level->radius;
    bake->height = level->height;
    bake->step_height = level->step_height;
    bake->fingerprint = level->fingerprint;
    bool ok =
        bough_set_array(bake, "vertices", baking->vertices.items, baking->vertices.count, 3,
                        error) &&
        bough_set_array(bake, "polygons", baking->polygons.items,
                        baking->polygons.count / BOUGH_NAV_CORNERS, BOUGH_NAV_CORNERS, error) &&
        bough_set_array(bake, "triangles", baking->triangles.items, baking->triangles.count, 4,
                        error) &&
        bough_nav_bake_check(bake, error) && bough_set_link(mesh, "baked", bake, error);
    bough_release(bake);
    return ok;
}

static bool bake_level(Baking *baking, BoughNavMesh *mesh, BoughError *error) {
    if (!baking->level.corners.count)
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "there is no mesh to bake; check blocked_by, hidden_too and size");
    if (!measure_walker(baking, error) || !measure_grid(baking, error) ||
        !place_triangles(baking, mesh->slope_limit, error) || !place_doors(baking, error))
        return false;
    baking->recast = bough_recast_new(&baking->input, error);
    return baking->recast && take_polygons(baking, error) && store(baking, mesh, error);
}

bool bough_nav_mesh_bake(BoughNavMesh *mesh, BoughNode *top, const BoughBakeOptions *options,
                         BoughError *error) {
    if (!mesh) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is no NavMesh");
    Baking baking = {0};
    bool ok = bough_nav_level_gather(&baking.level, mesh, top, options, error) &&
              bake_level(&baking, mesh, error);
    bough_nav_level_free(&baking.level);
    bough_free(baking.walkable.items);
    bough_free(baking.cuts.items);
    bough_recast_free(baking.recast);
    bough_free(baking.pieces.items);
    bough_free(baking.vertices.items);
    bough_free(baking.polygons.items);
    bough_free(baking.triangles.items);
    return ok || bough_error_in_object(error, mesh);
}

bool bough_nav_mesh_is_stale(const BoughNavMesh *mesh, BoughNode *top,
                             const BoughBakeOptions *options) {
    BoughNavLevel level = {.only_fingerprint = true};
    bool is_fresh = mesh && mesh->baked && mesh->baked->polygons &&
                    bough_nav_level_gather(&level, mesh, top, options, NULL) &&
                    level.fingerprint == mesh->baked->fingerprint;
    bough_nav_level_free(&level);
    return !is_fresh;
}
