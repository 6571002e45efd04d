// Turning a parsed NIF file into a scene.
//
// The first failure sticks: it sets `failed` and the error, and the calls below then do nothing
// and return NULL. They also do nothing for a NULL object. So code goes straight on, and looks
// only before it touches an object's members.
#pragma once

#include "../../../controllers/clip.h"
#include "../../../controllers/keyframe.h"
#include "../../../object/access.h"
#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/texture_state.h"
#include "file_internal.h"

enum {
    NIF_UV_SETS = 3 // that a geometry keeps
};

// A block in the tree. One that has several parents is placed under each.
typedef struct NifInstance {
    const NifBlock *block;
    BoughNode *node;
    size_t parent;   // among the instances; SIZE_MAX for none
    uint32_t stages; // the texture stages in force here, a bit for each
} NifInstance;

// What has become of a block.
typedef struct NifSlot {
    bool kept, warned;
    bool open;      // while the nodes below it are being counted
    void *object;   // its first node, its geometry or its texture; a property's NifStates
    uint64_t nodes; // that placing it makes, once counted
} NifSlot;

typedef struct NifAttribution {
    const void *object;
    const NifBlock *block, *keys;
} NifAttribution;

typedef struct NifImport {
    NifFile *file;
    BoughReadContext *context;
    BoughError *error;
    bool failed;

    BoughScene *scene;
    NifSlot *slots;
    BOUGH_VECTOR(void *) made; // each with a reference that is dropped at the end
    BOUGH_VECTOR(NifInstance) instances;
    BOUGH_VECTOR(NifAttribution) attributions;
    BoughMap sources;          // each node's block, and each texture state's Map record
    BoughDictionary nodes;     // by name, for sequences
    BoughDictionary stand_ins; // the same for the nodes that a KF file only names
    BOUGH_VECTOR(BoughController *) timeline; // those that run without a clip
    BOUGH_VECTOR(const NifBlock *) text_keys; // which mark out clips on that timeline
    struct NifTextureSearch *search;
    bool has_vertex_colors, has_highlights;
    size_t most_uv_sets;
    uint32_t highest_uv_set; // that a texture asks for
} NifImport;

// import.c

// Notes a failure that has set the error. Returns whether all is still well.
bool bough_nif_check(NifImport *import, bool ok);
// The same for a call that fails only for lack of memory, and sets no error.
bool bough_nif_check_memory(NifImport *import, bool ok);
void bough_nif_fail(NifImport *import, const NifBlock *block, const char *format, ...)
    BOUGH_PRINTF(3, 4);
// A block is warned of once.
void bough_nif_warn(NifImport *import, const NifBlock *block, const char *format, ...)
    BOUGH_PRINTF(3, 4);
// Counts work that the file can ask for many times over against the limit on objects.
bool bough_nif_spend(NifImport *import, uint64_t objects);
// The same against the limit on bytes.
bool bough_nif_spend_bytes(NifImport *import, uint64_t bytes);

// All that these return is borrowed from the import.
void *bough_nif_new(NifImport *import, const BoughType *type);
#define nif_new(import, Struct) ((Struct *)bough_nif_new(import, BOUGH_TYPE(Struct)))
void *bough_nif_clone(NifImport *import, const void *object);
void *bough_nif_scratch(NifImport *import, size_t count, size_t size);
// Never NULL.
const char *bough_nif_text(NifImport *import, const NifRecord *record, const char *name);
// Gives the object an array, copied from `data` or else zeroed, and returns it to be written.
void *bough_nif_array(NifImport *import, void *object, const char *field, const void *data,
                      size_t rows, size_t width);
void bough_nif_set_text(NifImport *import, void *object, const char *field, const char *text);
void bough_nif_set_link(NifImport *import, void *object, const char *field, void *target);
void bough_nif_append(NifImport *import, void *object, const char *field, void *target);

// The block that item `index` of `links` points to, if it is of this type. Another type is warned
// of, in the name of `from`.
const NifBlock *bough_nif_peek(NifImport *import, const NifBlock *from, const NifValue *links,
                               size_t index, const char *type);
// The same for a block's single link, whose target then counts as kept.
const NifBlock *bough_nif_follow(NifImport *import, const NifBlock *from, const char *link,
                                 const char *type);

// The blocks that each link to the `next`. Start with the owner, its link to the first, and
// their type.
typedef struct NifChain {
    const NifBlock *block;
    const char *link, *type;
    const NifBlock *noted;
    size_t steps, note_at;
} NifChain;

