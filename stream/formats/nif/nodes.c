// The kinds of node, and their transforms.
#include "../../../object/elementary_internal.h"
#include "../../../scene/billboard_node.h"
#include "../../../scene/light.h"
#include "../../../scene/lod_node.h"
#include "../../../scene/mesh.h"
#include "../../../scene/raster.h"
#include "../../../scene/switch_node.h"
#include "import_internal.h"

#include <float.h>
#include <math.h>

enum {
    HIDDEN = 1,
    SWINGS = 0x40, // of a NiFltAnimationNode
    SORTING_OFF = 1,
};

static BoughAffine matrix_of(const NifRecord *record, float scale) {
    const NifValue *rotation = bough_nif_value(record, "rotation");
    BoughAffine matrix = {0};
    for (size_t i = 0; i < 9; i++) matrix.rows[i / 3][i % 3] = scale * nif_float_at(rotation, i);
    return matrix;
}

BoughAffine bough_nif_placement(const NifRecord *record) {
    BoughAffine matrix = matrix_of(record, nif_float(record, "scale"));
    for (size_t i = 0; i < 3; i++)
        matrix.rows[i][3] = nif_float_at(bough_nif_value(record, "translation"), i);
    return matrix;
}

// Whatever the file's "rotation" does besides turning goes in the node's `matrix`. That leaves
// `scale` and `rotation` as the parts that keys replace.
static void set_transform(NifImport *import, BoughNode *node, const NifRecord *record) {
    BoughAffine whole = matrix_of(record, 1);
    BoughVec3 origin, stretch;
    BoughQuat rotation;
    bough_affine_decompose(&whole, &origin, &rotation, &stretch);
    if (!isfinite(rotation.x + rotation.y + rotation.z + rotation.w))
        rotation = bough_quat_identity();
    BoughAffine back =
        bough_affine_compose(origin, bough_quat_inverse(rotation), bough_vec3(1, 1, 1));
    BoughAffine rest = bough_affine_mul(&back, &whole);
    bool only_turns = true;
    for (size_t i = 0; i < 9; i++)
        only_turns &= fabsf(rest.rows[i / 3][i % 3] - (float)(i / 3 == i % 3)) <= 1e-5F;
    if (!only_turns && !import->failed)
        bough_nif_check(import,
                        bough_set_floats(node, "matrix", (float *)rest.rows, 12, import->error));
    float scale = nif_float(record, "scale");
    bough_node_set_translation(node, nif_vec3(record, "translation"));
    bough_node_set_rotation(node, rotation);
    bough_node_set_scale(node, bough_vec3(scale, scale, scale));
}

static void set_billboard(NifImport *import, const NifBlock *block, BoughNode *node) {
    (void)import;
    BoughBillboardNode *billboard = (BoughBillboardNode *)node;
    const NifRecord *record = &block->record;
    uint32_t mode =
        nif_has(record, "mode") ? nif_uint(record, "mode") & 7 : nif_uint(record, "flags") >> 5 & 3;
    billboard->mode = mode == 1 || mode == 5   ? BOUGH_BILLBOARD_AXIS
                      : mode == 3 || mode == 4 ? BOUGH_BILLBOARD_EYE
                                               : BOUGH_BILLBOARD_SCREEN;
    billboard->rigid = mode != 0 && mode != 3;
}

static void set_switch(NifImport *import, const NifBlock *block, BoughNode *node) {
    (void)import;
    uint32_t index = nif_uint(&block->record, "index");
    ((BoughSwitchNode *)node)->index = index > INT32_MAX ? -1 : (int32_t)index;
}

