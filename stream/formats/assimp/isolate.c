// Running an import in a child process, so that its crash or hang is only an error.
#include "script_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    DEFAULT_SECONDS = 60,
    POLL_MILLISECONDS = 100,
    READ_SIZE = 256 << 10,
    SPARE_MEMORY = 1 << 30,
};

// The child may grow by twice the limit on bytes, and a little more.
static void limit_memory(uint64_t max_bytes) {
    char pages[32] = "";
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    if (read(file, pages, sizeof pages - 1) > 0 && max_bytes < UINT64_MAX / 4) {
        rlim_t most =
            strtoul(pages, NULL, 10) * (rlim_t)getpagesize() + 2 * max_bytes + SPARE_MEMORY;
        setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
    }
    close(file);
}

// It dies with its parent, runs none of the parent's handlers, and prints nothing.
static void prepare_child(uint64_t max_bytes) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_memory(max_bytes);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int standard = 0; standard <= STDERR_FILENO; standard++) dup2(nothing, standard);
}

static void send_script(int pipe, const BoughScript *script) {
    for (size_t sent = 0; sent < script->bytes.count;) {
        ssize_t count = write(pipe, script->bytes.items + sent, script->bytes.count - sent);
        if (count <= 0) return;
        sent += (size_t)count;
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// True if the child ended or the script is whole.
static bool receive(BoughReadContext *context, int pipe, BoughScript *script, bool *whole) {
    uint64_t seconds =
        context->options->assimp_seconds ? context->options->assimp_seconds : DEFAULT_SECONDS;
    double deadline = now() + (double)seconds;
    for (size_t checked = 0; !(*whole = bough_script_is_whole(script, &checked));) {
        if (!bough_read_progress(context, 0)) return false;
        if (now() > deadline)
            return bough_fail(context->error, BOUGH_ERROR_LIMIT,
                              "Assimp did not finish within the limit of %" PRIu64
                              " seconds; raise it with --assimp-seconds (assimp_seconds)",
                              seconds);
        if (script->bytes.count > script->limit)
            return bough_fail_byte_limit(context->error, script->limit);
        if (!BOUGH_RESERVE(script->bytes, script->bytes.count + READ_SIZE))
            return bough_fail_memory(context->error);
        if (poll(&(struct pollfd){pipe, POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0) continue;
        ssize_t count = read(pipe, script->bytes.items + script->bytes.count, READ_SIZE);
        if (count == 0 || (count < 0 && errno != EINTR)) break;
        if (count > 0) script->bytes.count += (size_t)count;
    }
    return true;
}

bool bough_assimp_isolate(const BoughAssimpJob *job, BoughScript *script,
                          void (*work)(const BoughAssimpJob *job, BoughScript *script)) {
    BoughError *error = job->context->error;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return bough_fail_system(error, "cannot make a pipe to Assimp", NULL);
    pid_t child = fork();
    if (child == 0) {
        int out = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        prepare_child(script->limit);
        work(job, script);
        send_script(out, script);
        _exit(0);
    }
    bool ok = child > 0 || bough_fail_system(error, "cannot start a process for Assimp", NULL),
         whole = false;
    close(ends[1]);
    ok = ok && receive(job->context, ends[0], script, &whole);
    close(ends[0]);
    if (child < 0) return false;
    if (!ok) kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (!ok || whole) return ok;
    return bough_fail(error, BOUGH_ERROR_INVALID, "Assimp crashed on this file (%s)",
                      WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                          : "it ended without a result");
}
