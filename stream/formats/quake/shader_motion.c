// What moves in a shader, as controllers that wrap.
#include "../../../controllers/flip.h"
#include "../../../controllers/modifier.h"
#include "../../../object/elementary_internal.h"
#include "files_internal.h"
#include "shader_internal.h"

#include <stdio.h>

enum {
    STEPS = 32, // keys in a wave's period
};

static const float SLOWEST = 1e-5F; // cycles a second; anything slower stands still

double bough_quake_wave_at(QuakeWave wave, double time) {
    double turns = wave.phase + time * wave.frequency, u = turns - floor(turns), height = 0;
    switch (wave.shape) {
    case QUAKE_NO_WAVE: return 1;
    case QUAKE_SINE: height = bough_sin(2 * BOUGH_PI * u); break;
    case QUAKE_TRIANGLE: height = u < 0.25 ? 4 * u : u < 0.75 ? 2 - 4 * u : 4 * u - 4; break;
    case QUAKE_SQUARE: height = u < 0.5 ? 1 : -1; break;
    case QUAKE_SAWTOOTH: height = u; break;
    case QUAKE_INVERSE_SAWTOOTH: height = 1 - u; break;
    case QUAKE_NOISE: height = bough_sin(2 * BOUGH_PI * u) * bough_sin(14 * BOUGH_PI * u); break;
    }
    return wave.base + wave.amplitude * height;
}

static void *add_keys(QuakeImport *import, void *object, const char *field, size_t count,
                      size_t width, const float *times, const float *values) {
    void *keys = bough_quake_keys(import, field, count, width, times, values);
    bough_quake_set_text(import, keys, "repeat", "wrap");
    bough_quake_append(import, object, "controllers", keys);
    return import->failed ? NULL : keys;
}

// From `start`, on by `period` again and again, at `rate` a second.
static void add_ramp(QuakeImport *import, void *object, const char *field, float start,
                     float period, float rate) {
    if (fabsf(rate) < SLOWEST * period) return;
    add_keys(import, object, field, 2, 1, (float[]){0, period / fabsf(rate)},
             (float[]){start, start + copysignf(period, rate)});
}

static float as_share(double height) {
    return (float)fmin(fmax(height, 0), 1);
}

static float as_stretch(double height) {
    return fabs(height) < 1e-3 ? 1e3F : (float)(1 / height);
}

static float as_it_is(double height) {
    return (float)height;
}

// Drives the field to `factors` times what `meaning` makes of the wave. The keys run over one
// period from its start, and the controller's timing supplies the phase and the pace.
static void add_wave_keys(QuakeImport *import, void *object, const char *field, QuakeWave wave,
                          float (*meaning)(double), const float *factors, size_t width) {
    if (!wave.shape || wave.amplitude == 0 || fabsf(wave.frequency) < SLOWEST) return;
    float times[STEPS + 1], values[3 * (STEPS + 1)];
    QuakeWave period = {wave.shape, wave.base, wave.amplitude, 0, 1};
    for (size_t key = 0; key <= STEPS; key++) {
        times[key] = (float)key / STEPS;
        double height = bough_quake_wave_at(period, key < STEPS ? times[key] : 1 - 1e-9);
        for (size_t i = 0; i < width; i++) values[key * width + i] = factors[i] * meaning(height);
    }
    void *keys = add_keys(import, object, field, STEPS + 1, width, times, values);
    if (wave.shape == QUAKE_SQUARE) bough_quake_set_text(import, keys, "interpolation", "step");
    bough_quake_set_number(import, keys, "frequency", wave.frequency);
    bough_quake_set_number(import, keys, "phase", wave.phase);
}

// The same, and sets the field as at time 0.
static void add_wave(QuakeImport *import, void *object, const char *field, QuakeWave wave,
                     float (*meaning)(double), const float *factors, size_t width) {
    float first[3];
    for (size_t i = 0; i < width; i++)
        first[i] = factors[i] * meaning(bough_quake_wave_at(wave, 0));
    if (!import->failed)
        bough_quake_check(import, bough_set_floats(object, field, first, width, import->error));
    add_wave_keys(import, object, field, wave, meaning, factors, width);
}

// The game bends the coordinates vertex by vertex; here they sway together.
static void add_turbulence(QuakeImport *import, void *state, QuakeWave wave) {
    if (!wave.shape || wave.amplitude == 0 || fabsf(wave.frequency) < SLOWEST) return;
    for (size_t axis = 0; axis < 2; axis++) {
        void *sway = quake_new(import, BoughWaveController);
        bough_quake_set_text(import, sway, "field", axis ? "offset.y" : "offset.x");
        bough_quake_set_number(import, sway, "amplitude", wave.amplitude);
        bough_quake_set_number(import, sway, "period", 1 / wave.frequency);
        bough_quake_set_number(import, sway, "phase",
                               (wave.phase + 0.25 * (double)axis) / wave.frequency);
        bough_quake_append(import, state, "controllers", sway);
    }
}

