// The Instance and Change types, and what programs call.
#include "instance_internal.h"

#include "../../../object/names_internal.h"

#include <stdatomic.h>

static atomic_bool instances_exist;

void bough_note_instances(void) {
    atomic_store_explicit(&instances_exist, true, memory_order_relaxed);
}

bool bough_instances_may_exist(void) {
    return atomic_load_explicit(&instances_exist, memory_order_relaxed);
}

BoughObject *bough_instance_copy(const BoughInstance *instance, uint32_t part) {
    return bough_weak_target(bough_list_item(&instance->parts, part));
}

BoughObject *bough_instance_part(const BoughInstance *instance, uint32_t part) {
    const BoughSourceTables *tables = bough_source_tables(instance->loaded);
    BoughObject *original = tables && part < tables->count ? tables->parts[part].object : NULL;
    BoughObject *copy = original ? bough_instance_copy(instance, part) : NULL;
    if (copy) return copy->type == original->type ? copy : NULL; // a file may say anything
    return original && !tables->copied[part] ? original : NULL;
}

bool bough_instance_turner(const BoughInstance *instance, BoughNode **turner) {
    const BoughScene *scene = instance->loaded->scene;
    BoughUp up = instance->up ? (BoughUp)(instance->up - 1) : BOUGH_UP_Y;
    float scale = scene->unit / (isnan(instance->unit) ? 1 : instance->unit);
    *turner = NULL;
    if (scene->up == up && scale == 1) return true;
    if (!(*turner = bough_new(BoughNode))) return false;
    if (scene->up != up)
        (*turner)->rotation =
            bough_quat_between(bough_scene_up(scene), bough_scene_up(&(BoughScene){.up = up}));
    (*turner)->scale = bough_vec3(scale, scale, scale);
    return true;
}

static bool counterpart(const BoughObject *holder, const BoughObject *original,
                        BoughObject **copy) {
    const BoughInstance *instance = (const BoughInstance *)holder;
    const BoughSourceTables *tables =
        instance->loaded ? bough_source_tables(instance->loaded) : NULL;
    uint32_t part = tables ? bough_part_number(tables, original) : BOUGH_NO_PART;
    if (part != BOUGH_NO_PART) *copy = bough_instance_part(instance, part);
    return part != BOUGH_NO_PART;
}

static bool shares_field(const BoughObject *object, const BoughField *field) {
    (void)object;
    return field->target == BOUGH_TYPE(BoughSource);
}

static bool validate(BoughObject *object, BoughError *error) {
    const BoughInstance *instance = (const BoughInstance *)object;
    if (!instance->source != !instance->loaded)
        return bough_fail(error, BOUGH_ERROR_INVALID, "%s",
                          instance->loaded
                              ? "it has `loaded`, but no `source`"
                              : "its source has not been read; use bough_instance_new");
    for (size_t i = 0; i < bough_list_size(&instance->links); i++)
        if (((const BoughInstanceLink *)bough_list_item(&instance->links, i))->proxy)
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "once it is loaded, no link can have a proxy");
    if (instance->loaded &&
        bough_list_size(&instance->parts) != bough_list_size(&instance->loaded->parts))
        return bough_fail(error, BOUGH_ERROR_INVALID, "its parts are not as many as its source's");
    return bough_check_cues(instance, error);
}

static uint64_t demand(const BoughObject *object) {
    BoughSource *source = ((const BoughInstance *)object)->loaded;
    return source ? bough_source_clips_demand(source) : 0;
}

#define KEPT "Kept by the instance: "