const NifBlock *bough_nif_next(NifImport *import, NifChain *chain);

// Where the pointer for this name is, until another is added; at first it is NULL. `name` must
// last. Returns NULL after a failure.
void **bough_nif_name(NifImport *import, BoughDictionary *names, const char *name);
void *bough_nif_named(const BoughDictionary *names, const char *name);
// For `sources`.
void bough_nif_remember(NifImport *import, const void *object, const void *source);
const void *bough_nif_recall(const NifImport *import, const void *object);

// origin.c: notes which blocks an object is from, for writing. Any of the three may be NULL.
void bough_nif_attribute(NifImport *import, const void *object, const NifBlock *block,
                         const NifBlock *keys);
// Once the scene is whole.
void bough_nif_keep_origin(NifImport *import, const uint8_t *bytes, size_t size);

static inline NifSlot *nif_slot(const NifImport *import, const NifBlock *block) {
    return &import->slots[block->index];
}

static inline const NifBlock *nif_keep(const NifImport *import, const NifBlock *block) {
    if (block) nif_slot(import, block)->kept = true;
    return block;
}

// NULL for NULL, so that a missing block reads as one that has no values.
static inline const NifRecord *nif_of(const NifBlock *block) {
    return block ? &block->record : NULL;
}

// The node that a link points to, if it is in the tree.
static inline BoughNode *nif_node_at(NifImport *import, const NifBlock *from, const NifValue *links,
                                     size_t index) {
    const NifBlock *block = bough_nif_peek(import, from, links, index, "NiAVObject");
    return block ? nif_slot(import, block)->object : NULL;
}

static inline BoughNode *nif_linked_node(NifImport *import, const NifBlock *from,
                                         const char *link) {
    return nif_node_at(import, from, bough_nif_value(nif_of(from), link), 0);
}

static inline float nif_degrees(float radians) {
    return (float)(radians * 180.0 / BOUGH_PI);
}

// The scene, in the order that they run

// Makes the scene's root, and the instances.
void bough_nif_build_tree(NifImport *import);
// A node of the type that suits the block, with its name and transform.
BoughNode *bough_nif_node(NifImport *import, const NifBlock *block);
// A record's rotation, scale and translation.
BoughAffine bough_nif_placement(const NifRecord *record);
void bough_nif_add_extra_block(NifImport *import, void *object, const NifBlock *block);
void bough_nif_add_extra_data(NifImport *import, const NifBlock *block, void *object);
// Adds an entry of user data, even if the key is taken.
void *bough_nif_note(NifImport *import, void *object, const char *key, const char *text);
// Hides what only the game's editor shows.
void bough_nif_hide_markers(NifImport *import);
void bough_nif_add_states(NifImport *import, NifInstance *instance);
void bough_nif_add_effects(NifImport *import, const NifInstance *instance);
// Where NetImmerse's defaults are not Bough's.
void bough_nif_add_default_states(NifImport *import);
void bough_nif_add_geometry(NifImport *import, const NifInstance *instance);
void bough_nif_add_packed_shape(NifImport *import, const NifInstance *instance);
// For a lighting or effect shader. Returns how many there are.
size_t bough_nif_skyrim_states(NifImport *import, const NifBlock *block, void *states[5]);
// The NiMorphData of a shape, if it has one that fits.
const NifBlock *bough_nif_morphs(NifImport *import, const NifBlock *shape);
void bough_nif_add_skin(NifImport *import, const NifBlock *block, BoughNode *mesh, void *geometry);
// The batches of a skin's partition; empty if it has none.
const NifValue *bough_nif_batches(NifImport *import, const NifBlock *skin);

// Textures

// Its state for one slot of a texturing property, which holds `map`.
BoughTextureState *bough_nif_texture_state(NifImport *import, const NifBlock *property,
                                           const NifRecord *map, BoughTextureStage stage);
// Sets wrapping and filters from the file's codes.
void bough_nif_set_sampling(BoughTextureState *state, uint32_t clamp, uint32_t filter);
// `turns` is whether it has a rotation, now or by a controller.
void bough_nif_set_uv_transform(BoughTextureState *state, const NifRecord *map, bool turns);
BoughTexture *bough_nif_texture(NifImport *import, const NifBlock *source);
// Gives the texture the first image in a NIF file, whose bytes need not last. False, with `error`
// set, if the file has none.
bool bough_nif_take_pixels(NifImport *import, BoughTexture *texture, BoughBytes bytes,
                           BoughError *error);
