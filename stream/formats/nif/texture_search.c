// Finds the file that a path from Windows means, on a disk where case matters or in an archive.
#include "../../../object/array_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/states/image_internal.h"
#include "../../../scene/states/shared_image_internal.h"
#include "../../encoding.h"
#include "../../identify.h"
#include "../bsa/archive_internal.h"
#include "../bsa/folder_index_internal.h"
#include "import_internal.h"

#include <stdio.h>

enum {
    LONGEST_PATH = 1024,
};

typedef BoughFolderEntry Entry;
typedef BoughFolderMatches Matches;
typedef BOUGH_VECTOR(Entry *) Folders; // in the order they are tried

typedef struct NifTextureSearch {
    Folders folders;
    Folders books; // for Morrowind's pictures in books, whose paths start with `bookart`
    BOUGH_VECTOR(BoughArchive *) archives;
    const char *home; // the model's folder, resolved; NULL if it has none
    BoughFolderIndex index;
    BoughDictionary found;
} Search;

// Takes over `text`, from the heap, and returns a copy that lasts as long as the file.
static const char *lasting(NifImport *import, char *text) {
    char *copy = bough_nif_check_memory(import, text) && text
                     ? bough_nif_scratch(import, strlen(text) + 1, 1)
                     : NULL;
    if (copy) memcpy(copy, text, strlen(text) + 1);
    bough_free(text);
    return copy;
}

static const char *key_of(NifImport *import, const char *path) {
    return lasting(import, bough_windows_path_key(path, import->context->options->encoding, NULL));
}

static Matches match(NifImport *import, Entry *folder, const char *key) {
    Matches matches = bough_folder_match(&import->search->index, folder, key);
    bough_nif_check_memory(import, !import->search->index.ran_out);
    return matches;
}

static void add_folder(NifImport *import, Folders *folders, Entry *folder) {
    if (folder) bough_nif_check_memory(import, BOUGH_PUSH(*folders, folder));
}

static Entry *folder_at(NifImport *import, const char *path) {
    Entry *folder = bough_folder_at(&import->search->index, path);
    bough_nif_check_memory(import, !import->search->index.ran_out);
    return folder;
}

static void add_named(NifImport *import, Folders *folders, Entry *parent, const char *name) {
    Matches matches = parent ? match(import, parent, name) : (Matches){0};
    for (size_t i = 0; i < matches.count; i++) add_folder(import, folders, matches.items[i]);
}

static void add_folders(NifImport *import) {
    Search *search = import->search;
    Folders *folders = &search->folders, shared = {0};
    const char *const *given = import->context->options->texture_folders;
    for (; given && *given; given++) {
        Entry *folder = folder_at(import, *given);
        add_folder(import, folders, folder);
        add_named(import, folders, folder, "textures");
        add_named(import, &search->books, folder, "bookart");
        add_named(import, &shared, folder, "shared");
    }
    Entry *home = folder_at(import, search->home);
    for (Entry *folder = home; folder;) {
        add_named(import, folders, folder, "textures");
        add_named(import, &search->books, folder, "bookart");
        add_named(import, &shared, folder, "shared");
        if (!*bough_path_name(folder->path)) break;
        folder = folder_at(import, lasting(import, bough_path_folder(folder->path)));
    }
    add_folder(import, folders, home);
    for (size_t i = 0; i < shared.count; i++) add_folder(import, folders, shared.items[i]);
    for (size_t i = 0; i < search->books.count; i++)
        add_folder(import, folders, search->books.items[i]);
    bough_free(shared.items);
}

void bough_nif_start_search(NifImport *import) {
    Search *search = import->search = bough_nif_scratch(import, 1, sizeof *search);
    const BoughLoadOptions *options = import->context->options;
    if (!search) return;
    search->index.options = options;
    const char *home =
        import->context->path ? lasting(import, bough_path_folder(import->context->path)) : NULL;
    if (home) search->home = lasting(import, bough_path_resolve(home));
    // As in the games, a later archive comes before an earlier one.
    size_t count = 0;
    while (options->archives && options->archives[count]) count++;
    while (count-- > 0 && !import->failed) {
        BoughArchive *archive =
            bough_archive_open(options->archives[count], options->encoding, import->error);
        if (bough_nif_check(import, archive) &&
            !bough_nif_check_memory(import, BOUGH_PUSH(search->archives, archive)))
            bough_archive_close(archive);
    }
}

