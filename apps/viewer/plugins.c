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
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_TRIAL_US = 120000000
};

typedef struct Environment {
    char handover[64];
    char **entries; // to free
} Environment;

// All zeros while one of them is missing.
static Stamp stamp_of_plugins(const Viewer *viewer) {
    Stamp all = {0};
    for (const char *const *path = viewer->options->plugins; path && *path; path++) {
        Stamp each = stamp_of(*path);
        if (!each.inode) return each;
        all = mixed_stamps(all, each);
    }
    return all;
}

void start_watching_plugins(Viewer *viewer) {
    PluginWatch *watch = &viewer->files->plugins;
    watch->tried = stamp_of_plugins(viewer);
    if (!realpath("/proc/self/exe", watch->program)) *watch->program = '\0';
    for (const char *const *path = viewer->options->plugins; path && *path; path++)
        detach_mapped_file(*path);
}

// This process's, and the handover. It is a copy, since other threads may be reading the first.
static bool make_environment(Environment *environment, int handover) {
    size_t count = 0;
    while (environ[count]) count++;
    snprintf(environment->handover, sizeof environment->handover, HANDOVER_VARIABLE "=%d",
             handover);
    environment->entries = bough_allocate(count + 2, sizeof(char *));
    if (!environment->entries) return false;
    memcpy(environment->entries, environ, count * sizeof(char *));
    environment->entries[count] = environment->handover;
    return true;
}

// These two return an errno.

static int spawn_trial(Viewer *viewer, char **environment) {
    PluginWatch *watch = &viewer->files->plugins;
    posix_spawn_file_actions_t actions;
    watch->trial_output = memfd_create("trial", MFD_CLOEXEC);
    if (watch->trial_output < 0) return errno;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, watch->trial_output, STDERR_FILENO);
    int failure = posix_spawn(&watch->trial, watch->program, &actions, NULL,
                              viewer->options->arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) close(watch->trial_output);
    if (failure) watch->trial = 0;
    watch->trial_ends_by = bough_monotonic_us() + LONGEST_TRIAL_US;
    return failure;
}

static int replace_process(Viewer *viewer, char **environment) {
    fflush(NULL);
    execve(viewer->files->plugins.program, viewer->options->arguments, environment);
    return errno;
}

static void run_again(Viewer *viewer, bool is_trial) {
    BoughError error;
    int handover = write_handover(viewer, is_trial, &error);
    if (handover >= 0) {
        Environment environment;
        int failure = make_environment(&environment, handover)
                          ? (is_trial ? spawn_trial : replace_process)(viewer, environment.entries)
                          : ENOMEM;
        bough_free(environment.entries);
        close(handover);
        if (!failure) return;
        bough_fail(&error, BOUGH_ERROR_IO, "cannot run the viewer again for the new plugin: %s",
                   strerror(failure));
    }
    show_error(viewer, &error);
}

// The error is the last line that the trial printed.
static void report_trial(Viewer *viewer, int status) {
    int output = viewer->files->plugins.trial_output;
    char said[700] = "";
    off_t start = lseek(output, 0, SEEK_END) - (off_t)sizeof said + 1;
    ssize_t length = pread(output, said, sizeof said - 1, start > 0 ? start : 0);
    if (length > 0 && said[length - 1] == '\n') said[length - 1] = '\0';
    const char *line = strrchr(said, '\n') ? strrchr(said, '\n') + 1 : said;
    if (strncmp(line, "bough: ", strlen("bough: ")) == 0) line += strlen("bough: ");
    if (WIFSIGNALED(status))
        line = WTERMSIG(status) == SIGKILL ? "it did not finish" : strsignal(WTERMSIG(status));
    BoughError error;
    bough_fail(&error, BOUGH_ERROR_INVALID, "the rebuilt plugin fails, so the old one stays: %s",
               line);
    show_error(viewer, &error);
}

// True once it has got through.
static bool poll_trial(Viewer *viewer) {
    PluginWatch *watch = &viewer->files->plugins;
    int status = -1;
    if (bough_monotonic_us() > watch->trial_ends_by) kill(watch->trial, SIGKILL);
    if (waitpid(watch->trial, &status, WNOHANG) == 0) return false;
    watch->trial = 0;
    if (status != 0) report_trial(viewer, status);
    close(watch->trial_output);
    return status == 0;
}

void cancel_plugin_trial(Viewer *viewer) {
    PluginWatch *watch = &viewer->files->plugins;
    if (!watch->trial) return;
    kill(watch->trial, SIGKILL);
    waitpid(watch->trial, NULL, 0);
    close(watch->trial_output);
    watch->trial = 0;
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
    if (watch->trial) {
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
