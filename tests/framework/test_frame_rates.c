// What a step sees does not depend on the frames, and what a frame shows is smooth.
#include "rates.h"

static double bob(double time) {
    return 0.15 * sin(2 * BOUGH_PI * time / 1.5);
}

static void fly(BoughApp *app, uint64_t step) {
    assert_near(world_place(app, "still").y, 1 + bob(game_time(app)), 1e-6);
    assert_near(world_place(app, "keyed").x, game_time(app), 1e-5);
    BoughVec3 at = bough_node_translation(node_named(app, "nudged"));
    bough_node_set_translation(node_named(app, "nudged"), bough_vec3((float)step / 60, at.y, at.z));
    bough_node_set_translation(node_named(app, "placed"), bough_vec3((float)step / 60, 1, 0));
    if (step % 7 == 0) // so that it is not blended
        bough_entity_teleported(bough_app_world(app),
                                bough_entity_find(bough_app_world(app), "keyed"));
}

static void check_flight(BoughApp *app, double time) {
    assert_vec3(world_place(app, "still"), 0, 1 + bob(time), 0);
    assert_vec3(world_place(app, "nudged"), time, 1 + bob(time), 0);
    assert_vec3(world_place(app, "placed"), time, 1 + bob(time), 0);
    assert_vec3(world_place(app, "keyed"), time, 0, 0);
    BoughAffine spun = bough_node_world(node_named(app, "nudged"));
    assert_vec3(bough_affine_column(&spun, 2), sin(time), 0, cos(time));
}

#define LEVEL "bough: 1\nroot:\n type: Node\n children:\n"
#define BOBBING(name)                                                                              \
    " - {type: Node, name: " name ", translation: [0, 1, 0], user_data: [{type: Entity}],\n"       \
    "    controllers: [{type: WaveController, field: translation.y, amplitude: 0.15,\n"            \
    "                   period: 1.5}, {type: SpinController}]}\n"

// clang-format off
static const char flock[] =
    LEVEL BOBBING("still") BOBBING("nudged") BOBBING("placed")
    " - {type: Node, name: keyed, user_data: [{type: Entity}], controllers: [\n"
    "    {type: KeyframeController, field: translation.x, times: [0, 8], values: [0, 8]}]}\n";
// clang-format on

Test(rates, controllers_on_entities_do_not_drift_or_shake) {
    play_at_every_rate(&(Play){flock, .update = fly, .drawn = check_flight, .steps = 210});
}

static void shoot(BoughApp *app, uint64_t step) {
    BoughNode *root = bough_world_root(bough_app_world(app));
    bough_node_set_translation(node_named(app, "pushed"), bough_vec3(2 + 0.1F * (float)step, 0, 0));
    // What the game moves is found where the step began, and what is animated at the step's time.
    assert_near(bough_pick(root, (BoughRay){.direction = {1, 0, 0}}, NULL, NULL).distance,
                1.5 + 0.1 * (step - 1), 1e-5);
    assert_near(bough_pick(root, (BoughRay){.direction = {0, 1, 0}}, NULL, NULL).distance,
                1.5 + game_time(app), 1e-5);
}

static const char targets[] = LEVEL
    " - {type: Mesh, name: pushed, translation: [2, 0, 0], geometry: {type: Box},\n"
    "    user_data: [{type: Entity}]}\n"
    " - {type: Mesh, translation: [0, 2, 0], geometry: {type: Box}, controllers: [\n"
    "    {type: KeyframeController, field: translation.y, times: [0, 8], values: [2, 10]}]}\n";

Test(rates, queries_see_the_step_from_the_first_on) {
    play_at_every_rate(&(Play){targets, .update = shoot, .steps = 60});
}

static void start_rising(BoughApp *app, uint64_t step) {
    if (step != 31) return;
    BoughNode *lift = node_named(app, "lift");
    must(bough_mixer_play(
        bough_node_mixer(lift), bough_instance_find_clip((BoughInstance *)lift, "Rise", NULL),
        &(BoughPlayOptions){.now = game_time(app), .at_end = BOUGH_LAYER_WRAP}, &error));
    BoughKeyframeOptions keys = {
        "translation.y", .repeat = BOUGH_REPEAT_WRAP, .count = 2,
        .width = 1,      .times = (float[]){0, 4},    .values = (float[]){0, 4}};
    bough_controller_timing(bough_animate(node_named(app, "flag"), &keys, NULL))->phase =
        -game_time(app);
}

static void check_rise(BoughApp *app, double time) {
    assert_near(world_place(app, "cab").y, fmax(time - 31 / 60.0, 0), 1e-6);
    assert_near(world_place(app, "flag").y, fmax(time - 31 / 60.0, 0), 1e-6);
}

