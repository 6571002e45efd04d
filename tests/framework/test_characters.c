// Characters, triggers and the follow camera, each at every frame rate.
#include "object/memory_internal.h"
#include "rates.h"

#include <string.h>

#define FLOOR                                                                                      \
    "bough: 1\nroot:\n type: Node\n children:\n"                                                   \
    " - {type: Mesh, translation: [0, -0.5, 0], geometry: {type: Box, size: [40, 1, 40]}}\n"
// With a model, which must block nobody.
#define CHARACTER(name, place, fields)                                                             \
    " - {type: Mesh, name: " name ", translation: " place ",\n"                                    \
    "    geometry: {type: Box, size: [1.2, 3, 1.2]},\n"                                            \
    "    user_data: [{type: Entity, id: " name ", components: [{type: Character, " fields          \
    "}]}]}\n"

static BoughEntity entity_named(BoughApp *app, const char *name) {
    return bough_entity_find(bough_app_world(app), name);
}

static BoughCharacter *hero_of(BoughApp *app) {
    return bough_component(bough_app_world(app), entity_named(app, "hero"), BoughCharacter);
}

static void jump(BoughApp *app, uint64_t step) {
    double flown = ((double)step - 11) / 60,
           height = step > 10 ? fmax(5 * flown - 5 * flown * flown, 0) : 0;
    if (step == 1) return;
    assert_vec3(world_place(app, "hero"), fmin(2 * (step - 1) / 60.0, 3.2), height, 0);
    if (step != 71) cr_assert_eq(hero_of(app)->grounded, height == 0, "step %d", (int)step);
    if (step == 11) hero_of(app)->velocity.y = 5;
    if (step == 120) cr_assert(hero_of(app)->hit_wall && hero_of(app)->velocity.y == 0);
}

// clang-format off
static const char guarded[] =
    FLOOR
    CHARACTER("hero", "[0, 0, 0]", "velocity: [2, 0, 0], gravity: 10")
    CHARACTER("guard", "[4, 0, 0]", "");
// clang-format on

Test(characters, one_jumps_on_a_parabola_and_is_stopped_by_another) {
    play_at_every_rate(&(Play){guarded, .update = jump, .steps = 120});
}

static void drive_cart(BoughApp *app, uint64_t step) {
    bough_node_set_translation(node_named(app, "cart"),
                               bough_vec3(0.1F * (float)(step - 1), 1, 10));
}

static void check_riders(BoughApp *app, double time) {
    // The lift waits for half a second, while they find their feet.
    double risen = fmax(time - 0.5, 0);
    assert_vec3(world_place(app, "hero"), cos(risen), 1.5 + 2 * risen, -sin(risen));
    BoughAffine facing = bough_node_world(node_named(app, "hero"));
    assert_vec3(bough_affine_column(&facing, 2), sin(risen), 0, cos(risen));
    float cart = world_place(app, "cart").x;
    assert_vec3(world_place(app, "rear"), cart - 0.4, 1.5, 10);
    assert_vec3(world_place(app, "front"), cart + 0.4, 1.5, 10);
}

// clang-format off
static const char rides[] =
    FLOOR
    " - type: Mesh\n"
    "   translation: [0, 1, 0]\n"
    "   geometry: {type: Box, size: [4, 1, 4]}\n"
    "   controllers:\n"
    "   - {type: KeyframeController, field: translation.y, times: [0.5, 10.5], values: [1, 21]}\n"
    "   - {type: SpinController, phase: -0.5, start: 0}\n"
    " - {type: Mesh, name: cart, translation: [0, 1, 10], geometry: {type: Box, size: [4, 1, 4]},\n"
    "    user_data: [{type: Entity}]}\n"
    CHARACTER("hero", "[1, 1.5, 0]", "")
    CHARACTER("rear", "[-0.4, 1.5, 10]", "")
    CHARACTER("front", "[0.4, 1.5, 10]", "");
// clang-format on

Test(characters, are_drawn_in_step_with_what_carries_them) {
    play_at_every_rate(&(Play){rides, .update = drive_cart, .drawn = check_riders, .steps = 120});
}

// clang-format off
static const char ship[] =
    "bough: 1\n"
    "root:\n"
    " type: Node\n"
    " controllers:\n"
    " - {type: KeyframeController, field: translation.x, times: [0, 10], values: [0, 30]}\n"
    " - {type: SpinController}\n"
    " children:\n"
    " - {type: Mesh, name: deck, geometry: {type: Plane, size: [9, 9]}}\n"
    CHARACTER("hero", "[1, 0, 0]", "");
