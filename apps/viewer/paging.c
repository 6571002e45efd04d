#include "paging.h"

#include "../cli/pages.h"
#include "files.h"
#include "menu.h"
#include "outline.h"
#include "viewer.h"

struct Paging {
    BoughPager *pager; // started by the first frame
    bool waiting;
};

Paging *paging_new(void) {
    return bough_allocate(1, sizeof(Paging));
}

void paging_free(Paging *paging) {
    if (!paging) return;
    bough_pager_free(paging->pager);
    bough_free(paging);
}

bool awaits_pages(const Viewer *viewer) {
    return viewer->paging->waiting;
}

void stop_paging(Viewer *viewer) {
    bough_pager_free(viewer->paging->pager);
    viewer->paging->pager = NULL;
}

static void forget_evicted(Viewer *viewer) {
    Selection *selection = &viewer->selection;
    const Document *document = viewer->document;
    const BoughNode *root = document->shown->root;
    for (size_t i = 0; i < selection->trail.count; i++)
        if (!twin_of(document, selection->trail.items[i])) selection->trail.count = i;
    if (!is_under(selection->isolated, root)) isolate(viewer, NULL);
    if (selection->node && !is_under(selection->node, root)) select_node(viewer, NULL);
    if (menu_subject(viewer)->object && !twin_of(document, menu_subject(viewer)->object))
        close_menu(viewer);
    check_selection(viewer);
    reset_outline(viewer, false);
    viewer->picture.skip = (BoughSkip){0};
    viewer->playback.posed = false;
}

bool update_pages(Viewer *viewer, const BoughView *view, BoughError *error) {
    Paging *paging = viewer->paging;
    BoughScene *scene = viewer->document->shown;
    if (!paging->pager) {
        const char *path = document_origin(viewer);
        paging->pager = start_pager(scene, *path ? path : NULL, viewer->options->load,
                                    viewer->options->page_budget, viewer->renderer, error);
        if (!paging->pager) return false;
    }
    BoughPagerCounters before = bough_pager_counters(paging->pager);
    bool ok = request_pages(paging->pager, scene, view, error);
    BoughPagerCounters after = bough_pager_counters(paging->pager);
    if (after.pages != before.pages || after.evictions != before.evictions) forget_evicted(viewer);
    paging->waiting = after.waiting > 0;
    viewer->stale |= paging->waiting;
    return ok;
}
