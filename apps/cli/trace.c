#include "trace.h"
#include "pages.h"

static const char *other_trace;
static double tolerance;

static const Option options[] = {
    {"--against", "FILE", OPTION_TEXT, &other_trace,
     "Find where that trace, a frame a line, departs"},
    {"--tolerance", "X", OPTION_NUMBER, &tolerance, "The difference that --against allows (0)"},
    {0}};

static void visit_layer(const BoughLayer *layer, double time, void (*visit)(const Step *, void *),
                        void *context) {
    if (!layer->clip || !(bough_layer_weight(layer, time) > 0)) return;
    for (size_t i = 0; i < bough_list_count(layer->clip, "tracks"); i++) {
        BoughController *track = bough_list_at(layer->clip, "tracks", i);
        if (bough_controller_timing(track)->active && bough_layer_target(layer, i))
            visit(&(Step){track, layer->clip, bough_layer_target(layer, i),
                          bough_controller_time(track, bough_layer_time(layer, time))},
                  context);
    }
}

void visit_steps(const TracedFrame *frame, void (*visit)(const Step *step, void *context),
                 void *context) {
    size_t count;
    BoughController *const *controllers = bough_scheduled_controllers(frame->scene->root, &count);
    for (size_t i = 0; i < count; i++) {
        if (!bough_controller_timing(controllers[i])->active) continue;
        double time = bough_controller_time(controllers[i], frame->time);
        visit(&(Step){controllers[i], NULL, bough_controller_target(controllers[i]), time},
              context);
        if (!bough_is(controllers[i], BOUGH_TYPE(BoughMixer))) continue;
        for (size_t layer = 0; layer < bough_list_count(controllers[i], "layers"); layer++)
            visit_layer(bough_list_at(controllers[i], "layers", layer), time, visit, context);
    }
}

const char *target_name(const Step *step) {
    return bough_name(step->target);
}

typedef struct Listener {
    void (*visit)(const Firing *firing, size_t index, void *context);
    void *context;
    const BoughObject *target;
    size_t count;
} Listener;

static void hear(void *context, const BoughLayer *layer, const BoughClipEvent *event) {
    Listener *listener = context;
    listener->visit(&(Firing){event, layer->clip, listener->target}, listener->count++,
                    listener->context);
}

size_t visit_firings(const TracedFrame *frame, void (*visit)(const Firing *, size_t, void *),
                     void *context) {
    Listener listener = {visit, context, NULL, 0};
    size_t count;
    BoughController *const *controllers = bough_scheduled_controllers(frame->scene->root, &count);
    for (size_t i = 0; i < count; i++) {
        BoughMixer *mixer = bough_cast(BoughMixer, controllers[i]);
        if (!mixer || !bough_controller_timing(mixer)->active) continue;
        listener.target = bough_controller_target(mixer);
        bough_mixer_poll_events(mixer, bough_controller_time(mixer, frame->time), hear, &listener);
    }
    return listener.count;
}

static bool print_frames(BoughScene *scene, const char *path, BoughView *view, BoughError *error) {
    TracedFrame frame = {scene, bough_draw_list_new(), .number = 0};
    BoughPager *pager =
        start_pager(scene, path, chosen_load_options(), chosen_page_budget, NULL, error);
    bool ok = pager && (frame.list || bough_fail_memory(error));
    view->explain = true;
    for (; ok && frame.number < (chosen_frames ? chosen_frames : 1); frame.number++) {
        frame.time = chosen_time + (double)frame.number * chosen_step;
        ok = (bough_update(scene->root, frame.time) || bough_fail_memory(error)) &&
             (frame.number || aim_view(view, scene, chosen_aim(), error));
        BoughView boxed = *view;
        boxed.viewport = bough_view_letterbox(view);
        ok = ok && await_pages(pager, scene, &boxed, frame.time, error) &&
             bough_cull(frame.list, scene->root, &boxed, error);
        if (ok) (as_json ? print_frame_json : print_frame_text)(&frame);
    }
    bough_draw_list_free(frame.list);
    bough_pager_free(pager);
    return ok;
}

static int run(char **paths, size_t count) {
    (void)count;
    BoughView view;
    BoughError error;
    int status =
        tolerance >= 0 ? start_view(&view) : report_wrong_call("--tolerance cannot be negative");
    if (status != EXIT_OK) return status;
    BoughScene *scene = load_scene(paths[0], &error);
    bool ok = scene && play_chosen_clip(scene, &error);
    if (ok && other_trace)
        status = compare_with_trace(scene, other_trace, tolerance);
    else
        ok = ok && print_frames(scene, paths[0], &view, &error);
    bough_release(scene);
    if (!ok) bough_error_in_file(&error, paths[0]);
    return ok ? status : report_error(&error);
}

COMMAND(.name = "trace", .arguments = "FILE", .summary = "Show what a frame does, in order",
        .details =
            "Controllers and their times, events, world transforms, choices of detail, draws "
            "with their\n"
            "states, and why each other mesh is not drawn. Floats are exact. With --json a "
            "frame is one line.",
        .least_arguments = 1, .most_arguments = 1,
        .options = {json_options, pose_options, sequence_options, options, view_options,
                    load_options, page_options},
        .run = run);
