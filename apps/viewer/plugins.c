// A plugin's types register themselves and are never taken back, so a new build needs a new
// process. That is tried first, with no window: it loads the plugins and the scene, and poses it.
// Only if it gets through does the viewer run itself again in this process's place.
#include "plugins.h"

#include "../cli/output.h"
#include "files_internal.h"
#include "handover.h"
#include "mapped_files.h"
#include "notices.h"
#include "viewer.h"

#include <errno.h>
#include <string.h>

enum {
    LONGEST_TRIAL_US = 120000000
};

// All zeros while one of them is missing.
static Stamp stamp_of_plugins(const Viewer *viewer) {
    Stamp all = {0};
    for (const char *const *path = viewer->options->plugins; path && *path; path++) {
        Stamp each = stamp_of(*path);
        if (!each.inode) return each;
        each.inode = 1; // on Windows, every viewer that starts puts a copy in its place
        all = mixed_stamps(all, each);
    }
    return all;
}

void start_watching_plugins(Viewer *viewer) {
    if (is_trial_run(viewer->options)) return;
    note_own_program();
    for (const char *const *path = viewer->options->plugins; path && *path; path++)
        detach_mapped_file(*path);
    viewer->files->plugins.tried = stamp_of_plugins(viewer);
}

static void run_again(Viewer *viewer, bool is_trial) {
    PluginWatch *watch = &viewer->files->plugins;
    BoughError error;
    size_t size;
    void *handover = write_handover(viewer, is_trial, &size, &error);
    bool ok = handover &&
              (run_own_program(is_trial ? &watch->trial : NULL, viewer->options->arguments,
                               handover, size) ||
               bough_fail(&error, BOUGH_ERROR_IO,
                          "cannot run the viewer again for the new plugin: %s", strerror(errno)));
    bough_free(handover);
    watch->trial_ends_by = bough_monotonic_us() + LONGEST_TRIAL_US;
    if (!ok) show_error(viewer, &error);
}

// The error is the last line that the trial printed.
static const char *cause_of(ProcessEnd *end) {
    size_t length = strlen(end->said);
    if (end->crash) return end->crash;
    if (length && end->said[length - 1] == '\n') end->said[length - 1] = '\0';
    const char *line = strrchr(end->said, '\n') ? strrchr(end->said, '\n') + 1 : end->said;
    return line + (strncmp(line, "bough: ", strlen("bough: ")) == 0 ? strlen("bough: ") : 0);
}

// True once it has got through.
static bool poll_trial(Viewer *viewer) {
    PluginWatch *watch = &viewer->files->plugins;
    ProcessEnd end = {.crash = "it did not finish"};
    if (!has_ended(&watch->trial, &end)) {
        if (bough_monotonic_us() <= watch->trial_ends_by) return false;
        stop_process(&watch->trial);
    }
    if (end.has_succeeded) return true;
    BoughError error;
    bough_fail(&error, BOUGH_ERROR_INVALID, "the rebuilt plugin fails, so the old one stays: %s",
               cause_of(&end));
    show_error(viewer, &error);
    return false;
}

void cancel_plugin_trial(Viewer *viewer) {
    PluginWatch *watch = &viewer->files->plugins;
    if (!watch->trial.handle) return;
    stop_process(&watch->trial);
    watch->tried = (Stamp){0};
}

// A change counts once the files have stayed the same for two looks.
void watch_plugins(Viewer *viewer) {
    PluginWatch *watch = &viewer->files->plugins;
    Stamp stamp = stamp_of_plugins(viewer);
    bool is_steady = stamp.inode && same_stamp(stamp, watch->polled);
    watch->polled = stamp;
    if (!is_steady || watch->trial_revision != viewer->document->revision || !is_work_kept(viewer))
        cancel_plugin_trial(viewer); // what is being tried is out of date
    if (watch->trial.handle) {
        if (poll_trial(viewer)) run_again(viewer, false);
    } else if (is_steady && !same_stamp(stamp, watch->tried) && is_work_kept(viewer)) {
        watch->tried = stamp;
        watch->trial_revision = viewer->document->revision;
        run_again(viewer, true);
    } else if (is_steady && !same_stamp(stamp, watch->tried) &&
               viewer->files->recovery.has_failed) {
        notify(viewer, theme.warning, "Save, and the rebuilt plugin will be loaded");
    }
}
