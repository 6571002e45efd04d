// Sounds, which are made here from a few notes each, and sparks.
#include "common.h"

#include <math.h>

enum {
    SAMPLE_RATE = 22050,
    MOST_NOTES = 6
};

typedef struct Tune {
    float note_seconds;
    float slide; // octaves over each note
    float hertz[MOST_NOTES];
    float hiss; // how far the pitch strays from sample to sample, as a multiple of itself
} Tune;

static const Tune tunes[NOISE_COUNT] = {
    [NOISE_WALL] = {0.06F, 0, {220}, 0},
    [NOISE_PADDLE] = {0.1F, 0.3F, {330}, 0},
    [NOISE_BREAK] = {0.16F, 0, {523}, 0},
    [NOISE_PRIZE] = {0.07F, 0, {659, 880, 1319}, 0},
    [NOISE_LOSS] = {0.24F, -0.5F, {262, 175}, 0},
    [NOISE_FANFARE] = {0.12F, 0, {523, 659, 784, 1047, 784, 1047}, 0},
    [NOISE_SWISH] = {0.14F, -1.5F, {900}, 5},
    [NOISE_CRACK] = {0.07F, -1, {420, 260}, 7},
    [NOISE_HURT] = {0.25F, -1, {190}, 3},
    [NOISE_RATTLE] = {0.045F, 0, {700, 540, 760, 500, 640, 580}, 2},
    [NOISE_CREAK] = {0.33F, 0.5F, {90, 110, 140}, 4},
};

static BoughSound *sounds[NOISE_COUNT];

typedef struct Heard {
    uint32_t noise;
    int32_t semitones;
    BoughVec3 position;
} Heard;

BOUGH_DEFINE_COMPONENT(Heard, .help = "An event: something made a noise");

typedef struct Spark {
    BoughVec3 velocity;
    float gravity, fading;
} Spark;

BOUGH_DEFINE_COMPONENT(Spark, .help = "Flies and shrinks",
                       BOUGH_FIELDS(BOUGH_FIELD(Spark, velocity, .help = "Units a second"),
                                    BOUGH_FIELD(Spark, gravity, .help = "Downwards"),
                                    BOUGH_FIELD(Spark, fading,
                                                .help = "Share of its size lost a second")));

static BoughSound *synthesize(const Tune *tune, BoughError *error) {
    static float samples[SAMPLE_RATE];
    size_t count = 0, length = (size_t)(tune->note_seconds * SAMPLE_RATE);
    double phase = 0;
    uint32_t random = 1;
    for (size_t note = 0; note < MOST_NOTES && tune->hertz[note] > 0; note++)
        for (size_t i = 0; i < length && count < SAMPLE_RATE; i++) {
            double done = (double)i / (double)length;
            double envelope = fmin((double)i / 40, 1) * (1 - done) * (1 - done);
            random = random * 1664525 + 1013904223;
            double stray = 1 + tune->hiss * ((double)random / 0x1p31 - 1);
            phase +=
                2 * BOUGH_PI * tune->hertz[note] * exp2(tune->slide * done) * stray / SAMPLE_RATE;
            samples[count++] = (float)(0.4 * envelope * (sin(phase) + sin(3 * phase) / 4));
        }
    return bough_sound_new(samples, count, SAMPLE_RATE, error);
}

void make_noise(BoughWorld *world, Noise noise, BoughVec3 position, int semitones) {
    bough_world_send(world, BOUGH_TYPE(Heard), &(Heard){noise, semitones, position}, NULL);
}

void make_noise_now(BoughApp *app, Noise noise) {
    bough_audio_play(bough_app_audio(app), sounds[noise], NULL);
}

static void play_noises(const BoughRun *run) {
    size_t count;
    const Heard *heard = bough_world_events(run->world, BOUGH_TYPE(Heard), &count);
    for (size_t i = 0; i < count; i++) {
        BoughSoundOptions options = {.pitch = exp2f((float)heard[i].semitones / 12),
                                     .positional = true,
                                     .position = heard[i].position,
                                     .near = 30};
        bough_audio_play(bough_app_audio(run->context), sounds[heard[i].noise], &options);
    }
}

static void spawn_spark(BoughWorld *world, BoughEntity source, Spark spark, double seconds) {
    const BoughNode *from = bough_entity_node(world, source);
    BoughEntity entity =
        from ? spawn_piece(world, "spark", bough_node_translation(from)) : NO_ENTITY;
    if (!entity.index) return;
    BoughState *material = bough_node_effective_state(from, BOUGH_STATE_MATERIAL, NULL);
    if (material) bough_node_add_state(bough_entity_node(world, entity), material, NULL);
    bough_entity_add(world, entity, BOUGH_TYPE(Spark), &spark, NULL);
    bough_world_delay(world, seconds,
                      &(BoughCommand){.kind = BOUGH_COMMAND_DESPAWN, .entity = entity}, NULL);
}

void throw_sparks(BoughWorld *world, BoughEntity source, int count, float speed) {
    for (int i = 0; i < count; i++) {
        Spark spark = {.gravity = 30, .fading = 2};
        spark.velocity.x = random_between(world, -speed, speed);
        spark.velocity.y = random_between(world, speed / 2, speed * 2);
        spark.velocity.z = random_between(world, -speed, speed);
        spawn_spark(world, source, spark, 1);
    }
}

void leave_trail(BoughWorld *world, BoughEntity source) {
    spawn_spark(world, source, (Spark){.fading = 8}, 0.25);
}

static void move_sparks(const BoughRun *run) {
    Spark *sparks = bough_column(run, Spark);
    for (size_t i = 0; i < run->count; i++) {
        Spark *spark = &sparks[i];
        BoughNode *node = bough_entity_node(run->world, run->entities[i]);
        if (!node) continue;
        BoughVec3 at = bough_node_translation(node);
        spark->velocity.y -= spark->gravity * run->seconds;
        if (at.y < 0.1F && spark->velocity.y < 0) spark->velocity.y *= -0.5F;
        bough_node_set_translation(
            node, bough_vec3_add(at, bough_vec3_scale(spark->velocity, run->seconds)));
        bough_node_set_scale(
            node, bough_vec3_scale(bough_node_scale(node), 1 - spark->fading * run->seconds));
    }
}

static void stop(BoughApp *app) {
    (void)app;
    for (size_t i = 0; i < NOISE_COUNT; i++) bough_release(sounds[i]);
}

static bool start(BoughApp *app, BoughError *error) {
    BoughSystem noises = {.name = "noises", .run = play_noises, .context = app};
    BoughSystem sparks = {.name = "sparks", .query.all = {BOUGH_TYPE(Spark)}, .run = move_sparks};
    bool ok = bough_world_add_system(bough_app_world(app), &noises, error) &&
              bough_world_add_system(bough_app_world(app), &sparks, error);
    for (size_t i = 0; ok && i < NOISE_COUNT; i++) ok = (sounds[i] = synthesize(&tunes[i], error));
    if (!ok) stop(app);
    return ok;
}

const BoughPlugin effects_plugin = {
    .name = "effects", .needs = BOUGH_NAMES("entities"), .start = start, .stop = stop};
