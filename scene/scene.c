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

// So that a script on a node can find clips by name. False if memory runs out.
static bool tell(BoughNode *root, BoughScene *scene) {
    if (!root || bough_weak_get(bough_node_cold(root)->scene) == scene) return true;
    BoughNodeCold *cold = bough_cold_to_write(root);
    if (cold) bough_weak_release(cold->scene);
    return cold && (cold->scene = bough_weak_new(scene));
}

static bool tell_root(BoughScene *scene) {
    return !bough_list_size(&scene->clips) || tell(scene->root, scene);
}

static bool will_link(BoughObject *object, const BoughField *field, BoughObject *target) {
    BoughScene *scene = (BoughScene *)object;
    if (field->target == BOUGH_TYPE(BoughController)) return tell(scene->root, scene);
    return field->target != BOUGH_TYPE(BoughNode) || !bough_list_size(&scene->clips) ||
           tell((BoughNode *)target, scene);
}

// Loading calls no hook but this.
static bool validate_scene(BoughObject *object, BoughError *error) {
    BoughScene *scene = (BoughScene *)object;
    if (!scene->root) return bough_fail(error, BOUGH_ERROR_INVALID, "it has no root");
    return tell_root(scene) || bough_fail_memory(error);
}

static bool cloned(BoughObject *copy, BoughObject *original) {
    BoughNode *root = ((BoughScene *)copy)->root;
    return !root ||
           (bough_node_cloned(&root->base.base, &((BoughScene *)original)->root->base.base) &&
            tell_root((BoughScene *)copy));
}

BOUGH_DEFINE_TYPE(
    BoughScene, BoughObject, .help = "What a file holds", .validate = validate_scene,
    .finalize = finalize,
    .layout = &(const BoughTypeLayout){.cold_size = sizeof(SceneCold),
                                       .will_link = will_link,
                                       .cloned = cloned},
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
