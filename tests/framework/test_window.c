#include "tests/support/display.h"
#include "tests/support/support.h"

#include <bough/bough.h>

#include <X11/Xlib.h>
#include <stdlib.h>

TestSuite(window, .timeout = 120);

static BoughWindow *open_focused(void) {
    start_display();
    BoughWindow *window;
    BoughWindowOptions options = {.title = "probe", .width = 320, .height = 200};
    must(window = bough_window_open(&options, &error));
    cr_assert_eq(run_command("xdotool search --sync --name probe windowmove 0 0 "
                             "windowfocus --sync mousemove --sync 40 30")
                     .status,
                 0);
    return window;
}

static BoughEvent await(BoughWindow *window, BoughEventKind kind) {
    for (;; bough_window_wait(window, 1))
        for (BoughEvent event; bough_window_next_event(window, &event);)
            if (event.kind == kind) return event;
}

Test(window, says_that_there_is_no_display) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    must_fail(bough_window_open(NULL, &error), "cannot open a window");
}

Test(window, reports_keys_text_and_the_mouse) {
    BoughWindow *window = open_focused();
    run_command("xdotool key ctrl+s key F5 type Q");
    cr_assert_eq(await(window, BOUGH_EVENT_PRESS).modifiers, BOUGH_MODIFIER_CONTROL);
    BoughEvent event = await(window, BOUGH_EVENT_PRESS);
    cr_assert(event.button == 's' && event.character == 's' && !event.repeat);
    cr_assert_eq(event.modifiers, BOUGH_MODIFIER_CONTROL);
    event = await(window, BOUGH_EVENT_PRESS);
    cr_assert(event.button == BOUGH_KEY_F5 && event.modifiers == 0);
    cr_assert_str_eq(await(window, BOUGH_EVENT_TEXT).text, "Q");

    run_command("xdotool mousemove 50 45 click 3 click 4 keydown Left");
    event = await(window, BOUGH_EVENT_MOVE);
    cr_assert(event.delta.x == 10 && event.delta.y == 15);
    event = await(window, BOUGH_EVENT_PRESS);
    cr_assert(event.button == BOUGH_MOUSE_RIGHT && event.position.x == 50 &&
              event.position.y == 45);
    cr_assert_eq(await(window, BOUGH_EVENT_WHEEL).delta.y, 1);
    cr_assert(!await(window, BOUGH_EVENT_PRESS).repeat);
    event = await(window, BOUGH_EVENT_PRESS);
    cr_assert(event.button == BOUGH_KEY_LEFT && event.repeat);

    run_command("xdotool search --name probe windowsize 400 300");
    await(window, BOUGH_EVENT_RESIZE);
    BoughWindowSize size = bough_window_size(window);
    cr_assert(size.width == 400 && size.height == 300 && size.scale == 1);
    bough_window_close(window);
}

// As a window manager does.
static void ask_to_close(void) {
    Display *display = XOpenDisplay(NULL);
    XEvent event = {
        .xclient = {.type = ClientMessage,
                    .window = strtoul(run_command("xdotool search --name probe").out, NULL, 10),
                    .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                    .format = 32,
                    .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, event.xclient.window, False, 0, &event);
    XCloseDisplay(display);
}

Test(window, a_request_to_close_can_be_refused) {
    BoughWindow *window = open_focused();
    ask_to_close();
    await(window, BOUGH_EVENT_CLOSE);
    run_command("xdotool key n");
    cr_assert_eq(await(window, BOUGH_EVENT_PRESS).button, 'n');
    bough_window_set_fullscreen(window, true);
    cr_assert(bough_window_is_fullscreen(window));
    while (bough_window_size(window).width != 1280) await(window, BOUGH_EVENT_RESIZE);
    bough_window_set_fullscreen(window, false);
    while (bough_window_size(window).width != 320) await(window, BOUGH_EVENT_RESIZE);
    bough_window_close(window);
}

Test(window, every_button_name_finds_its_button) {
    size_t named = 0;
    for (BoughButton button = 0; button < BOUGH_BUTTON_LIMIT; button++) {
        const char *name = bough_button_name(button);
        if (name) cr_assert_eq(bough_button_find(name, NULL), button, "%s", name);
        named += name != NULL;
    }
    cr_assert_eq(named, 48 + 55 + 8 + 21);
    cr_assert_str_eq(bough_button_name(BOUGH_KEY_RIGHT_SUPER), "right_super");
    cr_assert_str_eq(bough_button_name(BOUGH_PAD_RIGHT_TRIGGER), "pad_right_trigger");
    cr_assert_eq(bough_button_find("W", NULL), 'w');
    cr_assert_eq(bough_button_find("[", NULL), '[');
    must_fail(bough_button_find("spcae", &error), "did you mean 'space'");
}
