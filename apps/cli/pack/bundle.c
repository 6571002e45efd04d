#include "bundle.h"

#include "../../../object/platform/path_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *keep(Bundle *bundle, void *block) {
    if (block && BOUGH_PUSH(bundle->kept, block)) return block;
    bough_free(block);
    bundle->ran_out = true;
    return NULL;
}

const char *keep_text(Bundle *bundle, char *text) {
    const char *kept = keep(bundle, text);
    return kept ? kept : "";
}

const char *formatted(Bundle *bundle, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = bough_allocate(size, 1);
    va_start(arguments, format);
    if (text) vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return keep_text(bundle, text);
}

const char *path_in(Bundle *bundle, const char *folder, const char *name) {
    return keep_text(bundle, bough_path_join(folder, name));
}

const char *folder_of(Bundle *bundle, const char *path) {
    return formatted(bundle, "%.*s", (int)(bough_path_name(path) - path), path);
}

const char *absolute_path(Bundle *bundle, const char *path) {
    return keep_text(bundle, bough_path_beside("", path));
}

const char *resolved_path(Bundle *bundle, const char *path) {
    char real[BOUGH_PATH_SIZE];
    return formatted(bundle, "%s", real_path(path, real) ? real : path);
}

const char *shared_folder(Bundle *bundle, const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/') length = i + 1;
    return formatted(bundle, "%.*s", (int)length, a);
}

const char *name_between(Bundle *bundle, const char *from, const char *to) {
    size_t shared = strlen(shared_folder(bundle, from, to));
    const char *name = formatted(bundle, "%s", to + shared);
    for (const char *at = from + shared; (at = strchr(at, '/')); at++)
        name = formatted(bundle, "../%s", name);
    return name;
}

const uint8_t *read_kept(Bundle *bundle, const char *path, size_t *size, BoughError *error) {
    void *bytes = bough_read_file(path, size, error);
    if (!bytes || keep(bundle, bytes)) return bytes;
    bough_fail_memory(error);
    return NULL;
}

void add_piece(Bundle *bundle, Piece piece) {
    if (!BOUGH_PUSH(bundle->pieces, piece)) bundle->ran_out = true;
}

bool is_any_file(const char *name) {
    (void)name;
    return true;
}

bool add_folder(Bundle *bundle, const char *folder, const char *place) {
    FoundFiles found = {0};
    bool ok = is_folder(folder) && find_files(&folder, 1, is_any_file, &found, NULL);
    for (size_t i = 0; ok && i < found.count; i++) {
        Piece piece = {.place = path_in(bundle, place, found.items[i].inner),
                       .origin = formatted(bundle, "%s", found.items[i].path)};
        if (!has_piece(bundle, piece.place)) add_piece(bundle, piece);
    }
    free_found_files(&found);
    return ok;
}

bool has_piece(const Bundle *bundle, const char *place) {
    for (size_t i = 0; i < bundle->pieces.count; i++)
        if (strcmp(bundle->pieces.items[i].place, place) == 0) return true;
    return false;
}

static int by_place(const void *a, const void *b) {
    return strcmp(((const Piece *)a)->place, ((const Piece *)b)->place);
}

static bool check_places(Bundle *bundle, BoughError *error) {
    Piece *pieces = bundle->pieces.items;
    qsort(pieces, bundle->pieces.count, sizeof *pieces, by_place);
    for (size_t i = 1; i < bundle->pieces.count; i++)
        if (by_place(&pieces[i - 1], &pieces[i]) == 0)
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "two files would both be '%s'; rename the game's own",
                              pieces[i].place);
    return true;
}

static bool is_taken(const char *path) {
    return is_there(path) || is_link(path);
}

// A search passes over names that start with a dot, so each piece's own path is tried as well.
static bool check_unused(Bundle *bundle, const char *folder, BoughError *error) {
    FoundFiles found = {0};
    bool is_used =
        is_folder(folder) ? find_files(&folder, 1, is_any_file, &found, NULL) : is_taken(folder);
    free_found_files(&found);
    for (size_t i = 0; !is_used && i < bundle->pieces.count; i++)
        is_used = is_taken(path_in(bundle, folder, bundle->pieces.items[i].place));
    if (!is_used) return true;
    bough_fail(error, BOUGH_ERROR_IO, "it is there already; remove it, or name another folder");
    return bough_error_in_file(error, folder);
}

static bool write_piece(Piece piece, const char *path, uint64_t *total, BoughError *error) {
    void *read = piece.bytes ? NULL : bough_read_file(piece.origin, &piece.size, error);
    bool ok = (piece.bytes || read) && make_folders_above(path, error) &&
              bough_write_file(path, read ? read : piece.bytes, piece.size, error) &&
              (!piece.is_program || make_runnable(path, error));
    bough_free(read);
    *total += piece.size;
    return ok;
}

bool write_bundle(Bundle *bundle, const char *folder, uint64_t *bytes, BoughError *error) {
    *bytes = 0;
    if (bundle->ran_out) return bough_fail_memory(error);
    if (!check_places(bundle, error) || !check_unused(bundle, folder, error)) return false;
    const Piece *pieces = bundle->pieces.items;
    for (size_t i = 0; i < bundle->pieces.count; i++) {
        const char *path = path_in(bundle, folder, pieces[i].place);
        if (*path ? write_piece(pieces[i], path, bytes, error) : bough_fail_memory(error)) continue;
        for (size_t j = 0; j < i; j++) remove(path_in(bundle, folder, pieces[j].place));
        return false;
    }
    return true;
}

void free_bundle(Bundle *bundle) {
    for (size_t i = 0; i < bundle->kept.count; i++) bough_free(bundle->kept.items[i]);
    bough_free(bundle->kept.items);
    bough_free(bundle->pieces.items);
    *bundle = (Bundle){0};
}
