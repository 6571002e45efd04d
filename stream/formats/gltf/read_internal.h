// The glTF reader.
//
// The first failure sets `failed` and the error. From then on every call here does nothing and
// returns NULL or its fallback, so callers need only look before they use a result. All that is
// made belongs to the reader until the load ends.
#pragma once

#include "../../../object/array_internal.h"
#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/mesh.h"
#include "../../../scene/scene.h"
#include "../../../scene/texture_state.h"
#include "json_internal.h"
#include "spec_internal.h"

#define BOUGH_GLTF_DEGREES ((float)(180 / BOUGH_PI))

// The file's lists, which refer to each other by index.
typedef enum BoughGltfList {
    BOUGH_GLTF_ACCESSORS,
    BOUGH_GLTF_BUFFERS,
    BOUGH_GLTF_VIEWS,
    BOUGH_GLTF_CAMERAS,
    BOUGH_GLTF_IMAGES,
    BOUGH_GLTF_MATERIALS,
    BOUGH_GLTF_MESHES,
    BOUGH_GLTF_NODES,
    BOUGH_GLTF_SAMPLERS,
    BOUGH_GLTF_SCENES,
    BOUGH_GLTF_SKINS,
    BOUGH_GLTF_TEXTURES,
    BOUGH_GLTF_LIGHTS,
    BOUGH_GLTF_LISTS,
} BoughGltfList;

typedef struct BoughGltfSpan {
    const uint8_t *data;
    size_t size;
} BoughGltfSpan;

// What a material becomes.
typedef struct BoughGltfLook {
    void *states[6];
    size_t state_count;
    size_t uv_sets[2]; // the TEXCOORD that each of the geometry's sets holds
    bool is_opaque;    // its alpha is to be ignored
    bool blends;

    // For animation.
    void *base, *glow, *test; // among the states, or NULL
    BoughVec3 highlight;      // if it were smooth
    bool has_metal;           // so its colour is not the diffuse factor alone
} BoughGltfLook;

// An accessor's rows, where they come from compressed data and not from its view.
typedef struct BoughGltfUnpacked {
    const uint8_t *data;
    size_t count, stride, component, width;
} BoughGltfUnpacked;

// A node that is a camera or light of the file's.
typedef struct BoughGltfUse {
    void *node;
    const struct BoughGltfUse *next;
} BoughGltfUse;

typedef struct BoughGltfPrimitive {
    BoughGeometry *geometry;
    const BoughGltfLook *look; // may be NULL
} BoughGltfPrimitive;

typedef struct BoughGltfMesh {
    size_t target_count, count;
    BoughGltfPrimitive primitives[];
} BoughGltfMesh;

// An element of a list, and what has been made of it so far.
typedef struct BoughGltfItem {
    const BoughJson *json;
    union {
        void *object; // of an image or skin
        struct {
            const BoughGltfLook *look;
            bool glow_changes, strength_changes; // in some animation
        };
        const BoughGltfUse *uses;
        const BoughGltfMesh *mesh;
        struct {
            BoughGltfSpan bytes; // of a buffer or view
            size_t stride;
        };
        struct {
            BoughArray *floats, *integers, *colors; // of an accessor
            const BoughGltfUnpacked *unpacked;
        };
        struct {
            BoughNode *node;
            struct BoughGltfItem *parent;
            uint32_t first_part, part_count; // its meshes, among the reader's `parts`
        };
    };
} BoughGltfItem;

// A mesh in the tree.
typedef struct BoughGltfPart {
    BoughNode *node;
    BoughGltfItem *owner;
    size_t target_count;
} BoughGltfPart;

typedef struct BoughGltfReader {
    BoughReadContext *context;
    bool failed;
    BoughJsonDocument document;
    const BoughJson *top;
    size_t json_offset;   // in a .glb; otherwise 0
    BoughGltfSpan binary; // a .glb's own buffer
    struct {
        BoughGltfItem *items;
        size_t count;
    } lists[BOUGH_GLTF_LISTS];
    BOUGH_VECTOR(BoughGltfPart) parts;
    void *white_texture;
    BoughDictionary bakes; // from a recipe to its texture, or NULL
    uint64_t baked_texels;
    BoughDictionary unplayed; // the animated properties that have been warned of
    uint32_t *renumbering;    // scratch, for vertices
    size_t renumbering_size;
    unsigned warned; // a bit for each warning that is given only once

    BOUGH_VECTOR(void *) objects, blocks;
    BOUGH_VECTOR(BoughArray *) arrays;
} BoughGltfReader;

// Failure. Each returns false unless all is well. `at` is the value to blame, or NULL.

