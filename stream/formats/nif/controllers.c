// Controllers, and the tracks of sequences: what each drives in Bough.
#include "../../../object/containers/vector_internal.h"
#include "../../../object/text/string_internal.h"
#include "../../../scene/light.h"
#include "../../../scene/material.h"
#include "../../../scene/mesh.h"
#include "import_internal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ACTIVE = 1 << 3,
    MANAGED = 1 << 5,
};

void bough_nif_set_timing(void *controller, const NifRecord *record, uint32_t cycle) {
    *bough_controller_timing(controller) = (BoughTiming){
        .start = nif_float(record, "start"),
        .end = nif_float(record, "stop"),
        .frequency = nif_float(record, "frequency"),
        .phase = nif_float(record, "phase"),
        .repeat = cycle == 0   ? BOUGH_REPEAT_WRAP
                  : cycle == 1 ? BOUGH_REPEAT_CYCLE
                               : BOUGH_REPEAT_CLAMP,
        .wrap_end = BOUGH_WRAP_END_HOLD,
        .precision = BOUGH_PRECISION_FLOAT,
        .active = true,
    };
}

void bough_nif_attach(NifImport *import, const NifDrive *drive, void *controller, void *target) {
    if (!controller || !target || import->failed) return;
    bough_nif_attribute(import, controller, drive->controller, drive->source);
    if (drive->own_time) {
        uint32_t flags = nif_uint(&drive->controller->record, "flags");
        bough_nif_set_timing(controller, &drive->controller->record, flags >> 1 & 3);
        bough_controller_timing(controller)->active = flags & ACTIVE || drive->always_active;
    }
    if (drive->clip) {
        bough_nif_check(import,
                        bough_clip_add_track(drive->clip, controller, target, import->error));
        return;
    }
    bough_nif_append(import, target, "controllers", controller);
    bough_nif_check_memory(import, BOUGH_PUSH(import->timeline, controller));
}

BoughNode *bough_nif_target(NifImport *import, const NifDrive *drive, const BoughType *type) {
    if (drive->node || !drive->node_name || !*drive->node_name)
        return bough_object_cast(drive->node, type);
    // A name may need stand-ins of several types, which all bind to the one node.
    size_t size = strlen(drive->node_name) + 2;
    char *key = bough_nif_scratch(import, size, 1);
    if (key) snprintf(key, size, "%c%s", *bough_type_name(type), drive->node_name);
    void **stand_in = bough_nif_name(import, &import->stand_ins, key);
    if (!stand_in || *stand_in) return stand_in ? *stand_in : NULL;
    if (import->stand_ins.count == 1)
        bough_nif_note(import, import->scene->root, "rotation_replaces_matrix", NULL);
    *stand_in = bough_nif_new(import, type);
    bough_nif_set_text(import, *stand_in, "name", drive->node_name);
    bough_nif_append(import, import->scene->root, "children", *stand_in);
    return *stand_in;
}

void *bough_nif_target_state(NifImport *import, const NifDrive *drive, BoughStateKind kind) {
    BoughNode *node = bough_nif_target(import, drive, BOUGH_TYPE(BoughNode));
    for (size_t i = node ? bough_list_count(node, "states") : 0;
         i-- > 0 && bough_nif_spend(import, 1);)
        if (bough_state_kind(bough_list_at(node, "states", i)) == kind)
            return bough_list_at(node, "states", i);
    if (!node || drive->node) return NULL;
    bool is_texture = kind >= BOUGH_STATE_TEXTURE;
    void *state = bough_nif_new(import, is_texture ? BOUGH_TYPE(BoughTextureState)
                                                   : BOUGH_TYPE(BoughMaterial));
    if (state && is_texture) ((BoughTextureState *)state)->stage = kind - BOUGH_STATE_TEXTURE;
    bough_nif_append(import, node, "states", state);
    return state;
}

static bool drive_field(NifImport *import, const NifDrive *drive, void *target,
                        NifChannel channel) {
    if (target)
        bough_nif_attach(import, drive, bough_nif_curve(import, drive->source, channel), target);
    return target;
}

void bough_nif_clear_matrix(NifImport *import, const NifDrive *drive, BoughNode *node) {
    BoughAffine identity = bough_affine_identity(), matrix = identity;
    if (node) bough_get_floats(node, "matrix", (float *)matrix.rows, 12);
    if (!memcmp(&matrix, &identity, sizeof matrix)) return;
    void *keys = nif_new(import, BoughKeyframeController);
    bough_nif_set_text(import, keys, "field", "matrix");
    bough_nif_array(import, keys, "times", NULL, 1, 1);
    bough_nif_array(import, keys, "values", identity.rows, 1, 12);
    bough_nif_attach(import, drive, keys, node);
}

