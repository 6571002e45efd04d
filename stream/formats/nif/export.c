// Chooses how a scene becomes a NIF, and which files go with it.
#include "../../../object/platform/path_internal.h"
#include "../../../object/user_data.h"
#include "export_internal.h"
#include "text_internal.h"

static void start_file(NifExport *out, NifFile *file, uint32_t version) {
    uint32_t bethesda = version == NIF_OBLIVION ? 11 : 0;
    bough_nif_start(file, version, bethesda, bethesda, out->context->error);
    out->file = file;
}

static void end_file(NifExport *out, NifFile *file) {
    out->context->failed |= file->failed;
    bough_nif_free(file);
    out->file = &out->store;
}

static BoughAffine upright(const BoughScene *scene) {
    BoughVec3 up = scene ? bough_scene_up(scene) : bough_vec3(0, 1, 0);
    float unit = scene ? scene->unit : 1;
    return bough_affine_compose(bough_vec3(0, 0, 0), bough_quat_between(up, bough_vec3(0, 0, 1)),
                                bough_vec3(unit, unit, unit));
}

// Games replace the transform of a file's root, and look for the rest on it.
static bool can_be_root(const NifExport *out, const BoughAffine *turn) {
    const NifPlaced *top = out->placed;
    return bough_is_exactly(out->plan.top, BOUGH_TYPE(BoughNode)) && !out->takes.count &&
           bough_nif_is_identity(turn) && bough_nif_is_identity(&top->local);
}

static void make_model(NifExport *out, NifMotion motion) {
    NifFile *file = out->file;
    BoughAffine turn = out->turn;
    NifBlock *turned = NULL;
    out->root = NULL;
    out->morphers.count = 0;
    bough_map_clear(&out->blocks);
    bough_free(out->properties.entries);
    out->properties = (BoughDictionary){0};
    if (!nif_is_well(out)) return;
    if (!can_be_root(out, &turn)) {
        // Morrowind starts by themselves only the controllers under such a node.
        bool plays = file->version == NIF_MORROWIND && out->takes.count && !nif_has_clips(out);
        out->root = bough_nif_add_spatial(out, "NiNode", "Scene Root");
        turned = bough_nif_add_spatial(out, plays ? "NiBSAnimationNode" : "NiNode",
                                       "Scene Root NonAccum");
        if (plays) bough_nif_put_uint(file, nif_fields(turned), "flags", 0x2A);
        bough_nif_append_link(file, nif_fields(out->root), "children", turned);
    }
    // A sequence may move the node below the root, so the turn has another.
    if (turned && !bough_nif_is_identity(&turn)) {
        NifBlock *inner = bough_nif_add_spatial(out, "NiNode", "Upright");
        bough_nif_put_placement(out, nif_fields(inner), &turn, NULL);
        bough_nif_append_link(file, nif_fields(turned), "children", inner);
        turned = inner;
    }
    NifBlock *top = bough_nif_export_nodes(out);
    bough_nif_append_link(file, nif_fields(turned), "children", top);
    bough_nif_add_root(file, out->root);
    bough_nif_export_animation(out, motion);
}

// By way of the bytes, which numbers the blocks as the NIF would.
static void send_text(BoughWriteContext *context, BoughBytes bytes) {
    NifFile file;
    context->failed |= !bough_nif_reopen(&file, bytes.data, bytes.size, context->error) ||
                       !bough_nif_write_text(context, &file);
    bough_nif_free(&file);
}

// As the model if `name` is NULL.
static void send_file(NifExport *out, const char *name) {
    BoughBytes bytes = {0};
    if (nif_is_well(out) && bough_nif_write(out->file, &bytes) && name) {
        bough_nif_add_companion(out, name, bytes);
        return;
    }
    if (nif_is_well(out) && out->as_text)
        send_text(out->context, bytes);
    else if (nif_is_well(out))
        bough_write_bytes(out->context, bytes.data, bytes.size);
    bough_free(bytes.data);
}

static void write_model(NifExport *out, uint32_t version, NifMotion motion, const char *name) {
    NifFile file;
    start_file(out, &file, version);
    make_model(out, motion);
    send_file(out, name);
    end_file(out, &file);
}

