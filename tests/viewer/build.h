// Steps that the tests of building share.
#pragma once

#include "drive.h"

#include <string.h>

// By typing, in the menu that the control opens.
static inline void choose(const char *control, const char *item) {
    click_control(control);
    enter(item);
}

static inline void type_into(const char *control, const char *text) {
    click_control(control);
    enter(text);
}

// Rolls the inspector down, from its top, until it shows the control.
static inline const char *scrolled_to(const char *control) {
    for (int turns = 0; !has_control(control); turns++) {
        cr_assert_lt(turns, 12, "the inspector has no %s", control);
        Control name = find_control("inspector/name");
        input("mousemove %d %d click --delay 1 --repeat %d %d", name.x, name.y + 60, turns ? 6 : 40,
              turns ? 5 : 4);
    }
    return control;
}

static inline void drag_between(const char *from, const char *to, int further_down) {
    Control start = find_control(from), end = find_control(to);
    drag(1, start.x, start.y, end.x, end.y + further_down);
}

// Saves, which must ask nothing, and gives the file's text.
static inline const char *saved_text(const char *name) {
    keys("ctrl+s");
    cr_assert(!has_control("dialog"));
    await_title(name);
    return file_contents(scratch_path(name), NULL);
}

// The same, loaded. It lasts until the next call, which may be with NULL.
static inline BoughScene *saved_scene(const char *name) {
    static BoughScene *scene;
    bough_release(scene);
    scene = NULL;
    if (name) saved_text(name);
    if (name) must(scene = bough_load(scratch_path(name), NULL, &error));
    return scene;
}
