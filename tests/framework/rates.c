#include "rates.h"

#include <string.h>

const FrameRate frame_rates[RATE_COUNT] = {{60, false},  {30, false}, {75, false},
                                           {144, false}, {60, true},  {240, true}};

typedef struct Session {
    const Play *play;
    uint64_t now, hash;
} Session;

BoughNode *node_named(BoughApp *app, const char *name) {
    BoughNode *node = bough_node_find(bough_world_root(bough_app_world(app)), name);
    if (!node) cr_assert_fail("there is no %s", name);
    return node;
}

BoughVec3 world_place(BoughApp *app, const char *name) {
    BoughAffine world = bough_node_world(node_named(app, name));
    return bough_affine_column(&world, 3);
}

double game_time(BoughApp *app) {
    return bough_loop_time(bough_app_loop(app), BOUGH_GAME_TIME);
}

static void take_hash(BoughApp *app) {
    Session *session = bough_app_context(app);
    session->hash = session->hash * 31 + bough_world_hash(bough_app_world(app));
}

static bool init(BoughApp *app, BoughError *error) {
    const Play *play = ((Session *)bough_app_context(app))->play;
    if (play->level) {
        BoughScene *scene =
            bough_load_memory(play->level, strlen(play->level),
                              &(BoughLoadOptions){.path = scratch_path("play.yaml")}, error);
        bool ok = scene && bough_world_spawn_scene(bough_app_world(app), bough_app_stage(app),
                                                   scene->root, error)
                               .index;
        bough_release(scene);
        if (!ok) return false;
    }
    if (play->init) play->init(app);
    return true;
}

static void update(BoughApp *app, float seconds) {
    (void)seconds;
    const Play *play = ((Session *)bough_app_context(app))->play;
    if (play->update) play->update(app, bough_app_loop(app)->steps);
    take_hash(app);
}

static uint64_t read_clock(void *session) {
    return ((Session *)session)->now;
}

uint64_t play_at(FrameRate rate, const Play *play) {
    static const BoughGameState state = {.init = init, .update = update};
    Session session = {.play = play};
    BoughApp *app;
    must(app = bough_app_new(&(BoughAppOptions){.name = "probe",
                                                .state = &state,
                                                .context = &session,
                                                .clock = {.now = read_clock, .context = &session},
                                                .headless = true},
                             &error));
    uint64_t seed = rate.hertz, end = (play->steps * 1000000 + 59) / 60;
    while (bough_app_frame(app)) {
        if (play->drawn) play->drawn(app, bough_loop_time(bough_app_loop(app), BOUGH_DRAW_TIME));
        if (bough_app_loop(app)->steps == play->steps) break;
        uint64_t frame = 1000000 / rate.hertz;
        if (rate.jitters) frame = 1 + random_below(&seed, frame * (random_below(&seed, 8) ? 2 : 5));
        // The last frame is drawn at any time before another step is due.
        session.now += frame;
        if (session.now > end + 16000) session.now = end + 16000;
    }
    take_hash(app);
    must(bough_app_end(app, &error));
    cr_assert_eq(bough_live_objects(), 0);
    return session.hash;
}

void play_at_every_rate(const Play *play) {
    uint64_t first = play_at(frame_rates[0], play);
    for (size_t i = 1; i < RATE_COUNT; i++)
        cr_assert_eq(play_at(frame_rates[i], play), first, "at %d Hz%s", (int)frame_rates[i].hertz,
                     frame_rates[i].jitters ? ", with jitter" : "");
}
