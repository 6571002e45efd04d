#include "files_internal.h"

#include "../../../scene/states/image_internal.h"
#include "../../../scene/states/shared_image_internal.h"
#include "../bsa/archive_internal.h"
#include "../bsa/folder_index_internal.h"

#include <stdarg.h>
#include <stdio.h>

// One of the two is set.
typedef struct Source {
    BoughFolderEntry *folder;
    BoughArchive *archive;
} Source;

typedef struct QuakeFiles {
    BoughFolderIndex index;
    BOUGH_VECTOR(Source) sources; // in the order they are tried
    BoughDictionary opened;       // the resolved paths of those
    const char *home;             // the folder of the file being read, resolved; or NULL
    const char *game;             // the top of its tree; or NULL
    const char *inner;            // the key of `home` in that tree
} Files;

// A file that was found. The bytes are the finder's to free.
typedef struct Found {
    BoughBytes bytes;
    const char *path; // on the disk; NULL in an archive
} Found;

const char *bough_quake_key(QuakeImport *import, const char *path) {
    if (!bough_quake_charge(import, strlen(path), 1)) return "";
    char *key = bough_windows_path_key(path, import->context->options->encoding, import->error);
    return bough_quake_check(import, key) && bough_quake_keep(import, key) ? key : "";
}

static bool is_archive_name(const char *path) {
    return bough_path_has_suffix(path, "pk3") || bough_path_has_suffix(path, "pak");
}

static bool is_among(const char *name, const char *const *names) {
    while (*names && bough_casecmp(name, *names) != 0) names++;
    return *names;
}

static bool is_new(QuakeImport *import, const char *path) {
    const char *resolved = bough_quake_keep(import, bough_path_resolve(path));
    size_t before = import->files->opened.count;
    return resolved && bough_quake_entry(import, &import->files->opened, resolved) &&
           import->files->opened.count > before;
}

// A game passes over an archive that it cannot read, but one that the caller names must open.
static void add_archive(QuakeImport *import, const char *path, bool was_named) {
    Files *files = import->files;
    if ((!was_named && !bough_folder_index_allows(&files->index, path)) || !is_new(import, path))
        return;
    BoughError error;
    BoughArchive *archive = bough_archive_open(path, import->context->options->encoding, &error);
    if (archive) {
        if (!bough_quake_check_memory(import, BOUGH_PUSH(files->sources, (Source){NULL, archive})))
            bough_archive_close(archive);
    } else if (was_named || error.kind == BOUGH_ERROR_MEMORY) {
        *import->error = error;
        import->failed = true;
    } else {
        bough_read_warn(import->context, "an archive is passed over: %s", error.message);
    }
}

static BoughFolderEntry *add_loose_files(QuakeImport *import, const char *path) {
    Files *files = import->files;
    if (!path || !is_new(import, path)) return NULL;
    BoughFolderEntry *folder = bough_folder_at(&files->index, path);
    if (!folder) return NULL;
    bough_folder_list(&files->index, folder);
    bough_quake_check_memory(import, BOUGH_PUSH(files->sources, (Source){folder, NULL}));
    return folder;
}

// Of two archives, that with the later name comes first.
static void add_archives_in(QuakeImport *import, const BoughFolderEntry *folder) {
    for (size_t i = folder ? folder->count : 0; i-- > 0;)
        if (is_archive_name(folder->entries[i].key))
            add_archive(import, folder->entries[i].path, false);
}

// A mod lies beside the folder of the game that it changes.
static void add_base_game(QuakeImport *import) {
    static const char *const bases[] = {"baseq3", "baseoa", "baseq2", "id1", NULL};
    Files *files = import->files;
    if (!files->game || is_among(bough_path_name(files->game), bases)) return;
    BoughFolderEntry *above =
        bough_folder_at(&files->index, bough_quake_keep(import, bough_path_folder(files->game)));
    for (size_t i = 0; above && bases[i]; i++) {
        BoughFolderMatches matches = bough_folder_match(&files->index, above, bases[i]);
        if (matches.count) add_archives_in(import, add_loose_files(import, matches.items[0]->path));
    }
}

// The tree starts within an archive, or else above the nearest folder with a name that the games
// use. Quake II has its `players` at the top, and Quake III within `models`.
static void find_game(QuakeImport *import) {
    static const char *const tops[] = {"maps", "models", "progs", "players", NULL};
    Files *files = import->files;
    const char *top = NULL, *inner = NULL;
    for (const char *folder = files->home; folder && *bough_path_name(folder);) {
        const char *above = bough_quake_keep(import, bough_path_folder(folder));
        const char *name = bough_path_name(folder);
        if (!above || strlen(above) >= strlen(folder)) break;
        if (is_archive_name(name) || bough_path_has_suffix(name, "zip")) {
            top = above;
            inner = files->home + strlen(folder);
            break;
        }
        if (is_among(name, tops) &&
            (!top || (!strcmp(top, folder) && !bough_casecmp(name, "models")))) {
            top = above;
            inner = files->home + strlen(above);
        }
        folder = above;
    }
    files->game = top ? top : files->home;
    files->inner = inner ? bough_quake_key(import, inner) : "";
}

