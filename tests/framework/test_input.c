#include "tests/support/support.h"

#include <bough/bough.h>

#include <string.h>

static BoughInput *input;

static void start(void) {
    input = bough_input_new();
    must(bough_input_bind(input, "jump", "space, pad_a mouse_wheel", &error));
    must(bough_input_bind(input, "walk", "-left +right -a d pad_left_x", &error));
    must(bough_input_bind(input, "look", "mouse_y", &error));
}

static void finish(void) {
    bough_input_free(input);
}

TestSuite(input, .init = start, .fini = finish);

static void send(BoughEventKind kind, BoughButton button, float value) {
    bough_input_handle(
        input, &(BoughEvent){.kind = kind, .button = button, .value = value, .delta = {0, value}});
}

static void tap(BoughButton button) {
    send(BOUGH_EVENT_PRESS, button, 0);
    send(BOUGH_EVENT_RELEASE, button, 0);
}

static float axis_after_step(const char *action) {
    bough_input_step(input);
    return bough_input_axis(input, action);
}

Test(input, each_edge_is_seen_in_one_step) {
    uint64_t seed = 3;
    size_t made = 0, pressed = 0, released = 0;
    for (int frame = 0; frame < 2000; frame++) {
        for (size_t i = frame < 1900 ? random_below(&seed, 3) : 0; i > 0; i--)
            send(made++ % 2 ? BOUGH_EVENT_RELEASE : BOUGH_EVENT_PRESS, BOUGH_KEY_SPACE, 0);
        bough_input_handle(input,
                           &(BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = ' ', .repeat = true});
        for (size_t i = random_below(&seed, 4); i > 0; i--) {
            bough_input_step(input);
            pressed += bough_input_pressed(input, "jump");
            released += bough_input_released(input, "jump");
            cr_assert_eq(bough_input_down(input, "jump"), made % 2);
        }
    }
    cr_assert(pressed == (made + 1) / 2 && released == made / 2);
}

Test(input, a_second_binding_is_no_second_press) {
    send(BOUGH_EVENT_PRESS, BOUGH_KEY_SPACE, 0);
    bough_input_step(input);
    tap(BOUGH_PAD_A);
    bough_input_step(input);
    cr_assert(bough_input_down(input, "jump") && !bough_input_pressed(input, "jump"));
    bough_input_release_all(input);
    bough_input_step(input);
    cr_assert(bough_input_released(input, "jump") && !bough_input_down(input, "unbound"));
    send(BOUGH_EVENT_WHEEL, 0, 1);
    bough_input_step(input);
    cr_assert(bough_input_pressed(input, "jump") && !bough_input_down(input, "jump"));
}

Test(input, axes_have_a_round_dead_zone) {
    send(BOUGH_EVENT_AXIS, BOUGH_PAD_LEFT_X, 0.19F);
    cr_assert_eq(axis_after_step("walk"), 0);
    send(BOUGH_EVENT_AXIS, BOUGH_PAD_LEFT_X, -0.6F);
    assert_near(axis_after_step("walk"), -0.5, 1e-6);
    send(BOUGH_EVENT_AXIS, BOUGH_PAD_LEFT_Y, 0.8F);
    assert_near(axis_after_step("walk"), -0.6, 1e-6);
    send(BOUGH_EVENT_PRESS, 'a', 0);
    send(BOUGH_EVENT_PRESS, BOUGH_KEY_LEFT, 0);
    cr_assert_eq(axis_after_step("walk"), -1);
    send(BOUGH_EVENT_PRESS, 'd', 0);
    cr_assert_eq(axis_after_step("walk"), 0);
    send(BOUGH_EVENT_MOVE, 0, 30);
    send(BOUGH_EVENT_MOVE, 0, 12);
    cr_assert(axis_after_step("look") == -42 && axis_after_step("look") == 0);
}

Test(input, the_settings_rebind) {
    BoughSettings *settings = bough_settings_new();
    must(bough_settings_load(settings, scratch_text("s.cfg", "bind.fire = x"), &error));
    must(bough_input_define(input, settings, "fire", "z", "Shoot", &error));
    must_fail(bough_settings_set(settings, "bind.fire", "z entre", &error), "did you mean 'enter'");
    tap('z');
    bough_input_step(input);
    cr_assert(!bough_input_pressed(input, "fire"));
    tap('x');
    bough_input_step(input);
    cr_assert(bough_input_pressed(input, "fire"));
    bough_settings_free(settings);
}

