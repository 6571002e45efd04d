// The glTF writer.
//
// The first failure sets `failed` in the context, and the calls here are safe after it. Each
// json_t given to one of them is taken over, and may be NULL if making it failed.
#pragma once

#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/mesh.h"
#include "../../../scene/scene.h"
#include "../../../scene/state.h"
#include "../../../scene/texture_state.h"
#include "../../format_internal.h"
#include "spec_internal.h"

#include <jansson.h>

#define BOUGH_GLTF_NONE SIZE_MAX // as an index

// What of a node glTF can animate.
typedef enum BoughGltfPath {
    BOUGH_GLTF_TRANSLATION,
    BOUGH_GLTF_ROTATION,
    BOUGH_GLTF_SCALE,
    BOUGH_GLTF_WEIGHTS,
    BOUGH_GLTF_PRESENCE, // whether a mesh is drawn, as a scale of 1 or 0 on a node of its own
    // Of a mesh's material, through KHR_animation_pointer.
    BOUGH_GLTF_COLOR,
    BOUGH_GLTF_EMISSION,
    BOUGH_GLTF_ROUGHNESS,
    BOUGH_GLTF_CUTOFF,
    BOUGH_GLTF_BASE_OFFSET,
    BOUGH_GLTF_BASE_TURN,
    BOUGH_GLTF_BASE_SCALE,
    BOUGH_GLTF_GLOW_OFFSET,
    BOUGH_GLTF_GLOW_TURN,
    BOUGH_GLTF_GLOW_SCALE,
    BOUGH_GLTF_PATHS,
} BoughGltfPath;

#define BOUGH_GLTF_BIT(path) (1U << BOUGH_GLTF_##path)

typedef struct BoughGltfTrack {
    size_t entry;
    BoughGltfPath path;
} BoughGltfTrack;

typedef struct BoughGltfStates {
    void *of[BOUGH_STATE_KINDS];
} BoughGltfStates;

// A node of the scene. They are listed depth first.
typedef struct BoughGltfEntry {
    BoughNode *node;
    size_t parent, states; // places in `entries` and `state_sets`
    bool shown;            // now or, if it blinks, at some time
    bool blinks;           // a controller shows and hides it, or something above it
    bool hidden_now;
    bool switches; // a controller chooses among its children
    bool needed;   // it is shown, or is a bone or above one
    bool is_bone, animated;
    bool may_hide; // for a sink: it blinks
    // In the file: the node that has its transform's three parts, and the one that has the rest.
    // They differ only under shear.
    size_t outer, inner;
    size_t holder;    // the node that has its mesh
    size_t last_copy; // in `copies`
    // Meshes with the same animated material have a leader, which has its tracks.
    struct BoughGltfEntry *leader;
    unsigned material_paths; // a leader's: a bit for each that may change
    size_t material;         // a leader's: its index in the file plus one, once it is written
} BoughGltfEntry;

// A further node in the file that moves as an entry does.
typedef struct BoughGltfCopy {
    size_t outer, inner, earlier;
    const BoughSkin *skin; // that it was made for
} BoughGltfCopy;

// A leader that an animated state reaches.
typedef struct BoughGltfUser {
    size_t entry, earlier;
} BoughGltfUser;

typedef struct BoughGltfChannel {
    json_t *animation;
    size_t sampler, entry;
    BoughGltfPath path;
} BoughGltfChannel;

// For the writer of another format, which has hidden nodes and linear keys, and uses only the plan,
// the animations and the losses. Every entry is then shown, and a presence is the node's own.
typedef struct BoughGltfSink {
    void (*add_keys)(void *context, BoughGltfTrack track, const float *times, size_t count,
                     const float *values);
    // Follows an animation's keys. `clip` is NULL for the controllers outside clips.
    void (*end_animation)(void *context, const BoughController *clip, double duration);
    void *context;
    const BoughMap
        *written; // a controller needs no keys if this has it and its target; may be NULL
} BoughGltfSink;

