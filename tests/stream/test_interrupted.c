// Saves that the system cuts short.
#include "fixtures.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool die_midway(void *context, double fraction) {
    (void)context;
    return fraction < 0.5 || raise(SIGKILL);
}

Test(saving, a_kill_leaves_the_old_file_whole) {
    BoughScene *scene = wide_scene();
    const char *path = scratch_text("a.bough", "old");
    pid_t child = fork();
    if (!child) _exit(bough_save(scene, path, &(BoughSaveOptions){.progress = die_midway}, NULL));
    int status;
    cr_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    cr_assert_str_eq(file_contents(path, NULL), "old");
}

Test(saving, a_full_disk_leaves_the_old_file_and_nothing_else) {
    BoughScene *scene = wide_scene();
    const char *paths[] = {scratch_text("a.bough", "old"), scratch_text("a.yaml", "old")};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){300000, 300000});
    for (size_t i = 0; i < 2; i++) {
        must_fail(bough_save(scene, paths[i], NULL, &error), "cannot write: File too large");
        must_fail(bough_write_file(paths[i], until_end(calloc(1, 400000)), 400000, &error),
                  "too large");
    }
    cr_assert_str_eq(run_command("ls -A | wc -l; cat a.*").out, "4\noldold");
}
