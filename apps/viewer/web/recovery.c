// A copy of the work would be in the page's memory, and end with it. So none is made, and the page
// asks before it is closed.
#include "../recovery.h"

#include "../viewer.h"

void keep_work(Viewer *viewer) {
    (void)viewer;
}

bool is_work_kept(const Viewer *viewer) {
    return !history_is_unsaved(viewer->document);
}

void forget_work(Viewer *viewer) {
    (void)viewer;
}

void resume_work(Viewer *viewer, WorkCopy *copy) {
    (void)viewer;
    work_copy_close(copy);
}

bool find_lost_work(Viewer *viewer) {
    (void)viewer;
    return false;
}

void offer_lost_work(Viewer *viewer) {
    (void)viewer;
}

void stop_recovery(Viewer *viewer) {
    (void)viewer;
}
