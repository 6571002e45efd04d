// Models that store every vertex for every frame. Frame n is morph target n, and a clip's keys give
// one frame after another the weight 1.
#pragma once

#include "import_internal.h"

// What a model's frames move.
typedef struct QuakePart {
    size_t frame_count;
    BoughNode **meshes;
    size_t mesh_count;
    BoughNode **tags;
    size_t tag_count;
    BoughVec3 *tag_places; // frame by frame
    BoughQuat *tag_turns;
} QuakePart;

// Frames that are played in turn.
typedef struct QuakeRun {
    size_t first, count;
    bool is_reversed, loops;
    double rate;       // frames a second
    const float *ends; // in place of that, the time at which each frame ends; or NULL
} QuakeRun;

typedef struct QuakeFrameArrays {
    BoughVec3 *positions, *normals; // frame by frame; NULL on failure
} QuakeFrameArrays;

// Fill in the arrays between these two calls.
QuakeFrameArrays bough_quake_begin_frames(QuakeImport *import, void *geometry, size_t frames,
                                          size_t vertices);
void bough_quake_end_frames(QuakeImport *import, void *geometry, QuakeFrameArrays arrays,
                            size_t frames, size_t vertices);

// How the part stands while no clip plays.
void bough_quake_rest_at(QuakeImport *import, const QuakePart *part, size_t frame);
void bough_quake_add_run(QuakeImport *import, BoughClip *clip, const QuakePart *part, QuakeRun run);
// Makes a clip of each stretch of frames whose names differ only in a rising number, such as "run1"
// to "run6". `names` are those of the frames in `all`, whose rate is used.
void bough_quake_add_named_runs(QuakeImport *import, const QuakePart *part,
                                const char *const *names, QuakeRun all);
// The clip that a frame of this name starts.
const char *bough_quake_run_name(QuakeImport *import, const char *frame_name);

// packed_frames.c, for MD2 and MDL

typedef struct QuakePackedFrame {
    BoughVec3 scale, offset;
    const uint8_t *positions; // four bytes each: x, y, z and one that is not used
} QuakePackedFrame;

typedef struct QuakeCorner {
    uint32_t position;
    uint16_t variant; // equal for corners of one position that have the same `uv`
    BoughVec2 uv;
} QuakeCorner;

typedef struct QuakePackedModel {
    QuakePackedFrame *frames;
    QuakeCorner *corners; // three for each triangle, clockwise
    size_t frame_count, position_count, corner_count;
} QuakePackedModel;

// Adds one mesh to the scene, at rest in the first frame.
QuakePart bough_quake_add_packed(QuakeImport *import, const QuakePackedModel *model);
// Gives the mesh the first texture, and keeps all in a FlipController that is not active. Returns
// the TextureState.
void *bough_quake_add_skins(QuakeImport *import, BoughNode *mesh, const char *stage,
                            void *const *textures, size_t count);

// skin_file.c, for MD3 and IQM

// The shaders of a model's surfaces. All zeros has none.
typedef struct QuakeSkin {
    const char **lines; // a surface's key and its shader, in turn, in order of key
    size_t count;
} QuakeSkin;

QuakeSkin bough_quake_parse_skin(QuakeImport *import, QuakeSpan text);
// The skin that a model of this stem and suffix has beside it.
QuakeSkin bough_quake_usual_skin(QuakeImport *import, const char *stem, const char *suffix);
// `otherwise` if the skin does not name the surface.
const char *bough_quake_skin_shader(QuakeImport *import, QuakeSkin skin, const char *surface,
                                    const char *otherwise);

// md3.c. Adds the model's meshes and tags to `parent`, and gives its frames' names.
QuakePart bough_quake_add_md3(QuakeImport *import, QuakeSpan file, BoughNode *parent,
                              QuakeSkin skin, const char ***frame_names);
