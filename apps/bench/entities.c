// A movement system, beside the same arithmetic on bare arrays.
#include "bench.h"

enum {
    ENTITIES = 1000000
};

typedef struct Place {
    BoughVec3 at;
} Place;

typedef struct Pace {
    BoughVec3 velocity;
} Pace;

BOUGH_DEFINE_COMPONENT(Place, BOUGH_FIELDS(BOUGH_FIELD(Place, at, .help = "Units")));
BOUGH_DEFINE_COMPONENT(Pace, BOUGH_FIELDS(BOUGH_FIELD(Pace, velocity, .help = "Units a second")));

static Place bare_places[ENTITIES];
static Pace bare_paces[ENTITIES];

// Never inlined, so that both sides run the same instructions.
__attribute__((noinline)) static void move(Place *places, const Pace *paces, size_t count,
                                           float seconds) {
    for (size_t i = 0; i < count; i++)
        places[i].at = bough_vec3_add(places[i].at, bough_vec3_scale(paces[i].velocity, seconds));
}

static void move_run(const BoughRun *run) {
    move(bough_column(run, Place), bough_column(run, Pace), run->count, run->seconds);
}

static void step_world(void *world, int frame) {
    (void)frame;
    require(bough_world_step(world, 1.0 / 64, &last_error));
}

static void step_bare(void *context, int frame) {
    (void)context, (void)frame;
    move(bare_places, bare_paces, ENTITIES, 1.0F / 64);
}

// Each has the same speed along x, so their y over their x gives back their speed along y.
static double sum_of_slopes(const Place *places, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += places[i].at.y / places[i].at.x;
    return sum;
}

void bench_entities(int nodes) {
    (void)nodes;
    BoughWorld *world = bough_world_new();
    BoughSystem system = {"move", .query.all = {BOUGH_TYPE(Place), BOUGH_TYPE(Pace)},
                          .run = move_run};
    require(world && bough_world_add_system(world, &system, &last_error));
    for (int i = 0; i < ENTITIES; i++) {
        bare_paces[i].velocity = bough_vec3(1, (float)(i % 4), 0);
        BoughEntity entity = bough_entity_spawn(world, (BoughEntity){0}, &last_error);
        require(bough_entity_add(world, entity, BOUGH_TYPE(Place), NULL, &last_error) &&
                bough_entity_add(world, entity, BOUGH_TYPE(Pace), &bare_paces[i], &last_error));
    }
    double ms = measure((Steps){step_world, .context = world}), check = 0;
    for (BoughRun run = bough_query(world, &system.query); bough_run_next(&run);)
        check += sum_of_slopes(bough_column(&run, Place), run.count);
    report("entities", ENTITIES, ms, "ms", check);
    expect(100000, check, 1.5 * ENTITIES, 0, 0);
    ms = measure((Steps){step_bare, .context = NULL});
    report("entities_bare_loop", ENTITIES, ms, "ms", sum_of_slopes(bare_places, ENTITIES));
    bough_world_free(world);
}
