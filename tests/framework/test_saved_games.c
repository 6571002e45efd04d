// A game that is saved and resumed on another clock goes on as it would have.
#include "rates.h"

#include <string.h>

enum {
    SAVED_IN = 100, // the step
    COMPARED = 80,
};

static const char knight[] =
    "bough: 1\n"
    "root: {type: Mesh, name: head, id: head, geometry: {type: Sphere}}\n"
    "clips:\n"
    "  - {type: Clip, name: Stand, repeat: wrap, tracks: [{type: KeyframeController,\n"
    "     target: {ref: head}, field: translation.y, times: [0, 0.7], values: [1.7, 1.8]}]}\n"
    "  - {type: Clip, name: Die, tracks: [{type: KeyframeController,\n"
    "     target: {ref: head}, field: translation.y, times: [0, 1], values: [1.7, 0.2]}]}\n";

static const char level[] =
    "bough: 1\n"
    "root:\n"
    "  type: Node\n"
    "  children:\n"
    "    - type: Mesh\n"
    "      name: scenery\n"
    "      translation: [0, -50, 0]\n"
    "      geometry: {type: Sphere, radius: 1.234}\n"
    "      states: [{type: TextureState, texture: {type: Texture, path: stone.png}}]\n"
    "    - {type: Node, name: crate, user_data: [{type: Entity, components: [{type: Health}]}]}\n"
    "    - type: Mesh\n"
    "      name: lift\n"
    "      geometry: {type: Box, size: [9, 1, 9]}\n"
    "      controllers: [{type: WaveController, field: translation.x, period: 7}]\n"
    "      states: [{type: Material, controllers: [{type: KeyframeController,\n"
    "                field: diffuse.r, times: [0, 9], values: [0, 1]}]}]\n"
    "    - type: Node\n"
    "      user_data: [{type: Entity, components: [{type: Trigger, size: [40, 9, 4]}]}]\n"
    "    - type: Instance\n"
    "      name: knight\n"
    "      source: knight.yaml\n"
    "      translation: [0, 0.5, 0]\n"
    "      play: [{clip: Stand}]\n"
    "      user_data: [{type: Entity, components: [{type: Character, velocity: [0, 0, 1]}]}]\n";

typedef struct Sight {
    BoughVec3 head;
    float red;
    size_t events;
} Sight;

static Sight sights[COMPARED];
static const char *save_path;
static uint64_t resumed_in;

static Sight look(BoughApp *app) {
    const BoughMaterial *material = bough_list_at(node_named(app, "lift"), "states", 0);
    Sight sight = {world_place(app, "head"), material->diffuse.x, 0};
    bough_world_events(bough_app_world(app), BOUGH_TYPE(BoughTriggerEvent), &sight.events);
    return sight;
}

static void play_on(BoughApp *app, uint64_t step) {
    BoughWorld *world = bough_app_world(app);
    BoughNode *node = node_named(app, "knight");
    if (step == 50) must(bough_entity_despawn(world, bough_entity_find(world, "crate"), &error));
    if (step == SAVED_IN - 10)
        must(bough_mixer_play(bough_node_mixer(node),
                              bough_instance_find_clip((BoughInstance *)node, "Die", NULL),
                              &(BoughPlayOptions){.now = game_time(app), .fade = 0.4}, &error));
    if (step > SAVED_IN) sights[step - SAVED_IN - 1] = look(app);
}

// As from a pause menu.
static void save_when_due(BoughApp *app, double time) {
    (void)time;
    BoughWorld *world = bough_app_world(app);
    if (bough_app_loop(app)->steps == SAVED_IN)
        must(bough_world_save(world, bough_entity_find(world, "level"), save_path, &error));
}

static void fail_on_warning(void *context, const char *message) {
    (void)context;
    cr_assert_fail("%s", message);
}

static void resume(BoughApp *app) {
    BoughScene *saved;
    must(saved = bough_load_scene(save_path, &(BoughLoadOptions){.warn = fail_on_warning}, &error));
    BoughWorld *world = bough_app_world(app);
    // Spawning it once must not change what the next gets.
    BoughEntity trial = bough_world_spawn_scene(world, bough_app_stage(app), saved->root, NULL);
    must(bough_entity_despawn(world, trial, &error));
    must(bough_world_spawn_scene(world, bough_app_stage(app), saved->root, &error).index);
    cr_assert(!bough_entity_find(world, "crate").index);
    bough_release(saved);
    resumed_in = bough_app_loop(app)->steps;
}

