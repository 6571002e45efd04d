#include "../cli/cli.h"
#include "rig.h"

static const Option options[] = {
    {"--frames", "N", OPTION_COUNT, &chosen_frames, "Quit after N frames"}, {0}};

typedef struct Viewer {
    BoughWindow *window;
    BoughRenderer *renderer;
    BoughScene *scene;
    BoughView view;
    BoughButton held;
    size_t next_clip;
    double time;
    bool paused, quit;
} Viewer;

static void play_next_clip(Viewer *viewer) {
    size_t count = bough_list_count(viewer->scene, "clips");
    BoughMixer *mixer = count ? bough_node_mixer(viewer->scene->root) : NULL;
    if (mixer)
        bough_mixer_play(mixer, bough_list_at(viewer->scene, "clips", viewer->next_clip++ % count),
                         NULL, NULL);
}

static bool open_scene(Viewer *viewer, const char *path, BoughError *error) {
    BoughScene *scene = load_scene(path, error);
    if (!scene) return false;
    bough_release(viewer->scene);
    viewer->scene = scene;
    viewer->time = chosen_time;
    viewer->next_clip = 0;
    if (!chosen_clip) play_next_clip(viewer);
    bool ok = play_chosen_clip(scene, error) &&
              (bough_update(scene->root, chosen_time) || bough_fail_memory(error)) &&
              aim_view(&viewer->view, scene, error);
    chosen_clip = NULL;
    return ok;
}

static void handle(Viewer *viewer, const BoughEvent *event) {
    BoughView *view = &viewer->view;
    BoughError error;
    bool pressed = event->kind == BOUGH_EVENT_PRESS, moved = event->kind == BOUGH_EVENT_MOVE;
    bool framing = pressed && event->button == BOUGH_KEY_HOME;
    if (pressed && event->button >= BOUGH_MOUSE_LEFT) viewer->held = event->button;
    if (event->kind == BOUGH_EVENT_RELEASE) viewer->held = BOUGH_BUTTON_NONE;
    if (viewer->held || framing || event->kind == BOUGH_EVENT_WHEEL) rig_free(view, viewer->scene);
    if (moved && viewer->held == BOUGH_MOUSE_LEFT) rig_orbit(view, event->delta);
    if (moved && viewer->held > BOUGH_MOUSE_LEFT)
        rig_pan(view, event->delta,
                (float)view->viewport.height / bough_window_size(viewer->window).scale);
    if (event->kind == BOUGH_EVENT_WHEEL) rig_zoom(view, event->delta.y);
    if (framing) bough_view_frame(view, viewer->scene->root, view->up);
    if (pressed && event->button == BOUGH_KEY_SPACE) viewer->paused ^= true;
    if (pressed && event->character == 'c') play_next_clip(viewer);
    if (pressed && event->character == 'z') view->wireframe ^= true;
    if (event->kind == BOUGH_EVENT_DROP && !open_scene(viewer, event->path, &error))
        report_error(&error);
    viewer->quit |= event->kind == BOUGH_EVENT_CLOSE || (pressed && event->character == 'q');
}

static bool run_frames(Viewer *viewer, BoughError *error) {
    uint64_t before = bough_monotonic_us();
    for (uint64_t frame = 0; !viewer->quit && (!chosen_frames || frame < chosen_frames); frame++) {
        for (BoughEvent event; bough_window_next_event(viewer->window, &event);)
            handle(viewer, &event);
        BoughWindowSize size = bough_window_size(viewer->window);
        viewer->view.viewport = (BoughViewport){0, 0, (uint32_t)size.width, (uint32_t)size.height};
        if (!bough_update(viewer->scene->root, viewer->time)) return bough_fail_memory(error);
        if (!bough_render(viewer->renderer, viewer->scene->root, &viewer->view, error))
            return false;
        bough_window_present(viewer->window);
        uint64_t now = bough_monotonic_us();
        if (!viewer->paused) viewer->time += (double)(now - before) / 1e6;
        before = now;
    }
    return true;
}

static int run(char **paths, size_t count) {
    Viewer viewer = {0};
    int status = start_view(&viewer.view);
    if (status != EXIT_OK) return status;
    BoughError error;
    BoughWindowOptions window = {.width = (int)viewer.view.viewport.width,
                                 .height = (int)viewer.view.viewport.height};
    if (open_scene(&viewer, count ? paths[0] : NULL, &error))
        viewer.window = bough_window_open(&window, &error);
    if (viewer.window) viewer.renderer = bough_renderer_new(&chosen_renderer_options, &error);
    bool ok = viewer.renderer && run_frames(&viewer, &error);
    bough_renderer_free(viewer.renderer);
    bough_window_close(viewer.window);
    bough_release(viewer.scene);
    return ok ? EXIT_OK : report_error(&error);
}

COMMAND(.name = "view", .arguments = "[FILE]", .summary = "Look at a scene in a window",
        .details = "Without a file, the demo scene.", .most_arguments = 1,
        .options = {options, pose_options, view_options, load_options}, .run = run);