typedef struct BoughGltfWriter {
    BoughWriteContext *context;
    const BoughGltfSink *sink; // NULL for glTF
    BoughScene *scene;         // NULL if a node is being saved
    BoughNode *top;
    const char *encoding; // of names that are not UTF-8

    BoughController *const *loose; // those outside clips
    size_t loose_count;
    BOUGH_VECTOR(BoughGltfEntry) entries;
    BoughMap entry_of; // from a node to its place
    BOUGH_VECTOR(BoughGltfStates) state_sets;
    BOUGH_VECTOR(BoughGltfCopy) copies;
    BOUGH_VECTOR(BoughGltfChannel) channels;
    BOUGH_VECTOR(BoughGltfUser) users;
    BoughMap last_user; // from a state
    bool has_skins, has_lost_bones;

    json_t *file, *roots;
    json_t *known;  // for each list, from the text of an element to its index
    json_t *losses; // from what is not carried to the name of the first place
    BOUGH_VECTOR(uint8_t) binary;
    BoughMap accessor_of; // from a hash of its bytes
    BoughMap written;     // from a skin or texture to its index
    BoughMap parts_of;    // from a geometry to its JSON, which `parts` owns
    json_t *parts;
    BoughDictionary bakes; // from a recipe, which it owns, to a counted texture or NULL
    size_t flat_texels;    // that baking has spent on single meshes
    BoughMap reaching;     // the nodes that are or hold a mesh, and the lights that they list
    bool knows_reaching;
    bool needs_doubles;
} BoughGltfWriter;

bool bough_gltf_write(BoughWriteContext *context, BoughObject *object);
void bough_gltf_report_losses(const BoughGltfWriter *writer);
void bough_gltf_free_writer(BoughGltfWriter *writer);

// Building JSON.

// False after any failure.
static inline bool bough_gltf_memory_ok(BoughGltfWriter *writer, bool ok) {
    BoughWriteContext *context = writer->context;
    if (!ok && !context->failed) context->failed = !bough_fail_memory(context->error);
    return ok && !context->failed;
}

// Both return `value`, borrowed, or NULL.
json_t *bough_gltf_put(BoughGltfWriter *writer, json_t *object, const char *key, json_t *value);
json_t *bough_gltf_append(BoughGltfWriter *writer, json_t *object, const char *key, json_t *value);
// The member of `object` that is an object, added if need be.
json_t *bough_gltf_within(BoughGltfWriter *writer, json_t *object, const char *key);
// The same for an extension, which is noted as used.
json_t *bough_gltf_extend(BoughGltfWriter *writer, json_t *object, const char *name);
// These two add to one of the file's lists, and return the index. The second reuses an equal one.
size_t bough_gltf_add(BoughGltfWriter *writer, const char *list, json_t *value);
size_t bough_gltf_share(BoughGltfWriter *writer, const char *list, json_t *value);
json_t *bough_gltf_element(const BoughGltfWriter *writer, const char *list, size_t index);

json_t *bough_gltf_index(size_t index);
// What is not finite becomes 0.
json_t *bough_gltf_number(float number);
json_t *bough_gltf_numbers(const float *numbers, size_t count);
json_t *bough_gltf_string(const BoughGltfWriter *writer, const char *bytes);
// Gives `json` the object's name, and its user data as extras.
void bough_gltf_describe(BoughGltfWriter *writer, json_t *json, const void *object);
// Notes something that glTF cannot hold, for the warnings at the end.
void bough_gltf_lose(BoughGltfWriter *writer, const void *object, const char *format, ...)
    BOUGH_PRINTF(3, 4);

// Binary data.

typedef struct BoughGltfAccessor {
    const void *data;
    size_t count, width; // 1 to 4, or 16
    size_t component;    // 0 is BOUGH_GLTF_FLOAT
    size_t target;       // of its view, or 0
    bool bounded;        // it has min and max
} BoughGltfAccessor;

// Floats that are not finite become 0. Equal data is stored once.
size_t bough_gltf_add_accessor(BoughGltfWriter *writer, BoughGltfAccessor accessor);
size_t bough_gltf_add_view(BoughGltfWriter *writer, const void *bytes, size_t size, size_t target);
// Zeroed memory to free, or NULL after any failure.
void *bough_gltf_scratch(BoughGltfWriter *writer, size_t count, size_t size);

// The scene, in the order of these calls.

void bough_gltf_plan(BoughGltfWriter *writer);
void bough_gltf_write_animations(BoughGltfWriter *writer);
void bough_gltf_write_nodes(BoughGltfWriter *writer);
void bough_gltf_write_channels(BoughGltfWriter *writer);