// Opens the archives.
void bough_nif_start_search(NifImport *import);
void bough_nif_end_search(NifImport *import);
// One that is not found is warned of, and has only its path. NULL for an empty path.
BoughTexture *bough_nif_find_texture(NifImport *import, const char *path);

// Animation

// How the numbers of a key become those of a field.
typedef struct NifChannel {
    const char *field;
    enum {
        NIF_FLOAT,
        NIF_SCALE, // one number for all three axes
        NIF_POINT,
        NIF_OPAQUE, // a colour, with an alpha of 1 added
        NIF_COLOR,
        NIF_ROTATION,
        NIF_FLAG,
    } shape;
    float gain, bias; // of a NIF_FLOAT; a gain of 0 means 1
} NifChannel;

// Each gives a controller that is attached to nothing, or NULL where there are no keys.
// From a record of `keys` and their `kind`.
BoughKeyframeController *bough_nif_keys(NifImport *import, const NifRecord *group,
                                        NifChannel channel);
// From an interpolator, or from a block of keys.
BoughKeyframeController *bough_nif_curve(NifImport *import, const NifBlock *source,
                                         NifChannel channel);
// The same for translation, rotation and scale.
void bough_nif_transform_curves(NifImport *import, const NifBlock *source, void *curves[3]);

// One thing to animate: by a controller block, or by a track of a sequence.
typedef struct NifDrive {
    const NifType *type;        // of controller
    const NifBlock *controller; // NULL in most KF files
    const NifBlock *source;     // an interpolator or a block of keys; may be NULL
    const char *node_name;      // where `node` is NULL, as in a KF file
    BoughNode *node;
    BoughClip *clip;           // NULL to run on the scene's timeline
    const char *detail, *part; // a track's words for which field is meant
    size_t repeats;            // of this node and type among the tracks just before
    const NifBlock *gate;      // for an emitter: the interpolator that turns it on and off
    bool own_time;             // it runs by the controller's numbers, not the sequence's
    bool always_active;
} NifDrive;

// The drive of a controller block by itself.
NifDrive bough_nif_own_drive(NifImport *import, const NifBlock *controller, BoughNode *node);
void bough_nif_animate(NifImport *import, const NifDrive *drive);
// Runs the controllers of a node or property block, whose states `node` has just been given.
void bough_nif_add_controllers(NifImport *import, const NifBlock *owner, BoughNode *node);
// Attaches a controller to `target`, or adds it to the drive's clip.
void bough_nif_attach(NifImport *import, const NifDrive *drive, void *controller, void *target);
// Keys of rotation replace the file's whole matrix, so this drives the node's `matrix` to nothing.
void bough_nif_clear_matrix(NifImport *import, const NifDrive *drive, BoughNode *node);
// From the frequency, phase, start and stop of a controller or a sequence.
void bough_nif_set_timing(void *controller, const NifRecord *record, uint32_t cycle);
// The drive's node if it has one, or else a stand-in by its name. NULL if it is of another type.
BoughNode *bough_nif_target(NifImport *import, const NifDrive *drive, const BoughType *type);
// That node's own state of this kind, which a stand-in is given. May be NULL.
void *bough_nif_target_state(NifImport *import, const NifDrive *drive, BoughStateKind kind);

// These return false if Bough has nothing that does the same.
bool bough_nif_animate_texture(NifImport *import, const NifDrive *drive);
bool bough_nif_animate_path(NifImport *import, const NifDrive *drive, const NifBlock *path);
bool bough_nif_animate_look_at(NifImport *import, const NifDrive *drive, const NifBlock *look);
bool bough_nif_animate_roll(NifImport *import, const NifDrive *drive);
bool bough_nif_animate_particles(NifImport *import, const NifDrive *drive);
// Gives each emitter that nothing in the file starts a controller that is not active.
void bough_nif_add_idle_emitters(NifImport *import);

// Fills `nodes`.
void bough_nif_name_nodes(NifImport *import);
// Sequences of managers and roots, then the clips that text keys mark out.
void bough_nif_add_sequences(NifImport *import);
void bough_nif_add_marked_clips(NifImport *import);
// Makes events of a sequence's text keys.
void bough_nif_add_events(NifImport *import, BoughClip *clip, const NifBlock *text_keys);
