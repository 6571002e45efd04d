#include "build.h"

TestSuite(time, .timeout = 300);

#define HOLDS(name, place, more)                                                                   \
    "{type: Clip, name: " name ", repeat: wrap, " more " tracks: [{type: KeyframeController,"      \
    " target: {ref: square}, field: translation, times: [0, 2], values: [" place ", " place "]}]}"

static const char model[] = SCENE(SQUARE("id: square")) "clips: [" HOLDS(
    "right", "[4, 0, 0]",
    "events: [{type: ClipEvent, name: step, time: 0.5}],") ", " HOLDS("above", "[0, 4, 0]",
                                                                      "") "]\n";
static const char level[] = SCENE("{type: Instance, name: hero, source: model.yaml}");

static void launch_on(const char *text) {
    scratch_text("model.yaml", model);
    scratch_text("a.yaml", text);
    scratch_text("before.yaml", text);
    launch("a.yaml", "a.yaml " HEAD_ON);
    go_to_time("0");
}

static const char *save(void) {
    keys("ctrl+s");
    scene_shot();
    return file_contents(scratch_path("a.yaml"), NULL);
}

static const double *saved_world(double time) {
    char arguments[64];
    snprintf(arguments, sizeof arguments, "a.yaml --time %.17g", time);
    return traced_world(arguments, "square");
}

static void undo_all_and_quit(void) {
    keys("--repeat 14 ctrl+z");
    save();
    CommandResult compared = run_command("bough diff a.yaml before.yaml");
    cr_assert_eq(compared.status, 0, "%s", compared.out);
    quit();
}

// The ruler shows the seconds with a fiftieth more at each end.
static int pixels_for(double seconds, double span) {
    return (int)lround(find_control("timeline/ruler").width * seconds / (span * 1.04));
}

Test(time, clips_are_laid_in_turn_moved_faded_changed_and_removed) {
    launch_on(level);
    select_named("square");
    click_control("timeline/Add clip");
    click_control("menu/right");
    keys("ctrl+l");
    click_control("menu/above");
    go_to_time("2.15"); // half way through the usual fade
    assert_near(red_patch(scene_shot()).x, 2 * UNIT, 1);
    assert_near(red_patch(scene_shot()).y, 2 * UNIT, 1);

    drag_control("timeline/cue/1", pixels_for(1, 5), 0);
    drag_control("timeline/cue/1/fade", pixels_for(0.7, 5), 0);
    const char *text = save();
    assert_contains(text, "{clip: above, at: 3, fade: 1}");
    cr_assert(!strstr(text, "Mixer") && !strstr(text, "Box"), "%s", text);
    assert_near(saved_world(3.25)[13], 1, 1e-5);

    // The first cannot pass the second.
    click_control("timeline/cue/0");
    type_into("timeline/At", "9");
    assert_contains(save(), "{clip: right, at: 3}");
    keys("ctrl+z");
    type_into("timeline/Pace", "2");
    click_control("timeline/Then");
    click_control("menu/Hold");
    click_control("timeline/Plays");
    click_control("menu/above");
    assert_contains(save(), "{clip: above, speed: 2, repeat: clamp}");
    keys("Delete");
    cr_assert(!has_control("timeline/cue/1"));

    // One that is added at the playhead goes in its place in the order.
    go_to_time("1");
    keys("ctrl+l");
    click_control("menu/right");
    save();
    assert_near(saved_world(0.9)[12], 0, 0);
    assert_near(saved_world(2)[12], 4, 0);
    assert_near(saved_world(5)[13], 4, 0);
    undo_all_and_quit();
}

Test(time, the_scenes_events_are_added_moved_fired_traced_and_deleted) {
    launch_on(SCENE("{type: Instance, name: hero, source: model.yaml, play: [{clip: right}]}"));
    select_named("hero");
    go_to_time("2");
    click_control("timeline/Add event");
    enter("bell");
    drag_control("timeline/event/bell", pixels_for(-1, 5), 0);
    drag_control("timeline/event/step", 50, 0); // the source's, which stays
    const char *text = save();
    assert_contains(text, "name: bell, time: 1}");
    cr_assert(!strstr(text, "step"), "%s", text);
    cr_assert_str_eq(
        run_command("bough trace a.yaml --frames 5 --step 0.3 | grep \"^frame\\|^  '\" |"
                    " cut -d, -f1 | cut -d: -f1")
            .out,
        "frame 0\nframe 1\nframe 2\n  'step' in Clip 'right' on Instance 'hero'\n"
        "frame 3\nframe 4\n  'bell' in Clip 'scene' on Node 'top'\n");

    go_to_time("0");
    go_to_time("1.5");
    cr_assert(!has_control("timeline/fired/bell"), "a seek fires nothing");
    keys("l space");
    find_control("timeline/fired/bell");
    find_control("timeline/fired/step");
    keys("space");

    click_control("timeline/event/bell");
    keys("Delete");
    cr_assert(!strstr(save(), "Mixer"));
    keys("ctrl+z");
    assert_contains(save(), "name: bell");
    undo_all_and_quit();
}