static Files *files_of(QuakeImport *import) {
    if (import->files || import->failed) return import->failed ? NULL : import->files;
    const BoughLoadOptions *options = import->context->options;
    Files *files = import->files = bough_quake_scratch(import, 1, sizeof *files);
    if (!files) return NULL;
    files->index.options = options;
    const char *path = import->context->path;
    const char *folder = path ? bough_quake_keep(import, bough_path_folder(path)) : NULL;
    files->home = folder ? bough_quake_keep(import, bough_path_resolve(folder)) : NULL;
    find_game(import);
    for (const char *const *each = options->texture_folders; each && *each; each++)
        add_archives_in(import, add_loose_files(import, *each));
    BoughFolderEntry *game = add_loose_files(import, files->game);
    size_t count = 0;
    while (options->archives && options->archives[count]) count++;
    while (count-- > 0) add_archive(import, options->archives[count], true);
    add_archives_in(import, game);
    add_base_game(import);
    return bough_quake_check_memory(import, !files->index.ran_out) ? files : NULL;
}

void bough_quake_close_files(QuakeImport *import) {
    Files *files = import->files;
    if (!files) return;
    for (size_t i = 0; i < files->sources.count; i++)
        bough_archive_close(files->sources.items[i].archive);
    bough_free(files->sources.items);
    bough_free(files->opened.entries);
    bough_folder_index_free(&files->index);
}