// Shows each child in turn, once or there and back in its period.
static void set_flip_book(NifImport *import, const NifBlock *block, BoughNode *node) {
    set_switch(import, block, node);
    bool swings = nif_uint(&block->record, "flags") & SWINGS;
    float period = nif_float(&block->record, "period") / (swings ? 2.0F : 1);
    size_t count = bough_nif_value(&block->record, "children")->count;
    void *keys =
        count && period > 0 && isfinite(period) ? nif_new(import, BoughKeyframeController) : NULL;
    bough_nif_set_text(import, keys, "field", "index");
    bough_nif_set_text(import, keys, "interpolation", "step");
    float *times = bough_nif_array(import, keys, "times", NULL, count, 1);
    float *values = bough_nif_array(import, keys, "values", NULL, count, 1);
    if (!times || !values) return;
    for (size_t i = 0; i < count; i++) {
        times[i] = (float)((double)period * (double)i / (double)count);
        values[i] = (float)i;
    }
    BoughTiming *timing = bough_controller_timing(keys);
    timing->end = period;
    timing->repeat = swings ? BOUGH_REPEAT_CYCLE : BOUGH_REPEAT_WRAP;
    bough_nif_append(import, node, "controllers", keys);
}

// Shares of the screen become the distances at which a view of 60 degrees has them.
static void set_screen_ranges(NifImport *import, const NifRecord *levels, BoughLodNode *lod) {
    const NifValue *shares = bough_nif_value(levels, "shares");
    BoughVec2 *ranges = bough_nif_array(import, lod, "ranges", NULL, shares->count + 1, 2);
    if (!ranges) return;
    for (size_t i = 0; i < shares->count; i++)
        ranges[i].y = ranges[i + 1].x =
            nif_float(levels, "radius") * sqrtf(3) / fmaxf(nif_float_at(shares, i), FLT_EPSILON);
    ranges[shares->count].y = FLT_MAX;
}

static void set_lod(NifImport *import, const NifBlock *block, BoughNode *node) {
    BoughLodNode *lod = (BoughLodNode *)node;
    const NifBlock *data = bough_nif_follow(import, block, "levels", "NiLODData");
    const NifRecord *levels = nif_of(data ? data : block);
    lod->units = BOUGH_LOD_NODE_UNITS;
    lod->match = BOUGH_LOD_LAST;
    lod->center = nif_vec3(levels, "center");
    const NifValue *old = bough_nif_value(levels, "old_ranges");
    BoughVec2 *pairs = bough_nif_array(import, lod, "ranges", NULL, old->count, 2);
    for (size_t i = 0; pairs && i < old->count; i++)
        memcpy(&pairs[i], old->bytes + i * old->stride, sizeof *pairs);
    const NifValue *ranges = bough_nif_value(levels, "ranges");
    bough_nif_array(import, lod, "ranges", ranges->bytes, ranges->count, 2);
    if (nif_is(data, "NiScreenLODData")) set_screen_ranges(import, levels, lod);
    // With no data to choose by, it stays the switch that it derives from.
    size_t index = nif_uint(&block->record, "index");
    if (data || !nif_has(&block->record, "levels") ||
        index >= bough_nif_value(&block->record, "children")->count)
        return;
    BoughVec2 *only = bough_nif_array(import, lod, "ranges", NULL, index + 1, 2);
    if (only) only[index].y = FLT_MAX;
}

static void set_sorting(NifImport *import, const NifBlock *block, BoughNode *node) {
    if (nif_uint(&block->record, "sorting") != SORTING_OFF) return;
    BoughOrderState *order = nif_new(import, BoughOrderState);
    if (order) order->sorted = false;
    bough_nif_append(import, node, "states", order);
}

static void hide(NifImport *import, BoughNode *node) {
    bough_nif_check_memory(import, bough_node_set_visible(node, false));
}

static void set_collision(NifImport *import, const NifBlock *block, BoughNode *node) {
    (void)block;
    hide(import, node);
    bough_nif_note(import, node, "hidden_because", "it is collision geometry (RootCollisionNode)");
}

