#include "builder.h"

#include <lz4frame.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

char warnings[16384];

// Memory and scenes that last as long as the test, which is a process of its own.
static void **kept;
static size_t kept_count;

static void *keep(void *pointer) {
    kept = realloc(kept, ++kept_count * sizeof *kept);
    return kept[kept_count - 1] = pointer;
}

void add_bytes(Bytes *bytes, const void *data, size_t size) {
    if (bytes->size + size >= bytes->capacity) {
        bytes->capacity = 2 * (bytes->size + size) + 64;
        uint8_t *larger = keep(calloc(bytes->capacity, 1));
        if (bytes->size) memcpy(larger, bytes->data, bytes->size);
        bytes->data = larger;
    }
    if (data && size) memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

static void add_number(Bytes *bytes, uint32_t number, size_t size) {
    add_bytes(bytes, &number, size);
}

static const char *add_string(Bytes *out, Nif *nif, const char *at) {
    size_t length = strcspn(at + 1, *at == '<' ? ">" : "'");
    if (*at == '\'' && nif->version > OBLIVION) {
        add_number(out, nif->string_count++, 4);
        out = &nif->strings;
    }
    add_number(out, length, 4);
    add_bytes(out, at + 1, length);
    return at + length + 2;
}

static const char *add_numeral(Bytes *out, const char *at) {
    char *end;
    long long whole = strtoll(at, &end, 0);
    if (*end == '.') {
        add_bytes(out, &(float){strtof(at, &end)}, 4);
        return end;
    }
    if (end == at) abort();
    size_t size = *end == 'b' ? 1 : *end == 'h' ? 2 : 4;
    add_number(out, whole, size);
    return end + (size < 4);
}

BOUGH_PRINTF(3, 0)
static void write_words(Bytes *out, Nif *nif, const char *format, va_list arguments) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0) abort();
    size_t list = 0;
    uint32_t listed = 0;
    for (const char *at = text; *(at += strspn(at, " ")); listed++) {
        if (*at == '[') {
            list = out->size, listed = -1, at++;
            add_number(out, 0, 4);
        } else if (*at == ']') {
            memcpy(out->data + list, &listed, 4), at++;
        } else if (*at == 'T' || *at == 'F') {
            add_number(out, *at++ == 'T', nif->version == MORROWIND ? 4 : 1);
        } else if (*at == 'z') {
            add_bytes(out, NULL, strtoul(at + 1, (char **)&at, 10));
        } else {
            at = *at == '<' || *at == '\'' ? add_string(out, nif, at) : add_numeral(out, at);
        }
    }
    free(text);
}

#define WRITE_WORDS(out, nif)                                                                      \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    write_words(out, nif, format, arguments);                                                      \
    va_end(arguments)

void add_words(Bytes *bytes, const char *format, ...) {
    WRITE_WORDS(bytes, &(Nif){0});
}

void put(Nif *nif, const char *format, ...) {
    WRITE_WORDS(&nif->body, nif);
}

static void end_block(Nif *nif) {
    if (nif->count) add_number(&nif->sizes, nif->body.size - nif->block_start, 4);
}

void block(Nif *nif, const char *type, const char *format, ...) {
    end_block(nif);
    nif->block_start = nif->body.size;
    add_words(nif->version < VERSION(5, 0, 0, 1) ? &nif->body : &nif->names, "<%s>", type);
    add_number(&nif->types, nif->count++, 2);
    if (nif->version >> 24 == 10 && nif->version < GAMEBRYO && strncmp(type, "bhk", 3) != 0)
        put(nif, "0");
    WRITE_WORDS(&nif->body, nif);
}

