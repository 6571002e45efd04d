// Pages that come and go in the shown scene, and letting go of what pointed into them.
#include "../cli/pages.h"
#include "viewer.h"

void stop_paging(Viewer *viewer) {
    bough_pager_free(viewer->paging.pager);
    viewer->paging.pager = NULL;
}

static void let_go(Viewer *viewer) {
    Selection *selection = &viewer->selection;
    const Document *document = viewer->document;
    const BoughNode *root = document->shown->root;
    for (size_t i = 0; i < selection->trail.count; i++)
        if (!twin_of(document, selection->trail.items[i])) selection->trail.count = i;
    if (!is_under(selection->isolated, root)) isolate(viewer, NULL);
    if (selection->node && !is_under(selection->node, root)) select_node(viewer, NULL);
    if (viewer->menu.object && !twin_of(document, viewer->menu.object)) viewer->menu.open = false;
    check_selection(viewer);
    reset_outline(viewer, false);
    viewer->picture.skip = (BoughSkip){0};
    viewer->playback.posed = false;
}

bool turn_pages(Viewer *viewer, const BoughView *view, BoughError *error) {
    Paging *paging = &viewer->paging;
    BoughScene *scene = viewer->document->shown;
    if (!paging->pager) {
        const char *path = viewer->files.origin;
        paging->pager = start_pager(scene, *path ? path : NULL, viewer->renderer, error);
        if (!paging->pager) return false;
    }
    BoughPagerCounters before = bough_pager_counters(paging->pager);
    bool ok = request_pages(paging->pager, scene, view, error);
    BoughPagerCounters after = bough_pager_counters(paging->pager);
    if (after.pages != before.pages || after.evictions != before.evictions) let_go(viewer);
    paging->waiting = after.waiting > 0;
    viewer->stale |= paging->waiting;
    return ok;
}
