// What the tests use of POSIX and MinGW lacks. The build puts it before each of their files.
#pragma once

#include <criterion/criterion.h>
#include <io.h>
#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

#define mkdir(path, mode) mkdir(path)
#define truncate truncate64
#define setenv(name, value, overwrite) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")
#define malloc_usable_size(memory) ((memory) ? _msize(memory) : 0)

static inline char *stpcpy(char *to, const char *from) {
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

static inline int symlink(const char *target, const char *path) {
    (void)target, (void)path;
    cr_skip_test("it goes on to make a symbolic link, which Wine cannot");
}

static inline int mkfifo(const char *path, int mode) {
    (void)path, (void)mode;
    cr_skip_test("it goes on to put a pipe in a folder, which Windows cannot");
}

static inline void *memmem(const void *bytes, size_t size, const void *wanted, size_t length) {
    for (size_t at = 0; at + length <= size; at++)
        if (memcmp((const char *)bytes + at, wanted, length) == 0) return (char *)bytes + at;
    return NULL;
}

static inline char *strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = calloc(1, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}