// In perspective, the frustum's sides are slopes.
static void set_camera(NifImport *import, const NifBlock *block, BoughNode *node) {
    (void)import;
    BoughCamera *camera = (BoughCamera *)node;
    const NifRecord *record = &block->record;
    float width = fabsf(nif_float(record, "right") - nif_float(record, "left"));
    float height = fabsf(nif_float(record, "top") - nif_float(record, "bottom"));
    if (nif_uint(record, "orthographic")) camera->projection = BOUGH_PROJECTION_ORTHOGRAPHIC;
    if (height > 0) {
        camera->fov = nif_degrees(2 * (float)bough_atan(height / 2.0));
        camera->height = height;
        camera->aspect = width / height;
    }
    camera->near = nif_float(record, "near");
    camera->far = nif_float(record, "far");
    camera->forward = bough_vec3(1, 0, 0);
}

static void set_light(NifImport *import, const NifBlock *block, BoughNode *node) {
    BoughLight *light = (BoughLight *)node;
    const NifRecord *record = &block->record;
    light->kind = nif_is(block, "NiSpotLight")      ? BOUGH_LIGHT_SPOT
                  : nif_is(block, "NiPointLight")   ? BOUGH_LIGHT_POINT
                  : nif_is(block, "NiAmbientLight") ? BOUGH_LIGHT_AMBIENT
                                                    : BOUGH_LIGHT_DIRECTIONAL;
    light->scope = BOUGH_LIGHT_SCOPE_LISTED;
    light->keeps_headlight = true; // the game has lights of its own
    light->intensity = nif_float(record, "dimmer");
    light->direction = bough_vec3(1, 0, 0);
    light->color = nif_vec3(record, light->kind == BOUGH_LIGHT_AMBIENT ? "ambient" : "diffuse");
    if (light->kind != BOUGH_LIGHT_AMBIENT) light->ambient = nif_vec3(record, "ambient");
    light->specular = nif_vec3(record, "specular");
    if (bough_vec3_length(nif_vec3(record, "attenuation")) > 0)
        light->attenuation = nif_vec3(record, "attenuation");
    if (light->kind == BOUGH_LIGHT_SPOT) {
        light->spot_angle = nif_float(record, "angle");
        light->spot_exponent = nif_float(record, "exponent");
    }
    if (nif_has(record, "on") && !nif_uint(record, "on")) hide(import, node);
}

BoughNode *bough_nif_node(NifImport *import, const NifBlock *block) {
    // The first that the block derives from.
    static const struct {
        const char *block;
        const BoughType *type;
        void (*set)(NifImport *import, const NifBlock *block, BoughNode *node);
    } kinds[] = {
        {"NiGeometry", BOUGH_TYPE(BoughMesh), NULL},
        {"BSTriShape", BOUGH_TYPE(BoughMesh), NULL},
        {"NiBillboardNode", BOUGH_TYPE(BoughBillboardNode), set_billboard},
        {"NiLODNode", BOUGH_TYPE(BoughLodNode), set_lod},
        {"NiFltAnimationNode", BOUGH_TYPE(BoughSwitchNode), set_flip_book},
        {"NiSwitchNode", BOUGH_TYPE(BoughSwitchNode), set_switch},
        {"NiSortAdjustNode", BOUGH_TYPE(BoughNode), set_sorting},
        {"RootCollisionNode", BOUGH_TYPE(BoughNode), set_collision},
        {"NiCamera", BOUGH_TYPE(BoughCamera), set_camera},
        {"NiLight", BOUGH_TYPE(BoughLight), set_light},
        {"NiAVObject", BOUGH_TYPE(BoughNode), NULL},
    };
    size_t kind = 0;
    while (kind + 1 < BOUGH_COUNT_OF(kinds) && !nif_is(block, kinds[kind].block)) kind++;
    BoughNode *node = bough_nif_new(import, kinds[kind].type);
    if (!node) return NULL;
    bough_nif_set_text(import, node, "name", bough_nif_text(import, &block->record, "name"));
    set_transform(import, node, &block->record);
    if (nif_uint(&block->record, "flags") & HIDDEN) hide(import, node);
    if (kinds[kind].set) kinds[kind].set(import, block, node);
    return node;
}
