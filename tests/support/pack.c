#include "pack.h"

#include "../../object/platform/path_internal.h"

#include <stdatomic.h>
#include <string.h>

typedef struct PackedFile {
    const char *path, *bytes;
    size_t size;
} PackedFile;

static PackedFile files[32];
static size_t count;
static atomic_size_t opens, closes;

static BoughHookAnswer open_file(void *context, const char *path, void **file, uint64_t *size,
                                 BoughError *error) {
    (void)context, (void)error;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(files[i].path, path) != 0) continue;
        *file = &files[i];
        *size = files[i].size;
        opens++;
        return BOUGH_HOOK_OPENED;
    }
    return bough_path_is_absolute(path) ? BOUGH_HOOK_PASS : BOUGH_HOOK_MISSING;
}

static bool read_file(void *context, void *file, uint64_t offset, void *buffer, size_t size) {
    (void)context;
    const PackedFile *packed = file;
    if (offset + size > packed->size) return false;
    memcpy(buffer, packed->bytes + offset, size);
    return true;
}

static void close_file(void *context, void *file) {
    (void)context, (void)file;
    closes++;
}

static void list_folder(void *context, const char *folder, BoughNameFunction *add, void *names) {
    (void)context;
    size_t length = strlen(folder);
    for (size_t i = 0; i < count; i++)
        if (strncmp(files[i].path, folder, length) == 0) add(names, files[i].path + length);
}

void pack_file(const char *path, const void *bytes, size_t size) {
    BoughFileHook hook = {open_file, read_file, close_file, list_folder, .root = "/pack"};
    if (!count) must(bough_set_file_hook(&hook, &error));
    cr_assert_lt(count, BOUGH_COUNT_OF(files));
    files[count++] = (PackedFile){path, bytes, size};
}

void pack_text(const char *path, const char *text) {
    pack_file(path, text, strlen(text));
}

void pack_copy(const char *path, const char *source) {
    size_t size;
    const char *bytes = file_contents(source, &size);
    pack_file(path, bytes, size);
}

size_t pack_open_files(void) {
    return opens - closes;
}

size_t pack_opens(void) {
    return opens;
}
