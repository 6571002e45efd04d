// A message goes through an open file, whose number is in the environment.
#include "../processes.h"

#include "../../common/system.h"

#include <bough/core.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_FORK = 300 // seconds; a lock that another thread held at the fork is never let go
};

static char own_program[BOUGH_PATH_SIZE];

bool fork_process(Process *process, bool (*run)(void *context), void *context) {
    pid_t child = fork();
    if (child == 0) {
        alarm(LONGEST_FORK);
        _exit(!run(context));
    }
    if (child > 0) *process = (Process){child, -1};
    return child > 0;
}

void note_own_program(void) {
    if (!real_path("/proc/self/exe", own_program)) *own_program = '\0';
}

// These two return an errno.

static int spawn(Process *process, char *const *arguments, char **environment) {
    int output = memfd_create("output", MFD_CLOEXEC);
    if (output < 0) return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    pid_t child;
    int failure = posix_spawn(&child, own_program, &actions, NULL, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        close(output);
    else
        *process = (Process){child, output};
    return failure;
}

// The environment is a copy, since other threads may be reading the first.
static int run_with(int file, Process *process, char *const *arguments) {
    size_t count = 0;
    while (environ[count]) count++;
    char entry[64], **environment = bough_allocate(count + 2, sizeof *environment);
    if (!environment) return ENOMEM;
    snprintf(entry, sizeof entry, MESSAGE_VARIABLE "=%d", file);
    memcpy(environment, environ, count * sizeof *environment);
    environment[count] = entry;
    fflush(NULL);
    if (!process) execve(own_program, arguments, environment);
    int failure = process ? spawn(process, arguments, environment) : errno;
    bough_free(environment);
    return failure;
}

bool run_own_program(Process *process, char *const *arguments, const void *message, size_t size) {
    int file = memfd_create("message", 0);
    if (file < 0) return false;
    int failure =
        write(file, message, size) == (ssize_t)size ? run_with(file, process, arguments) : ENOSPC;
    close(file);
    errno = failure;
    return !failure;
}

bool take_message(void **message, size_t *size) {
    const char *number = getenv(MESSAGE_VARIABLE);
    if (!number) return false;
    int file = (int)strtol(number, NULL, 10);
    unsetenv(MESSAGE_VARIABLE);
    off_t length = lseek(file, 0, SEEK_END);
    *size = length > 0 ? (size_t)length : 0;
    *message = *size ? bough_allocate(*size, 1) : NULL;
    if (*message && pread(file, *message, *size, 0) == length) {
        close(file);
    } else {
        bough_free(*message);
        *message = NULL;
    }
    return true;
}

static void forget(Process *process) {
    if (process->output >= 0) close((int)process->output);
    *process = (Process){0};
}

bool has_ended(Process *process, ProcessEnd *end) {
    int status = -1, output = (int)process->output;
    if (waitpid((pid_t)process->handle, &status, WNOHANG) == 0) return false;
    *end = (ProcessEnd){status == 0,
                        .crash = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL};
    off_t start = lseek(output, 0, SEEK_END) - (off_t)sizeof end->said + 1;
    (void)!pread(output, end->said, sizeof end->said - 1, start > 0 ? start : 0);
    forget(process);
    return true;
}

void stop_process(Process *process) {
    if (!process->handle) return;
    kill((pid_t)process->handle, SIGKILL);
    waitpid((pid_t)process->handle, NULL, 0);
    forget(process);
}

intptr_t lock_folder(const char *folder) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0) return lock;
    close(lock);
    return -1;
}

void unlock_folder(intptr_t lock) {
    close((int)lock);
}
