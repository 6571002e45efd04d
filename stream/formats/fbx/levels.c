// Levels of detail. A group's children are its levels, with a threshold between each two.
#include "import_internal.h"

#include "../../../scene/lod_node.h"

#include <float.h>
#include <stdio.h>

// A threshold may be a percentage of the picture's height, and Bough measures in pixels.
static const double PIXELS_PER_PERCENT = 10.8;

enum {
    SHOWN_BY_THRESHOLD,
    ALWAYS_SHOWN,
    NEVER_SHOWN,
};

// Where this level gives way to the next, or NaN.
static double threshold_after(const FbxImport *import, const FbxObject *group, size_t level,
                              bool by_size) {
    char name[64];
    snprintf(name, sizeof name, "Thresholds|Level%zu", level);
    const FbxProperty *property = fbx_property(group, name);
    double number = fbx_rest(group, name, NAN);
    if (by_size) return number * PIXELS_PER_PERCENT;
    bool in_centimetres =
        property && fbx_same(fbx_text(property->record, property->first + 1), "cm");
    return in_centimetres ? number / 100 / import->scene->unit : number;
}

void fbx_fill_levels(FbxImport *import, const FbxModel *model) {
    const FbxObject *group = model->attribute;
    BoughLodNode *lod = (BoughLodNode *)model->node;
    bool by_size = fbx_rest(group, "ThresholdsUsedAsPercentage", 0) != 0;
    lod->measure = by_size ? BOUGH_LOD_PIXELS : BOUGH_LOD_EYE;
    lod->units = by_size || fbx_rest(group, "WorldSpace", 0) != 0 ? BOUGH_LOD_WORLD_UNITS
                                                                  : BOUGH_LOD_NODE_UNITS;
    lod->match = BOUGH_LOD_ALL;
    lod->from_bound = true;
    size_t count = 0;
    for (const FbxModel *child = model->first_child; child; child = child->next_sibling) count++;
    float *out = fbx_new_array(import, lod, "ranges", count, 2);
    double nearest = by_size ? FLT_MAX : 0, farthest = by_size ? 0 : FLT_MAX;
    for (size_t i = 0; out && i < count; i++, out += 2) {
        double end = i + 1 < count ? threshold_after(import, group, i, by_size) : farthest;
        if (isnan(end)) {
            fbx_lose(import, model->object->name,
                     "levels of detail without a threshold never show");
            end = farthest;
        }
        end = by_size ? fmax(fmin(end, nearest), 0) : fmax(end, nearest);
        char name[64];
        snprintf(name, sizeof name, "DisplayLevels|Level%zu", i);
        size_t shown = fbx_choice(group, name, 3, SHOWN_BY_THRESHOLD);
        if (shown == ALWAYS_SHOWN) out[1] = FLT_MAX;
        if (shown == SHOWN_BY_THRESHOLD) {
            out[0] = fbx_float(fmin(nearest, end));
            out[1] = fbx_float(fmax(nearest, end));
        }
        nearest = end;
    }
}
