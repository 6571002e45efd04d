// A scene belongs to one thread, and a large one takes seconds to write. So a forked process writes
// the copy, from its own frozen image of the document, while the window goes on. Where there is no
// forking, the window waits for it, and so it is written less often.
#include "recovery.h"

#include "../cli/output.h"
#include "dialog.h"
#include "files_internal.h"
#include "notices.h"
#include "viewer.h"

#include <time.h>

// Times as long as the last write took.
enum {
    REST_FACTOR = 2,
    REST_FACTOR_IN_PLACE = 20
};

static void note_failure(Viewer *viewer) {
    Recovery *recovery = &viewer->files->recovery;
    if (!recovery->has_failed)
        notify(viewer, theme.warning,
               "Your changes cannot be copied against a crash; the terminal says why");
    recovery->has_failed = true;
}

static WorkCopy *new_copy(const SceneFiles *files, BoughError *error) {
    WorkNote note = {.loaded = files->loaded, .is_untitled = files->is_untitled};
    whole_path(files->path, note.path);
    whole_path(files->origin, note.origin);
    return work_copy_new(&note, error);
}

static bool write_copy(void *context) {
    const Viewer *viewer = context;
    const Recovery *recovery = &viewer->files->recovery;
    BoughError error;
    if (work_copy_write(recovery->own, viewer->document, &error)) return true;
    if (!recovery->has_failed) report_error(&error);
    return false;
}

static void finish_writing(Viewer *viewer, bool ok, uint64_t rest_factor) {
    Recovery *recovery = &viewer->files->recovery;
    uint64_t now = bough_monotonic_us();
    recovery->rests_until = now + rest_factor * (now - recovery->started_at);
    if (ok)
        recovery->has_failed = false;
    else
        note_failure(viewer);
}

static void start_writer(Viewer *viewer) {
    Recovery *recovery = &viewer->files->recovery;
    BoughError error;
    recovery->has_tried = true;
    recovery->revision = viewer->document->revision;
    recovery->started_at = bough_monotonic_us();
    if (!recovery->own) recovery->own = new_copy(viewer->files, &error);
    if (!recovery->own) {
        if (!recovery->has_failed) report_error(&error);
        note_failure(viewer);
    } else if (!fork_process(&recovery->writer, write_copy, viewer)) {
        finish_writing(viewer, write_copy(viewer), REST_FACTOR_IN_PLACE);
    }
}

static void poll_writer(Viewer *viewer) {
    Process *writer = &viewer->files->recovery.writer;
    ProcessEnd end;
    if (writer->handle && has_ended(writer, &end))
        finish_writing(viewer, end.has_succeeded, REST_FACTOR);
}

static bool has_tried_present(const Viewer *viewer) {
    const Recovery *recovery = &viewer->files->recovery;
    return recovery->has_tried && recovery->revision == viewer->document->revision;
}

void keep_work(Viewer *viewer) {
    const Recovery *recovery = &viewer->files->recovery;
    poll_writer(viewer);
    if (viewer->ui.held_by) return;
    if (!history_is_unsaved(viewer->document))
        forget_work(viewer);
    else if (!recovery->writer.handle && !has_tried_present(viewer) &&
             bough_monotonic_us() >= recovery->rests_until)
        start_writer(viewer);
}

bool is_work_kept(const Viewer *viewer) {
    const Recovery *recovery = &viewer->files->recovery;
    return !history_is_unsaved(viewer->document) ||
           (has_tried_present(viewer) && !recovery->writer.handle && !recovery->has_failed);
}

void forget_work(Viewer *viewer) {
    Recovery *recovery = &viewer->files->recovery;
    stop_process(&recovery->writer);
    work_copy_remove(recovery->own);
    *recovery = (Recovery){.found = recovery->found};
}

void resume_work(Viewer *viewer, WorkCopy *copy) {
    Recovery *recovery = &viewer->files->recovery;
    recovery->own = copy;
    recovery->has_tried = true;
    recovery->revision = viewer->document->revision;
}

static WorkCopy *take_found(Viewer *viewer) {
    WorkCopy *found = viewer->files->recovery.found;
    viewer->files->recovery.found = NULL;
    return found;
}

static void recover(Viewer *viewer) {
    open_work_copy(viewer, take_found(viewer));
}

static void discard(Viewer *viewer) {
    work_copy_remove(take_found(viewer));
}

static void leave_for_later(Viewer *viewer) {
    work_copy_close(take_found(viewer));
}

// A run of --frames has nobody to answer.
bool find_lost_work(Viewer *viewer) {
    SceneFiles *files = viewer->files;
    leave_for_later(viewer);
    if (!viewer->options->frames)
        files->recovery.found = work_copy_find(files->is_untitled ? "" : files->path);
    return files->recovery.found != NULL;
}

void offer_lost_work(Viewer *viewer) {
    const WorkCopy *found = viewer->files->recovery.found;
    if (!found) return;
    const WorkNote *note = &found->note;
    bool is_outrun = !note->is_untitled && !same_stamp(stamp_of(note->path), note->loaded);
    char when[64] = "";
    const struct tm *local = localtime(&(time_t){(time_t)found->written.seconds});
    if (local) strftime(when, sizeof when, "%Y-%m-%d %H:%M", local);
    ask(viewer, "Recover unsaved work?",
        (Answer[3]){{"Recover", recover}, {"Discard", discard}, {"Later", leave_for_later}},
        "The viewer ended without saving your changes to %s, of %s.%s",
        *note->path ? shown(bough_path_name(note->path)) : "the demo", when,
        is_outrun ? " The file has changed since." : "");
}

void stop_recovery(Viewer *viewer) {
    leave_for_later(viewer);
    work_copy_close(viewer->files->recovery.own);
}
