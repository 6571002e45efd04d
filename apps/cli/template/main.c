// Roll the ball into the coins. The level is data/level.yaml.
#include <bough/bough.h>

#include <math.h>
#include <stdio.h>

static const float SPEED = 6, EDGE = 7, REACH = 1;

static struct {
    void *level; // as its file has it; each round plays on a copy
    BoughNode *ball, *coins;
    BoughSound *chime;
    size_t taken;
} game;

// Once, before the first round. Files are found from the program's folder on every platform.
static bool load(BoughApp *app, BoughError *error) {
    char *level = bough_program_path("data/level.yaml", error);
    char *chime = bough_program_path("data/chime.wav", error);
    bool ok = level && chime && bough_app_load(app, level, &game.level, error) &&
              (game.chime = bough_sound_load(chime, error));
    bough_free(level);
    bough_free(chime);
    return ok;
}

// At the start of each round.
static bool init(BoughApp *app, BoughError *error) {
    BoughWorld *world = bough_app_world(app);
    const BoughScene *level = game.level;
    BoughEntity copy = bough_world_spawn_scene(world, bough_app_stage(app), level->root, error);
    if (!copy.index) return false;
    game.ball = bough_entity_node(world, bough_entity_find(world, "ball"));
    game.coins = bough_node_find(bough_entity_node(world, copy), "coins");
    game.taken = 0;
    bough_app_view(app)->background = (BoughVec3){0.35F, 0.6F, 0.85F};
    return (game.ball && game.coins) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "the level needs a 'ball' and 'coins'");
}

static float moved(float from, float push, float seconds) {
    return fmaxf(-EDGE, fminf(from + push * SPEED * seconds, EDGE));
}

// Sixty times a second, whatever the frame rate.
static void update(BoughApp *app, float seconds) {
    BoughInput *input = bough_app_input(app);
    BoughVec3 at = bough_node_translation(game.ball);
    at.x = moved(at.x, bough_input_axis(input, "across"), seconds);
    at.z = moved(at.z, bough_input_axis(input, "along"), seconds);
    bough_node_set_translation(game.ball, at);

    for (size_t i = 0; i < bough_node_child_count(game.coins); i++) {
        BoughNode *coin = bough_node_child(game.coins, i);
        BoughVec3 place = bough_node_translation(coin);
        if (!bough_node_visible(coin) || hypotf(place.x - at.x, place.z - at.z) > REACH) continue;
        bough_node_set_visible(coin, false);
        bough_audio_play(bough_app_audio(app), game.chime, NULL);
        printf("coin %zu\n", ++game.taken);
    }
    if (bough_input_pressed(input, "again")) bough_app_restart(app);
}

// Over the scene, in each frame.
static void draw(BoughApp *app, BoughCanvas *canvas) {
    (void)app;
    size_t all = bough_node_child_count(game.coins);
    char text[80];
    snprintf(text, sizeof text, "%zu of %zu coins\n%s", game.taken, all,
             game.taken < all ? "Roll with the arrow keys" : "Well done! Space plays again");
    bough_canvas_text(canvas, (BoughVec2){20, 20}, text, &(BoughTextStyle){.size = 28});
}

static void unload(BoughApp *app) {
    (void)app;
    bough_release(game.chime);
}

int main(int argc, char **argv) {
    static const BoughGameState play = {
        .load = load, .init = init, .update = update, .draw = draw, .unload = unload};
    static const BoughAppAction actions[] = {{"across", "-left right pad_left_x", "Roll sideways"},
                                             {"along", "-up down pad_left_y", "Roll up and down"},
                                             {"again", "space pad_a", "Start again"},
                                             {0}};
    static BoughAppOptions options = {.name = "@NAME@", .state = &play, .actions = actions};
    BoughError error;
    if (bough_app_read_arguments(&options, &argc, argv, &error) && bough_app_run(&options, &error))
        return 0;
    fprintf(stderr, "%s: %s\n", options.name, error.message);
    return 1;
}