const char *bough_quake_beside(QuakeImport *import, const char *format, ...) {
    const Files *files = files_of(import);
    if (!files) return "";
    char name[QUAKE_PATH_SIZE], path[BOUGH_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    snprintf(path, sizeof path, "%s/%s", files->inner, name);
    return bough_quake_key(import, path);
}

static size_t stem_length(const char *path) {
    const char *dot = strrchr(bough_path_name(path), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

const char *bough_quake_stem(QuakeImport *import) {
    const char *name = import->context->path ? bough_path_name(import->context->path) : "";
    return bough_quake_key(import, bough_quake_text(import, name, stem_length(name)));
}

static void note_fault(QuakeImport *import, const char *key, const BoughError *error) {
    if (error->kind == BOUGH_ERROR_MEMORY || error->kind == BOUGH_ERROR_CANCELLED ||
        error->kind == BOUGH_ERROR_LIMIT) {
        *import->error = *error;
        import->failed = true;
    } else {
        bough_read_warn(import->context, "'%.300s' cannot be used: %s", key, error->cause);
    }
}

static Found read_from(QuakeImport *import, Source source, const char *key) {
    BoughReadContext *context = import->context;
    Found found = {0};
    BoughError error;
    if (source.archive) {
        const BoughArchivedFile *file = bough_archive_find(source.archive, key);
        if (!file || !bough_quake_charge(import, file->entry.size + file->zip.size, 1))
            return found;
        if (!bough_archive_extract(source.archive, file, context->options->limits.max_bytes,
                                   &found.bytes, &error))
            note_fault(import, key, &error);
        return found;
    }
    BoughFolderIndex *index = &import->files->index;
    BoughFolderMatches matches = bough_folder_match(index, source.folder, key);
    if (!bough_quake_check_memory(import, !index->ran_out) || !matches.count) return found;
    found.path = matches.items[0]->path;
    if (!bough_read_reference(context, ".", found.path, BOUGH_REFERENCE_DECODED, &found.bytes,
                              &error))
        note_fault(import, key, &error);
    return found;
}

static Found find(QuakeImport *import, const char *key) {
    const Files *files = *key ? files_of(import) : NULL;
    Found found = {0};
    for (size_t i = 0; files && !import->failed && !found.bytes.data && i < files->sources.count;
         i++)
        found = read_from(import, files->sources.items[i], key);
    return found;
}

QuakeSpan bough_quake_file(QuakeImport *import, const char *key) {
    BoughBytes bytes = find(import, key).bytes;
    if (!bytes.data || !bough_quake_keep(import, bytes.data)) return (QuakeSpan){0};
    return (QuakeSpan){bytes.data, bytes.size};
}

static void list_source(QuakeImport *import, Source source, const char *folder, const char *suffix,
                        BoughDictionary *keys) {
    size_t length = strlen(folder);
    for (size_t i = 0; source.archive && i < source.archive->files.count; i++) {
        const char *key = source.archive->files.items[i].key;
        if ((size_t)(bough_path_name(key) - key) == length + (length > 0) &&
            !strncmp(key, folder, length) && bough_path_has_suffix(key, suffix))
            bough_quake_entry(import, keys, key);
    }
    if (!source.folder) return;
    BoughFolderMatches matches = bough_folder_match(&import->files->index, source.folder, folder);
    for (size_t m = 0; m < matches.count; m++) {
        bough_folder_list(&import->files->index, matches.items[m]);
        for (size_t i = 0; i < matches.items[m]->count; i++) {
            char path[BOUGH_PATH_SIZE];
            snprintf(path, sizeof path, "%s/%s", folder, matches.items[m]->entries[i].key);
            if (bough_path_has_suffix(path, suffix))
                bough_quake_entry(import, keys, bough_quake_key(import, path));
        }
    }
}

QuakeKeys bough_quake_list(QuakeImport *import, const char *folder, const char *suffix) {
    const Files *files = files_of(import);
    BoughDictionary keys = {0};
    for (size_t i = 0; files && i < files->sources.count; i++)
        list_source(import, files->sources.items[i], folder, suffix, &keys);
    bough_quake_check_memory(import, files && !files->index.ran_out);
    QuakeKeys list = {bough_quake_scratch(import, keys.count, sizeof(char *)), 0};
    for (; list.items && list.count < keys.count; list.count++)
        list.items[list.count] = keys.entries[list.count].key;
    bough_free(keys.entries);
    return list;
}

// A file that is no image is not kept, so a model cannot carry off any other.
static BoughTexture *texture_from(QuakeImport *import, const char *key) {
    Found found = find(import, key);
    BoughError error;
    if (!found.bytes.data) return NULL;
    BoughTexture *texture = NULL;
    if (bough_image_check(found.bytes.data, found.bytes.size,
                          import->context->options->limits.max_bytes, &error))
        texture = quake_new(import, BoughTexture);
    else if (bough_quake_check_memory(import, error.kind != BOUGH_ERROR_MEMORY))
        bough_read_warn(import->context, "'%.300s' cannot be used: %s", key, error.cause);
    if (texture && bough_quake_check(import, bough_set_array(texture, "encoded", found.bytes.data,
                                                             found.bytes.size, 1, import->error)))
        bough_quake_check_memory(import, bough_texture_share_bytes(texture));
    bough_free(found.bytes.data);
    if (!texture) return NULL;
    const char *home = import->files->home;
    const char *path = found.path ? bough_quake_keep(import, bough_path_resolve(found.path)) : NULL;
    if (path && home) path = bough_quake_keep(import, bough_path_between(home, path));
    bough_quake_set_text(import, texture, "path", path ? path : key);
    return import->failed ? NULL : texture;
}

// Scripts name the artists' TGA files, where the games shipped JPEG.
static BoughTexture *try_suffixes(QuakeImport *import, const char *key) {
    static const char *const suffixes[] = {"tga", "jpg", "png", "jpeg", "pcx", "bmp", "dds"};
    BoughTexture *texture = *bough_path_suffix(key) ? texture_from(import, key) : NULL;
    for (size_t i = 0; !texture && i < BOUGH_COUNT_OF(suffixes); i++) {
        char other[BOUGH_PATH_SIZE];
        snprintf(other, sizeof other, "%.*s.%s", (int)stem_length(key), key, suffixes[i]);
        if (strcmp(other, key) != 0) texture = texture_from(import, other);
    }
    return texture;
}

static BoughTexture *texture_named(QuakeImport *import, const char *name, bool is_needed) {
    const char *key = bough_quake_key(import, name);
    void **known = bough_quake_entry(import, &import->textures, key);
    if (!known || *known) return known ? *known : NULL;
    if (*key) *known = try_suffixes(import, key);
    const char *beside = *known ? key : bough_quake_beside(import, "%s", bough_path_name(key));
    if (*key && strcmp(beside, key) != 0) *known = try_suffixes(import, beside);
    if (*known || !is_needed || import->failed) return *known;
    const char *game = import->files ? import->files->game : NULL;
    bough_read_warn(import->context,
                    "texture '%.300s' was not found %s%.400s%s; name its place with "
                    "`texture_folders` or `archives`",
                    name, game ? "beside this file, nor in the game's folder " : "in any folder",
                    game ? game : "", game ? " or its archives" : "");
    *known = quake_new(import, BoughTexture);
    bough_quake_set_text(import, *known, "path", name);
    return *known;
}

BoughTexture *bough_quake_seek_texture(QuakeImport *import, const char *name) {
    BoughTexture *texture = texture_named(import, name, false);
    return texture && texture->encoded ? texture : NULL;
}

BoughTexture *bough_quake_texture(QuakeImport *import, const char *name) {
    return texture_named(import, name, true);
}
