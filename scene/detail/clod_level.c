// One view's copy of a geometry's indices, stepped back and forth. No file ever holds one.
#include "../../object/memory.h"
#include "../../object/object_internal.h"
#include "../geometry/geometry_internal.h"
#include "../query/tree_internal.h"
#include "clod_internal.h"

typedef struct Level {
    BoughGeometry base;
    BoughGeometry *source;
    BoughCollapses *collapses;
    uint64_t source_version, collapses_version;
    uint32_t *indices;
    uint32_t *replaced; // what each rewrite found; in the same allocation
    size_t rewritten;
} Level;

static void finalize(BoughObject *object) {
    Level *level = (Level *)object;
    bough_release(level->source);
    bough_release(level->collapses);
    bough_free(level->indices);
}

static BoughType level_type = {.name = "BoughClodLevel",
                               .parent = &BoughGeometry_type,
                               .size = sizeof(Level),
                               .finalize = finalize};

static Level *level_new(BoughGeometry *source, BoughCollapses *collapses) {
    const uint32_t *order = bough_array_data(collapses->order);
    size_t corners = 3 * bough_array_rows(collapses->order);
    uint32_t *indices =
        bough_allocate(corners + bough_array_rows(collapses->rewrites), sizeof *indices);
    Level *level =
        indices && bough_type_prepare(&level_type, NULL) ? bough_instantiate(&level_type) : NULL;
    if (!level) {
        bough_free(indices);
        return NULL;
    }
    for (size_t i = 0; i < corners; i++)
        indices[i] = (uint32_t)bough_corner_vertex(&source->data, 3 * (size_t)order[i / 3] + i % 3);
    level->source = bough_retain(source);
    level->collapses = bough_retain(collapses);
    level->source_version = source->data.version;
    level->collapses_version = collapses->version;
    level->indices = indices;
    level->replaced = indices + corners;
    level->base.data = source->data;
    level->base.data.indices = indices;
    level->base.data.index_count = corners;
    level->base.base.base.flags &= ~(uint32_t)BOUGH_GEOMETRY_STALE;
    return level;
}

static bool is_of(const Level *level, const BoughGeometry *source,
                  const BoughCollapses *collapses) {
    return level && level->source == source && level->source_version == source->data.version &&
           level->collapses == collapses && level->collapses_version == collapses->version;
}

static void seek(Level *level, size_t step) {
    const BoughCollapses *collapses = level->collapses;
    const BoughRewrite *rewrites = bough_array_data(collapses->rewrites);
    const BoughCollapseStep *steps = bough_array_data(collapses->steps);
    BoughCollapseStep goal =
        step ? steps[step - 1]
             : (BoughCollapseStep){(uint32_t)bough_array_rows(collapses->order), 0};
    BoughGeometryData *data = &level->base.data;
    size_t at = level->rewritten, corners = 3 * (size_t)goal.triangles;
    data->index_version += at != goal.rewrites || corners != data->index_count;
    data->index_count = corners;
    for (; at < goal.rewrites; at++) {
        level->replaced[at] = level->indices[rewrites[at].corner];
        level->indices[rewrites[at].corner] = rewrites[at].vertex;
    }
    for (; at > goal.rewrites; at--)
        level->indices[rewrites[at - 1].corner] = level->replaced[at - 1];
    level->rewritten = at;
}

bool bough_clod_level_seek(BoughGeometry **level, BoughGeometry *source, BoughCollapses *collapses,
                           size_t step) {
    bough_geometry_refresh(source);
    if (!is_of((Level *)*level, source, collapses)) {
        bough_release(*level);
        *level = (BoughGeometry *)level_new(source, collapses);
        if (!*level) return false;
    }
    seek((Level *)*level, step);
    return true;
}
