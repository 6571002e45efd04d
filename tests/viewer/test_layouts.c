// Keyboards other than the US one.
#include "drive.h"

TestSuite(layouts, .timeout = 300);

// By their places on a US keyboard, in X's numbers.
enum {
    CONTROL = 37,
    KEY_I = 31,
    KEY_A = 38,
    KEY_X = 53,
    KEY_C = 54,
    KEY_V = 55,
    KEY_B = 56,
    KEY_PERIOD = 60,
};

// Types 12 as the time, and then with the keys for Ctrl+A, C, X, V and V makes it 1212.
static void double_the_time(const char *layout, int all, int copy, int cut, int paste) {
    scratch_text("a.yaml", SCENE(SQUARE("controllers: [{type: KeyframeController, field: "
                                        "translation.x, times: [0, 1212, 2000], "
                                        "values: [0, 4, 0]}]")));
    launch("a.yaml", "a.yaml " HEAD_ON);
    keys("ctrl+t 1 2");
    find_control("mouse");
    cr_assert_eq(run_command("setxkbmap %s", layout).status, 0);
    input("keydown %d key --delay 50 %d %d %d %d %d keyup %d", CONTROL, all, copy, cut, paste,
          paste, CONTROL);
    keys("Return");
    find_control("mouse");
    cr_assert_eq(run_command("setxkbmap us -variant ''").status, 0);
    assert_near(red_patch(scene_shot()).x, 4 * UNIT, 1);
}

Test(layouts, a_field_s_shortcuts_go_by_place_in_another_alphabet) {
    double_the_time("ru", KEY_A, KEY_C, KEY_X, KEY_V);
}

Test(layouts, and_by_letter_in_this_one) {
    double_the_time("us -variant dvorak", KEY_A, KEY_I, KEY_B, KEY_PERIOD);
}
