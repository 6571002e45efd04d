// The one place where files are opened for reading and folders are listed: the program's hook is
// asked first, and then the disk.
#include "file_internal.h"

#include "../object/assert_internal.h"
#include "../object/containers/sort_internal.h"
#include "../object/containers/vector_internal.h"
#include "../object/error_internal.h"

#include <stdatomic.h>
#include <string.h>

static BoughFileHook hook; // its root is resolved, and owned
static atomic_size_t hooked_files;

bool bough_set_file_hook(const BoughFileHook *wanted, BoughError *error) {
    BOUGH_ASSERT(!hooked_files, "the hook is changed while none of its files is open");
    BoughFileHook copy = {0};
    if (wanted) {
        if (!wanted->open || !wanted->read)
            return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a file hook needs open and read");
        copy = *wanted;
        copy.root = bough_path_resolve(wanted->root ? wanted->root : ".");
        if (!copy.root) return bough_fail_memory(error);
    }
    bough_free((char *)hook.root);
    hook = copy;
    return true;
}

// The part of a resolved path that the hook is given.
static const char *from_root(const char *resolved) {
    if (!bough_path_is_within(resolved, hook.root)) return resolved;
    const char *rest = resolved + strlen(hook.root);
    return rest + (*rest == '/');
}

static BoughHookAnswer open_hooked(BoughOpenFile *file, const char *resolved, BoughError *error) {
    BoughError cause;
    bough_fail(&cause, BOUGH_ERROR_IO, "cannot open: the file hook gave no reason");
    BoughOpenFile opened = {.kind = BOUGH_FILE_HOOKED};
    BoughHookAnswer answer =
        hook.open(hook.context, from_root(resolved), &opened.handle, &opened.size, &cause);
    if (answer == BOUGH_HOOK_OPENED) {
        *file = opened;
        hooked_files++;
    } else if (answer == BOUGH_HOOK_MISSING) {
        bough_set_system_failure(BOUGH_SYSTEM_MISSING);
        bough_fail_system(error, "cannot open", NULL);
    } else if (answer != BOUGH_HOOK_PASS) {
        bough_fail_with(error, &cause);
    }
    return answer;
}

// Sets the error, unless the file is opened or passed on. In "missing/../link", dropping the dots
// uncovers a link that was not followed, nor held against `confine`. Such a path is left for the
// disk to refuse.
static BoughHookAnswer ask_hook(BoughOpenFile *file, const char *path, const char *resolved,
                                BoughError *error) {
    if (!hook.open) return BOUGH_HOOK_PASS;
    char *once = resolved ? bough_copy_text(resolved) : bough_path_resolve(path);
    char *twice = once ? bough_path_resolve(once) : NULL;
    BoughHookAnswer answer = BOUGH_HOOK_FAILED;
    if (twice)
        answer = strcmp(once, twice) == 0 ? open_hooked(file, once, error) : BOUGH_HOOK_PASS;
    else
        bough_fail_memory(error);
    bough_free(once);
    bough_free(twice);
    return answer;
}

static bool open_on_disk(BoughOpenFile *file, const char *path, BoughOpenOptions options,
                         BoughError *error) {
    // Resolving guesses at what it cannot follow, so only a path that resolves in full is opened.
    if (options.resolved && !bough_disk_real_path(path, (char[BOUGH_PATH_SIZE]){0}))
        return bough_fail_system(error, "cannot open", NULL);
    if (options.resolved) path = options.resolved;
    BoughDiskFile disk;
    if (!bough_disk_open(&disk, path, options.allow_pipe, error)) return false;
    *file = (BoughOpenFile){BOUGH_FILE_ON_DISK, disk, .size = disk.size};
    return true;
}

bool bough_file_open(BoughOpenFile *file, const char *path, BoughOpenOptions options,
                     BoughError *error) {
    *file = (BoughOpenFile){0};
    BoughHookAnswer answer =
        options.skip_hook ? BOUGH_HOOK_PASS : ask_hook(file, path, options.resolved, error);
    return answer == BOUGH_HOOK_PASS ? open_on_disk(file, path, options, error)
                                     : answer == BOUGH_HOOK_OPENED;
}

ptrdiff_t bough_file_read(const BoughOpenFile *file, uint64_t offset, void *buffer, size_t size) {
    if (file->disk.is_pipe) return bough_disk_read(&file->disk, offset, buffer, size);
    // The files of /proc claim to be empty, and some never end.
    if (offset >= file->size) return 0;
    if (size > file->size - offset) size = (size_t)(file->size - offset);
    if (file->kind == BOUGH_FILE_ON_DISK) return bough_disk_read(&file->disk, offset, buffer, size);
    if (hook.read(hook.context, file->handle, offset, buffer, size)) return (ptrdiff_t)size;
    bough_set_system_failure(BOUGH_SYSTEM_OTHER);
    return -1;
}

void bough_file_close(BoughOpenFile *file) {
    if (file->kind == BOUGH_FILE_HOOKED) {
        if (hook.close) hook.close(hook.context, file->handle);
        hooked_files--;
    } else if (file->kind != BOUGH_FILE_CLOSED) {
        bough_disk_close(&file->disk);
    }
    *file = (BoughOpenFile){0};
}

bool bough_can_read_file(const char *path) {
    BoughOpenFile file = {0};
    BoughHookAnswer answer = ask_hook(&file, path, NULL, NULL);
    if (answer == BOUGH_HOOK_PASS) return bough_disk_can_read(path);
    if (answer == BOUGH_HOOK_OPENED)
        bough_file_close(&file);
    else
        bough_set_system_failure(answer == BOUGH_HOOK_MISSING ? BOUGH_SYSTEM_MISSING
                                                              : BOUGH_SYSTEM_OTHER);
    return answer == BOUGH_HOOK_OPENED;
}

typedef struct Listing {
    BoughFileNames *names;
    bool out_of_memory;
} Listing;

static void add_name(void *context, const char *name) {
    Listing *listing = context;
    size_t length = strcspn(name, "/");
    if (!length || listing->out_of_memory) return;
    char *copy = bough_allocate(length + 1, 1);
    if (copy && BOUGH_PUSH(*listing->names, memcpy(copy, name, length))) return;
    bough_free(copy);
    listing->out_of_memory = true;
}

static void list_from_hook(const char *path, Listing *listing) {
    char *resolved = bough_path_resolve(path);
    char *folder = resolved ? bough_path_join(resolved, "") : NULL; // ends in a slash
    if (folder)
        hook.list(hook.context, from_root(folder), add_name, listing);
    else
        listing->out_of_memory = true;
    bough_free(folder);
    bough_free(resolved);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_and_drop_repeats(BoughFileNames *names) {
    if (!names->count) return;
    bough_sort_stably(names->items, names->count, sizeof *names->items, by_text);
    size_t kept = 1;
    for (size_t i = 1; i < names->count; i++) {
        if (strcmp(names->items[i], names->items[kept - 1]) == 0)
            bough_free(names->items[i]);
        else
            names->items[kept++] = names->items[i];
    }
    names->count = kept;
}

bool bough_list_folder(const char *path, BoughFileNames *names) {
    *names = (BoughFileNames){0};
    Listing listing = {.names = names};
    if (hook.list) list_from_hook(path, &listing);
    bough_disk_list(path, add_name, &listing);
    if (listing.out_of_memory) bough_file_names_free(names);
    sort_and_drop_repeats(names);
    return !listing.out_of_memory;
}

void bough_file_names_free(BoughFileNames *names) {
    for (size_t i = 0; i < names->count; i++) bough_free(names->items[i]);
    bough_free(names->items);
    *names = (BoughFileNames){0};
}