static void write_kf(NifExport *out, uint32_t version, size_t take, const char *name) {
    NifFile file;
    start_file(out, &file, version);
    bough_nif_export_kf(out, take);
    send_file(out, name);
    end_file(out, &file);
}

// Tracks are named after the model's shapes, so that is made and thrown away.
static void write_only_kf(NifExport *out, uint32_t version) {
    if (!out->takes.count) {
        out->context->failed = !bough_fail(out->context->error, BOUGH_ERROR_ARGUMENT,
                                           "the scene has no animation for a KF file to hold");
        return;
    }
    NifFile file;
    start_file(out, &file, version);
    make_model(out, NIF_NO_CLIPS);
    end_file(out, &file);
    while (out->companions.count)
        bough_free(out->companions.items[--out->companions.count].bytes.data);
    for (size_t i = 0; version == NIF_MORROWIND && i < out->plan.entries.count; i++)
        if (out->placed[i].runs[BOUGH_GLTF_WEIGHTS] || out->placed[i].runs[BOUGH_GLTF_PRESENCE])
            NIF_LOSE(out, out->plan.entries.items[i].node,
                     "morphs and blinking, which in this version only the model can hold");
    write_kf(out, version, NIF_TIMELINE, NULL);
}

static void write_with_kf(NifExport *out, uint32_t version) {
    const char *stem = bough_nif_stem(out);
    if (version == NIF_MORROWIND) {
        write_model(out, version, NIF_ALL_MOTION, NULL);
        write_model(out, version, NIF_NO_CLIPS, bough_nif_print(out, "x%s.nif", stem));
        write_kf(out, version, NIF_TIMELINE, bough_nif_print(out, "x%s.kf", stem));
        return;
    }
    write_model(out, version, NIF_NO_CLIPS, NULL);
    for (size_t i = 0; i < out->takes.count; i++)
        write_kf(out, version, i, bough_nif_print(out, "%s_%s.kf", stem, out->takes.items[i].name));
}

static void name_scene_losses(NifExport *out, const BoughScene *scene) {
    for (size_t i = 0; scene && i < bough_list_count(scene, "user_data"); i++) {
        const BoughUserData *entry = bough_list_at(scene, "user_data", i);
        const char *key = bough_name(entry);
        if (entry->text && (!strcmp(key, "dropped") || !strcmp(key, "unknown")))
            NIF_LOSE(out, NULL, "%.100s, which was dropped in reading", entry->text);
        else if (strncmp(key, "source_", 7) != 0)
            NIF_LOSE(out, entry, "the scene's own user data");
    }
}

static void choose_marks(NifExport *out, const BoughScene *scene, uint32_t version) {
    const BoughNode *node = NULL;
    size_t count = bough_nif_find_text_keys(scene, &node);
    if (count == 1 && version == NIF_MORROWIND && bough_nif_marks_all_clips(out, scene, node)) {
        out->marked = node;
        out->has_marked_clips = bough_list_count(scene, "clips");
    } else if (count) {
        NIF_LOSE(out, node, "any text keys that lie outside every clip");
    }
}

static void write_anew(NifExport *out, BoughObject *object, uint32_t version, bool kf_files) {
    const char *path = out->context->path;
    const BoughScene *scene = bough_cast(BoughScene, object);
    out->turn = upright(scene);
    choose_marks(out, scene, version);
    bough_nif_claim(out, &out->node_names, "Scene Root");
    bough_nif_claim(out, &out->node_names, "Scene Root NonAccum");
    bough_nif_claim(out, &out->node_names, "Upright");
    bough_nif_plan(out, out->marked ? (BoughObject *)scene->root : object, &out->turn);
    name_scene_losses(out, scene);
    if (!nif_is_well(out)) return;
    if (path && bough_path_has_suffix(path, "kf"))
        write_only_kf(out, version);
    else if (kf_files && nif_has_clips(out))
        write_with_kf(out, version);
    else
        write_model(out, version, NIF_ALL_MOTION, NULL);
}