bool bough_gltf_fail(BoughGltfReader *reader, const BoughJson *at, const char *format, ...)
    BOUGH_PRINTF(3, 4);
// For the result of a call that sets the context's error.
bool bough_gltf_check(BoughGltfReader *reader, const BoughJson *at, bool ok);
bool bough_gltf_have_memory(BoughGltfReader *reader, bool ok);
// Adds to the error the place of a byte of the JSON.
void bough_gltf_locate(BoughGltfReader *reader, size_t offset);
// Counts towards the limit on bytes.
bool bough_gltf_charge(BoughGltfReader *reader, const BoughJson *at, uint64_t count, uint64_t size);

typedef enum BoughGltfWarning {
    BOUGH_GLTF_WARN_MORPH,
    BOUGH_GLTF_WARN_LEFTOVER,
    BOUGH_GLTF_WARN_CHANNEL,
    BOUGH_GLTF_WARN_SOURCE,
    BOUGH_GLTF_WARN_MAPS,
    BOUGH_GLTF_WARN_MAP_PLACES,
} BoughGltfWarning;

void bough_gltf_warn_once(BoughGltfReader *reader, BoughGltfWarning warning, const BoughJson *at,
                          const char *message);

// Members of `object`, which may be NULL. One that is absent gives NULL or the fallback; one of the
// wrong kind is a failure.

#define BOUGH_GLTF_REQUIRED SIZE_MAX // as a fallback

const BoughJson *bough_gltf_member(BoughGltfReader *reader, const BoughJson *object,
                                   const char *key);
// The same, but it is a failure if there is none.
const BoughJson *bough_gltf_need(BoughGltfReader *reader, const BoughJson *object, const char *key);
const BoughJson *bough_gltf_object(BoughGltfReader *reader, const BoughJson *object,
                                   const char *key);
const BoughJson *bough_gltf_array(BoughGltfReader *reader, const BoughJson *object,
                                  const char *key);
const BoughJson *bough_gltf_extension(BoughGltfReader *reader, const BoughJson *object,
                                      const char *name);
const char *bough_gltf_text(BoughGltfReader *reader, const BoughJson *object, const char *key,
                            const char *fallback);
// The place of the member's text among `names`, which end with NULL.
size_t bough_gltf_choice(BoughGltfReader *reader, const BoughJson *object, const char *key,
                         const char *const *names, size_t fallback);
bool bough_gltf_bool(BoughGltfReader *reader, const BoughJson *object, const char *key,
                     bool fallback);
float bough_gltf_float(BoughGltfReader *reader, const BoughJson *object, const char *key,
                       float fallback);
// False, leaving `out` alone, if the member is absent.
bool bough_gltf_floats(BoughGltfReader *reader, const BoughJson *object, const char *key,
                       float *out, size_t count);
// A whole number below 2^48.
size_t bough_gltf_size(BoughGltfReader *reader, const BoughJson *object, const char *key,
                       size_t fallback);

// Values themselves, which may be NULL.
size_t bough_gltf_as_size(BoughGltfReader *reader, const BoughJson *value);
BoughGltfItem *bough_gltf_item(BoughGltfReader *reader, BoughGltfList list, const BoughJson *index);
// Fills in `lists`.
bool bough_gltf_index_lists(BoughGltfReader *reader);

static inline BoughGltfItem *bough_gltf_link(BoughGltfReader *reader, BoughGltfList list,
                                             const BoughJson *object, const char *key) {
    return bough_gltf_item(reader, list, bough_gltf_member(reader, object, key));
}

// Making things.

// Zeroed.
void *bough_gltf_allocate(BoughGltfReader *reader, size_t count, size_t size);
// Takes over a block from the heap.
bool bough_gltf_keep(BoughGltfReader *reader, void *block);
// Zeroed if `data` is NULL. NULL, with no failure, if it would be empty.
BoughArray *bough_gltf_new_array(BoughGltfReader *reader, const BoughJson *at, BoughElement element,
                                 size_t rows, size_t width, const void *data);
// An object with the name and extras of `json`, which may be NULL.
void *bough_gltf_new(BoughGltfReader *reader, const BoughType *type, const BoughJson *json);
void bough_gltf_add_extras(BoughGltfReader *reader, void *object, const BoughJson *json);
// User data from one member, which may be NULL.
void bough_gltf_add_extra(BoughGltfReader *reader, void *object, const BoughJson *value);
void bough_gltf_set_array(BoughGltfReader *reader, void *object, const char *field,
                          const BoughArray *array);