// A digest of all that the steps see of random events.
static uint64_t play(uint64_t seed) {
    uint64_t digest = 0;
    for (int frame = 0; frame < 300; frame++) {
        if (random_below(&seed, 3) == 0) tap(BOUGH_KEY_SPACE);
        send(BOUGH_EVENT_AXIS, BOUGH_PAD_LEFT_X, random_between(&seed, -1, 1));
        send(BOUGH_EVENT_MOVE, 0, random_between(&seed, -9, 9));
        uint64_t frame_us = random_below(&seed, 50000);
        double scale = random_between(&seed, 0, 2) / 3.0;
        must(bough_input_frame(input, &frame_us, &scale, &error));
        if (frame_us > 10000) bough_input_step(input);
        const double seen[] = {(double)frame_us, scale, bough_input_pressed(input, "jump"),
                               bough_input_axis(input, "walk"), bough_input_axis(input, "look")};
        for (size_t i = 0; i < BOUGH_COUNT_OF(seen); i++) {
            uint64_t bits;
            memcpy(&bits, &seen[i], sizeof bits);
            digest = (digest ^ digest >> 29) * 131 + bits;
        }
    }
    return digest;
}

Test(input, a_replay_gives_the_same_bits_without_the_bindings) {
    must(bough_input_record(input, scratch_path("r"), "maze", &error));
    uint64_t recorded = play(1);
    bough_input_free(input);
    input = bough_input_new();
    must(bough_input_replay(input, scratch_path("r"), "maze", &error));
    cr_assert(!bough_input_replay_ended(input));
    cr_assert_eq(play(2), recorded);
    cr_assert(bough_input_replay_ended(input));
}

Test(input, a_bad_recording_is_refused_with_its_line) {
    const char *const cases[][2] = {
        {"", "r:1: this is not a recording"},
        {"bough-replay 2 maze", "version 2"},
        {"bough-replay 1 pong", "of pong, not of maze"},
        {"bough-replay 1 maze\nframe 1\n\nframe -1", "r:4: frame needs a number"},
        {"bough-replay 1 maze\nvalue walk nan", "r:2:"},
        {"bough-replay 1 maze\npress", "name of an action"},
        {"bough-replay 1 maze\nframe 1 2", "one word too many"},
        {"bough-replay 1 maze\nleap", "no such line as 'leap'"},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++)
        must_fail(bough_input_replay(input, scratch_text("r", cases[i][0]), "maze", &error),
                  cases[i][1]);
    cr_assert(!bough_input_replay_ended(input));
    must_fail(bough_input_record(input, scratch_path("no/r"), "maze", &error), "no/r");
}

static int menu_after_step(BoughMenu *menu) {
    bough_input_step(input);
    return bough_menu_update(menu, input);
}

Test(input, a_menu_follows_keys_and_the_mouse) {
    must(bough_input_bind(input, "menu_up", "up", &error));
    must(bough_input_bind(input, "menu_choose", "enter", &error));
    must(bough_input_bind(input, "menu_click", "mouse_left", &error));
    BoughMenu menu = {.items = {NULL, "One", "Two", NULL, "Three"}};
    cr_assert(menu_after_step(&menu) == -1 && menu.selected == 1);
    tap(BOUGH_KEY_UP);
    tap(BOUGH_KEY_ENTER);
    cr_assert_eq(menu_after_step(&menu), 4);
    bough_input_set_area(input, (BoughVec2){800, 600});
    tap(BOUGH_MOUSE_LEFT);
    cr_assert_eq(menu_after_step(&menu), -1);
    bough_input_handle(input, &(BoughEvent){.kind = BOUGH_EVENT_MOVE, .position = {400, 300}});
    cr_assert(menu_after_step(&menu) == -1 && menu.selected == 4, "it was there all along");
    tap(BOUGH_MOUSE_LEFT);
    cr_assert_eq(menu_after_step(&menu), 2);
}
