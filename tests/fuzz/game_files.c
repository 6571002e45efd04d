// An input that holds several files, which a hook gives to the load of the first.
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

#define ROOT "/no/such/game"
#define MARK "@FILE "

enum {
    MOST_FILES = 12,
    LONGEST_NAME = 64,
};

typedef struct GameFile {
    char name[LONGEST_NAME];
    uint8_t *bytes; // a block of its own, so that a read past it shows
    size_t size;
} GameFile;

static GameFile files[MOST_FILES];
static size_t file_count;

static BoughHookAnswer open_file(void *context, const char *path, void **file, uint64_t *size,
                                 BoughError *error) {
    (void)context, (void)error;
    for (GameFile *each = files; each < files + file_count; each++) {
        if (strcmp(each->name, path) != 0) continue;
        *file = each;
        *size = each->size;
        return BOUGH_HOOK_OPENED;
    }
    return BOUGH_HOOK_MISSING;
}

static bool read_file(void *context, void *file, uint64_t offset, void *buffer, size_t size) {
    (void)context;
    memcpy(buffer, ((GameFile *)file)->bytes + offset, size);
    return true;
}

static void list_files(void *context, const char *folder, BoughNameFunction *add, void *names) {
    (void)context;
    for (const GameFile *each = files; each < files + file_count; each++)
        if (!strncmp(each->name, folder, strlen(folder))) add(names, each->name + strlen(folder));
}

static void split(const uint8_t *at, const uint8_t *end) {
    at = memmem(at, end - at, MARK, strlen(MARK));
    for (file_count = 0; at && file_count < MOST_FILES; file_count++) {
        const uint8_t *name = at + strlen(MARK), *stop = memchr(name, '\0', end - name);
        if (!stop || stop - name >= LONGEST_NAME || *name == '/' ||
            strstr((const char *)name, ".."))
            return;
        at = memmem(stop, end - stop, MARK, strlen(MARK));
        GameFile *file = &files[file_count];
        memcpy(file->name, name, stop - name + 1);
        file->size = (at ? at : end) - stop - 1;
        file->bytes = memcpy(malloc(file->size + !file->size), stop + 1, file->size);
    }
}

int fuzz_load_game(const char *const *formats, const uint8_t *bytes, size_t size) {
    static const BoughFileHook hook = {
        .open = open_file, .read = read_file, .list = list_files, .root = ROOT};
    if (!bough_set_file_hook(&hook, NULL)) abort();
    split(bytes, bytes + size);
    const char *suffix = file_count ? strrchr(files->name, '.') : NULL;
    while (suffix && *formats && strcmp(*formats, suffix + 1) != 0) formats += 2;
    bool is_wanted = suffix && *formats;
    if (is_wanted) {
        char path[sizeof ROOT + LONGEST_NAME];
        stpcpy(stpcpy(path, ROOT "/"), files->name);
        fuzz_load_at(path, formats[1], files->bytes, files->size);
    }
    while (file_count) free(files[--file_count].bytes);
    return is_wanted ? 0 : -1;
}
