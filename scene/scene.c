#include "scene.h"

#include "../object/access.h"
#include "node_internal.h"
#include "origin_internal.h"

typedef struct SceneCold {
    BoughObjectCold base;
    BoughSceneOrigin *origin;
} SceneCold;

BoughSceneOrigin *bough_scene_origin(const BoughScene *scene) {
    return ((const SceneCold *)bough_cold(scene))->origin;
}

bool bough_scene_take_origin(BoughScene *scene, BoughSceneOrigin *origin) {
    SceneCold *cold = bough_cold_to_write(scene);
    if (cold) cold->origin = origin;
    return cold;
}

static void finalize(BoughObject *object) {
    BoughSceneOrigin *origin = bough_scene_origin((BoughScene *)object);
    if (origin) origin->free(origin);
}

static bool validate_scene(BoughObject *object, BoughError *error) {
    return ((BoughScene *)object)->root || bough_fail(error, BOUGH_ERROR_INVALID, "it has no root");
}

static bool cloned(BoughObject *copy, BoughObject *original) {
    BoughNode *root = ((BoughScene *)copy)->root;
    return !root || bough_node_cloned(&root->base.base, &((BoughScene *)original)->root->base.base);
}

BOUGH_DEFINE_TYPE(
    BoughScene, BoughObject, .help = "What a file holds", .validate = validate_scene,
    .finalize = finalize,
    .layout = &(const BoughTypeLayout){.cold_size = sizeof(SceneCold), .cloned = cloned},
    BOUGH_FIELDS(BOUGH_CHOICE_FIELD(BoughScene, up, BOUGH_CHOICES("y", "z", "x"),
                                    .flags = BOUGH_FIELD_FIXED, .help = "Which axis points up"),
                 BOUGH_LINK_FIELD(BoughScene, root, LINK, BoughNode, .help = "The top of the tree"),
                 BOUGH_LINK_FIELD(BoughScene, clips, LIST, BoughController,
                                  .help = "Named animations; none plays unless asked to"),
                 BOUGH_ADDED_FIELD(BoughScene, unit, FLOAT, .initial = {1}, .min = 1e-9, .max = 1e9,
                                   .flags = BOUGH_FIELD_FIXED,
                                   .help = "The length of 1, in metres")));

BoughScene *bough_scene_new(void) {
    BoughScene *scene = bough_new(BoughScene);
    BoughNode *root = bough_new(BoughNode);
    bool ok = scene && root && bough_set_link(scene, "root", root, NULL);
    bough_release(root);
    if (!ok) bough_release(scene);
    return ok ? scene : NULL;
}

BoughVec3 bough_scene_up(const BoughScene *scene) {
    return (BoughVec3){(float)(scene->up == BOUGH_UP_X), (float)(scene->up == BOUGH_UP_Y),
                       (float)(scene->up == BOUGH_UP_Z)};
}
