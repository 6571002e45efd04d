#include "../process_internal.h"

#include "descriptor_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void limit_memory(uint64_t more) {
    char pages[32] = "";
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    if (read(file, pages, sizeof pages - 1) > 0 && more <= UINT64_MAX / 2) {
        rlim_t most = strtoul(pages, NULL, 10) * (rlim_t)getpagesize() + more;
        setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
    }
    close(file);
}

static void prepare_child(uint64_t more_memory) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_memory(more_memory);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int standard = 0; standard <= STDERR_FILENO; standard++) dup2(nothing, standard);
}

bool bough_process_start(BoughProcess *child, uint64_t more_memory, BoughProcessFunction *run,
                         void *context) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    pid_t process = fork();
    if (process == 0) {
        // With the reading end open here, a write would block for ever once the parent had left.
        close(ends[0]);
        BoughProcess self = {.pipe = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1)};
        prepare_child(more_memory);
        run(context, &self);
        _exit(0);
    }
    int failure = errno;
    close(ends[1]);
    if (process < 0) close(ends[0]);
    errno = failure;
    *child = (BoughProcess){process, ends[0]};
    return process > 0;
}

void bough_process_send(const BoughProcess *self, const void *bytes, size_t size) {
    bough_write_all((int)self->pipe, bytes, size);
}

ptrdiff_t bough_process_receive(const BoughProcess *child, void *buffer, size_t size, int wait_ms) {
    if (poll(&(struct pollfd){(int)child->pipe, POLLIN, 0}, 1, wait_ms) <= 0) return 0;
    ssize_t count = TEMP_FAILURE_RETRY(read((int)child->pipe, buffer, size));
    return count > 0 ? count : -1;
}

const char *bough_process_finish(const BoughProcess *child, bool force) {
    if (force) kill((pid_t)child->handle, SIGKILL);
    close((int)child->pipe);
    int status = 0;
    while (waitpid((pid_t)child->handle, &status, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL;
}
