// The calls to Recast and Detour, which have no C interface.
#include "recast_internal.h"

#include "../../object/log.h"
#include "../../object/memory.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <new>

struct BoughRecast {
    rcPolyMesh *mesh = nullptr;
    rcPolyMeshDetail *detail = nullptr;
};

struct BoughDetour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef first = 0;
    int count = 0; // of polygons; no way passes through one twice
    dtPolyRef *corridor = nullptr;
    BoughVec3 *corners = nullptr;
};

namespace {

constexpr float RISE = 1 / float(BOUGH_NAV_RISES);
constexpr int SQUARE = 64; // cells; see cut_into_squares
constexpr int LEAST_ISLAND = 64, LEAST_REGION = 400;
constexpr float OUTLINE_ERROR = 1.1F; // just enough to straighten a slanted wall
constexpr float HEIGHT_SPACING = 5, HEIGHT_ERROR = 1.5F;
constexpr int MOST_SPANS = 1 << 24; // rcCompactCell::index
constexpr int CUT_AREAS = RC_WALKABLE_AREA - 2;

template <typename T> T *make() {
    void *memory = bough_allocate(1, sizeof(T));
    return memory ? new (memory) T() : nullptr;
}

template <typename T> void unmake(T *made) {
    if (made) made->~T();
    bough_free(made);
}

template <typename T> T *allocate(size_t count) {
    return static_cast<T *>(bough_allocate(count, sizeof(T)));
}

// Recast tells of most trouble only in its log.
class Log final : public rcContext {
    BoughError first = {};

    void doLog(rcLogCategory category, const char *message, int length) override {
        if (category != RC_LOG_PROGRESS && is_clean())
            bough_fail(&first, BOUGH_ERROR_LIMIT, "%.*s", length, message);
    }

    void doResetLog() override {
        first = {};
    }

  public:
    bool is_clean() const {
        return first.kind == BOUGH_ERROR_NONE;
    }

    const char *trouble() const {
        return first.cause;
    }
};

bool rasterize(Log &log, const BoughRecastInput &input, rcCompactHeightfield &ground) {
    const float low[] = {0, 0, 0};
    const float high[] = {float(input.width), float(input.rises) * RISE, float(input.depth)};
    rcHeightfield solid;
    if (!rcCreateHeightfield(&log, solid, input.width, input.depth, low, high, 1, RISE))
        return false;
    for (size_t i = 0; i < input.triangle_count; i++) {
        const BoughVec3 *corners = &input.corners[3 * i];
        if (!rcRasterizeTriangle(&log, &corners[0].x, &corners[1].x, &corners[2].x,
                                 input.walkable[i] ? RC_WALKABLE_AREA : RC_NULL_AREA, solid,
                                 input.climb))
            return false;
    }
    rcFilterLowHangingWalkableObstacles(&log, input.climb, solid);
    rcFilterLedgeSpans(&log, input.height, input.climb, solid);
    rcFilterWalkableLowHeightSpans(&log, input.height, solid);
    if (rcGetHeightFieldSpanCount(&log, solid) >= MOST_SPANS)
        log.log(RC_LOG_ERROR, "its floors have over %d cells in all", MOST_SPANS);
    return log.is_clean() &&
           rcBuildCompactHeightfield(&log, input.height, input.climb, solid, ground) &&
           log.is_clean() && rcErodeWalkableArea(&log, input.radius, ground);
}

// No polygon spans two areas. A chequer of them keeps polygons small enough to follow hills.
void cut_into_squares(Log &log, rcCompactHeightfield &ground) {
    for (int z = 0; z < ground.height; z += SQUARE)
        for (int x = z % (2 * SQUARE); x < ground.width; x += 2 * SQUARE) {
            const float low[] = {float(x), 0, float(z)};
            const float high[] = {float(x + SQUARE - 1), ground.bmax[1], float(z + SQUARE - 1)};
            rcMarkBoxArea(&log, low, high, RC_WALKABLE_AREA - 1, ground);
        }
}

bool outline(BoughRecast &made, Log &log, rcCompactHeightfield &ground) {
    rcContourSet contours;
    rcFreePolyMesh(made.mesh);
    made.mesh = rcAllocPolyMesh();
    return made.mesh && rcBuildContours(&log, ground, OUTLINE_ERROR, 0, contours) &&
           rcBuildPolyMesh(&log, contours, BOUGH_NAV_CORNERS, *made.mesh);
}

// Watersheds give the best polygons, but can leave holes, as on a spiral stair.
bool partition(BoughRecast &made, Log &log, rcCompactHeightfield &ground) {
    if (rcBuildDistanceField(&log, ground) &&
        rcBuildRegions(&log, ground, 0, LEAST_ISLAND, LEAST_REGION) && outline(made, log, ground) &&
        log.is_clean())
        return true;
    log.resetLog();
    return rcBuildRegionsMonotone(&log, ground, 0, LEAST_ISLAND, LEAST_REGION) &&
           outline(made, log, ground);
}

bool bake(BoughRecast &made, Log &log, const BoughRecastInput &input) {
    rcCompactHeightfield ground;
    if (!rasterize(log, input, ground)) return false;
    cut_into_squares(log, ground);
    for (size_t i = 0; i < input.cut_count; i++) {
        const BoughRecastCut &cut = input.cuts[i];
        rcMarkConvexPolyArea(&log, &cut.corners[0].x, 4, cut.low, cut.high,
                             static_cast<unsigned char>(1 + i % CUT_AREAS), ground);
    }
    if (!partition(made, log, ground)) return false;
    if (!log.is_clean())
        bough_log(BOUGH_LOG_WARNING, "a NavMesh may have a hole: %s", log.trouble());
    made.detail = rcAllocPolyMeshDetail();
    return made.detail && rcBuildPolyMeshDetail(&log, *made.mesh, ground, HEIGHT_SPACING,
                                                HEIGHT_ERROR, *made.detail);
}

} // namespace