static bool animate_transform(NifImport *import, const NifDrive *drive) {
    if (nif_is(drive->source, "NiPathInterpolator"))
        return bough_nif_animate_path(import, drive, drive->source);
    if (nif_is(drive->source, "NiLookAtInterpolator"))
        return bough_nif_animate_look_at(import, drive, drive->source);
    BoughNode *node = bough_nif_target(import, drive, BOUGH_TYPE(BoughNode));
    if (!node) return false;
    void *curves[3];
    bough_nif_transform_curves(import, drive->source, curves);
    for (size_t i = 0; i < 3; i++) bough_nif_attach(import, drive, curves[i], node);
    if (curves[1]) bough_nif_clear_matrix(import, drive, node);
    return true;
}

static bool animate_visibility(NifImport *import, const NifDrive *drive) {
    if (nif_is(bough_nif_recall(import, drive->node), "RootCollisionNode")) return false;
    return drive_field(import, drive, bough_nif_target(import, drive, BOUGH_TYPE(BoughNode)),
                       (NifChannel){.field = "visible", .shape = NIF_FLAG});
}

static bool animate_alpha(NifImport *import, const NifDrive *drive) {
    return drive_field(import, drive, bough_nif_target_state(import, drive, BOUGH_STATE_MATERIAL),
                       (NifChannel){.field = "opacity"});
}

// By the controller's field, or its flags before that, or else the track's word for it.
static uint32_t which_color(const NifDrive *drive, const char *const *words, uint32_t count) {
    const NifRecord *record = nif_of(drive->controller);
    if (record)
        return nif_has(record, "color") ? nif_uint(record, "color")
                                        : nif_uint(record, "flags") >> 4 & (count - 1);
    uint32_t color = 0;
    while (color < count && bough_casecmp(words[color], drive->detail) != 0) color++;
    return color;
}

static bool animate_material_color(NifImport *import, const NifDrive *drive) {
    static const char *const fields[] = {"ambient", "diffuse", "specular", "emissive"};
    uint32_t color = which_color(drive, (const char *[]){"AMB", "DIFF", "SPEC", "SELF_ILLUM"}, 4);
    if (color >= BOUGH_COUNT_OF(fields)) return false;
    import->has_highlights |= color == 2 && drive->node;
    return drive_field(
        import, drive, bough_nif_target_state(import, drive, BOUGH_STATE_MATERIAL),
        (NifChannel){.field = fields[color], .shape = color == 1 ? NIF_OPAQUE : NIF_POINT});
}

static bool animate_light_color(NifImport *import, const NifDrive *drive) {
    bool ambient = which_color(drive, (const char *[]){"Diffuse", "Ambient"}, 2) == 1;
    BoughLight *light = (BoughLight *)bough_nif_target(import, drive, BOUGH_TYPE(BoughLight));
    if (light && light->kind == BOUGH_LIGHT_AMBIENT) {
        if (!ambient) return false;
        ambient = false;
    }
    return drive_field(import, drive, light,
                       (NifChannel){.field = ambient ? "ambient" : "color", .shape = NIF_POINT});
}

static bool animate_dimmer(NifImport *import, const NifDrive *drive) {
    return drive_field(import, drive, bough_nif_target(import, drive, BOUGH_TYPE(BoughLight)),
                       (NifChannel){.field = "intensity"});
}

// The first target is the base, which has no weight.
static void animate_weight(NifImport *import, const NifDrive *drive, BoughNode *mesh, size_t target,
                           const NifBlock *source, const NifRecord *own_keys) {
    char field[40];
    snprintf(field, sizeof field, "morph_weights.%zu", target - 1);
    NifChannel channel = {.field = field};
    void *keys = source ? bough_nif_curve(import, source, channel)
                        : bough_nif_keys(import, own_keys, channel);
    if (target && target <= UINT16_MAX) bough_nif_attach(import, drive, keys, mesh);
}

// A track names its target. A KF file cannot know those names, but lists them in their order.
static size_t target_of_track(NifImport *import, const NifDrive *drive, const NifValue *morphs) {
    for (size_t i = 0; *drive->part && i < morphs->count && bough_nif_spend(import, 1); i++)
        if (!strcmp(bough_nif_text(import, &morphs->records[i], "name"), drive->part)) return i;
    char *end;
    size_t number = strtoul(drive->part, &end, 10);
    return *drive->part && !*end ? number : drive->repeats;
}