Bytes finish(Nif *nif) {
    end_block(nif);
    uint32_t version = nif->version;
    Bytes file = {0};
    const char *heading =
        version >> 24 < 10 ? "NetImmerse File Format\n" : "Gamebryo File Format\n";
    add_bytes(&file, heading, strlen(heading));
    add_words(&file, "%u %s", version, version >= VERSION(20, 0, 0, 3) ? "1b" : "");
    if (version >= VERSION(10, 0, 1, 8)) add_words(&file, "%d", nif->bethesda ? 11 : 0);
    add_words(&file, "%u", nif->count);
    if (nif->bethesda) add_words(&file, "%u 1b 0b 1b 0b 1b 0b", nif->bethesda);
    if (version >= VERSION(5, 0, 0, 1)) {
        add_words(&file, "%uh", nif->count);
        add_bytes(&file, nif->names.data, nif->names.size);
        add_bytes(&file, nif->types.data, nif->types.size);
        if (version >= SIZED) add_bytes(&file, nif->sizes.data, nif->sizes.size);
        if (version > OBLIVION) add_words(&file, "%u 0", nif->string_count);
        add_bytes(&file, nif->strings.data, nif->strings.size);
        add_words(&file, "0");
    }
    add_bytes(&file, nif->body.data, nif->body.size);
    add_words(&file, "[%s]", nif->roots ? nif->roots : "0");
    *nif = (Nif){.version = version, .bethesda = nif->bethesda};
    return file;
}

static const char *or_empty(const char *words) {
    return words ? words : "";
}

static int link_to(int block) {
    return block ? block : -1;
}

static bool is_early(const Nif *nif) {
    return nif->version <= VERSION(4, 2, 2, 0);
}

void add_named(Nif *nif, const char *type, Object object) {
    block(nif, type, "'%s'", or_empty(object.name));
    put(nif, is_early(nif) ? "%d" : object.extra ? "[%d]" : "[]", link_to(object.extra));
    put(nif, "%d %s", link_to(object.controller), or_empty(object.then));
}

void add_spatial(Nif *nif, const char *type, Object object) {
    const char *then = or_empty(object.then);
    object.then = NULL;
    add_named(nif, type, object);
    put(nif, "%u%s %s %s [%s]", object.flags, nif->bethesda > 26 ? "" : "h",
        object.transform ? object.transform : AT(0.0, 0.0, 0.0), is_early(nif) ? "z12" : "",
        or_empty(object.properties));
    put(nif, "%s %s %s",
        !is_early(nif)  ? "-1"
        : object.volume ? "T"
                        : "F",
        or_empty(object.volume), then);
}

void add_node(Nif *nif, const char *type, Object object) {
    const char *then = or_empty(object.then);
    object.then = NULL;
    add_spatial(nif, type, object);
    put(nif, "[%s] [%s] %s", or_empty(object.children), or_empty(object.effects), then);
}

void add_shape(Nif *nif, const char *type, int data, int skin, Object object) {
    const char *then = or_empty(object.then);
    object.then = NULL;
    add_spatial(nif, type, object);
    put(nif, "%d %d %s %s", link_to(data), link_to(skin),
        is_early(nif)           ? ""
        : nif->version >= SIZED ? "0 -1 F"
                                : "F",
        then);
}

void add_vertices(Nif *nif, const char *type, int count, const char *positions, const char *colors,
                  int uv_sets, const char *uvs) {
    uint32_t version = nif->version;
    block(nif, type, "%s %dh %s T %s", version >= GAMEBRYO ? "0" : "", count,
          version >= VERSION(10, 1, 0, 0) ? "0h" : "", positions);
    if (!is_early(nif)) put(nif, "%dh", uv_sets);
    put(nif, "F z16 %s %s", colors ? "T" : "F", or_empty(colors));
    if (is_early(nif)) put(nif, "%dh %s", uv_sets, version != MORROWIND ? "" : uvs ? "T" : "F");
    put(nif, "%s %s %s", or_empty(uvs), is_early(nif) ? "" : "0h",
        version >= VERSION(20, 0, 0, 4) ? "-1" : "");
}

void add_triangle(Nif *nif) {
    add_vertices(nif, "NiTriShapeData", 3, "z12 1.0 z8 0.0 1.0 0.0", NULL, 1, "z8 1.0 0.0 0.0 1.0");
    put(nif, "1h 3 %s 0h 1h 2h 0h", nif->version >= VERSION(10, 1, 0, 0) ? "T" : "");
}

void add_extra(Nif *nif, const char *type, const char *name, int next, const char *then) {
    if (is_early(nif))
        block(nif, type, "%d 0 %s", link_to(next), then);
    else
        block(nif, type, "'%s' %s", name, then);
}