// clang-format on

static void check_crew(BoughApp *app, double time) {
    assert_vec3(world_place(app, "hero"), 3 * time + cos(time), 0, -sin(time));
    BoughAffine facing = bough_node_world(node_named(app, "hero"));
    assert_vec3(bough_affine_column(&facing, 2), sin(time), 0, cos(time));
}

Test(characters, one_that_is_below_what_moves_its_ground_is_carried_once) {
    play_at_every_rate(&(Play){ship, .drawn = check_crew, .steps = 60});
}

static char story[256];

static void note_events(BoughApp *app, uint64_t step) {
    BoughWorld *world = bough_app_world(app);
    if (step == 1) story[0] = '\0';
    size_t count;
    const BoughTriggerEvent *events =
        bough_world_events(world, BOUGH_TYPE(BoughTriggerEvent), &count);
    for (size_t i = 0; i < count; i++) {
        const BoughNode *trigger = bough_entity_node(world, events[i].trigger);
        cr_assert(bough_entity_equal(events[i].visitor, entity_named(app, "hero")));
        snprintf(story + strlen(story), sizeof story - strlen(story), "%d%c%s ", (int)step,
                 events[i].entered ? '+' : '-', trigger ? bough_name(trigger) : "gone");
    }
    if (step == 80) must(bough_entity_despawn(world, entity_named(app, "coin"), &error));
}

// clang-format off
static const char gate_and_coin[] =
    FLOOR
    CHARACTER("hero", "[0, 0, 0]", "velocity: [6, 0, 0]")
    CHARACTER("ghost", "[0, 0, 0]", "velocity: [6, 0, 0], layers: 2, blocked_by: 0, gravity: 0")
    " - {type: Node, name: gate, translation: [3, 1, 0], scale: [1, 1, 2],\n"
    "    rotation: [0, 0.70710678, 0, 0.70710678],\n"
    "    user_data: [{type: Entity, components: [{type: Trigger, size: [9, 0.1, 0.95]}]}]}\n"
    " - {type: Mesh, name: coin, translation: [8, 1, 1], geometry: {type: Box, size: [3, 3, 3]},\n"
    "    user_data: [{type: Entity, components: [{type: Trigger, radius: 0.85}]}]}\n";
// clang-format on

Test(characters, triggers_tell_of_each_entry_and_leaving_once) {
    // The hero is at (step - 1) / 10 as a step begins, and has a radius of 0.4. The gate, turned
    // and scaled, is from 2.05 to 3.95; the coin, beside the hero's chest, reaches him 0.75 before
    // it.
    play_at_every_rate(&(Play){gate_and_coin, .update = note_events, .steps = 100});
    cr_assert_str_eq(story, "18+gate 45-gate 74+coin 81-gone ");
}

static void check_camera(BoughApp *app, uint64_t step) {
    if (step == 1) return;
    // The pillar is behind the hero while he is from 2.05 to 3.95, and its face 2 from him.
    double x = (double)(step - 1) / 10, back = x < 1.8 ? 5 : fmin(1.75 + fmax(x - 4, 0) * 0.5, 5);
    BoughVec3 eye = world_place(app, "eye");
    if (x < 1.79 || (x > 2.05 && x < 3.95)) assert_vec3(eye, x, 1.5, back);
    if (x > 4.3) cr_assert(eye.z > back - 0.2 && eye.z <= back + 0.11, "%g at %g", eye.z, x);
    if (step == 120) assert_vec3(eye, x, 1.5, 5);
}

static void check_eye_is_clear(BoughApp *app, double time) {
    (void)time;
    BoughHits hits = {0};
    must(bough_overlap_sphere(node_named(app, "pillar"), world_place(app, "eye"), 0.2F, NULL, &hits,
                              &error));
    cr_assert_eq(hits.count, 0);
    bough_free(hits.items);
}

// clang-format off
static const char pillar[] =
    FLOOR
    CHARACTER("hero", "[0, 0, 0]", "velocity: [6, 0, 0]")
    " - {type: Mesh, name: pillar, translation: [3, 2, 3], geometry: {type: Box, size: [1.9, 4, 2]}}\n"
    " - {type: Camera, name: eye, user_data: [{type: Entity, components: [\n"
    "    {type: FollowCamera, target: {ref: hero}, pitch: 0, return_speed: 3}]}]}\n";
// clang-format on

Test(characters, a_follow_camera_comes_in_at_once_and_backs_off_slowly) {
    play_at_every_rate(
        &(Play){pillar, .update = check_camera, .drawn = check_eye_is_clear, .steps = 120});
}