static void compare(BoughApp *app, uint64_t step) {
    Sight got = look(app), want = sights[step - resumed_in - 1];
    assert_vec3(got.head, want.head.x, want.head.y, want.head.z);
    assert_near(got.red, want.red, 1e-6);
    cr_assert_eq(got.events, want.events);
}

static void play_and_save(const char *file) {
    scratch_text("knight.yaml", knight);
    scratch_text("level.yaml", level);
    cr_assert_eq(run_command("mkdir -p saves && convert -size 4x4 xc:grey stone.png").status, 0);
    save_path = scratch_path(file);
    play_at(frame_rates[3],
            &(Play){"{bough: 1, root: {type: Instance, name: level, source: level.yaml}}",
                    .update = play_on, .drawn = save_when_due, .steps = SAVED_IN + COMPARED});
    assert_near(sights[COMPARED - 1].head.y, 0.5 + 0.2, 1e-5);
    // He leaves the trigger after 2.4 seconds.
    cr_assert_eq(sights[145 - SAVED_IN].events + sights[144 - SAVED_IN].events, 1);
}

Test(saved_games, animation_riders_and_triggers_go_on_in_a_new_run) {
    static const char *const files[] = {"saves/saved.bough", "saves/saved.yaml"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(files); i++) {
        play_and_save(files[i]);
        play_at_every_rate(&(Play){.init = resume, .update = compare, .steps = COMPARED});
    }
}

static void compare_once_resumed(BoughApp *app, uint64_t step) {
    if (step > 300) compare(app, step);
}

static void resume_when_due(BoughApp *app, double time) {
    (void)time;
    if (bough_app_loop(app)->steps == 300 && resumed_in != 300) resume(app);
}

Test(saved_games, go_on_in_a_run_whose_clock_is_later) {
    play_and_save("saves/saved.bough");
    play_at(
        frame_rates[3],
        &(Play){.update = compare_once_resumed, .drawn = resume_when_due, .steps = 300 + COMPARED});
}

static void save_again(BoughApp *app) {
    resume(app);
    BoughWorld *world = bough_app_world(app);
    must(bough_world_save(world, bough_entity_find(world, "level"), save_path, &error));
}

Test(saved_games, name_their_files_and_copy_none_however_often_they_are_saved) {
    play_and_save("saves/saved.yaml");
    size_t first = 0, size;
    for (int round = 0; round < 3; round++) {
        play_at(frame_rates[0], &(Play){.init = save_again, .update = compare, .steps = COMPARED});
        const char *text = file_contents(save_path, &size);
        assert_contains(text, "source: ../level.yaml");
        cr_assert(!strstr(text, "1.234") && !strstr(text, "1.8]") && !strstr(text, "encoded"), "%s",
                  text);
        if (!round) first = size;
        cr_assert_eq(size, first);
    }
    play_and_save("saves/saved.bough");
    remove(scratch_path("knight.yaml"));
    must_fail(bough_load(save_path, NULL, &error), "knight.yaml");
}

Test(saved_games, one_without_a_time_keeps_to_the_clock_as_in_the_first_release) {
    BoughScene *scene;
    const char *text =
        "{bough: 1, root: {type: Node, name: old, user_data: [{type: Entity}], controllers: ["
        "{type: KeyframeController, field: translation.x, times: [0, 8], values: [0, 8]}]}}";
    must(scene = bough_load_memory(text, strlen(text), NULL, &error));
    BoughWorld *world = bough_world_new();
    must(bough_world_step(world, 2, &error));
    BoughEntity old = bough_world_spawn_scene(world, NO_ENTITY, scene->root, NULL);
    must(bough_world_step(world, 1, &error));
    assert_vec3(bough_node_translation(bough_entity_node(world, old)), 3, 0, 0);
    bough_world_free(world);
    bough_release(scene);
}