void add_controller(Nif *nif, const char *type, int next, unsigned flags, double stop,
                    const char *then) {
    block(nif, type, "%d %uh 1.0 0.0 0.0 %f -1 %s", link_to(next), flags, stop, then);
}

void add_texture(Nif *nif, const char *path) {
    NAMED("NiSourceTexture", .then = "1b");
    put(nif, "'%s' %s z13 %s %s", path, nif->version >= VERSION(10, 1, 0, 0) ? "-1" : "",
        nif->version >= GAMEBRYO ? "T" : "", nif->version >= SIZED ? "F" : "");
}

void put_map(Nif *nif, int source, int clamp, int filter, int set, const char *transform) {
    if (nif->version > OBLIVION)
        put(nif, "T %d %dh", source, clamp << 12 | filter << 8 | set);
    else
        put(nif, "T %d %d %d %d", source, clamp, filter, set);
    put(nif, "%s", nif->version == MORROWIND ? "z6" : nif->version <= GAMEBRYO ? "z4" : "");
    if (nif->version >= VERSION(10, 1, 0, 0))
        put(nif, "%s %s", transform ? "T" : "F", or_empty(transform));
}

static const char *early_flags(const Nif *nif) {
    return nif->version <= VERSION(10, 0, 1, 2) ? "0h" : "";
}

void add_texturing(Nif *nif, int source, int controller, const char *transform) {
    NAMED("NiTexturingProperty", .controller = controller, .then = early_flags(nif));
    put(nif, "%s 7", nif->version > OBLIVION ? "4h" : "2");
    put_map(nif, source, 3, 2, 0, transform);
    put(nif, "F F F F F F %s", is_early(nif) ? "" : "0");
}

void add_material(Nif *nif, int controller, double alpha) {
    NAMED("NiMaterialProperty", .controller = controller, .then = early_flags(nif));
    put(nif, "%s 0.5 0.25 0.125 0.0 0.0 0.75 200.0 %f %s",
        nif->bethesda < 26 ? "0.1 0.2 0.3 0.4 0.5 0.6" : "", alpha,
        nif->bethesda > 21 ? "2.0" : "");
}

void put_track(Nif *nif, int interpolator, int controller, const char *node, const char *type,
               const char *detail) {
    put(nif, "%d %d %s", interpolator, controller, nif->bethesda ? "0b" : "");
    put(nif, "'%s' '' '%s' '%s' ''", node, type, detail);
}