Test(rates, a_loop_that_starts_in_a_step_does_not_flash_its_end) {
    scratch_text(
        "lift.yaml",
        "bough: 1\nroot: {type: Node, name: cab, id: cab}\n"
        "clips: [{type: Clip, name: Rise, tracks: [{type: KeyframeController, target: {ref: cab},\n"
        "  field: translation, times: [0, 4], values: [[0, 0, 0], [0, 4, 0]]}]}]\n");
    play_at_every_rate(&(Play){
        "{bough: 1, root: {type: Node, children: [{type: Instance, name: lift, source: lift.yaml},"
        " {type: Node, name: flag}]}}",
        .update = start_rising, .drawn = check_rise, .steps = 60});
}

static void aim(BoughApp *app) {
    *bough_app_view(app) = (BoughView){.eye = {0, 2, 7}, .fov = 40};
}

// The cameras jump in step 40.
static void track(BoughApp *app, uint64_t step) {
    BoughView *view = bough_app_view(app);
    float x = 0.125F * (float)step + (step >= 40 ? 100.0F : 0);
    view->eye.x += step == 40 ? 100.125F : 0.125F;
    cr_assert_eq(view->eye.x, x);
    view->target.x = x;
    view->fov = 40 + (float)step;
    bough_node_set_translation(node_named(app, "crane"), bough_vec3(x, 0, 0));
    if (step == 40) bough_app_cut(app);
}

static void check_tracking(BoughApp *app, double time) {
    uint64_t step = bough_app_loop(app)->steps;
    double shown = step == 40 ? 40 : time * 60, x = 0.125 * shown + (step >= 40 ? 100 : 0);
    assert_vec3(bough_app_view(app)->eye, x, 2, 7);
    assert_vec3(bough_app_view(app)->target, x, 0, 0);
    assert_near(bough_app_view(app)->fov, 40 + shown, 1e-4);
    assert_vec3(world_place(app, "eye"), x, 0, 0);
}

Test(rates, a_view_or_a_camera_that_is_set_in_steps_is_blended_until_a_cut) {
    play_at_every_rate(&(Play){"{bough: 1, root: {type: Node, children: [{type: Node, name: crane, "
                               "children: [{type: Camera, name: eye}]}]}}",
                               aim, track, check_tracking, 60});
}

static void aim_by_frames(BoughApp *app, double time) {
    (void)time;
    BoughView *view = bough_app_view(app);
    cr_assert_eq(view->eye.x, bough_app_loop(app)->frames - 1);
    view->eye.x++;
}

Test(rates, a_view_that_is_set_between_frames_stays_as_it_was_set) {
    play_at_every_rate(&(Play){.init = aim, .drawn = aim_by_frames, .steps = 20});
}

static BoughTimer bell;
static BoughEntity patient;

static void heal(const BoughRun *run) {
    for (size_t i = 0; i < run->count; i++) bough_column(run, Health)[i].points++;
}

static void admit(BoughApp *app) {
    BoughWorld *world = bough_app_world(app);
    BoughSystem system = {"heal", .query.all = {BOUGH_TYPE(Health)}, .run = heal};
    patient = bough_entity_spawn(world, bough_app_stage(app), NULL);
    must(bough_world_add_system(world, &system, &error));
    must(bough_entity_add(world, patient, BOUGH_TYPE(Health), &(Health){0}, &error));
    must(bough_world_delay(world, 1.5, &(BoughCommand){BOUGH_COMMAND_DISABLE, .entity = patient},
                           &error));
    bell = (BoughTimer){.seconds = 0.25, .repeat = true};
    bough_timer_start(&bell, bough_app_loop(app));
}

static void check_schedule(BoughApp *app, uint64_t step) {
    BoughWorld *world = bough_app_world(app);
    cr_assert_eq(bough_component(world, patient, Health)->points, step < 90 ? (int32_t)step : 89);
    uint64_t rung = bough_timer_poll(&bell, bough_app_loop(app));
    cr_assert_eq(rung, step % 15 == 0);
    size_t heard;
    bough_world_events(world, BOUGH_TYPE(Motion), &heard);
    cr_assert_eq(heard, step > 1 && step % 15 == 1);
    if (rung) must(bough_world_send(world, BOUGH_TYPE(Motion), &(Motion){0}, &error));
}

Test(rates, systems_delays_timers_and_events_keep_to_their_steps) {
    play_at_every_rate(&(Play){.init = admit, .update = check_schedule, .steps = 120});
}
