// A reload makes new objects, so what was selected, hidden or playing is found again by its path
// from the root: at each level by place if the name there is the same, and otherwise by name.
#include "swap.h"

#include "../cli/output.h"
#include "../cli/scenes.h"
#include "files.h"
#include "handover.h"
#include "menu.h"
#include "motion.h"
#include "outline.h"
#include "timeline.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

// From the one unit that nothing is framed as, out to the size of a room.
static const float BLANK_NOTCHES = -11;

static bool is_alike(const void *a, const void *b) {
    return a && b && strcmp(bough_name(a), bough_name(b)) == 0;
}

// What stands for `item` of the old object's list in the new one's: by place if the name still
// fits, and otherwise by name.
static void *counterpart_in(const void *old, const void *fresh, const char *list,
                            const void *item) {
    size_t count = bough_list_count(fresh, list), place = 0;
    while (place < count && bough_list_at(old, list, place) != item) place++;
    if (is_alike(bough_list_at(fresh, list, place), item)) return bough_list_at(fresh, list, place);
    for (size_t i = 0; i < count && *bough_name(item); i++)
        if (is_alike(bough_list_at(fresh, list, i), item)) return bough_list_at(fresh, list, i);
    return NULL;
}

static BoughNode *counterpart(const BoughNode *node, BoughNode *root) {
    if (!node) return NULL;
    Pointers path = {0};
    BoughNode *found = root, *nearest = root;
    for (const BoughNode *at = node; bough_node_parent(at); at = bough_node_parent(at))
        if (!BOUGH_PUSH(path, (void *)at)) found = NULL;
    for (size_t i = path.count; found && i--;) {
        nearest = found;
        found = counterpart_in(bough_node_parent(path.items[i]), found, "children", path.items[i]);
    }
    bough_free(path.items);
    if (found || !*bough_name(node)) return found;
    // Other rooms may have a piece of the same name, so its own is searched first.
    for (; !found && nearest; nearest = bough_node_parent(nearest))
        found = bough_node_find(nearest, bough_name(node));
    return found;
}

// A scene that has a mixer of its own plays that instead.
static BoughClip *first_clip(const Document *document) {
    size_t count;
    BoughController *const *controllers =
        bough_scheduled_controllers(document->shown->root, &count);
    for (size_t i = 0; i < count; i++)
        if (bough_is(controllers[i], BOUGH_TYPE(BoughMixer)) &&
            bough_list_count(controllers[i], "layers"))
            return NULL;
    return bough_cast(BoughClip, bough_list_at(document->shown, "clips", 0));
}

bool is_blank(const BoughScene *scene) {
    return bough_type_of(scene->root) == BOUGH_TYPE(BoughNode) &&
           !bough_node_child_count(scene->root);
}

bool go_to_start_view(Viewer *viewer, BoughError *error) {
    BoughView *view = &viewer->picture.view;
    Aim aim = viewer->options->aim;
    rig_leave_side(view);
    view->fov = viewer->options->view.fov;
    pose(viewer);
    settle_view(viewer);
    if (!aim_view(view, viewer->document->shown, aim, error)) return false;
    if (view->camera || !isnan(aim.eye.x) || !isnan(aim.target.x)) return true;
    if (is_blank(viewer->document->shown)) rig_zoom(view, BLANK_NOTCHES);
    cover_motion(viewer);
    return true;
}

static void carry_over(Viewer *viewer, Document *old, const Selection *was) {
    BoughScene *scene = viewer->document->shown;
    BoughView *view = &viewer->picture.view;
    BoughClip *clip = viewer->playback.clip;
    if (clip) clip = counterpart_in(old->shown, scene, "clips", clip);
    if (!clip && (viewer->playback.clip || !old->mixer)) clip = first_clip(viewer->document);
    viewer->playback.clip = bough_cast(BoughClip, clip);

    const BoughNode *camera = view->camera ? &view->camera->base : NULL;
    rig_leave_camera(view, old->shown);
    view->camera = bough_cast(BoughCamera, counterpart(camera, scene->root));
    select_node(viewer, counterpart(was->node, scene->root));
    isolate(viewer, counterpart(was->isolated, scene->root));
    for (size_t i = 0; i < was->hidden.count; i++) {
        BoughNode *node = counterpart(was->hidden.items[i], scene->root);
        if (node && !is_hidden(viewer, node)) toggle_hidden(viewer, node);
    }
    start_playback(viewer);
}

// Only for the file on the command line is a missing --clip or --camera an error.
static void start_afresh(Viewer *viewer) {
    Playback *playback = &viewer->playback;
    Picture *picture = &viewer->picture;
    bool is_first = !has_scene(viewer), named = is_first && viewer->options->clip;
    BoughError error;
    picture->view.camera = NULL;
    picture->frozen = false;
    picture->is_new = true;
    playback->time = is_first ? viewer->options->time : 0;
    playback->playing = true;
    playback->loop = playback->usual_loop;
    playback->clip = named ? find_typed_clip(viewer->document->shown, viewer->options->clip, &error)
                           : first_clip(viewer->document);
    start_playback(viewer);
    bool ok = (playback->clip || !named) && go_to_start_view(viewer, &error);
    // A scene's own shot is left as it was composed, and a coarse look leaves no depth to test.
    picture->overlays.grid = !picture->view.camera && !picture->view.look.rows;
    picture->overlays.markers = !picture->view.camera;
    if (ok || !is_first) return;
    viewer->status = report_error(&error);
    viewer->quit = true;
}

void install_document(Viewer *viewer, Document *document, bool reload) {
    Document *old = viewer->document;
    Selection was = viewer->selection;
    viewer->document = document;
    viewer->selection = (Selection){.key = SIZE_MAX};
    viewer->picture.skip = (BoughSkip){0};
    viewer->picture.portals.count = viewer->picture.portals.searched = 0;
    reset_timeline(viewer);
    close_menu(viewer);
    ui_reset(&viewer->ui);
    reset_outline(viewer, true);
    if (reload)
        carry_over(viewer, old, &was);
    else if (!resume_viewing(viewer))
        start_afresh(viewer);
    free_selection(&was);
    document_free(old);
}