BOUGH_DEFINE_TYPE(
    BoughInstance, BoughNode, .flags = BOUGH_TYPE_ADDED,
    .help = "Shows another scene file, with changes of its own", .validate = validate,
    .demand = demand,
    .layout = &(const BoughTypeLayout){.shares_field = shares_field, .counterpart = counterpart},
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughInstance, links, LIST, BoughInstanceLink,
                         .help = KEPT "links into its source that are still to be made"),
        BOUGH_FIELD(BoughInstance, source,
                    .help = "A scene file, from the folder of the file that names it"),
        BOUGH_FIELD(BoughInstance, absolute, .flags = BOUGH_FIELD_FIXED,
                    .help = "Whether `source` is saved as an absolute path"),
        BOUGH_CHOICE_FIELD(BoughInstance, up, BOUGH_CHOICES("as_scene", "y", "z", "x"),
                           .flags = BOUGH_FIELD_FIXED,
                           .help = "The axis that its source's up is turned to, when that is read"),
        BOUGH_FIELD(BoughInstance, unit, .flags = BOUGH_FIELD_FIXED | BOUGH_FIELD_OPTIONAL,
                    .min = 1e-9, .max = 1e9,
                    .help = "The metres in 1 that its source is scaled to; unset is the scene's"),
        BOUGH_LINK_FIELD(BoughInstance, play, LIST, BoughCue,
                         .flags = BOUGH_FIELD_SOLE | BOUGH_FIELD_IMPLIED,
                         .changed = bough_cues_changed,
                         .help = "Its source's clips in turn, on the scene's clock"),
        BOUGH_LINK_FIELD(BoughInstance, changes, LIST, BoughChange, .flags = BOUGH_FIELD_IMPLIED,
                         .help = "Made when its source is read; those that find nothing stay here"),
        BOUGH_LINK_FIELD(BoughInstance, loaded, LINK, BoughSource,
                         .help = KEPT "its source, as that was read"),
        BOUGH_LINK_FIELD(BoughInstance, parts, WEAK_LIST, BoughObject,
                         .help = KEPT "its copy of each of the source's parts, if it has one"),
        BOUGH_LINK_FIELD(BoughInstance, mixer, WEAK, BoughMixer,
                         .help = KEPT "the mixer that was made from `play`"),
        BOUGH_FIELD(BoughInstance, spellings,
                    .help = KEPT "how its file named nodes, a line for each"),
        BOUGH_ADDED_FIELD(BoughInstance, length_scale, FLOAT, .flags = BOUGH_FIELD_FIXED,
                          .initial = {1},
                          .help = KEPT "what its source's world lengths were multiplied by")));

BOUGH_DEFINE_TYPE(
    BoughChange, BoughObject, .flags = BOUGH_TYPE_ADDED,
    .help = "What an Instance does to one object of its source",
    BOUGH_FIELDS(
        BOUGH_FIELD(
            BoughChange, node,
            .help = "Names with slashes, each sought below the one before; empty is the root"),
        BOUGH_FIELD(BoughChange, part,
                    .help = "Fields that lead on from the node, as in \"states[0]/texture\""),
        BOUGH_FIELD(BoughChange, remove, .flags = BOUGH_FIELD_FIXED,
                    .help = "Takes a node from its parent, or a controller from its owner"),
        BOUGH_LINK_FIELD(BoughChange, set, LIST, BoughSetting, .flags = BOUGH_FIELD_SETTINGS,
                         .help = "New values of its fields"),
        BOUGH_LINK_FIELD(BoughChange, add, LIST, BoughSetting, .flags = BOUGH_FIELD_SETTINGS,
                         .help = "Objects for the ends of its lists")));

static bool may_remove_nodes(const BoughChange *change) {
    for (size_t i = 0; i < bough_list_size(&change->set); i++)
        if (strcmp(bough_bare_name(bough_name(bough_list_item(&change->set, i))), "children") == 0)
            return true;
    return change->remove;
}

static const char *source_to_copy(const BoughObject *object) {
    const BoughInstance *instance = bough_cast(BoughInstance, object);
    if (!instance || instance->loaded) return NULL;
    for (size_t i = 0; i < bough_list_size(&instance->changes); i++)
        if (may_remove_nodes(bough_list_item(&instance->changes, i))) return NULL;
    return instance->source;
}