Test(time, a_cut_scene_loops_though_its_last_clip_repeats) {
    launch_on(SCENE(
        "{type: Instance, visible: false, source: model.yaml, play: [{clip: right}]}, " SQUARE(
            "controllers: [{type: KeyframeController, field: translation.x, times: [0, 2], values: "
            "[0, 4]}]")));
    go_to_time("99");
    assert_near(red_patch(scene_shot()).x, 4 * UNIT, 1);
    keys("space");
    wait_until(red_patch(scene_shot()).x < 3 * UNIT);
    quit();
}

Test(time, an_event_goes_into_the_chosen_clip_and_stays_within_it) {
    launch_on(model);
    go_to_time("1.25");
    keys("ctrl+e");
    enter("clap");
    save();
    assert_contains(run_command("bough trace a.yaml --clip right --time 1.5").out,
                    "'clap' in Clip 'right' on Node 'top': time 1.25\n");
    type_into("timeline/At", "7");
    assert_contains(save(), "name: clap, time: 2}");
    undo_all_and_quit();
}

Test(time, a_paths_points_are_dragged_added_and_deleted) {
    launch_on(SCENE("{type: Node, scale: [2, 2, 2], children: [" SQUARE(
        "controllers: [{type: PathController, follow: false,"
        " points: [[-3, 0, 0], [0, 1, 0], [3, 0, 0]]}]") "]}"));
    select_named("square");
    // Half way along a Catmull-Rom piece is (-a + 9b + 9c - d) / 16, and here a is (-6, -1).
    Control middle = find_control("path/add/1");
    assert_near(middle.x - picture.x, 2 * -24 / 16.0 * UNIT, 1.5);
    assert_near(picture.y - middle.y, 2 * 10 / 16.0 * UNIT, 1.5);

    drag_control("path/point/2", (int)(2 * UNIT), (int)(4 * UNIT));
    save();
    assert_near(saved_world(99)[12], 8, 1 / UNIT);
    assert_near(saved_world(99)[13], -4, 1 / UNIT);
    assert_near(saved_world(99)[14], 0, 1e-5);

    click_control("path/add/3");
    type_into("timeline/Point x", "1");
    save();
    assert_near(saved_world(99)[12], 2, 1e-5);
    click_control("path/point/0");
    keys("Delete Delete Delete");
    save();
    assert_near(saved_world(0)[12], 8, 1 / UNIT);
    cr_assert(has_control("path/point/1") && !has_control("path/point/2"));
    undo_all_and_quit();
}

Test(time, a_point_seen_from_above_stays_level_unless_shift_is_held) {
    scratch_text("a.yaml", SCENE(SQUARE("controllers: [{type: PathController,"
                                        " points: [[-3, 1, 0], [3, 1, 0]]}]")));
    launch("a.yaml", "a.yaml --eye 0,10,10 --target 0,0,0");
    select_named("square");
    Control before = find_control("path/point/1");
    drag_control("path/point/1", 20, 60);
    Control after = find_control("path/point/1");
    assert_near(after.x - before.x, 20, 1);
    assert_near(after.y - before.y, 60, 1);
    save();
    double z = saved_world(99)[14];
    cr_assert_gt(z, 0.5);
    assert_near(saved_world(99)[13], 1, 1e-6);
    input("keydown shift");
    drag_control("path/point/1", 20, -60);
    input("keyup shift");
    save();
    cr_assert_gt(saved_world(99)[13], 1.5);
    assert_near(saved_world(99)[14], z, 1e-5);
    quit();
}

static int pixels_between(const char *lower, const char *upper) {
    return find_control(lower).y - find_control(upper).y;
}

