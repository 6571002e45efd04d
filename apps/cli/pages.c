#include "pages.h"

#include "output.h"

// What fails here is tried again, and reported, when it is drawn.
static void upload(void *renderer, void *resource) {
    bough_renderer_upload(renderer, resource, NULL);
}

BoughPager *start_pager(BoughScene *scene, const char *path, BoughLoadOptions load, uint64_t budget,
                        BoughRenderer *renderer, BoughError *error) {
    BoughPagerOptions options = {.load = load,
                                 .budget = budget,
                                 .upload = renderer ? upload : NULL,
                                 .upload_context = renderer};
    options.load.path = path;
    return bough_pager_new(scene->root, &options, error);
}

static BoughViewpoint viewpoint_of(const BoughScene *scene, const BoughView *view) {
    return bough_view_frustum(view, bough_node_bound(scene->root)).viewpoint;
}

bool request_pages(BoughPager *pager, BoughScene *scene, const BoughView *view, BoughError *error) {
    BoughViewpoint from = viewpoint_of(scene, view);
    return bough_pager_update(pager, &from, 1, error);
}

bool await_pages(BoughPager *pager, BoughScene *scene, const BoughView *view, double time,
                 BoughError *error) {
    static bool warned;
    uint64_t loads = bough_pager_counters(pager).loads;
    BoughViewpoint from = viewpoint_of(scene, view);
    if (!bough_pager_finish(pager, &from, 1, error)) return false;
    // The pager itself warns of the limits.
    size_t denied = bough_pager_counters(pager).denied - bough_pager_counters(pager).over_limits;
    if (denied && !warned)
        report_warning("pages left out for want of room: %zu; raise --page-budget", denied);
    warned |= denied > 0;
    return bough_pager_counters(pager).loads == loads || bough_update(scene->root, time) ||
           bough_fail_memory(error);
}
