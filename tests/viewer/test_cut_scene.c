// The walk-through of docs/viewer.md, from an empty scene.
#include "build.h"

#include <bough/bough.h>

TestSuite(cut_scene, .timeout = 300);

#define FROM_ABOVE "--eye 0,10,0.001 --target 0,0,0 --fov 90"

// Drags a model from the browser to a place on the ground, turned by so many right angles.
static void lay(const char *model, double x, double z, int turns) {
    char name[64];
    snprintf(name, sizeof name, "browser/file/%s.yaml/picture", model);
    Control tile = find_control(name);
    input("mousemove %d %d mousedown 1 mousemove %d %d", tile.x, tile.y,
          picture.x + (int)(x * UNIT), picture.y + (int)(z * UNIT));
    while (turns--) keys("r");
    input("mouseup 1");
}

static void build_the_room(void) {
    keys("ctrl+b");
    click_control("browser/file/kit/");
    lay("floor", 0, 0, 0);
    lay("doorway", 0, -2, 0);
    lay("puppet", 0, 1, 0);
    lay("wall", -2, 0, 1);
    lay("wall", 2, 0, 0); // turned as the last was
    keys("ctrl+b");
}

static void key_the_door(void) {
    select_named("hinge");
    go_to_time("0");
    keys("2 k");
    go_to_time("2");
    type_into("inspector/Node.rotation/1", "80");
}

static void put_a_camera_on_a_path(void) {
    go_to_time("0");
    keys("Escape");
    choose("toolbar/Add", "camera");
    type_into("inspector/Camera.translation/1", "2");
    type_into("inspector/Camera.translation/2", "4");
    choose(scrolled_to("inspector/Add"), "PathController");
    cr_assert(has_control("inspector/PathController.follow"));
    keys("Home");
    click_control("path/point/2");
    type_into("timeline/Point x", "-1");
}

static void have_the_puppet_walk_and_wave(void) {
    select_named("puppet");
    keys("ctrl+l");
    enter("walk");
    go_to_time("3");
    keys("ctrl+l");
    enter("wave");
    keys("ctrl+e");
    enter("hello");
    keys("1 k");
}

static const double *world_at(const char *time, const char *node) {
    char arguments[64];
    snprintf(arguments, sizeof arguments, "a.yaml --time %s", time);
    return traced_world(arguments, node);
}

static void assert_stands_at(const char *node, double x, double y, double z) {
    const double *world = world_at("0", node);
    assert_vec3(bough_vec3((float)world[12], (float)world[13], (float)world[14]), x, y, z);
}

Test(cut_scene, is_built_saved_undone_and_redone) {
    cr_assert_eq(run_command("cp -r " SOURCE_DIR "/apps/examples/kit .").status, 0);
    launch("a.yaml", "--new a.yaml " FROM_ABOVE);
    const char *empty = saved_text("a.yaml");
    build_the_room();
    key_the_door();
    put_a_camera_on_a_path();
    have_the_puppet_walk_and_wave();

    const char *built = saved_text("a.yaml");
    assert_contains(built, "kit/doorway.yaml");
    cr_assert_null(strstr(built, "Box"), "%s", built);
    cr_assert_null(strstr(built, "mixer:"), "%s", built);
    assert_stands_at("doorway", 0, 0, -2);
    assert_stands_at("wall 2", 2, 0, 0);
    assert_near(world_at("0", "wall")[2], -1, 1e-6);
    assert_near(world_at("1", "hinge")[0], cos(40 * BOUGH_PI / 180), 1e-5);
    assert_stands_at("camera", 0, 2, 4);
    assert_near(world_at("99", "camera")[12], -1, 1e-5);
    // The clips' own keys: a leg at -30° about x, and then an arm at -120° about z.
    assert_near(world_at("0.5", "left leg")[6], -0.5, 1e-5);
    assert_near(world_at("3.4", "right arm")[0], -0.5, 1e-5);
    assert_contains(run_command("bough trace a.yaml --time 3.1").out, "'hello'");
    assert_contains(run_command("bough convert a.yaml a.glb").err, "events on the timeline");

    input("key --delay 50 --repeat 24 --repeat-delay 50 ctrl+z");
    cr_assert_str_eq(saved_text("a.yaml"), empty);
    input("key --delay 50 --repeat 24 --repeat-delay 50 ctrl+shift+z");
    cr_assert_str_eq(saved_text("a.yaml"), built);
    quit();
}

Test(cut_scene, a_new_scene_links_its_images_and_sounds_in_text) {
    BoughSound *sound;
    must(sound = bough_sound_new((float[]){0, 1}, 2, 8000, &error));
    must(bough_write_file(scratch_path("click.wav"), bough_array_data(sound->encoded),
                          bough_array_rows(sound->encoded), &error));
    bough_release(sound);
    must(bough_save_png(scratch_path("red.png"), (uint8_t[]){255, 0, 0, 255}, 1, 1, &error));
    launch("a.yaml", "--new a.yaml " HEAD_ON);
    choose("toolbar/Add", "box");
    keys("ctrl+b");
    drag_between("browser/file/red.png/picture", "picture", 0);
    drag_between("browser/file/click.wav", "picture", 0);
    assert_contains(saved_text("a.yaml"), "path: red.png");
    assert_contains(saved_text("a.yaml"), "filename: click.wav");
    cr_assert_null(strstr(saved_text("a.yaml"), "encoded"));
    quit();
}
