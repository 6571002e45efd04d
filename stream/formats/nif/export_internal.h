// From a scene to the blocks of a NIF. The glTF writer's plan lists the nodes, samples the
// controllers and gathers the losses.
//
// The first failure sticks, in the file or in the context, and the calls here are safe after it.
#pragma once

#include "../../../object/access.h"
#include "../../../scene/texture_state.h"
#include "../gltf/write_internal.h"
#include "edit_internal.h"
#include "origin_internal.h"

enum {
    NIF_MORROWIND = NIF_VERSION(4, 0, 0, 2),
    NIF_OBLIVION = NIF_VERSION(20, 0, 0, 5),
    NIF_FIRST_WITH_INTERPOLATORS = NIF_VERSION(10, 1, 0, 104),
};

typedef BOUGH_VECTOR(uint32_t) NifNumbers;
typedef BOUGH_VECTOR(float) NifFloats;

// A clip, or the controllers outside clips.
typedef struct NifTake {
    const BoughController *clip; // NULL for those
    const char *name;
    float start, duration; // the start is on the one timeline that a file without sequences has
} NifTake;

// The linear keys of one track in one take.
typedef struct NifRun {
    struct NifRun *earlier;
    size_t take, count;
    const float *times, *values;
} NifRun;

typedef struct NifMorpher {
    size_t entry;
    const char *name; // of its shape
    NifBlock *shape, *data;
} NifMorpher;

// What becomes of an entry of the plan.
typedef struct NifPlaced {
    const char *name;
    bool is_kept;                        // the file has it already, or one above it
    NifRun *runs[BOUGH_GLTF_PATHS];      // each track's last
    bool moves, moves_below, is_carried; // the last if it or anything above it moves
    BoughAffine local;                   // turns, moves and scales evenly
    // The rest of its transform. If nothing below moves, that is passed down to the vertices;
    // otherwise it is `held` by a node of its own.
    BoughAffine passed, held;
    BoughAffine world;       // of `inner`, in the root's space
    NifBlock *block, *inner; // the same, unless something is held
    NifNumbers children;
} NifPlaced;

// A file that goes beside the model.
typedef struct NifCompanion {
    const char *path;
    BoughBytes bytes;
} NifCompanion;

typedef struct NifExport {
    BoughWriteContext *context;
    NifFile *file;             // being made
    NifFile store;             // for memory that lasts as long as the export
    NifBlock *root;            // of skins, and of lights that shine everywhere
    BoughMap blocks;           // from a node, state or texture to its block in `file`
    const BoughMap *originals; // what the file had already; NULL for a new one
    BoughMap models;           // from an array of positions to a mesh that the file had
    BoughDictionary properties;
    BoughMap texture_names;
    BoughDictionary node_names, clip_names, file_names;
    BOUGH_VECTOR(NifCompanion) companions;

    BoughAffine turn; // to Z-up, and the scene's unit
    BoughGltfWriter plan;
    BoughGltfSink sink;
    NifPlaced *placed; // for each entry
    BOUGH_VECTOR(NifTake) takes;
    const BoughNode *marked; // its text keys mark all the clips, which are then not takes
    bool as_text;
    bool has_clips, has_marked_clips, has_new_keys;
    bool bakes_uvs; // the shape at hand takes its textures' transforms into its coordinates
    BOUGH_VECTOR(NifMorpher) morphers;
} NifExport;

#define NIF_LOSE(out, object, ...) bough_gltf_lose(&(out)->plan, object, __VA_ARGS__)

static inline bool nif_is_well(const NifExport *out) {
    return !out->context->failed && !out->file->failed;
}

static inline bool nif_has_clips(const NifExport *out) {
    return out->has_clips || out->has_marked_clips;
}

static inline bool nif_had_memory(NifExport *out, bool ok) {
    return bough_gltf_memory_ok(&out->plan, ok) && nif_is_well(out);
}

static inline NifBlock *nif_block_for(const NifExport *out, const void *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&out->blocks, object) : NULL;
    return entry ? entry->pointer : NULL;
}

static inline void nif_note_block(NifExport *out, const void *object, NifBlock *block) {
    BoughMapEntry *entry = bough_map_entry(&out->blocks, object);
    if (nif_had_memory(out, entry) && entry) entry->pointer = block;
}

