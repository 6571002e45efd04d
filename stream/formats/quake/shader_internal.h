// Quake III's shaders: what their scripts say, and the states that draw them.
#pragma once

#include "../../../scene/raster.h"
#include "../../../scene/texture_state.h"
#include "import_internal.h"

enum {
    QUAKE_MOST_STAGES = 8,
    QUAKE_MOST_DEFORMS = 3,
    QUAKE_MOST_IMAGES = 16, // of a stage
};

// Layers of drawing. What blends is in layer 0, so that it is sorted with a game's own.
enum {
    QUAKE_LAYER_SKY = -3,
    QUAKE_LAYER_OPAQUE,
    QUAKE_LAYER_DECALS,
};

typedef enum QuakeWaveShape {
    QUAKE_NO_WAVE,
    QUAKE_SINE,
    QUAKE_TRIANGLE,
    QUAKE_SQUARE,
    QUAKE_SAWTOOTH,
    QUAKE_INVERSE_SAWTOOTH,
    QUAKE_NOISE,
} QuakeWaveShape;

typedef struct QuakeWave {
    QuakeWaveShape shape;
    float base, amplitude, phase, frequency; // the phase in turns
} QuakeWave;

typedef enum QuakeColors {
    QUAKE_PLAIN,
    QUAKE_BY_VERTEX,
    QUAKE_BY_INVERSE_VERTEX,
    QUAKE_BY_LIGHTS,
} QuakeColors;

typedef struct QuakeStage {
    const char *images[QUAKE_MOST_IMAGES]; // none is white, or the light map
    size_t image_count;
    float images_a_second;
    bool is_light_map, clamps, uses_light_map_uvs, is_environment;
    BoughBlendFactor source, destination;
    BoughCompare alpha_test;
    bool writes_depth, needs_equal_depth;
    QuakeColors colors, alphas;
    BoughVec4 color;
    QuakeWave color_wave, alpha_wave;
    // Coordinates are scaled and offset; the rest changes them with time.
    BoughVec2 scale, offset, scroll, pivot;
    float turn; // degrees a second
    QuakeWave stretch, turbulence;
} QuakeStage;

// Moves vertices all along one vector, or else each along its normal with a phase of its own.
typedef struct QuakeDeform {
    QuakeWave wave;
    bool is_move;
    BoughVec3 vector;
    float spread; // turns for each unit of x + y + z
} QuakeDeform;

typedef struct QuakeShader {
    const char *name;
    bool is_scripted; // otherwise it is the image of that name
    QuakeStage stages[QUAKE_MOST_STAGES];
    size_t stage_count;
    QuakeDeform deforms[QUAKE_MOST_DEFORMS];
    size_t deform_count;
    BoughCullFaces culled;
    bool is_offset, is_sprites, is_sky, is_hidden;
    const char *sky_box; // the start of its images' names, or NULL
    float cloud_height;
    struct QuakeLook *looks[4]; // for each QuakeLighting, made on first use
} QuakeShader;

// Where a surface's light comes from.
typedef enum QuakeLighting {
    QUAKE_UNLIT,
    QUAKE_LIGHT_MAPPED,
    QUAKE_VERTEX_LIT,
    QUAKE_LIT_BY_SCENE,
} QuakeLighting;

// shader_script.c. Lasts for the load; NULL only on failure.
QuakeShader *bough_quake_shader(QuakeImport *import, const char *name);

// shader_states.c

typedef struct QuakeSurface {
    const char *name;
    QuakeShader *shader;
    QuakeLighting lighting;
    BoughTexture *light_map;
    void *geometry;          // without colours
    const BoughVec4 *colors; // for each vertex; may be NULL
} QuakeSurface;

// A mesh for each pass. The first is a child of `parent`, and the rest are its next siblings.
typedef struct QuakeMeshes {
    BoughNode *items[QUAKE_MOST_STAGES];
    size_t count;
} QuakeMeshes;

QuakeMeshes bough_quake_add_surface(QuakeImport *import, BoughNode *parent,
                                    const QuakeSurface *surface);

// shader_motion.c

double bough_quake_wave_at(QuakeWave wave, double time);
// Gives a TextureState the stage's coordinates, tint and images, with controllers for what moves.
void bough_quake_animate_stage(QuakeImport *import, const QuakeStage *stage,
                               BoughTextureState *state);
// Makes a Material's opacity follow the wave.
void bough_quake_animate_opacity(QuakeImport *import, QuakeWave wave, void *material);

// Gives a geometry that has normals and no morph targets those that the shader's deforms need, and
// a mesh of it the weights.
void bough_quake_deform_geometry(QuakeImport *import, const QuakeShader *shader, void *geometry);
void bough_quake_deform_mesh(QuakeImport *import, const QuakeShader *shader, BoughNode *mesh);

// sky.c. Adds a SkyBox with the shader's box and clouds, if it has either.
void bough_quake_add_sky(QuakeImport *import, BoughNode *parent, const QuakeShader *shader);
