// Both runs are of one program and have the same scene, so structs go as they are, and a node goes
// as its place among its siblings at each level.
#include "handover.h"

#include "files_internal.h"
#include "notices.h"
#include "processes.h"
#include "viewer.h"

#include <string.h>

static const size_t END_OF_ROUTE = SIZE_MAX, NOWHERE = SIZE_MAX - 1;

struct Handover {
    size_t own_size; // in case the program has been rebuilt too
    bool is_trial;

    char path[BOUGH_PATH_SIZE], work[BOUGH_PATH_SIZE];
    bool has_scene, is_untitled, is_new, adds_animation;

    BoughWindowSize size;
    bool is_fullscreen, fly, statistics, local_axes;
    PanelLayout layout;
    BoughView view;
    Overlays overlays;
    Tool tool;

    double time, speed;
    bool playing, loop;
    size_t clip;

    size_t step_count;
    size_t steps[]; // routes to the camera, the selection, what is isolated, and each hidden node
};

typedef BOUGH_VECTOR(size_t) Steps;

static size_t place_in(const void *owner, const char *list, const void *item) {
    size_t place = 0, count = bough_list_count(owner, list);
    while (place < count && bough_list_at(owner, list, place) != item) place++;
    return place;
}

static bool add_route(Steps *steps, const BoughNode *node) {
    size_t depth = 0;
    for (const BoughNode *at = node; at && bough_node_parent(at); at = bough_node_parent(at))
        depth++;
    if (!BOUGH_RESERVE(*steps, steps->count + depth + 2)) return false;
    if (!node) steps->items[steps->count++] = NOWHERE;
    for (size_t i = depth; i--; node = bough_node_parent(node))
        steps->items[steps->count + i] = place_in(bough_node_parent(node), "children", node);
    steps->count += depth;
    steps->items[steps->count++] = END_OF_ROUTE;
    return true;
}

static bool list_routes(const Viewer *viewer, Steps *steps) {
    const Selection *selection = &viewer->selection;
    bool ok = add_route(steps, (const BoughNode *)viewer->picture.view.camera) &&
              add_route(steps, selection->node) && add_route(steps, selection->isolated);
    for (size_t i = 0; ok && i < selection->hidden.count; i++)
        ok = add_route(steps, selection->hidden.items[i]);
    return ok;
}

static void describe(Viewer *viewer, Handover *handover) {
    const SceneFiles *files = viewer->files;
    const Playback *playback = &viewer->playback;
    const Picture *picture = &viewer->picture;
    *handover =
        (Handover){.own_size = sizeof *handover,
                   .has_scene = files->has_scene,
                   .is_untitled = files->is_untitled,
                   .is_new = files->has_scene && is_own_path(files->path) && !files->loaded.inode,
                   .adds_animation = files->adds_animation,
                   .size = bough_window_size(viewer->ui.window),
                   .is_fullscreen = bough_window_is_fullscreen(viewer->ui.window),
                   .fly = picture->fly,
                   .statistics = picture->statistics,
                   .local_axes = viewer->local_axes,
                   .layout = viewer->layout,
                   .view = picture->view,
                   .overlays = picture->overlays,
                   .tool = viewer->tool,
                   .time = playback->time,
                   .speed = playback->speed,
                   .playing = playback->playing,
                   .loop = playback->loop,
                   .clip = place_in(viewer->document->shown, "clips", playback->clip)};
    rig_leave_camera(&handover->view, viewer->document->shown);
    memcpy(handover->path, files->path, BOUGH_PATH_SIZE);
    if (history_is_unsaved(viewer->document))
        memcpy(handover->work, files->recovery.own->folder, BOUGH_PATH_SIZE);
}

void *write_handover(Viewer *viewer, bool is_trial, size_t *size, BoughError *error) {
    Steps steps = {0};
    bool is_listed = list_routes(viewer, &steps);
    *size = sizeof(Handover) + steps.count * sizeof *steps.items;
    Handover *handover = is_listed ? bough_allocate(*size, 1) : NULL;
    if (handover) {
        describe(viewer, handover);
        handover->is_trial = is_trial;
        handover->step_count = steps.count;
        if (steps.items) memcpy(handover->steps, steps.items, steps.count * sizeof *steps.items);
    } else {
        bough_fail_memory(error);
    }
    bough_free(steps.items);
    return handover;
}

bool take_handover(ViewerOptions *options, BoughError *error) {
    size_t size = 0;
    void *bytes = NULL;
    if (!take_message(&bytes, &size)) return true;
    Handover *handover = options->handover = bytes;
    if (!handover || size < sizeof *handover || handover->own_size != sizeof *handover ||
        handover->step_count != (size - sizeof *handover) / sizeof(size_t))
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "the viewer itself has changed; save, and start it again");
    options->path = handover->is_untitled ? "" : handover->path;
    options->starts_new = handover->is_new;
    if (handover->is_fullscreen) return true;
    options->width = (int)((float)handover->size.width / handover->size.scale);
    options->height = (int)((float)handover->size.height / handover->size.scale);
    return true;
}

bool is_trial_run(const ViewerOptions *options) {
    return options->handover && options->handover->is_trial;
}

const char *handed_work(const Handover *handover) {
    return handover->work;
}

bool hands_over_animation(const Handover *handover) {
    return handover->adds_animation;
}

// Moves `step` on to the next route.
static BoughNode *follow_route(BoughNode *root, const size_t **step, const size_t *end) {
    BoughNode *node = root;
    for (; *step < end && **step != END_OF_ROUTE; ++*step)
        node = node ? bough_node_child(node, **step) : NULL;
    *step += *step < end;
    return node;
}

static void resume_selection(Viewer *viewer, const Handover *handover) {
    BoughNode *root = viewer->document->shown->root;
    const size_t *step = handover->steps, *end = step + handover->step_count;
    BoughNode *camera = follow_route(root, &step, end);
    viewer->picture.view.camera = bough_cast(BoughCamera, camera);
    select_node(viewer, follow_route(root, &step, end));
    isolate(viewer, follow_route(root, &step, end));
    while (step < end) {
        BoughNode *node = follow_route(root, &step, end);
        if (node && !is_hidden(viewer, node)) toggle_hidden(viewer, node);
    }
}

bool resume_viewing(Viewer *viewer) {
    const Handover *handover = viewer->options->handover;
    if (!handover || !handover->has_scene || has_scene(viewer)) return false;
    Playback *playback = &viewer->playback;
    Picture *picture = &viewer->picture;
    playback->clip = bough_list_at(viewer->document->shown, "clips", handover->clip);
    playback->time = handover->time;
    playback->speed = handover->speed;
    playback->playing = handover->playing;
    start_playback(viewer);
    playback->loop = handover->loop;
    pose(viewer);
    if (handover->is_trial) return true;

    picture->view = handover->view;
    picture->overlays = handover->overlays;
    picture->fly = handover->fly;
    picture->statistics = handover->statistics;
    viewer->layout = handover->layout;
    viewer->tool = handover->tool;
    viewer->local_axes = handover->local_axes;
    bough_window_set_fullscreen(viewer->ui.window, handover->is_fullscreen);
    resume_selection(viewer, handover);
    notify(viewer, theme.text, "Reloaded the plugin");
    return true;
}