static inline void nif_add_link(NifExport *out, NifNumbers *links, const NifBlock *block) {
    nif_had_memory(out, BOUGH_PUSH(*links, block ? block->index : NIF_NONE));
}

// Frees the links too.
static inline void nif_put_links(NifFile *file, NifRecord *record, const char *name,
                                 NifNumbers *links) {
    bough_nif_put(file, record, name, links->items, links->count, 4);
    bough_free(links->items);
    *links = (NifNumbers){0};
}

// export_plan.c

// Zeroed memory that lasts as long as the export. NULL after any failure.
void *bough_nif_keep(NifExport *out, size_t count, size_t size);
// Text that lasts as long as the export. "" after any failure.
const char *bough_nif_print(NifExport *out, const char *format, ...) BOUGH_PRINTF(2, 3);
// Whether `name` is new to `names` in either case. It is then added.
bool bough_nif_claim(NifExport *out, BoughDictionary *names, const char *name);
bool bough_nif_is_claimed(NifExport *out, const BoughDictionary *names, const char *name);
// Fills in `plan`, `placed` and `takes` for a scene or a branch. `above` takes the top's parent to
// the root's space. It replaces any earlier plan, but keeps the losses.
void bough_nif_plan(NifExport *out, BoughObject *top, const BoughAffine *above);
void bough_nif_free_plan(NifExport *out);
// The even part of a scale.
float bough_nif_even_scale(BoughVec3 scale);
bool bough_nif_is_identity(const BoughAffine *m);

// export_nodes.c

// Sets `translation`, `rotation` and `scale`. What is uneven goes in the rotation, and is named.
void bough_nif_put_placement(NifExport *out, NifRecord *record, const BoughAffine *transform,
                             const void *object);
// A block for a child, with no name if that is NULL.
NifBlock *bough_nif_add_spatial(NifExport *out, const char *type, const char *name);
// What a light, camera, switch, level of detail or billboard has besides a node's fields.
void bough_nif_put_kind(NifExport *out, NifBlock *block, const BoughNode *node);
void bough_nif_add_extra(NifExport *out, NifBlock *owner, NifBlock *extra);
void bough_nif_add_user_data(NifExport *out, NifBlock *owner, const BoughObject *entry);
// Writes the plan's nodes, and returns the top's block. That becomes `root` if there is none.
NifBlock *bough_nif_export_nodes(NifExport *out);

// export_shapes.c

// As much of a geometry as 16-bit indices can reach.
typedef struct NifPiece {
    const BoughGeometryData *data;
    NifNumbers vertices; // the geometry's
    BOUGH_VECTOR(uint16_t) corners;
    BoughAffine stretch;
    BoughVec4 tint;                        // of its colours
    const float *weights;                  // of the morph targets, at rest; may be NULL
    const BoughTextureState *uv_movers[2]; // whose transform each set takes; may be NULL
} NifPiece;

bool bough_nif_fits_one_shape(const BoughGeometryData *data);
// Replaces the piece's vertices and corners with those from corner `*at` on, and moves that past
// them. Free both.
void bough_nif_cut_piece(NifExport *out, NifPiece *piece, size_t *at);
void bough_nif_put_bound(NifFile *file, NifRecord *record, const BoughVec3 *points, size_t count);
void bough_nif_put_faces(NifExport *out, NifBlock *data, const NifPiece *piece);
void bough_nif_put_vertices(NifExport *out, NifBlock *data, const NifPiece *piece);
void bough_nif_put_morphs(NifExport *out, NifBlock *morphs, const NifPiece *piece);
// Fills the entry's block if that is a shape, or else adds shapes to `siblings`.
void bough_nif_export_shapes(NifExport *out, size_t entry, NifNumbers *siblings);

// export_skins.c

// `bones` leads from a joint to its bone in the instance; NULL if they are the same.
void bough_nif_put_weights(NifExport *out, NifBlock *instance, const NifPiece *piece,
                           const uint32_t *bones, bool partitions);
// `world` is the shape's, in the root's space.
NifBlock *bough_nif_export_skin(NifExport *out, size_t entry, const NifPiece *piece,
                                const BoughAffine *world);