void bough_nif_end_search(NifImport *import) {
    Search *search = import->search;
    if (!search) return;
    for (size_t i = 0; i < search->archives.count; i++)
        bough_archive_close(search->archives.items[i]);
    bough_free(search->archives.items);
    bough_free(search->folders.items);
    bough_free(search->books.items);
    bough_free(search->found.entries);
    bough_folder_index_free(&search->index);
}

// What the search for one texture has come to.
typedef struct Quest {
    BoughTexture *texture;
    bool in_books;
    BoughError fault; // of the first file that was there but would not do
} Quest;

static void end_load(NifImport *import, const BoughError *error) {
    *import->error = *error;
    import->failed = true;
}

static void note_fault(NifImport *import, Quest *quest, const BoughError *error, const char *file) {
    if (error->kind == BOUGH_ERROR_MEMORY || error->kind == BOUGH_ERROR_CANCELLED)
        end_load(import, error);
    else if (!quest->fault.kind)
        bough_fail(&quest->fault, error->kind, "'%.400s': %.500s", file, error->cause);
}

// Frees the bytes. A file that is no image is not kept, so a model cannot carry off any other.
static bool take_image(NifImport *import, Quest *quest, BoughBytes bytes, const char *file) {
    BoughError error = {0};
    const char *format = bough_identify(bytes.data, bytes.size, NULL);
    bool has_image =
        format && strcmp(format, "nif") == 0
            ? bough_nif_take_pixels(import, quest->texture, bytes, &error)
            : bough_nif_array(import, quest->texture, "encoded", bytes.data, bytes.size, 1) ||
                  !bytes.size;
    bough_free(bytes.data);
    if (import->failed) return false;
    const BoughArray *kept = quest->texture->encoded;
    if (has_image && bough_image_check(bough_array_data(kept), bough_array_bytes(kept),
                                       import->context->options->limits.max_bytes, &error)) {
        bough_nif_check(import, bough_texture_share_bytes(quest->texture) ||
                                    bough_fail_memory(import->error));
        return !import->failed;
    }
    bough_nif_check(import, bough_set_array(quest->texture, "encoded", NULL, 0, 1, import->error));
    note_fault(import, quest, &error, file);
    return false;
}

static bool try_file(NifImport *import, Quest *quest, const char *path) {
    BoughBytes bytes;
    BoughError error;
    if (!bough_read_reference(import->context, ".", path, BOUGH_REFERENCE_DECODED, &bytes,
                              &error)) {
        if (error.kind == BOUGH_ERROR_IO)
            note_fault(import, quest, &error, path);
        else
            end_load(import, &error);
        return false;
    }
    if (!take_image(import, quest, bytes, path)) return false;
    const char *home = import->search->home, *resolved = lasting(import, bough_path_resolve(path));
    if (home && resolved) resolved = lasting(import, bough_path_between(home, resolved));
    bough_nif_set_text(import, quest->texture, "path", resolved);
    return true;
}

static bool try_archive(NifImport *import, Quest *quest, const BoughArchive *archive,
                        const char *name) {
    char key[LONGEST_PATH + 32];
    snprintf(key, sizeof key, "%s/%s", quest->in_books ? "bookart" : "textures", name);
    const BoughArchivedFile *file = bough_archive_find(archive, key);
    if (!file) return false;
    BoughBytes bytes;
    BoughError error;
    if (!bough_archive_extract(archive, file, import->context->options->limits.max_bytes, &bytes,
                               &error)) {
        note_fault(import, quest, &error, archive->path);
        return false;
    }
    if (!take_image(import, quest, bytes, key)) return false;
    bough_nif_set_text(import, quest->texture, "path", key);
    return true;
}

