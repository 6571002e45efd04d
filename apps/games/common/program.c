#include "common.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES_UNATTENDED = 3600
};

static void print_warning(void *context, BoughSeverity severity, const char *message) {
    (void)context;
    if (severity >= BOUGH_LOG_WARNING) fprintf(stderr, "warning: %s\n", message);
}

int report_failure(const BoughAppOptions *options, const BoughError *error) {
    fprintf(stderr, "%s: %s\n", options->name, error->message);
    return EXIT_FAILURE;
}

static bool read_own(const char *program, int argc, char **argv, const Option *own,
                     BoughError *error) {
    size_t count = (size_t)argc - 1;
    if (!parse_options(&(OptionTable){"the game", program, &own, 1}, argv + 1, &count, error))
        return false;
    return !count ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is no option '%s'; see --help", argv[1]);
}

void read_arguments(BoughAppOptions *options, int argc, char **argv, const Option *own,
                    const char *usage) {
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            printf("usage: %s [OPTION...]\n\n%s" BOUGH_APP_USAGE, options->name, usage);
            exit(EXIT_SUCCESS);
        }
    BoughError error;
    if (!bough_app_read_arguments(options, &argc, argv, &error) ||
        !read_own(options->name, argc, argv, own, &error)) {
        report_failure(options, &error);
        exit(2);
    }
    options->log = print_warning;
}

bool plays_itself(const BoughAppOptions *options) {
    return options->headless && !options->replay;
}

void robot_tap(BoughApp *app, BoughButton button) {
    bough_input_handle(bough_app_input(app),
                       &(BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = button});
    bough_input_handle(bough_app_input(app),
                       &(BoughEvent){.kind = BOUGH_EVENT_RELEASE, .button = button});
}

void robot_tilt(BoughApp *app, BoughButton axis, float value) {
    bough_input_handle(bough_app_input(app),
                       &(BoughEvent){.kind = BOUGH_EVENT_AXIS, .button = axis, .value = value});
}

int choose_from(BoughApp *app, BoughMenu *menu, const BoughAppOptions *options) {
    if (plays_itself(options) && bough_app_loop(app)->frames % 20 == 1) robot_tap(app, BOUGH_PAD_A);
    return bough_menu_update(menu, bough_app_input(app));
}

int run_pause_menu(BoughApp *app, BoughMenu *menu, const BoughAppOptions *options,
                   const BoughGameState *title) {
    if (!bough_app_loop(app)->paused) return -1; // only the time scale is 0
    int choice = choose_from(app, menu, options);
    if (bough_input_pressed(bough_app_input(app), "pause"))
        choice = menu->items[PAUSE_RESUME] ? PAUSE_RESUME : PAUSE_LEAVE;
    if (choice == PAUSE_RESUME) bough_app_loop(app)->paused = false;
    if (choice == PAUSE_RESTART) bough_app_restart(app);
    if (choice == PAUSE_LEAVE) bough_app_switch(app, title);
    return choice;
}

int run_game(BoughAppOptions *options, void (*describe)(BoughApp *app, char *text, size_t size)) {
    if (plays_itself(options) && !options->frames) options->frames = FRAMES_UNATTENDED;
    BoughError error;
    BoughApp *app = bough_app_new(options, &error);
    if (!app) return report_failure(options, &error);
    while (bough_app_frame(app)) continue;
    uint64_t frames = bough_app_loop(app)->frames, hash = bough_world_hash(bough_app_world(app));
    char text[128];
    describe(app, text, sizeof text);
    if (!bough_app_end(app, &error)) return report_failure(options, &error);
    printf("frames %" PRIu64 "\n%s\nhash %016" PRIx64 "\n", frames, text, hash);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool load_scene(BoughApp *app, const char *path, const char *name, void **scene,
                BoughError *error) {
    char relative[64];
    snprintf(relative, sizeof relative, "../share/bough/%s", name);
    char *own = path ? NULL : bough_program_path(relative, error);
    bool ok = (path || own) && bough_app_load(app, path ? path : own, scene, error);
    bough_free(own);
    return ok;
}
