// A user's program with a loop of its own, which it reaches through a pointer. It prints its
// events.
#include <bough/bough.h>

#include <stdio.h>
#include <string.h>

int draw_viewports(int argc, char **argv); // the example's main

static void print_event(BoughWindow *window, const BoughEvent *event) {
    BoughWindowSize size = bough_window_size(window);
    if (event->kind == BOUGH_EVENT_PRESS || event->kind == BOUGH_EVENT_RELEASE)
        printf("%s %s %u\n", event->kind == BOUGH_EVENT_PRESS ? "press" : "release",
               bough_button_name(event->button), event->modifiers);
    if (event->kind == BOUGH_EVENT_TEXT) printf("text %s\n", event->text);
    if (event->kind == BOUGH_EVENT_MOVE)
        printf("move %g %g\n", event->position.x, event->position.y);
    if (event->kind == BOUGH_EVENT_WHEEL) printf("wheel %g\n", event->delta.y);
    if (event->kind == BOUGH_EVENT_AXIS)
        printf("axis %s %g\n", bough_button_name(event->button), event->value);
    if (event->kind == BOUGH_EVENT_RESIZE)
        printf("size %d %d %g\n", size.width, size.height, size.scale);
}

static int play(int argc, char **argv) {
    (void)argc, (void)argv;
    BoughError error;
    BoughWindow *window = bough_window_open(NULL, &error);
    if (!window) return fprintf(stderr, "%s\n", error.message), 1;
    for (bool ends = false; !ends; bough_window_present(window)) {
        for (BoughEvent event; bough_window_next_event(window, &event);) {
            print_event(window, &event);
            ends |= event.button == BOUGH_KEY_ESCAPE;
        }
        bough_window_clear(window, (BoughVec4){0, 1, 0, 1});
    }
    bough_window_close(window);
    return 7;
}

int main(int argc, char **argv) {
    int (*volatile chosen)(int, char **) = strcmp(argv[0], "play") ? draw_viewports : play;
    return chosen(argc, argv);
}