// clang-format off
static const char cell[] =
    FLOOR
    " - {type: Mesh, translation: [0, 1, 0], geometry: {type: Box, size: [6, 4, 6]}}\n"
    " - {type: Mesh, translation: [0, 2, 0], geometry: {type: Box, size: [1, 4, 1]}}\n"
    CHARACTER("hero", "[2, 0, 0]", "")
    " - {type: Camera, name: eye, user_data: [{type: Entity, components: [\n"
    "    {type: FollowCamera, target: {ref: hero}}]}]}\n";
// clang-format on

static void run_and_look_about(BoughApp *app, uint64_t step) {
    BoughFollowCamera *camera =
        bough_component(bough_app_world(app), entity_named(app, "eye"), BoughFollowCamera);
    camera->yaw = 2.3F * (float)step;
    camera->pitch = 80 * sinf((float)step / 37.0F);
    hero_of(app)->velocity.x = 5 * cosf((float)step / 41.0F);
    hero_of(app)->velocity.z = 5 * sinf((float)step / 29.0F);
}

static void check_eye_is_in_the_cell(BoughApp *app, double time) {
    if (time == 0) return;
    BoughVec3 eye = world_place(app, "eye");
    double to_walls = fminf(fminf(3 - fabsf(eye.x), 3 - fabsf(eye.z)), fminf(eye.y, 3 - eye.y));
    double to_pillar = hypot(fmax(fabsf(eye.x) - 0.5, 0), fmax(fabsf(eye.z) - 0.5, 0));
    // Between two steps it goes straight, and so may cut a corner by a little of its radius.
    if (to_walls < 0.249 || to_pillar < 0.2)
        cr_assert_fail("%g from a wall and %g from the pillar, at %g", to_walls, to_pillar, time);
}

Test(characters, a_follow_camera_stays_out_of_walls_in_every_frame_however_it_is_swung) {
    play_at_every_rate(&(Play){cell, .update = run_and_look_about,
                               .drawn = check_eye_is_in_the_cell, .steps = 1500});
}

static BoughWorld *world_of(const char *text) {
    BoughWorld *world = bough_world_new();
    BoughScene *scene;
    must(scene = bough_load_memory(text, strlen(text), NULL, &error));
    must(bough_world_spawn_scene(world, NO_ENTITY, scene->root, &error).index);
    bough_release(scene);
    return world;
}

// clang-format off
static const char turned[] =
    "bough: 1\n"
    "root:\n"
    " type: Node\n"
    " translation: [5, 0, 0]\n"
    " rotation: [0.70710678, 0, 0, 0.70710678]\n"
    " scale: [2, 2, 2]\n"
    " children:\n"
    " - {type: Mesh, geometry: {type: Plane}}\n"
    CHARACTER("hero", "[0, 1, 0]", "up: [0, 0, 1]")
    " - {type: Camera, name: eye, user_data: [{type: Entity, components: [{type: FollowCamera,\n"
    "    target: {ref: hero}, up: [0, 0, 1], offset: [0, 0, 1], yaw: 90, pitch: 30, distance: 4}]}]}\n";
// clang-format on

Test(characters, a_world_alone_runs_them_under_any_parent_and_with_any_up) {
    BoughWorld *world = world_of(turned);
    for (int i = 0; i < 60; i++) must(bough_world_step(world, 1 / 60.0, &error));
    BoughAffine hero = bough_node_world(bough_node_find(bough_world_root(world), "hero"));
    BoughAffine eye = bough_node_world(bough_node_find(bough_world_root(world), "eye"));
    assert_vec3(bough_affine_column(&hero, 3), 5, 0, 0);
    assert_vec3(bough_affine_column(&eye, 3), 5 + 2 * sqrt(3), 0, 3);
    assert_vec3(bough_affine_column(&eye, 2), sqrt(3), 0, 1);
    bough_component(world, bough_entity_find(world, "hero"), BoughCharacter)->radius = 0;
    must_fail(bough_world_step(world, 1 / 60.0, &error), "Mesh 'hero': a mover's radius");
    bough_world_free(world);
}

// clang-format off
static const char one_of_each[] =
    FLOOR
    CHARACTER("hero", "[0, 0, 0]", "grounded: true")
    " - {type: Camera}\n"
    " - {type: Camera, user_data: [{type: Entity, components: [\n"
    "    {type: FollowCamera, target: {ref: hero}}, {type: Trigger, radius: 9}]}]}\n";
// clang-format on

