#include "import_internal.h"

#include "../../../object/clone.h"
#include "../../../object/containers/sizes_internal.h"
#include "../../../object/size_internal.h"
#include "files_internal.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static uint64_t capped_product(uint64_t a, uint64_t b) {
    return a && b > UINT64_MAX / a ? UINT64_MAX : a * b;
}

bool bough_quake_check(QuakeImport *import, bool ok) {
    import->failed |= !ok;
    return !import->failed;
}

bool bough_quake_check_memory(QuakeImport *import, bool ok) {
    return !import->failed && bough_quake_check(import, ok || bough_fail_memory(import->error));
}

bool bough_quake_fail(QuakeImport *import, BoughErrorKind kind, const char *format, ...) {
    if (import->failed) return false;
    char cause[sizeof import->error->cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return bough_quake_check(import, bough_fail(import->error, kind, "%s", cause));
}

bool bough_quake_charge(QuakeImport *import, uint64_t count, uint64_t size) {
    return !import->failed &&
           bough_quake_check(import,
                             bough_read_charge_bytes(import->context, capped_product(count, size)));
}

void bough_quake_lose(QuakeImport *import, const char *feature, const char *where) {
    void **first = bough_quake_entry(import, &import->losses, feature);
    if (first && !*first) *first = (void *)where;
}

void bough_quake_drop(QuakeImport *import, const char *what, size_t count) {
    if (count)
        bough_quake_note(import, import->scene, "dropped", what, &(double){(double)count}, 1);
}

void *bough_quake_keep(QuakeImport *import, void *block) {
    if (!import->failed &&
        bough_quake_check_memory(import, block && BOUGH_PUSH(import->blocks, block)))
        return block;
    bough_free(block);
    return NULL;
}

void *bough_quake_scratch(QuakeImport *import, uint64_t count, uint64_t size) {
    if (!bough_quake_charge(import, count, size)) return NULL;
    return bough_quake_keep(import, bough_allocate(bough_as_size(count), bough_as_size(size)));
}

const char *bough_quake_text(QuakeImport *import, const void *bytes, size_t most) {
    const char *end = most ? memchr(bytes, '\0', most) : NULL;
    size_t length = end ? (size_t)(end - (const char *)bytes) : most;
    char *text = length ? bough_quake_scratch(import, length + 1, 1) : NULL;
    return text ? memcpy(text, bytes, length) : "";
}

void **bough_quake_entry(QuakeImport *import, BoughDictionary *dictionary, const char *name) {
    if (import->failed) return NULL;
    BoughDictionaryEntry *entry = bough_dictionary_entry(dictionary, name, strlen(name));
    return bough_quake_check_memory(import, entry) && entry ? &entry->pointer : NULL;
}

QuakeTable bough_quake_table(QuakeImport *import, QuakeSpan file, uint64_t offset, uint64_t count,
                             uint64_t stride, const char *what) {
    uint64_t size = capped_product(count, stride);
    if (import->failed || !count) return (QuakeTable){file.bytes, 0, bough_as_size(stride)};
    if (offset <= file.size && size <= file.size - offset)
        return (QuakeTable){file.bytes + offset, (size_t)count, (size_t)stride};
    bough_quake_fail(import, BOUGH_ERROR_INVALID,
                     "the file is cut short or damaged: it has %zu bytes, and %" PRIu64
                     " are needed for %s",
                     file.size, bough_capped_sum(offset, size), what);
    bough_error_at_offset(import->error, offset < file.size ? offset : file.size);
    return (QuakeTable){file.bytes, 0, bough_as_size(stride)};
}

const uint8_t *bough_quake_header(QuakeImport *import, QuakeSpan file, size_t size,
                                  const char *signature, uint32_t oldest, uint32_t newest) {
    size_t length = strlen(signature), at = (length + 3) / 4 * 4;
    if (memcmp(file.bytes, signature, length < file.size ? length : file.size) != 0)
        bough_quake_fail(import, BOUGH_ERROR_INVALID, "the file does not start with '%s'",
                         signature);
    uint32_t version = file.size >= at + 4 ? bough_le32(file.bytes + at) : newest;
    if (version < oldest || version > newest)
        bough_quake_fail(import, BOUGH_ERROR_UNSUPPORTED,
                         "the file has version %" PRIu32 " of %s, and Bough reads %" PRIu32,
                         version, signature, version < oldest ? oldest : newest);
    return bough_quake_table(import, file, 0, 1, size, "its header").count ? file.bytes : NULL;
}

bool bough_quake_within(QuakeImport *import, uint64_t index, uint64_t count, const char *thing,
                        const char *holder, size_t place) {
    if (index < count) return !import->failed;
    return bough_quake_fail(import, BOUGH_ERROR_INVALID,
                            "%s %zu uses %s %" PRIu64 ", but there are %" PRIu64, holder, place,
                            thing, index, count);
}

// Far enough below a float's largest that sums and squares of such numbers are finite too.
bool bough_quake_finite(QuakeImport *import, double number, const char *what) {
    return fabs(number) < 1e15 ||
           bough_quake_fail(import, BOUGH_ERROR_INVALID, "%s has the number %g", what, number);
}

BoughVec3 bough_quake_point(QuakeImport *import, const uint8_t *bytes, const char *what) {
    float parts[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t bits = bough_le32(bytes + 4 * i);
        memcpy(&parts[i], &bits, sizeof bits);
        if (!bough_quake_finite(import, parts[i], what)) parts[i] = 0;
    }
    return bough_vec3(parts[0], parts[1], parts[2]);
}

static bool charge_object(QuakeImport *import) {
    return !import->failed &&
           bough_quake_check(import, bough_read_charge_objects(import->context, 1));
}

static void *hold(QuakeImport *import, void *object) {
    if (bough_quake_check(import, object) &&
        bough_quake_check_memory(import, BOUGH_PUSH(import->objects, object)))
        return object;
    bough_release(object);
    return NULL;
}

void *bough_quake_new(QuakeImport *import, const BoughType *type, const char *name) {
    void *object =
        charge_object(import) ? hold(import, bough_object_new(type, import->error)) : NULL;
    if (!object || !name) return object;
    return bough_quake_charge(import, strlen(name), 1) &&
                   bough_quake_check_memory(import, bough_set_name(object, name))
               ? object
               : NULL;
}

void *bough_quake_child(QuakeImport *import, BoughNode *parent, const BoughType *type,
                        const char *name) {
    BoughNode *node = bough_quake_new(import, type, name);
    return node && bough_quake_check(import, bough_node_attach(parent, node, import->error)) ? node
                                                                                             : NULL;
}

void *bough_quake_clone(QuakeImport *import, const void *object) {
    return charge_object(import) ? hold(import, bough_clone(object, NULL, import->error)) : NULL;
}

void bough_quake_link(QuakeImport *import, void *object, const char *field, void *target) {
    if (!import->failed)
        bough_quake_check(import, bough_set_link(object, field, target, import->error));
}

void bough_quake_append(QuakeImport *import, void *object, const char *field, void *target) {
    if (!import->failed)
        bough_quake_check(import, bough_list_append(object, field, target, import->error));
}

void bough_quake_set_number(QuakeImport *import, void *object, const char *field, double number) {
    if (!import->failed)
        bough_quake_check(import, bough_set_number(object, field, number, import->error));
}

void bough_quake_set_text(QuakeImport *import, void *object, const char *field, const char *text) {
    if (bough_quake_charge(import, strlen(text), 1))
        bough_quake_check(import, bough_set_text(object, field, text, import->error));
}

void *bough_quake_array(QuakeImport *import, void *object, const char *field, uint64_t rows,
                        uint64_t width) {
    if (import->failed || !rows || !width) return NULL;
    BoughElement element = bough_type_field(bough_type_of(object), field, NULL)->element;
    size_t size = element == BOUGH_ELEMENT_BYTE ? 1 : element == BOUGH_ELEMENT_DOUBLE ? 8 : 4;
    if (!bough_quake_charge(import, capped_product(rows, width), size) ||
        !bough_quake_check(import, bough_set_array(object, field, NULL, (size_t)rows, (size_t)width,
                                                   import->error)))
        return NULL;
    void *elements = bough_edit_array(object, field, import->error);
    bough_quake_check(import, elements);
    return elements;
}

void bough_quake_note(QuakeImport *import, void *object, const char *key, const char *text,
                      const double *numbers, size_t count) {
    BoughUserData *entry = bough_quake_new(import, BOUGH_TYPE(BoughUserData), key);
    if (text) bough_quake_set_text(import, entry, "text", text);
    double *copy = bough_quake_array(import, entry, "numbers", count, 1);
    if (copy) memcpy(copy, numbers, count * sizeof *copy);
    bough_quake_append(import, object, "user_data", entry);
}

BoughKeyframeController *bough_quake_keys(QuakeImport *import, const char *field, size_t count,
                                          size_t width, const float *times, const float *values) {
    if (!charge_object(import) || !bough_quake_charge(import, count, (width + 1) * sizeof(float)))
        return NULL;
    BoughKeyframeOptions options = {
        .field = field, .count = count, .width = width, .times = times, .values = values};
    return hold(import, bough_keyframe_new(&options, import->error));
}

BoughClip *bough_quake_clip(QuakeImport *import, const char *name, bool loops) {
    BoughClip *clip = bough_quake_new(import, BOUGH_TYPE(BoughClip), name);
    bough_quake_set_text(import, clip, "repeat", loops ? "wrap" : "clamp");
    bough_quake_append(import, import->scene, "clips", clip);
    return import->failed ? NULL : clip;
}

void bough_quake_track(QuakeImport *import, BoughClip *clip, void *keys, void *target) {
    if (!import->failed)
        bough_quake_check(import, bough_clip_add_track(clip, keys, target, import->error));
}

static void warn_of_losses(const QuakeImport *import) {
    char list[900] = "";
    for (size_t i = 0; i < import->losses.count; i++) {
        const BoughDictionaryEntry *loss = &import->losses.entries[i];
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%.40s (as in '%.64s')", i ? ", " : "",
                 (const char *)loss->key, (const char *)loss->pointer);
    }
    if (*list) bough_read_warn(import->context, "these are left out: %s", list);
}

void *bough_quake_read(BoughReadContext *context, const uint8_t *bytes, size_t size,
                       QuakeReader *read) {
    QuakeImport import = {context, context->error, .scene = bough_scene_new()};
    if (!import.scene) return bough_fail_memory(context->error), NULL;
    import.scene->up = BOUGH_UP_Z;
    import.scene->unit = 1.0F / QUAKE_UNITS_A_METRE;
    bough_quake_note(&import, import.scene, "front", "+x", NULL, 0);
    read(&import, (QuakeSpan){bytes, size});
    if (!import.failed) warn_of_losses(&import);
    bough_quake_close_files(&import);
    for (size_t i = 0; i < import.objects.count; i++) bough_release(import.objects.items[i]);
    for (size_t i = 0; i < import.blocks.count; i++) bough_free(import.blocks.items[i]);
    bough_free(import.objects.items);
    bough_free(import.blocks.items);
    bough_free(import.textures.entries);
    bough_free(import.scripts.entries);
    bough_free(import.shaders.entries);
    bough_free(import.losses.entries);
    if (!import.failed) return import.scene;
    bough_release(import.scene);
    return NULL;
}