static bool always_copies(const BoughObject *object) {
    return bough_is(object, BOUGH_TYPE(BoughNode));
}

__attribute__((constructor)) static void enter_instancing(void) {
    bough_instancing = (BoughInstancing){BOUGH_TYPE(BoughInstance),
                                         &BoughInstance_type.fields[0],
                                         bough_unpack,
                                         bough_write_with_instances,
                                         source_to_copy,
                                         always_copies};
}

static bool unpack_and_validate(BoughReadContext *context, void *top) {
    return bough_unpack(context, top, NULL) && bough_validate(top, context->error);
}

static bool unpack_one(BoughReadContext *context, void *instance) {
    return bough_unpack(context, instance, NULL);
}

// As the file that names the sources, so that paths are from the working folder.
static const char NO_FILE[] = "";

BoughInstance *bough_instance_new(const char *path, const BoughScene *scene,
                                  const BoughLoadOptions *options, BoughError *error) {
    if (!path || !*path) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "an instance needs the path of its source");
        return NULL;
    }
    BoughInstance *instance = bough_object_new(BOUGH_TYPE(BoughInstance), error);
    if (instance && scene) {
        instance->up = scene->up + 1;
        instance->unit = scene->unit;
    }
    if (instance && bough_set_text(instance, "source", path, error) &&
        bough_read_with(NO_FILE, options, unpack_one, instance, error))
        return instance;
    bough_release(instance);
    return NULL;
}

static bool is_loaded(const BoughInstance *instance, BoughError *error) {
    return instance->loaded || bough_fail(error, BOUGH_ERROR_ARGUMENT, "it has no source") ||
           bough_error_in_object(error, instance);
}

BoughNode *bough_instance_find(const BoughInstance *instance, const char *path, BoughError *error) {
    if (!is_loaded(instance, error)) return NULL;
    const BoughSourceTables *tables = bough_source_tables(instance->loaded);
    uint32_t part = 0;
    BoughNode *node = NULL;
    if (!tables)
        bough_fail_memory(error);
    else if (bough_find_part(tables, path, NULL, &part, error) == BOUGH_FOUND &&
             !(node = bough_cast(BoughNode, bough_instance_part(instance, part))))
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "its copy of '%.200s' has been removed", path);
    if (!node) bough_error_in_object(error, instance);
    return node;
}

BoughClip *bough_instance_find_clip(const BoughInstance *instance, const char *name,
                                    BoughError *error) {
    if (!is_loaded(instance, error)) return NULL;
    BoughClip *clip = bough_scene_find_clip(instance->loaded->scene, name, error);
    if (!clip) bough_error_in_object(error, instance);
    return clip;
}

bool bough_instance_is_stale(const BoughInstance *instance) {
    const BoughSource *model = instance->loaded;
    if (!model || !instance->source) return !model != !instance->source;
    return model->path &&
           (strcmp(model->path, instance->source) != 0 || bough_source_has_changed(model));
}

typedef struct Reload {
    BoughReadContext *context;
    BoughObject *original, *copy;
} Reload;

static void warn_not_reloaded(void *data, const char *path, const char *what) {
    bough_read_warn(((Reload *)data)->context, "'%s' is not read again, as %s", path, what);
}

static bool reload(BoughReadContext *context, void *data) {
    Reload *job = data;
    job->context = context;
    if (!bough_validate(job->original, context->error)) return false;
    job->copy = bough_pack(
        job->original, &(BoughPacking){.warn = warn_not_reloaded, .context = job}, context->error);
    return job->copy && unpack_and_validate(context, job->copy);
}

void *bough_clone_reloaded(void *object, const BoughLoadOptions *options, BoughError *error) {
    Reload job = {.original = object};
    if (bough_read_with(NO_FILE, options, reload, &job, error)) return job.copy;
    bough_release(job.copy);
    return NULL;
}
