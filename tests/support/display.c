#include "display.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static void become_server(int report) {
    char descriptor[16];
    snprintf(descriptor, sizeof descriptor, "%d", report);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    execlp("Xvfb", "Xvfb", "-displayfd", descriptor, "-screen", "0", "1280x800x24", "-nolisten",
           "tcp", "-noreset", (char *)NULL);
    _exit(127);
}

void start_display(void) {
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    if (fork() == 0) become_server(ends[1]);
    close(ends[1]);
    // The server writes its number once it takes connections.
    cr_assert_eq(poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, 120000), 1,
                 "Xvfb did not start");
    char name[32] = ":";
    FILE *report = fdopen(ends[0], "r");
    cr_assert(fgets(name + 1, sizeof name - 1, report), "Xvfb did not start");
    fclose(report);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
}