// export_properties.c

typedef enum NifGroup {
    NIF_TEXTURING,
    NIF_MATERIAL,
    NIF_ALPHA,
    NIF_DEPTH,
    NIF_STENCIL,
    NIF_VERTEX_COLORS,
    NIF_SPECULAR,
    NIF_SHADE,
    NIF_WIREFRAME,
    NIF_DITHER,
    NIF_FOG,
    NIF_GROUPS, // also for a state that no property holds
} NifGroup;

// The property that holds states of this kind.
NifGroup bough_nif_group_of(BoughStateKind kind);
// A new property from the states of its group, any of which may be NULL.
NifBlock *bough_nif_make_property(NifExport *out, NifGroup group, const BoughGltfStates *states);
// The states that the group's property depends on.
BoughGltfStates bough_nif_inputs_of(void *const *states, NifGroup group);
// Gives a shape all that is in force at the entry. What no property holds goes in the piece.
void bough_nif_export_properties(NifExport *out, size_t entry, NifBlock *shape, NifPiece *piece);

// export_textures.c

// From its `textures` folder on, with backslashes; NULL if it is not in one.
const char *bough_nif_game_path(NifExport *out, const char *path);
// What a NIF calls the texture. Its image becomes a companion, unless a game has that file.
const char *bough_nif_texture_name(NifExport *out, BoughTexture *texture, bool is_repainted);
NifBlock *bough_nif_export_texture(NifExport *out, BoughTexture *texture);

// export_companions.c

// The path of a file beside the model, and the model's name without its suffix.
const char *bough_nif_beside(NifExport *out, const char *name);
const char *bough_nif_stem(NifExport *out);
// Takes the bytes.
void bough_nif_add_companion(NifExport *out, const char *name, BoughBytes bytes);
// None is replaced until all have been written.
bool bough_nif_write_companions(NifExport *out);

// export_keys.c

#define NIF_TIMELINE SIZE_MAX // as a take: all of them, one after another

// A block of keys or, where files have them, an interpolator. `target` counts morphs from the base.
NifBlock *bough_nif_transform_keys(NifExport *out, size_t entry, size_t take);
NifBlock *bough_nif_presence_keys(NifExport *out, size_t entry, size_t take);
NifBlock *bough_nif_weight_keys(NifExport *out, size_t entry, size_t take, size_t target);
// Puts them in a group of keys.
void bough_nif_put_weight_keys(NifExport *out, NifRecord *group, size_t entry, size_t take,
                               size_t target);
NifBlock *bough_nif_text_keys(NifExport *out, size_t take);

// export_marks.c: text keys that are user data, as a file of Morrowind's gives them

bool bough_nif_has_text_keys(const void *node);
// How many nodes have some. `scene` may be NULL.
size_t bough_nif_find_text_keys(const BoughScene *scene, const BoughNode **last);
// Whether the scene's clips are just what the node's text keys mark out on its timeline.
bool bough_nif_marks_all_clips(NifExport *out, const BoughScene *scene, const void *node);
NifBlock *bough_nif_own_text_keys(NifExport *out, const void *node);

// export_copies.c

void bough_nif_note_model(NifExport *out, const void *pristine);
// False unless the node is a copy, and this entry of its user data is unchanged and is no text.
bool bough_nif_copy_extra(NifExport *out, NifBlock *owner, const void *node, const void *entry);
void bough_nif_take_after_model(NifExport *out, NifBlock *shape, const void *node,
                                const NifPiece *piece);

// export_animation.c

typedef enum NifMotion {
    NIF_ALL_MOTION,
    NIF_NO_CLIPS, // what KF files will hold is left out
} NifMotion;

// A new first controller of `owner`, which may be NULL.
NifBlock *bough_nif_add_controller(NifExport *out, NifBlock *owner, const char *type);
void bough_nif_export_animation(NifExport *out, NifMotion motion);
// The root of a KF file, for a model that has been exported.
void bough_nif_export_kf(NifExport *out, size_t take);

// export_edits.c

// Brings `file`, which is the scene's own, into line with the scene.
void bough_nif_export_edits(NifExport *out, BoughScene *scene);