static void add_images(QuakeImport *import, const QuakeStage *stage, BoughTextureState *state) {
    if (stage->image_count)
        bough_quake_link(import, state, "texture", bough_quake_texture(import, stage->images[0]));
    if (stage->image_count < 2 || stage->images_a_second < SLOWEST) return;
    BoughFlipController *flip = quake_new(import, BoughFlipController);
    for (size_t i = 0; i < stage->image_count; i++)
        bough_quake_append(import, flip, "textures", bough_quake_texture(import, stage->images[i]));
    bough_quake_set_number(import, flip, "interval", 1.0 / stage->images_a_second);
    bough_quake_set_text(import, flip, "repeat", "wrap");
    bough_quake_append(import, state, "controllers", flip);
}

void bough_quake_animate_stage(QuakeImport *import, const QuakeStage *stage,
                               BoughTextureState *state) {
    if (import->failed) return;
    add_images(import, stage, state);
    add_wave(import, state, "tint", stage->color_wave, as_share, &stage->color.x, 3);
    if (stage->clamps) state->wrap_u = state->wrap_v = BOUGH_WRAP_CLAMP;
    if (stage->is_environment) return;
    state->center = stage->pivot;
    state->offset = (BoughVec2){stage->offset.x + (stage->scale.x - 1) * stage->pivot.x,
                                stage->offset.y + (stage->scale.y - 1) * stage->pivot.y};
    add_wave(import, state, "scale", stage->stretch, as_stretch, &stage->scale.x, 2);
    add_ramp(import, state, "offset.x", state->offset.x, 1, stage->scroll.x);
    add_ramp(import, state, "offset.y", state->offset.y, 1, stage->scroll.y);
    add_ramp(import, state, "rotation", 0, 360, stage->turn);
    add_turbulence(import, state, stage->turbulence);
}

void bough_quake_animate_opacity(QuakeImport *import, QuakeWave wave, void *material) {
    add_wave(import, material, "opacity", wave, as_share, &(float){1}, 1);
}

// As bough_sin(a + b) = sin a cos b + cos a sin b, a wave that travels is two that stand. Those and
// its base each have a morph target.
static size_t targets_of(const QuakeDeform *deform, QuakeWave weights[3]) {
    weights[0] = weights[1] = weights[2] = deform->wave;
    if (deform->is_move) return 1;
    weights[0].amplitude = weights[1].base = weights[2].base = 0;
    weights[2].phase += 0.25F;
    return 3;
}

static size_t all_targets(const QuakeShader *shader, QuakeWave weights[3 * QUAKE_MOST_DEFORMS]) {
    size_t count = 0;
    for (size_t i = 0; i < shader->deform_count; i++)
        count += targets_of(&shader->deforms[i], weights + count);
    return count;
}

void bough_quake_deform_geometry(QuakeImport *import, const QuakeShader *shader, void *geometry) {
    if (import->failed) return;
    const BoughVertexGeometry *arrays = geometry;
    const BoughVec3 *positions = bough_array_data(arrays->positions);
    const BoughVec3 *normals = bough_array_data(arrays->normals);
    QuakeWave weights[3 * QUAKE_MOST_DEFORMS];
    size_t count = bough_array_rows(arrays->positions);
    BoughVec3 *offsets = bough_quake_array(import, geometry, "morph_positions",
                                           count * all_targets(shader, weights), 3);
    for (size_t d = 0; offsets && d < shader->deform_count; d++) {
        const QuakeDeform *deform = &shader->deforms[d];
        for (size_t i = 0; i < count; i++) {
            offsets[i] = deform->is_move ? deform->vector : bough_vec3_normalize(normals[i]);
            if (deform->is_move) continue;
            double turns =
                ((double)positions[i].x + positions[i].y + positions[i].z) * deform->spread;
            BoughSineCosine phase = bough_sine_cosine(2 * BOUGH_PI * (turns - floor(turns)));
            offsets[count + i] = bough_vec3_scale(offsets[i], (float)phase.cosine);
            offsets[2 * count + i] = bough_vec3_scale(offsets[i], (float)phase.sine);
        }
        offsets += count * targets_of(deform, weights);
    }
}

void bough_quake_deform_mesh(QuakeImport *import, const QuakeShader *shader, BoughNode *mesh) {
    QuakeWave waves[3 * QUAKE_MOST_DEFORMS];
    size_t count = all_targets(shader, waves);
    float *weights = bough_quake_array(import, mesh, "morph_weights", count, 1);
    for (size_t i = 0; weights && i < count; i++)
        weights[i] = (float)bough_quake_wave_at(waves[i], 0);
    for (size_t i = 0; i < count; i++) {
        char field[48];
        snprintf(field, sizeof field, "morph_weights.%zu", i);
        add_wave_keys(import, mesh, field, waves[i], as_it_is, &(float){1}, 1);
    }
}