Test(time, a_rotation_is_dragged_in_degrees_beside_another_curve) {
    launch_on(
        SCENE(SQUARE("controllers: [{type: KeyframeController, field: translation.x,"
                     " times: [0, 3], values: [0, 1]}, {type: KeyframeController,"
                     " field: rotation, times: [0, 1, 2], values: [[0, 0, 0, 1],"
                     " {axis: [0, 1, 0], degrees: 120}, {axis: [0, 1, 0], degrees: 240}]}]")));
    select_named("square");
    click_control("timeline/curve/Keyframe: rotation/key/1/1");
    int step = pixels_between("timeline/key/0/1", "timeline/key/1/1");
    assert_near(pixels_between("timeline/key/1/1", "timeline/key/2/1"), step, 1);
    assert_near(pixels_between("timeline/value/0°", "timeline/value/180°"), 1.5 * step, 2);
    int down = step / 4;
    drag_control("timeline/key/1/1", 0, down);
    const char *values = strstr(strstr(save(), "field: rotation"), "[0, 0, 0, 1]");
    const double *world = saved_world(1);
    // A pixel of the step, and half of the 5° to which the drag is rounded.
    assert_near(atan2(world[8], world[0]) * 180 / BOUGH_PI, 120 - 120.0 * down / step,
                30.0 / step + 2.5);
    double squares = 0;
    char *at = strchr(values + 1, '[');
    for (size_t i = 0; i < 4; i++) squares += pow(strtod(at + 1, &at), 2);
    assert_near(squares, 1, 1e-6);

    cr_assert(has_control("timeline/curve/Keyframe: translation.x/key/1/0"));
    click_control("timeline/curve/Show one");
    cr_assert(!has_control("timeline/curve/Keyframe: translation.x/key/1/0"));
    undo_all_and_quit();
}

Test(time, a_handle_turns_the_tangent_on_both_sides) {
    launch_on(SCENE(SQUARE("controllers: [{type: KeyframeController, field: translation.y,"
                           " times: [0, 1.5, 4.5], values: [0, 2, 4]}]")));
    select_named("square");
    click_control("timeline/key/1/0");
    click_control("timeline/interpolation");
    click_control("menu/hermite");
    double unit = pixels_between("timeline/key/0/0", "timeline/key/2/0") / 4.0;
    drag_control("timeline/key/1/0/out", 0, (int)-lround(unit));
    save();
    // The handle, a second after its key, is 1 higher. Half way along, a tangent adds an eighth of
    // its slope times the gap.
    assert_near(saved_world(3)[13], 3 + 3.0 / 8, 0.03);
    assert_near(saved_world(0.75)[13], 1 - 1.5 / 8, 0.015);
    undo_all_and_quit();
}

Test(time, an_euler_controllers_keys_are_set_and_deleted_where_they_show) {
    launch_on(SCENE(SQUARE("controllers: [{type: EulerController,"
                           " z: {type: KeyframeController, times: [0, 2], values: [0, 1.6]}}]")));
    select_named("square");
    go_to_time("0.5");
    click_control("timeline/Set key");
    click_control("timeline/key/2/2");
    keys("Delete");
    save();
    assert_near(saved_world(2)[1], sin(0.4), 1e-6);
    undo_all_and_quit();
}

// The middle of the green in a column of the graph.
static double green_height(BoughImage window, Control ruler, int x) {
    double sum = 0, count = 0;
    for (size_t y = (size_t)ruler.y; y < window.height; y++) {
        const uint8_t *pixel = window.pixels + 4 * (y * window.width + (size_t)x);
        if (pixel[1] < 120 || pixel[1] < pixel[0] + 30 || pixel[1] < pixel[2] + 30) continue;
        sum += (double)y + 0.5;
        count++;
    }
    return sum / count;
}

Test(time, the_curve_of_a_look_at_follows_the_node_that_it_reads) {
    launch_on(SCENE("{type: Node, id: mover, translation: [0, 0, -2], controllers: [{type:"
                    " KeyframeController, field: translation.x, times: [0, 5], values: [-4, 4]}]},"
                    " {type: Node, name: eye, controllers: [{type: LookAtController,"
                    " at: {ref: mover}}]}, " SQUARE("controllers: [{type: KeyframeController,"
                                                    " field: translation.y, times: [0, 4],"
                                                    " values: [0, 4]}]")));
    go_to_time("1");
    select_named("eye");
    int bottom = find_control("timeline/value/-45°").y, top = find_control("timeline/value/45°").y;
    Control ruler = find_control("timeline/ruler");
    BoughImage window = window_shot();
    for (int i = 0; i < 4; i++) {
        double time = 0.25 + 1.5 * i, degrees = atan2(4 - 1.6 * time, 2) * 180 / BOUGH_PI;
        assert_near(green_height(window, ruler, ruler.x + pixels_for(time - 2.5, 5)),
                    bottom + (top - bottom) * (degrees + 45) / 90, 2);
    }
    assert_near(red_patch(scene_shot()).y, UNIT, 1); // sampling has left the pose as it was
    quit();
}