void bough_gltf_set_text(BoughGltfReader *reader, void *object, const char *field,
                         const char *text);
// Sets a link or appends to a list, unless `target` is NULL.
void bough_gltf_add_link(BoughGltfReader *reader, void *object, const char *field, void *target);
void bough_gltf_free(BoughGltfReader *reader);

// Data.

// The bytes of a "data:" URI; false, with no failure, for any other.
bool bough_gltf_inline_data(BoughGltfReader *reader, const BoughJson *uri, BoughGltfSpan *bytes);
// The path that any other URI names.
const char *bough_gltf_path(BoughGltfReader *reader, const BoughJson *uri);
// Reads that file. An error of kind BOUGH_ERROR_IO is left in `missing`, and is no failure.
bool bough_gltf_read_file(BoughGltfReader *reader, const BoughJson *uri, BoughReferenceKind kind,
                          BoughGltfSpan *bytes, BoughError *missing);
// The buffer view with this index, with its `bytes` and `stride`.
const BoughGltfItem *bough_gltf_view(BoughGltfReader *reader, const BoughJson *index);
// The accessor with this index, shared and not to be changed. A `width` of 0 takes any.
BoughArray *bough_gltf_read_floats(BoughGltfReader *reader, const BoughJson *index, size_t width);
BoughArray *bough_gltf_read_integers(BoughGltfReader *reader, const BoughJson *index, size_t width);
// False if the primitive is to be read as an uncompressed one. Otherwise its accessors now hold the
// decoded rows, and `faces` is a list of triangles, or NULL if there are only points.
bool bough_gltf_read_draco(BoughGltfReader *reader, const BoughJson *primitive, BoughArray **faces);

// Baking maps.

enum {
    BOUGH_GLTF_BASE_MAP,
    BOUGH_GLTF_SPECULAR_MAP,
    BOUGH_GLTF_CLEAR_MAP,
    BOUGH_GLTF_METAL_MAP,
    BOUGH_GLTF_MAPS,
};

// All numbers are linear, and from 0 to 1.
typedef struct BoughGltfRecipe {
    const BoughTexture *maps[BOUGH_GLTF_MAPS]; // each may be NULL
    float diffuse[3], specular[3];             // baked in, if there is a specular map
    float transmission, metallic;              // baked into alpha
    float cutoff;                              // of glass's own alpha; negative if that blends
} BoughGltfRecipe;

// Metal has its colour in `specular`. Moves that to `diffuse`; false if this is no metal.
bool bough_gltf_add_metal(float *diffuse, const float *specular);
// NULL if the base texture and the factors serve as they are, or baking cannot be done.
BoughTexture *bough_gltf_bake_maps(BoughGltfReader *reader, const BoughJson *at,
                                   const BoughGltfRecipe *recipe);

// Animation.

typedef struct BoughGltfChannelKeys {
    BoughGltfReader *reader;
    struct BoughClip *clip;
    const BoughJson *sampler;
    const BoughArray *times;
} BoughGltfChannelKeys;

// How a channel drives one field.
typedef struct BoughGltfDrive {
    const char *field;
    size_t given, width; // numbers in a value of the channel, and in a converted one
    void (*convert)(const float *fixed, const float *in, float *out); // may be NULL
    float fixed[3];
    bool steps; // whatever the sampler says
} BoughGltfDrive;

void bough_gltf_drive(const BoughGltfChannelKeys *channel, void *object, const BoughGltfDrive *how);
// False if `path` is no transform or weights. `node` may be NULL.
bool bough_gltf_drive_node(const BoughGltfChannelKeys *channel, const BoughGltfItem *node,
                           const char *path);
// Marks the materials that must be made ready for animation.
void bough_gltf_survey_pointers(BoughGltfReader *reader);
void bough_gltf_read_pointer(const BoughGltfChannelKeys *keys, const BoughJson *target);

// The scene.

const BoughGltfLook *bough_gltf_look(BoughGltfReader *reader, BoughGltfItem *item);
const BoughGltfMesh *bough_gltf_mesh(BoughGltfReader *reader, BoughGltfItem *item);
// Set up a node of the right type.
void bough_gltf_read_camera(BoughGltfReader *reader, BoughNode *node, const BoughJson *json);
void bough_gltf_read_light(BoughGltfReader *reader, BoughNode *node, const BoughJson *json);
float bough_gltf_light_strength(float intensity);
BoughScene *bough_gltf_read_scene(BoughGltfReader *reader);
void bough_gltf_read_animations(BoughGltfReader *reader, BoughScene *scene);
void bough_gltf_note_losses(BoughGltfReader *reader, BoughScene *scene);