// NULL for anything but a node under the top.
BoughGltfEntry *bough_gltf_entry(const BoughGltfWriter *writer, const void *node);
// The geometry of a mesh that is exported, and otherwise NULL.
const BoughGeometryData *bough_gltf_geometry(const BoughGltfEntry *entry);
// The skin that moves it, or NULL.
BoughSkin *bough_gltf_skin(const BoughGltfEntry *entry);
// Numbers in a value of that path; 0 if the entry has none.
size_t bough_gltf_path_width(const BoughGltfEntry *entry, BoughGltfPath path);
// The value at the entry's node, or at its twin if `nodes` has one for each entry.
void bough_gltf_track_value(const BoughGltfWriter *writer, BoughGltfTrack track,
                            BoughNode *const *nodes, float *out);
// Whether the field decides what is drawn of the node, or of its children.
bool bough_gltf_is_presence(const void *node, const BoughField *field);

// `parent` is a node of the file, or none. The transform is the identity.
size_t bough_gltf_add_node(BoughGltfWriter *writer, size_t parent);
// A node with this transform under `parent`, or two if it has shear. Returns the inner one.
size_t bough_gltf_add_placed(BoughGltfWriter *writer, size_t parent, const BoughAffine *transform);
// Nodes under `parent` with the local transform of `node`.
void bough_gltf_add_like(BoughGltfWriter *writer, size_t parent, const BoughNode *node,
                         size_t *outer, size_t *inner);
size_t bough_gltf_write_skin(BoughGltfWriter *writer, BoughSkin *skin);
// Adds a camera or light to the entry's node, if it is one.
void bough_gltf_write_device(BoughGltfWriter *writer, const BoughGltfEntry *entry);
json_t *bough_gltf_write_primitive(BoughGltfWriter *writer, const BoughGltfEntry *entry);
// `uses_colors` is set to whether the vertices' colours are to be written.
size_t bough_gltf_write_material(BoughGltfWriter *writer, const BoughGltfEntry *entry,
                                 bool *uses_colors);

// Animated materials: write_pointers.c, and the values in write_materials.c.

// Finds the leaders.
void bough_gltf_plan_materials(BoughGltfWriter *writer);
// A bit for each path that the field of a state has a part in.
unsigned bough_gltf_material_paths(const void *state, const BoughField *field);
size_t bough_gltf_material_width(const BoughGltfEntry *entry, BoughGltfPath path);
// The value under the states in force at `twin`, or at the entry's own node if that is NULL.
void bough_gltf_material_value(const BoughGltfWriter *writer, BoughGltfTrack track,
                               const BoughNode *twin, float *out);
void bough_gltf_write_pointer(BoughGltfWriter *writer, const BoughGltfChannel *channel);

// Sampling, for what glTF's keys cannot express.

// A copy of the scene, on which controllers may run. All zeros until it is first used.
typedef struct BoughGltfStage {
    void *copy;
    BoughNode **nodes; // for each entry
    struct BoughMixer *mixer;
    size_t poses;
    uint64_t credit; // the work that sampling may still do
    double progress; // of the save, to report while sampling
} BoughGltfStage;

typedef struct BoughGltfTake {
    json_t *animation;
    size_t clip; // among the scene's, or none
    double duration;
    bool tracks_unknown; // any node may move
    BOUGH_VECTOR(BoughGltfTrack) tracks;
} BoughGltfTake;

// The work that a controller adds to the stage's credit, so that an export's is in proportion to
// the scene. For a clip, that of its tracks.
uint64_t bough_gltf_credit_for(const BoughController *controller);
// Adds a channel for each track that differs from its node at rest.
void bough_gltf_sample(BoughGltfWriter *writer, BoughGltfStage *stage, BoughGltfTake *take);
void bough_gltf_free_stage(BoughGltfStage *stage);
// `values` has `rows` values of the track's width.
void bough_gltf_add_keys(BoughGltfWriter *writer, json_t *animation, BoughGltfTrack track,
                         const char *interpolation, const float *times, size_t count,
                         const float *values, size_t rows);

// write_bake.c

// A set of texture coordinates, or the one that stands in for it. NULL if there are none.
const BoughVec2 *bough_gltf_coordinates(const BoughGeometryData *data, uint32_t set);
// Combines what it can of the TextureStates `stages`, from base to decal, into `baked`, which takes
// the base's place while the others' become NULL. False if it leaves them as they are.
bool bough_gltf_bake(BoughGltfWriter *writer, const BoughGeometryData *data, void **stages,
                     BoughTextureState *baked);
void bough_gltf_free_bakes(BoughGltfWriter *writer);