// False if the scene's file is of another version than the one that is wanted.
static bool write_again(NifExport *out, BoughObject *object, uint32_t version) {
    const NifOrigin *origin = bough_nif_origin(object);
    if (!origin) return false;
    NifFile file;
    out->file = &file;
    bool fits = !bough_nif_reopen(&file, origin->bytes, origin->size, out->context->error) ||
                !version || file.version == version;
    if (fits) {
        if (nif_is_well(out)) bough_nif_export_edits(out, (BoughScene *)object);
        send_file(out, NULL);
    }
    end_file(out, &file);
    return fits;
}

static void free_export(NifExport *out) {
    bough_nif_free_plan(out);
    bough_gltf_free_writer(&out->plan);
    for (size_t i = 0; i < out->companions.count; i++)
        bough_free(out->companions.items[i].bytes.data);
    void *blocks[] = {out->blocks.entries,     out->properties.entries, out->texture_names.entries,
                      out->node_names.entries, out->clip_names.entries, out->file_names.entries,
                      out->companions.items,   out->takes.items,        out->morphers.items,
                      out->models.entries};
    for (size_t i = 0; i < BOUGH_COUNT_OF(blocks); i++) bough_free(blocks[i]);
    bough_nif_free(&out->store);
}

typedef enum Form {
    ONE_FILE,
    WITH_KF_FILES,
    AS_TEXT
} Form;

// `version` is 0 for that of the scene's own file.
static bool export_as(BoughWriteContext *context, BoughObject *object, uint32_t version,
                      Form form) {
    bool kf_files = form == WITH_KF_FILES;
    if (!bough_is(object, BOUGH_TYPE(BoughScene)) && !bough_is(object, BOUGH_TYPE(BoughNode)))
        return bough_fail(context->error, BOUGH_ERROR_ARGUMENT,
                          "only a scene or a node can be saved as a NIF");
    if (!version && !bough_nif_origin(object))
        return bough_fail(context->error, BOUGH_ERROR_ARGUMENT,
                          "the scene was not read from a NIF, so it needs a version: 4.0.0.2 or "
                          "20.0.0.5 (--nif-version, or a format such as \"nif-4.0.0.2\")");
    if (kf_files && !context->path)
        return bough_fail(context->error, BOUGH_ERROR_ARGUMENT,
                          "KF files go beside the model, so that must be saved to a path");
    NifExport out = {.context = context, .store.error = context->error, .as_text = form == AS_TEXT};
    out.file = &out.store;
    out.plan = (BoughGltfWriter){.context = context, .losses = json_object()};
    const char *path = context->path;
    bool wants_kf = kf_files || (version && path && bough_path_has_suffix(path, "kf"));
    if (nif_had_memory(&out, out.plan.losses) && (wants_kf || !write_again(&out, object, version)))
        write_anew(&out, object, version, kf_files);
    if (nif_is_well(&out)) bough_gltf_report_losses(&out.plan);
    // The caller may call the save off at those warnings.
    bool ok =
        nif_is_well(&out) && bough_write_progress(context, 1) && bough_nif_write_companions(&out);
    free_export(&out);
    return ok;
}

bool bough_nif_export(BoughWriteContext *context, BoughObject *object) {
    return export_as(context, object, 0, ONE_FILE);
}

bool bough_nif_export_text(BoughWriteContext *context, BoughObject *object) {
    return export_as(context, object, 0, AS_TEXT);
}

// The suffix of a format that has none is its name.
static bool export_by_name(BoughWriteContext *context, BoughObject *object) {
    return export_as(context, object,
                     strstr(context->suffix, "4.0.0.2") ? NIF_MORROWIND : NIF_OBLIVION,
                     strstr(context->suffix, "+kf") ? WITH_KF_FILES : ONE_FILE);
}

static BoughFormat *const versions[] = {
    &(BoughFormat){.name = "nif-4.0.0.2"}, &(BoughFormat){.name = "nif-4.0.0.2+kf"},
    &(BoughFormat){.name = "nif-20.0.0.5"}, &(BoughFormat){.name = "nif-20.0.0.5+kf"}};

__attribute__((constructor)) static void enter_versions(void) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(versions); i++) {
        versions[i]->write = export_by_name;
        versions[i]->built_in = true;
        bough_format_register(versions[i]);
    }
}
