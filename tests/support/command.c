#include "support.h"
#include "system.h"

#include <spawn.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

CommandResult run_command(const char *format, ...) {
    char *command, *line;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&command, format, arguments);
    va_end(arguments);
    keep_for_test(length < 0 ? NULL : command);
    length = asprintf(&line, "cd '%s' && PATH='%s/bin':$PATH && (%s\n) >.out 2>.err </dev/null",
                      scratch_path(""), BUILD_DIR, command);
    const char *words[] = {
        "timeout", "-k", "5", "600", "/bin/sh", "-c", keep_for_test(length < 0 ? NULL : line),
        NULL};
    pid_t child;
    int status;
    cr_assert_eq(posix_spawnp(&child, words[0], NULL, NULL, (char **)words, environ), 0);
    cr_assert_eq(waitpid(child, &status, 0), child);
    return (CommandResult){WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                           file_contents(scratch_path(".out"), NULL),
                           file_contents(scratch_path(".err"), NULL)};
}
