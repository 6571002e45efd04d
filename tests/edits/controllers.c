// Making controllers of every type, and changing them.
#include "trial.h"

static void *new_keys(Trial *trial, const char *field, size_t width) {
    float values[3 * 4];
    for (size_t i = 0; i < BOUGH_COUNT_OF(values); i++) values[i] = between(trial, 0.5F, 1.5F);
    BoughKeyframeOptions options = {field, .count = 3, .width = width,
                                    .times = (float[]){0, 1, 2.5F}, .values = values};
    options.interpolation =
        one_in(trial, 4) ? BOUGH_INTERPOLATION_STEP : BOUGH_INTERPOLATION_LINEAR;
    options.repeat = (BoughRepeat)below(trial, 3);
    return bough_keyframe_new(&options, NULL);
}

static const char *any_part_of_node(Trial *trial) {
    static const char *const parts[] = {"translation.x", "translation.y", "scale.z"};
    return parts[below(trial, BOUGH_COUNT_OF(parts))];
}

static void *new_wave(Trial *trial, const char *field) {
    BoughWaveController *wave = bough_new(BoughWaveController);
    wave->shape = (BoughWaveShape)below(trial, 4);
    wave->amplitude = 0.25F;
    must(bough_set_text(wave, "field", field, &error));
    return wave;
}

static void *with_angles(Trial *trial, const BoughType *type, const char *field) {
    void *controller = bough_object_new(type, NULL), *keys = new_keys(trial, NULL, 1);
    must(bough_set_link(controller, field, keys, &error));
    bough_release(keys);
    return controller;
}

static void set_points(Trial *trial, BoughPathController *path) {
    BoughVec3 points[4];
    for (size_t i = 0; i < BOUGH_COUNT_OF(points); i++) points[i] = random_vec3(&trial->seed, 3);
    must(bough_set_array(path, "points", points, 2 + below(trial, 3), 3, &error));
}

// Inserts a new object of `type` whose `link` is to `node`.
static void insert_linked(Trial *trial, void *ik, const char *list, const BoughType *type,
                          const char *link, BoughNode *node) {
    void *item = bough_object_new(type, NULL);
    must(bough_set_link(item, link, node, &error));
    insert_anywhere(trial, ik, list, item);
    bough_release(item);
}

static void *new_ik(Trial *trial, BoughNode *node) {
    BoughIkController *ik = bough_new(BoughIkController);
    ik->iterations = 2;
    BoughNode *joint = any_node_under(trial, node);
    insert_linked(trial, ik, "joints", BOUGH_TYPE(BoughIkJoint), "node", node);
    insert_linked(trial, ik, "joints", BOUGH_TYPE(BoughIkJoint), "node", joint);
    insert_linked(trial, ik, "goals", BOUGH_TYPE(BoughIkGoal), "effector",
                  any_node_under(trial, joint));
    return ik;
}

static void *new_node_controller(Trial *trial, BoughNode *node, bool is_track) {
    void *controller = NULL;
    switch (below(trial, 12)) {
    case 0: return new_keys(trial, one_in(trial, 2) ? "translation" : "scale", 3);
    case 1: return new_keys(trial, "rotation", 4);
    case 2: return new_keys(trial, any_part_of_node(trial), 1);
    case 3: return new_wave(trial, any_part_of_node(trial));
    case 4: return bough_new(BoughSpinController);
    case 5: return with_angles(trial, BOUGH_TYPE(BoughEulerController), "y");
    case 6: return with_angles(trial, BOUGH_TYPE(BoughRollController), "angle");
    case 7:
        set_points(trial, controller = bough_new(BoughPathController));
        bough_controller_timing(controller)->repeat = BOUGH_REPEAT_CYCLE;
        return controller;
    case 8:
        if (is_track && !trial->look_at_tracks) return NULL;
        controller = bough_new(BoughLookAtController);
        must(bough_set_link(controller, "at", any_node(trial), &error));
        return controller;
    case 9: return is_track ? NULL : new_ik(trial, node);
    default:
        if (!bough_is(node, BOUGH_TYPE(BoughMesh))) return new_wave(trial, "translation");
        return one_in(trial, 3) ? new_wave(trial, "morph_weights.1")
                                : new_keys(trial, "morph_weights", 1 + below(trial, 3));
    }
}

