// The folder is named after a hash of the file's path, and holds a `note` and a `scene`. The scene
// is what a save to its origin would write, so text has its comments and its links still lead
// right.
#include "work_copy.h"

#include "processes.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct Path {
    char text[BOUGH_PATH_SIZE + FILE_NAME_SIZE + 2];
} Path;

static Path joined(const char *folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%.*s/%.*s", BOUGH_PATH_SIZE, folder, FILE_NAME_SIZE,
             name);
    return path;
}

static bool find_store(Path *store, BoughError *error) {
    char state[BOUGH_PATH_SIZE];
    if (!state_folder(state, error)) return false;
    *store = joined(state, "bough/recovery");
    return true;
}

// A failure shows when it is used.
static void make_with_those_above(Path folder) {
    for (char *slash = folder.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        make_folder(folder.text, true);
    }
    make_folder(folder.text, true);
}

// FNV-1a, since it must be the same in every run.
static void spell_key(const char *path, char key[FILE_NAME_SIZE]) {
    char whole[BOUGH_PATH_SIZE];
    if (!real_path(path, whole)) whole_path(path, whole);
    uint64_t hash = 0xCBF29CE484222325U;
    for (const char *at = whole; *at; at++) hash = (hash ^ (uint8_t)*at) * 0x100000001B3U;
    snprintf(key, FILE_NAME_SIZE, "%016" PRIx64 "-", hash);
}

static WorkCopy *open_folder(const char *folder, bool locks) {
    WorkCopy *copy = strlen(folder) < BOUGH_PATH_SIZE ? bough_allocate(1, sizeof *copy) : NULL;
    if (!copy) return NULL;
    memcpy(copy->folder, folder, strlen(folder) + 1);
    copy->lock = locks ? lock_folder(folder) : -1;
    if (!locks || copy->lock != -1) return copy;
    work_copy_close(copy);
    return NULL;
}

WorkCopy *work_copy_new(const WorkNote *note, BoughError *error) {
    Path store;
    if (!find_store(&store, error)) return NULL;
    make_with_those_above(store);
    char key[FILE_NAME_SIZE], name[FILE_NAME_SIZE + 20];
    spell_key(note->is_untitled ? "" : note->path, key);
    Path folder;
    bool is_made;
    uint64_t number = bough_monotonic_us();
    do {
        snprintf(name, sizeof name, "%s%" PRIx64, key, number++);
        folder = joined(store.text, name);
    } while (!(is_made = make_folder(folder.text, true)) && errno == EEXIST);
    WorkCopy *copy = is_made ? open_folder(folder.text, true) : NULL;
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
    note->path[BOUGH_PATH_SIZE - 1] = note->origin[BOUGH_PATH_SIZE - 1] = '\0';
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

typedef struct Search {
    Path store;
    char key[FILE_NAME_SIZE];
    WorkCopy *latest;
} Search;

static bool consider(void *context, const char *name) {
    Search *search = context;
    if (strncmp(name, search->key, strlen(search->key)) != 0) return true;
    WorkCopy *copy = work_copy_open(joined(search->store.text, name).text, true);
    bool wins = copy && (!search->latest || is_later(copy->written, search->latest->written));
    work_copy_close(wins ? search->latest : copy);
    if (wins) search->latest = copy;
    return true;
}

WorkCopy *work_copy_find(const char *path) {
    Search search = {0};
    spell_key(path, search.key);
    if (find_store(&search.store, NULL)) visit_folder(search.store.text, consider, &search);
    return search.latest;
}

void work_copy_close(WorkCopy *copy) {
    if (copy && copy->lock != -1) unlock_folder(copy->lock);
    bough_free(copy);
}

static bool remove_file(void *folder, const char *name) {
    unlink(joined(folder, name).text);
    return true;
}

// A write that was cut short leaves a file of its own there.
void work_copy_remove(WorkCopy *copy) {
    if (!copy) return;
    Path folder = joined(copy->folder, "");
    visit_folder(copy->folder, remove_file, copy->folder);
    work_copy_close(copy);
    rmdir(folder.text);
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
    return bough_relocate_pages(document->authored->root, note->origin, note->path,
                                ok ? error : NULL) &&
           ok;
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
