// The folder is named after a hash of the file's path, and holds a `note` and a `scene`. The scene
// is what a save to its origin would write, so text has its comments and its links still lead
// right.
#include "work_copy.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Path {
    char text[PATH_MAX + NAME_MAX + 2];
} Path;

static Path joined(const char *folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%.*s/%.*s", PATH_MAX, folder, NAME_MAX, name);
    return path;
}

static bool find_store(Path *store, BoughError *error) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/')
        *store = joined(state, "bough/recovery");
    else if (home && *home == '/')
        *store = joined(home, ".local/state/bough/recovery");
    else
        return bough_fail(error, BOUGH_ERROR_IO, "neither XDG_STATE_HOME nor HOME names a folder");
    return true;
}

// With those above it. A failure shows when it is used.
static void make_folder(Path folder) {
    for (char *slash = folder.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(folder.text, S_IRWXU);
    }
    mkdir(folder.text, S_IRWXU);
}

// FNV-1a, since it must be the same in every run.
static void spell_key(const char *path, char key[NAME_MAX]) {
    char whole[PATH_MAX];
    if (!realpath(path, whole)) whole_path(path, whole);
    uint64_t hash = 0xCBF29CE484222325U;
    for (const char *at = whole; *at; at++) hash = (hash ^ (uint8_t)*at) * 0x100000001B3U;
    snprintf(key, NAME_MAX, "%016" PRIx64 "-", hash);
}

static WorkCopy *open_folder(const char *folder, bool locks) {
    WorkCopy *copy = strlen(folder) < PATH_MAX ? bough_allocate(1, sizeof *copy) : NULL;
    if (!copy) return NULL;
    memcpy(copy->folder, folder, strlen(folder) + 1);
    copy->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (copy->lock >= 0 && (!locks || flock(copy->lock, LOCK_EX | LOCK_NB) == 0)) return copy;
    work_copy_close(copy);
    return NULL;
}

WorkCopy *work_copy_new(const WorkNote *note, BoughError *error) {
    Path store;
    if (!find_store(&store, error)) return NULL;
    make_folder(store);
    char key[NAME_MAX], pattern[NAME_MAX + 8];
    spell_key(note->is_untitled ? "" : note->path, key);
    snprintf(pattern, sizeof pattern, "%sXXXXXX", key);
    Path folder = joined(store.text, pattern);
    WorkCopy *copy = mkdtemp(folder.text) ? open_folder(folder.text, true) : NULL;
    if (!copy) {
        bough_fail(error, BOUGH_ERROR_IO, "cannot write in %s: %s", store.text, strerror(errno));
        return NULL;
    }
    copy->note = *note;
    if (bough_write_file(joined(copy->folder, "note").text, note, sizeof *note, error)) return copy;
    work_copy_remove(copy);
    return NULL;
}

static bool read_note(WorkCopy *copy) {
    WorkNote *note = &copy->note;
    size_t size = 0;
    uint8_t *bytes = bough_read_file(joined(copy->folder, "note").text, &size, NULL);
    bool fits = bytes && size == sizeof *note && bytes[offsetof(WorkNote, is_untitled)] <= 1;
    if (fits) memcpy(note, bytes, size);
    bough_free(bytes);
    note->path[PATH_MAX - 1] = note->origin[PATH_MAX - 1] = '\0';
    return fits;
}

// One that has no scene yet is not even locked, since its maker may be about to.
WorkCopy *work_copy_open(const char *folder, bool locks) {
    Stamp written = stamp_of(joined(folder, "scene").text);
    WorkCopy *copy = written.inode ? open_folder(folder, locks) : NULL;
    if (copy && read_note(copy)) {
        copy->written = written;
        return copy;
    }
    work_copy_close(copy);
    return NULL;
}

static bool is_later(Stamp a, Stamp b) {
    return a.seconds != b.seconds ? a.seconds > b.seconds : a.nanoseconds > b.nanoseconds;
}

WorkCopy *work_copy_find(const char *path) {
    Path store;
    DIR *listing = find_store(&store, NULL) ? opendir(store.text) : NULL;
    if (!listing) return NULL;
    char key[NAME_MAX];
    spell_key(path, key);
    WorkCopy *latest = NULL;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strncmp(entry->d_name, key, strlen(key)) != 0) continue;
        WorkCopy *copy = work_copy_open(joined(store.text, entry->d_name).text, true);
        bool wins = copy && (!latest || is_later(copy->written, latest->written));
        work_copy_close(wins ? latest : copy);
        if (wins) latest = copy;
    }
    closedir(listing);
    return latest;
}

void work_copy_close(WorkCopy *copy) {
    if (copy && copy->lock >= 0) close(copy->lock);
    bough_free(copy);
}

// A write that was cut short leaves a file of its own there.
void work_copy_remove(WorkCopy *copy) {
    DIR *listing = copy ? opendir(copy->folder) : NULL;
    if (listing) {
        for (const struct dirent *entry; (entry = readdir(listing));)
            unlinkat(copy->lock, entry->d_name, 0);
        closedir(listing);
        rmdir(copy->folder);
    }
    work_copy_close(copy);
}

static void count_loss(void *count, const char *message) {
    (void)message;
    ++*(size_t *)count;
}

// Where the file's own form would lose something, the copy is binary and whole.
bool work_copy_write(const WorkCopy *copy, const Document *document, BoughError *error) {
    const WorkNote *note = &copy->note;
    if (!bough_relocate_pages(document->authored->root, note->path, note->origin, error))
        return false;
    void *top = top_to_save(document->authored, document->is_bare);
    size_t size, losses = 0;
    BoughSaveOptions options = {.format = is_text_path(note->path) ? "yaml" : "bough",
                                .source_path = *note->origin ? note->origin : NULL,
                                .form = document->form,
                                .warn = count_loss,
                                .context = &losses};
    void *bytes = bough_save_memory(top, &size, &options, error);
    if (!bytes || losses) {
        bough_free(bytes);
        options.format = "bough";
        options.form = NULL;
        bytes = bough_save_memory(top, &size, &options, error);
    }
    bool ok = bytes && bough_write_file(joined(copy->folder, "scene").text, bytes, size, error);
    bough_free(bytes);
    return ok;
}

void *work_copy_read(WorkCopy *copy, BoughLoadOptions options, BoughError *error) {
    size_t size;
    void *bytes = bough_read_file(joined(copy->folder, "scene").text, &size, error);
    if (!bytes) return NULL;
    options.format = bough_identify(bytes, size, NULL);
    copy->is_text = options.format && strcmp(options.format, "yaml") == 0;
    options.path = *copy->note.origin ? copy->note.origin : NULL;
    void *top = bough_load_memory(bytes, size, &options, error);
    bough_free(bytes);
    return top;
}