Test(characters, running_out_of_memory_is_an_error_and_leaks_nothing) {
    size_t failures = 0;
    for (size_t nth = 1, done = 0; !done; nth++) {
        BoughWorld *world = world_of(one_of_each);
        BoughError error;
        bough_fail_allocation(nth);
        bool ok = bough_world_step(world, 0.1, &error) && bough_world_step(world, 0.2, &error);
        done = bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(ok || (!done && error.kind == BOUGH_ERROR_MEMORY), "%s", error.message);
        failures += !ok;
        bough_world_free(world);
        cr_assert_eq(bough_live_objects(), 0);
    }
    cr_assert_gt(failures, 10);
}

Test(characters, one_under_a_turned_parent_is_placed_and_faced_in_world_space) {
    BoughWorld *world = bough_world_new();
    BoughNode *deck =
        bough_node_new_child(bough_world_root(world), BOUGH_TYPE(BoughNode), "", NULL);
    BoughNode *node = bough_node_new_child(deck, BOUGH_TYPE(BoughNode), "", NULL);
    bough_node_set_rotation(deck, bough_quat_axis_angle(bough_vec3(0, 1, 0), BOUGH_PI / 2));
    bough_node_set_translation(node, bough_vec3(0, 1, 2));
    BoughEntity sailor = bough_entity_spawn(world, (BoughEntity){0}, NULL);
    assert_vec3(bough_entity_position(world, sailor), 0, 0, 0);
    must(bough_entity_set_node(world, sailor, node, &error));
    assert_vec3(bough_entity_position(world, sailor), 2, 1, 0);

    // It starts facing +x.
    const struct {
        BoughVec3 direction;
        float most, from_z;
    } turns[] = {
        {{0, 5, -3}, 30, 120}, {{0, 1, 0}, 90, 120}, {{0, 0, -3}, 90, 180}, {{0, 0, 1}, 999, 0}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(turns); i++) {
        bough_entity_face(world, sailor, turns[i].direction, turns[i].most);
        BoughAffine placed = bough_node_compute_world(node);
        double angle = turns[i].from_z * BOUGH_PI / 180;
        assert_vec3(bough_affine_column(&placed, 2), sin(angle), 0, cos(angle));
    }
    bough_world_free(world);
}

static void check_travel(BoughApp *app, uint64_t step) {
    if (step == 30) assert_vec3(hero_of(app)->travel, 2, 0, 0);
    if (step == 120) assert_vec3(hero_of(app)->travel, 0, 0, 0);
}

Test(characters, travel_is_what_it_really_did) {
    play_at(frame_rates[0], &(Play){guarded, .update = check_travel, .steps = 120});
}

static void save_within_a_step(BoughApp *app, uint64_t step) {
    BoughWorld *world = bough_app_world(app);
    if (step == 31)
        must(bough_world_save(world, bough_app_stage(app), scratch_path("quick.yaml"), &error));
}

static void resume_quick_save(BoughApp *app) {
    BoughScene *saved;
    must((saved = bough_load_scene(scratch_path("quick.yaml"), NULL, &error)) &&
         bough_world_spawn_scene(bough_app_world(app), bough_app_stage(app), saved->root, &error)
             .index);
    bough_release(saved);
}

static void check_resumed(BoughApp *app, uint64_t step) {
    assert_vec3(world_place(app, "hero"), 2 * (30 + (double)step) / 60, 0, 0);
}

Test(characters, a_game_saved_within_a_step_makes_that_step_s_move) {
    play_at(frame_rates[0], &(Play){guarded, .update = save_within_a_step, .steps = 40});
    play_at_every_rate(&(Play){.init = resume_quick_save, .update = check_resumed, .steps = 10});
}

// clang-format off
static const char watched[] =
    FLOOR
    CHARACTER("hero", "[0, 3, 0]", "gravity: 0")
    " - {type: Camera, name: eye, user_data: [{type: Entity, components:\n"
    "    [{type: FollowCamera, target: {ref: hero}, pitch: 0, lag: 0.1}]}]}\n";
// clang-format on

// The hero is lifted by half a unit in step 10.
static void check_lag(BoughApp *app, uint64_t step) {
    if (step == 10) bough_node_set_translation(node_named(app, "hero"), bough_vec3(0, 3.5F, 0));
    double behind = step > 10 ? 0.5 * pow(0.1 / (0.1 + 1 / 60.0), (double)step - 10) : 0.5;
    if (step > 1) assert_vec3(world_place(app, "eye"), 0, 5 - behind, 5);
}

Test(characters, a_camera_that_lags_eases_after_a_rise) {
    play_at_every_rate(&(Play){watched, .update = check_lag, .steps = 40});
}
