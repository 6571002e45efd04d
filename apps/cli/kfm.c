#include "kfm.h"

#include "../../object/containers/little_endian_internal.h"
#include "../../object/platform/path_internal.h"
#include "output.h"
#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_DEFAULT_TRANSITION = 4 // from this kind on, a transition has nothing of its own
};

// Once the bytes run out, it stays where it is and gives zeros.
typedef struct Reader {
    const uint8_t *bytes;
    size_t at, size;
    bool is_short;
} Reader;

static const uint8_t *take(Reader *reader, uint64_t size) {
    reader->is_short |= size > reader->size - reader->at;
    if (reader->is_short) return NULL;
    reader->at += size;
    return reader->bytes + reader->at - size;
}

static uint32_t take_number(Reader *reader) {
    const uint8_t *bytes = take(reader, 4);
    return bytes ? bough_le32(bytes) : 0;
}

static void skip_text(Reader *reader) {
    take(reader, take_number(reader));
}

static void skip_transitions(Reader *reader) {
    for (uint32_t count = take_number(reader); count-- && !reader->is_short;) {
        take(reader, 4); // to which animation
        if (take_number(reader) >= FIRST_DEFAULT_TRANSITION) continue;
        take(reader, 4); // its duration
        for (uint32_t pairs = take_number(reader); pairs-- && !reader->is_short;)
            skip_text(reader), skip_text(reader);
        take(reader, (uint64_t)8 * take_number(reader)); // the animations between
    }
}

// Sets `version` to its first three numbers, a byte each.
static bool read_header(Reader *reader, unsigned long *version, BoughError *error) {
    static const char START[] = ";Gamebryo KFM File Version ";
    const char *text = (const char *)reader->bytes, *line_end = strchr(text, '\n');
    if (strncmp(text, START, strlen(START)) != 0 || !line_end)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it does not start as a KFM file does");
    char *end = (char *)text + strlen(START) - 1;
    *version = 0;
    for (int i = 0; i < 3; i++)
        *version = *version << 8 | (i && *end != '.' ? 0 : strtoul(end + 1, &end, 10) & 255);
    take(reader, (size_t)(line_end - text) + 1);
    const uint8_t *order = *version >= 0x010206 ? take(reader, 1) : NULL;
    if (*version < 0x010204 || *version >= 0x030000 || line_end[-1] != 'b' || (order && !*order))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "only binary, little-endian KFM files of versions 1.2.4 to 2.x are read");
    skip_text(reader), skip_text(reader); // the model, and its root
    take(reader, 16);                     // the default transitions
    return true;
}

typedef struct Step {
    char *path;
    size_t used; // by its folder
    const char *name;
} Step;

static bool try_spelling(void *context, const char *name) {
    const Step *step = context;
    if (bough_casecmp(name, step->name) != 0) return true;
    snprintf(step->path + step->used, BOUGH_PATH_SIZE - step->used, "%s", name);
    return !bough_can_read_file(step->path) && !is_folder(step->path);
}

// Adds `name` to the folder at `path`, spelt as the disk has it.
static void descend(char path[BOUGH_PATH_SIZE], const char *name) {
    char folder[BOUGH_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", *path ? path : ".");
    Step step = {path, strlen(path), name};
    if (try_spelling(&step, name)) visit_folder(folder, try_spelling, &step);
}

static void locate(const char *kfm, char *name, char path[BOUGH_PATH_SIZE]) {
    snprintf(path, BOUGH_PATH_SIZE, "%.*s", (int)(bough_path_name(kfm) - kfm), kfm);
    for (char *slash; (slash = strpbrk(name, "/\\")); name = slash + 1) {
        *slash = '\0';
        if (!*name || strcmp(name, ".") == 0) continue;
        descend(path, name);
        snprintf(path + strlen(path), BOUGH_PATH_SIZE - strlen(path), "/");
    }
    descend(path, name);
}

static bool is_within(const char *path, const char *folder) {
    char inner[BOUGH_PATH_SIZE], outer[BOUGH_PATH_SIZE];
    if (!real_path(path, inner) || !real_path(folder, outer)) return false;
    size_t length = strlen(outer);
    return strncmp(inner, outer, length) == 0 && (inner[length] == '/' || !*bough_path_name(outer));
}

static bool add_named(const char *kfm, const char *stored, const BoughLoadOptions *options,
                      FoundFiles *found, BoughError *error) {
    char *name = bough_decode_text(stored, options->encoding, error), path[BOUGH_PATH_SIZE];
    if (!name) return false;
    locate(kfm, name, path);
    bough_free(name);
    if (is_folder(path) || !bough_can_read_file(path) ||
        (options->confine && !is_within(path, options->confine))) {
        report_warning("%s: its animation '%s' was not found%s", kfm, shown(stored),
                       options->confine ? " within the --confine folder" : "");
        return true;
    }
    for (size_t i = 0; i < found->count; i++)
        if (is_same_file(found->items[i].path, path)) return true;
    return find_files(&(const char *){path}, 1, is_scene_file, found, error);
}

static bool read_list(Reader *reader, const char *path, const BoughLoadOptions *options,
                      FoundFiles *found, BoughError *error) {
    unsigned long version = 0;
    if (!read_header(reader, &version, error)) return false;
    for (uint32_t count = take_number(reader); count-- && !reader->is_short;) {
        take(reader, 4);                           // its event code
        if (version < 0x010205) skip_text(reader); // its name
        uint32_t length = take_number(reader);
        const uint8_t *text = take(reader, length);
        take(reader, 4); // which sequence of that file
        skip_transitions(reader);
        if (reader->is_short) break;
        char name[BOUGH_PATH_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : sizeof name),
                 text);
        if (!add_named(path, name, options, found, error)) return false;
    }
    if (reader->is_short)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it is cut short or damaged at byte %zu",
                          reader->at);
    return found->count || bough_fail(error, BOUGH_ERROR_IO, "none of its animations was found");
}

bool is_kfm(const char *path) {
    return bough_path_has_suffix(path, "kfm") && !is_folder(path);
}

bool read_kfm(const char *path, const BoughLoadOptions *options, FoundFiles *found,
              BoughError *error) {
    size_t size = 0;
    uint8_t *bytes = bough_read_file(path, &size, error);
    if (!bytes) return false;
    bool ok = read_list(&(Reader){.bytes = bytes, .size = size}, path, options, found, error);
    bough_free(bytes);
    return ok || bough_error_in_file(error, path);
}