static void note_warning(void *context, const char *message) {
    (void)context;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

BoughScene *try_load(Bytes file, BoughLoadOptions options, BoughError *error) {
    warnings[0] = '\0';
    options.warn = note_warning;
    // A copy of the exact size, so that the sanitizer sees any read past its end.
    uint8_t *copy = malloc(file.size + !file.size);
    if (file.size) memcpy(copy, file.data, file.size);
    BoughScene *scene = bough_load_memory(copy, file.size, &options, error);
    free(copy);
    return scene;
}

BoughScene *load_with(Nif *nif, BoughLoadOptions options) {
    BoughScene *scene;
    must(scene = try_load(finish(nif), options, &error));
    pose(keep(scene), 0);
    return scene;
}

BoughScene *load(Nif *nif) {
    return load_with(nif, (BoughLoadOptions){0});
}

BoughNode *node_named(const BoughScene *scene, const char *name) {
    BoughNode *node = bough_node_find(scene->root, name);
    cr_assert_not_null(node, "there is no node '%s'", name);
    return node;
}

void *state_at(const BoughScene *scene, const char *name, BoughStateKind kind) {
    void *state = bough_node_effective_state(node_named(scene, name), kind, NULL);
    cr_assert_not_null(state, "'%s' has no state of kind %d", name, kind);
    return state;
}

void pose(BoughScene *scene, double time) {
    cr_assert(bough_update(scene->root, time));
}

void play(BoughScene *scene, const char *clip, double time) {
    BoughClip *found;
    must(found = bough_scene_find_clip(scene, clip, &error));
    must(bough_mixer_play(bough_node_mixer(scene->root), found, NULL, &error));
    pose(scene, time);
}

double noted(const BoughScene *scene, const char *key, const char *type) {
    for (size_t i = 0; i < bough_list_count(scene, "user_data"); i++) {
        const BoughUserData *entry = bough_list_at(scene, "user_data", i);
        if (!strcmp(bough_name(entry), key) && !strcmp(entry->text, type))
            return *(const double *)bough_array_data(entry->numbers);
    }
    return 0;
}

Bytes dds_file(int width, int height, int levels, const char *format, const char *pixels) {
    Bytes file = {0};
    add_words(&file, "0x20534444 124 0x1007 %d %d 12345 0 %d z44 32 %s", height, width, levels,
              format);
    add_bytes(&file, NULL, 128 - file.size);
    add_words(&file, "%s", pixels);
    return file;
}

Bytes red_dds(int red) {
    Bytes file = dds_file(1, 1, 1, "0x40 0 24 0xFF 0xFF00 0xFF0000", "");
    add_words(&file, "%db 0h", red);
    return file;
}

Bytes morrowind_archive(const Packed *files, size_t count) {
    Bytes records = {0}, offsets = {0}, names = {0}, data = {0}, archive = {0};
    for (size_t i = 0; i < count; i++) {
        add_words(&records, "%zu %zu", files[i].bytes.size, data.size);
        add_words(&offsets, "%zu", names.size);
        add_bytes(&names, files[i].folder, strlen(files[i].folder));
        add_bytes(&names, "\\", 1);
        add_bytes(&names, files[i].name, strlen(files[i].name) + 1);
        add_bytes(&data, files[i].bytes.data, files[i].bytes.size);
    }
    add_words(&archive, "0x100 %zu %zu", 12 * count + names.size, count);
    const Bytes parts[] = {records, offsets, names, {NULL, 8 * count, 0}, data};
    for (size_t i = 0; i < BOUGH_COUNT_OF(parts); i++)
        add_bytes(&archive, parts[i].data, parts[i].size);
    return archive;
}

static void add_packed(Bytes *data, const Packed *file, bool named, bool is_lz4) {
    if (named) add_words(data, "3b 1b 2b 3b");
    if (!file->compressed) {
        add_bytes(data, file->bytes.data, file->bytes.size);
        return;
    }
    uLongf size = compressBound(file->bytes.size) + LZ4F_compressFrameBound(file->bytes.size, NULL);
    uint8_t *packed = keep(malloc(size));
    if (is_lz4)
        size = LZ4F_compressFrame(packed, size, file->bytes.data, file->bytes.size, NULL);
    else
        compress(packed, &size, file->bytes.data, file->bytes.size);
    add_words(data, "%zu", file->bytes.size);
    add_bytes(data, packed, size);
}

// Each file has a folder record of its own.
Bytes oblivion_archive(const Packed *files, size_t count, int version, unsigned flags) {
    Bytes groups = {0}, names = {0}, data = {0}, archive = {0};
    size_t folder_names = 0;
    for (size_t i = 0; i < count; i++) {
        folder_names += strlen(files[i].folder) + 1;
        add_bytes(&names, files[i].name, strlen(files[i].name) + 1);
    }
    add_words(&archive, "0x415342 %d 36 %u %zu %zu %zu %zu 0", version, flags, count, count,
              folder_names, names.size);
    for (size_t i = 0; i < count; i++) {
        size_t start = data.size;
        add_packed(&data, &files[i], version >= 104 && flags & 0x100, version == 105);
        add_words(&archive, version == 105 ? "z8 1 z12" : "z8 1 0");
        add_words(&groups, "%zub", strlen(files[i].folder) + 1);
        add_bytes(&groups, files[i].folder, strlen(files[i].folder) + 1);
        add_words(&groups, "z8 %zu %zu",
                  (data.size - start) | (files[i].compressed != !!(flags & 4)) << 30,
                  36 + (version == 105 ? 41 : 33) * count + folder_names + names.size + start);
    }
    const Bytes parts[] = {groups, names, data};
    for (size_t i = 0; i < BOUGH_COUNT_OF(parts); i++)
        add_bytes(&archive, parts[i].data, parts[i].size);
    return archive;
}

const char *place_file(const char *name, Bytes bytes) {
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
        mkdir(scratch_path(keep(strndup(name, slash - name))), 0777);
    return scratch_file(name, bytes.data, bytes.size);
}