static bool animate_morphs(NifImport *import, const NifDrive *drive) {
    BoughNode *mesh = bough_nif_target(import, drive, BOUGH_TYPE(BoughMesh));
    const NifBlock *shape = mesh ? bough_nif_recall(import, mesh) : NULL;
    const NifBlock *data = shape ? bough_nif_morphs(import, shape) : NULL;
    if (!mesh || (shape && !data)) return false;
    const NifValue *morphs = bough_nif_value(nif_of(data), "morphs");
    if (!drive->own_time) {
        animate_weight(import, drive, mesh, target_of_track(import, drive, morphs), drive->source,
                       NULL);
        return true;
    }
    if (!data)
        morphs = bough_nif_value(
            nif_is(drive->source, "NiMorphData") ? nif_of(nif_keep(import, drive->source)) : NULL,
            "morphs");
    const NifValue *weights = bough_nif_value(&drive->controller->record, "weights");
    for (size_t i = 0; i < morphs->count && bough_nif_spend(import, 1); i++)
        animate_weight(import, drive, mesh, i,
                       bough_nif_peek(import, drive->controller, weights, i, "NiInterpolator"),
                       &morphs->records[i]);
    return true;
}

static bool animate_path(NifImport *import, const NifDrive *drive) {
    return drive->controller && bough_nif_animate_path(import, drive, drive->controller);
}

static bool animate_look_at(NifImport *import, const NifDrive *drive) {
    return drive->controller && bough_nif_animate_look_at(import, drive, drive->controller);
}

// These only serve sequences and particles, which Bough runs without them.
static bool needs_nothing(NifImport *import, const NifDrive *drive) {
    (void)import, (void)drive;
    return true;
}

void bough_nif_animate(NifImport *import, const NifDrive *drive) {
    static const struct {
        const char *type;
        bool (*animate)(NifImport *import, const NifDrive *drive);
    } kinds[] = {
        {"NiKeyframeController", animate_transform},
        {"NiVisController", animate_visibility},
        {"NiAlphaController", animate_alpha},
        {"NiMaterialColorController", animate_material_color},
        {"NiLightColorController", animate_light_color},
        {"NiLightDimmerController", animate_dimmer},
        {"NiGeomMorpherController", animate_morphs},
        {"NiUVController", bough_nif_animate_texture},
        {"NiFlipController", bough_nif_animate_texture},
        {"NiTextureTransformController", bough_nif_animate_texture},
        {"NiPathController", animate_path},
        {"NiLookAtController", animate_look_at},
        {"NiRollController", bough_nif_animate_roll},
        {"NiParticleSystemController", bough_nif_animate_particles},
        {"NiPSysEmitterCtlr", bough_nif_animate_particles},
        {"NiPSysUpdateCtlr", needs_nothing},
        {"NiControllerManager", needs_nothing},
        {"NiMultiTargetTransformController", needs_nothing},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds) && !import->failed; i++)
        if (bough_nif_derives(drive->type, kinds[i].type) && kinds[i].animate(import, drive))
            nif_keep(import, drive->controller);
}

NifDrive bough_nif_own_drive(NifImport *import, const NifBlock *controller, BoughNode *node) {
    const NifRecord *record = &controller->record;
    const NifValue *link =
        bough_nif_value(record, nif_has(record, "data") ? "data" : "interpolator");
    return (NifDrive){.type = controller->type,
                      .controller = controller,
                      .source = bough_nif_peek(import, controller, link, 0, "NiObject"),
                      .gate = bough_nif_peek(import, controller, bough_nif_value(record, "gate"), 0,
                                             "NiInterpolator"),
                      .node = node,
                      .detail = "",
                      .part = "",
                      .own_time = true};
}

// One that a manager drives has its keys in the sequences.
static bool is_managed(const NifImport *import, const NifDrive *drive) {
    return nif_is(drive->source, "NiBlendInterpolator") ||
           (import->file->version >= NIF_VERSION(10, 1, 0, 104) &&
            nif_uint(&drive->controller->record, "flags") & MANAGED &&
            nif_is(drive->controller, "NiInterpController"));
}

void bough_nif_add_controllers(NifImport *import, const NifBlock *owner, BoughNode *node) {
    // A roll builds on a look-at, wherever the two are in the chain.
    for (int rolls = 0; rolls < 2; rolls++) {
        NifChain chain = {.block = owner, .link = "controller", .type = "NiTimeController"};
        for (const NifBlock *controller; (controller = bough_nif_next(import, &chain));) {
            if (nif_is(controller, "NiRollController") != rolls) continue;
            NifDrive drive = bough_nif_own_drive(import, controller, node);
            if (is_managed(import, &drive))
                nif_keep(import, controller);
            else
                bough_nif_animate(import, &drive);
        }
    }
}