static void *new_flip(void) {
    BoughFlipController *flip = bough_new(BoughFlipController);
    bough_controller_timing(flip)->repeat = BOUGH_REPEAT_WRAP;
    for (uint32_t width = 1; width <= 3; width++) {
        BoughTexture *texture = bough_texture_new(width, 1, NULL, NULL);
        must(bough_list_append(flip, "textures", texture, &error));
        bough_release(texture);
    }
    return flip;
}

void *new_controller_for(Trial *trial, void *target, bool is_track) {
    const struct {
        const BoughType *type;
        const char *field;
    } numbers[] = {{BOUGH_TYPE(BoughMaterial), "opacity"}, {BOUGH_TYPE(BoughFogState), "density"},
                   {BOUGH_TYPE(BoughUniform), "value.y"},  {BOUGH_TYPE(BoughBox), "size.x"},
                   {BOUGH_TYPE(BoughCylinder), "radius"},  {BOUGH_TYPE(Sail), "size"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(numbers); i++)
        if (bough_is(target, numbers[i].type))
            return one_in(trial, 2) ? new_keys(trial, numbers[i].field, 1)
                                    : new_wave(trial, numbers[i].field);
    if (bough_is(target, BOUGH_TYPE(BoughTextureState))) return new_flip();
    // Files hold no particles, so a copy has only those that its own update makes.
    if (bough_is(target, BOUGH_TYPE(BoughParticles)) && !is_track)
        return bough_new(BoughParticleController);
    return bough_is(target, BOUGH_TYPE(BoughNode)) ? new_node_controller(trial, target, is_track)
                                                   : NULL;
}

static void alter_keys(Trial *trial, BoughKeyframeController *keys, bool on_node) {
    size_t width = bough_keyframe_width(keys);
    if (on_node && width == 1 && one_in(trial, 2))
        must(bough_set_text(keys, "field", any_part_of_node(trial), &error));
    else if (on_node && width == 3 && one_in(trial, 2))
        must(bough_set_text(keys, "field", one_in(trial, 2) ? "translation" : "scale", &error));
    else if (one_in(trial, 2))
        ((float *)bough_edit_array(keys, "values", NULL))[below(trial, 3 * width)] =
            between(trial, 0.5F, 1.5F);
    else
        must(bough_set_text(keys, "interpolation", one_in(trial, 2) ? "linear" : "step", &error));
}

static void alter_path(Trial *trial, BoughPathController *path) {
    switch (below(trial, 4)) {
    case 0: set_points(trial, path); break;
    case 1: must(bough_set_number(path, "closed", !path->closed, &error)); break;
    case 2: must(bough_set_number(path, "follow", !path->follow, &error)); break;
    default: path->follow = !path->follow;
    }
}

void alter_controller(Trial *trial, void *controller) {
    bool on_node = bough_is(bough_controller_target(controller), BOUGH_TYPE(BoughNode));
    if (bough_is(controller, BOUGH_TYPE(BoughKeyframeController))) {
        alter_keys(trial, controller, on_node);
    } else if (bough_is(controller, BOUGH_TYPE(BoughPathController))) {
        alter_path(trial, controller);
    } else if (bough_is(controller, BOUGH_TYPE(BoughWaveController)) && on_node) {
        must(bough_set_text(controller, "field", any_part_of_node(trial), &error));
    } else if (bough_is(controller, BOUGH_TYPE(BoughLookAtController))) {
        must(bough_set_link(controller, "at", any_node(trial), &error));
    } else if (bough_is(controller, BOUGH_TYPE(BoughIkController))) {
        if (one_in(trial, 2)) remove_any(trial, controller, "joints");
        if (one_in(trial, 2))
            insert_linked(trial, controller, "joints", BOUGH_TYPE(BoughIkJoint), "node",
                          any_node(trial));
    } else {
        bough_controller_timing(controller)->phase = between(trial, -1, 1);
    }
}
