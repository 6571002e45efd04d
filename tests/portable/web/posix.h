// What the tests use of POSIX and Emscripten lacks. The build puts it before each of their files.
#pragma once

#include <criterion/criterion.h>
#include <sys/stat.h>

static inline int no_pipe(const char *path, int mode) {
    (void)path, (void)mode;
    cr_skip_test("it goes on to put a pipe in a folder, which a page cannot");
}
#define mkfifo no_pipe