// True once the search is over.
static bool try_name(NifImport *import, Quest *quest, const char *name) {
    const Search *search = import->search;
    const Folders *folders = quest->in_books ? &search->books : &search->folders;
    for (size_t i = 0; i < folders->count; i++) {
        Matches matches = match(import, folders->items[i], name);
        for (size_t j = 0; j < matches.count; j++)
            if (import->failed || try_file(import, quest, matches.items[j]->path)) return true;
    }
    for (size_t i = 0; i < search->archives.count; i++)
        if (import->failed || try_archive(import, quest, search->archives.items[i], name))
            return true;
    return import->failed;
}

// The games shipped with DDS files under the names of the artists' TGA and BMP, and so try it
// first.
static bool try_suffixes(NifImport *import, Quest *quest, const char *name) {
    const char *stated = bough_path_suffix(name);
    const char *const suffixes[] = {"dds", stated, "tga", "bmp", "png"};
    size_t stem = strlen(name) - strlen(stated) - (*stated != '\0');
    for (size_t i = 0; i < BOUGH_COUNT_OF(suffixes); i++) {
        if (i && !strcmp(suffixes[i], i == 1 ? "dds" : stated)) continue;
        char candidate[LONGEST_PATH + 8];
        snprintf(candidate, sizeof candidate, "%.*s%s%s", (int)stem, name, *suffixes[i] ? "." : "",
                 suffixes[i]);
        if (try_name(import, quest, candidate)) return true;
    }
    return false;
}

// What follows a folder of this name in the path, or NULL. `folder` has a slash at each end.
static const char *within(const char *key, const char *folder) {
    size_t length = strlen(folder);
    if (strncmp(key, folder + 1, length - 1) == 0) return key + length - 1;
    const char *found = strstr(key, folder);
    return found ? found + length : NULL;
}

static bool try_path(NifImport *import, Quest *quest, const char *key) {
    const char *name = within(key, "/textures/"), *bare = bough_path_name(key);
    const char *in_book = name ? NULL : within(key, "/bookart/");
    quest->in_books = true;
    if (in_book && try_suffixes(import, quest, in_book)) return true;
    quest->in_books = false;
    if (!name) name = key;
    return try_suffixes(import, quest, name) || (bare != name && try_suffixes(import, quest, bare));
}

static void add_words(char *text, size_t size, const char *before, const char *words) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", before, words);
}

static void warn_missing(NifImport *import, const Quest *quest, const char *path) {
    const Search *search = import->search;
    const char *shown =
        lasting(import, bough_decode_text(path, import->context->options->encoding, NULL));
    if (!shown) return;
    if (quest->fault.kind) {
        bough_read_warn(import->context, "texture '%.300s' cannot be used: %s", shown,
                        quest->fault.cause);
        return;
    }
    char places[LONGEST_PATH] = "";
    for (size_t i = 0; i < search->folders.count; i++)
        add_words(places, sizeof places, *places ? ", " : "", search->folders.items[i]->path);
    if (search->home)
        add_words(places, sizeof places, ", ", "any other 'textures' folder above it");
    for (size_t i = 0; i < search->archives.count; i++)
        add_words(places, sizeof places, *places ? ", " : "", search->archives.items[i]->path);
    bough_read_warn(import->context,
                    "texture '%.300s' was not found as .dds, .tga, .bmp or .png in %s; name its "
                    "place with `texture_folders` or `archives`",
                    shown, *places ? places : "any folder, as the model is in none");
}

BoughTexture *bough_nif_find_texture(NifImport *import, const char *path) {
    Search *search = import->search;
    const char *key = import->failed ? NULL : key_of(import, path);
    void **found = key && *key ? bough_nif_name(import, &search->found, key) : NULL;
    if (!found || *found) return found ? *found : NULL;
    if (search->found.count == 1) add_folders(import);
    Quest quest = {.texture = *found = nif_new(import, BoughTexture)};
    if (!quest.texture) return NULL;
    if (strlen(key) < LONGEST_PATH && try_path(import, &quest, key)) return quest.texture;
    bough_nif_set_text(import, quest.texture, "path", path);
    warn_missing(import, &quest, path);
    return quest.texture;
}