BoughRecast *bough_recast_new(const BoughRecastInput *input, BoughError *error) {
    Log log;
    auto *recast = make<BoughRecast>();
    if (recast && bake(*recast, log, *input)) return recast;
    bough_recast_free(recast);
    if (log.is_clean())
        bough_fail_memory(error);
    else
        bough_fail(error, BOUGH_ERROR_LIMIT, "the level is too intricate for Recast: %s",
                   log.trouble());
    return nullptr;
}

void bough_recast_free(BoughRecast *recast) {
    if (!recast) return;
    rcFreePolyMesh(recast->mesh);
    rcFreePolyMeshDetail(recast->detail);
    unmake(recast);
}

BoughNavPolygons bough_recast_polygons(const BoughRecast *recast) {
    const rcPolyMesh &mesh = *recast->mesh;
    return {mesh.verts, reinterpret_cast<const BoughNavPolygon *>(mesh.polys), size_t(mesh.nverts),
            size_t(mesh.npolys)};
}

BoughRecastPatch bough_recast_patch(const BoughRecast *recast, size_t polygon) {
    const rcPolyMeshDetail &detail = *recast->detail;
    const unsigned *ranges = &detail.meshes[4 * polygon];
    return {reinterpret_cast<const BoughVec3 *>(detail.verts) + ranges[0],
            reinterpret_cast<const uint8_t(*)[4]>(detail.tris) + ranges[2], ranges[1], ranges[3]};
}

static bool copy_polygons(BoughDetour &detour, const BoughNavPolygons &polygons) {
    auto *zeros = allocate<unsigned short>(polygons.polygon_count);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.corners;
    params.vertCount = int(polygons.corner_count);
    params.polys = reinterpret_cast<const unsigned short *>(polygons.polygons);
    params.polyFlags = zeros;
    params.polyAreas = reinterpret_cast<const unsigned char *>(zeros);
    params.polyCount = detour.count = int(polygons.polygon_count);
    params.nvp = BOUGH_NAV_CORNERS;
    params.bmax[0] = params.bmax[1] = params.bmax[2] = BOUGH_NAV_MOST_SIDE;
    params.cs = 1;
    params.ch = RISE;
    unsigned char *data = nullptr;
    int size = 0;
    bool made = zeros && dtCreateNavMeshData(&params, &data, &size);
    bough_free(zeros);
    if (!made || dtStatusFailed(detour.mesh.init(data, size, DT_TILE_FREE_DATA))) {
        dtFree(data);
        return false;
    }
    detour.first = detour.mesh.getPolyRefBase(detour.mesh.getTileAt(0, 0, 0));
    detour.corridor = allocate<dtPolyRef>(polygons.polygon_count);
    detour.corners = allocate<BoughVec3>(polygons.polygon_count + 2);
    // With fewer than four nodes, its hash table would have no size.
    return detour.corridor && detour.corners &&
           dtStatusSucceed(detour.query.init(&detour.mesh, detour.count + 4));
}

BoughDetour *bough_detour_new(const BoughNavPolygons *polygons, BoughError *error) {
    auto *detour = make<BoughDetour>();
    if (!detour || !copy_polygons(*detour, *polygons)) {
        bough_detour_free(detour);
        bough_fail_memory(error);
        return nullptr;
    }
    for (uint32_t i = 0; i < polygons->polygon_count; i++) bough_detour_set_open(detour, i, true);
    return detour;
}

void bough_detour_free(BoughDetour *detour) {
    if (!detour) return;
    bough_free(detour->corridor);
    bough_free(detour->corners);
    unmake(detour);
}

void bough_detour_set_open(BoughDetour *detour, uint32_t polygon, bool open) {
    detour->mesh.setPolyFlags(detour->first + polygon, open);
}

const BoughVec3 *bough_detour_route(BoughDetour *detour, BoughNavSpot from, BoughNavSpot to,
                                    size_t *count) {
    int length = 0, corner_count = 0;
    detour->query.findPath(detour->first + from.polygon, detour->first + to.polygon, &from.at.x,
                           &to.at.x, &detour->filter, detour->corridor, &length, detour->count);
    if (length)
        detour->query.findStraightPath(&from.at.x, &to.at.x, detour->corridor, length,
                                       &detour->corners->x, nullptr, nullptr, &corner_count,
                                       detour->count + 2);
    *count = size_t(corner_count);
    return detour->corners;
}

uint32_t bough_detour_walk(BoughDetour *detour, BoughNavSpot from, BoughVec3 to) {
    float fraction = 0;
    int length = 0;
    detour->query.raycast(detour->first + from.polygon, &from.at.x, &to.x, &detour->filter,
                          &fraction, nullptr, detour->corridor, &length, detour->count);
    if (!length || fraction < 1) return BOUGH_NAV_NONE;
    return uint32_t(detour->corridor[length - 1] - detour->first);
}
