// Taking typed values out of the JSON, and saying where one is wrong.
#include "read_internal.h"

#include "../../report_internal.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Members are found by a search, so this keeps the time linear. Extras may have any number.
enum {
    MOST_MEMBERS = 1024
};

static const char *const list_names[] = {
    "accessors", "buffers",  "bufferViews", "cameras", "images",   "materials", "meshes",
    "nodes",     "samplers", "scenes",      "skins",   "textures", "lights"};

void bough_gltf_locate(BoughGltfReader *reader, size_t offset) {
    if (reader->json_offset)
        bough_error_at_offset(reader->context->error, reader->json_offset + offset);
    else
        bough_error_after_text(reader->context->error, reader->document.source, offset);
}

bool bough_gltf_check(BoughGltfReader *reader, const BoughJson *at, bool ok) {
    if (ok || reader->failed) return !reader->failed;
    reader->failed = true;
    if (!at) return false;
    char path[200];
    bough_gltf_locate(reader, bough_json_offset(&reader->document, at));
    return bough_error_in_part(reader->context->error, "%s",
                               bough_json_path(&reader->document, at, path, sizeof path));
}

bool bough_gltf_fail(BoughGltfReader *reader, const BoughJson *at, const char *format, ...) {
    if (reader->failed) return false;
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bough_fail(reader->context->error, BOUGH_ERROR_INVALID, "%s", cause);
    return bough_gltf_check(reader, at, false);
}

bool bough_gltf_have_memory(BoughGltfReader *reader, bool ok) {
    if (!ok && !reader->failed) bough_fail_memory(reader->context->error);
    return bough_gltf_check(reader, NULL, ok);
}

bool bough_gltf_charge(BoughGltfReader *reader, const BoughJson *at, uint64_t count,
                       uint64_t size) {
    uint64_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes)) bytes = UINT64_MAX;
    return !reader->failed &&
           bough_gltf_check(reader, at, bough_read_charge_bytes(reader->context, bytes));
}

void bough_gltf_warn_once(BoughGltfReader *reader, BoughGltfWarning warning, const BoughJson *at,
                          const char *message) {
    if (reader->failed || reader->warned & 1U << warning) return;
    reader->warned |= 1U << warning;
    char path[200];
    bough_read_warn(reader->context, "%s: %s",
                    bough_json_path(&reader->document, at, path, sizeof path), message);
}

// `value` if it is absent or `fits`.
static const BoughJson *expect(BoughGltfReader *reader, const BoughJson *value, bool fits,
                               const char *kind) {
    if (value && !fits) bough_gltf_fail(reader, value, "must be %s", kind);
    return reader->failed ? NULL : value;
}

const BoughJson *bough_gltf_member(BoughGltfReader *reader, const BoughJson *object,
                                   const char *key) {
    if (!expect(reader, object, bough_json_is_object(object), "an object")) return NULL;
    if (object->count <= MOST_MEMBERS) return bough_json_member(object, key);
    bough_fail(reader->context->error, BOUGH_ERROR_LIMIT,
               "has more than the limit of %d properties", MOST_MEMBERS);
    bough_gltf_check(reader, object, false);
    return NULL;
}

const BoughJson *bough_gltf_need(BoughGltfReader *reader, const BoughJson *object,
                                 const char *key) {
    const BoughJson *value = bough_gltf_member(reader, object, key);
    if (!value) bough_gltf_fail(reader, object, "'%s' is missing", key);
    return value;
}

const BoughJson *bough_gltf_object(BoughGltfReader *reader, const BoughJson *object,
                                   const char *key) {
    const BoughJson *value = bough_gltf_member(reader, object, key);
    return expect(reader, value, bough_json_is_object(value), "an object");
}

const BoughJson *bough_gltf_array(BoughGltfReader *reader, const BoughJson *object,
                                  const char *key) {
    const BoughJson *value = bough_gltf_member(reader, object, key);
    return expect(reader, value, bough_json_is_array(value), "an array");
}

const BoughJson *bough_gltf_extension(BoughGltfReader *reader, const BoughJson *object,
                                      const char *name) {
    return bough_gltf_object(reader, bough_gltf_object(reader, object, "extensions"), name);
}

const char *bough_gltf_text(BoughGltfReader *reader, const BoughJson *object, const char *key,
                            const char *fallback) {
    const BoughJson *value = bough_gltf_member(reader, object, key);
    value = expect(reader, value, bough_json_is_string(value), "a string");
    return value ? bough_json_string(value) : fallback;
}

size_t bough_gltf_choice(BoughGltfReader *reader, const BoughJson *object, const char *key,
                         const char *const *names, size_t fallback) {
    const char *text = bough_gltf_text(reader, object, key, NULL);
    if (!text && fallback != BOUGH_GLTF_REQUIRED) return fallback;
    for (size_t i = 0; text && names[i]; i++)
        if (strcmp(names[i], text) == 0) return i;
    const BoughJson *value = bough_gltf_need(reader, object, key);
    char all[200] = "";
    for (size_t i = 0; names[i]; i++)
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", i ? ", " : "", names[i]);
    if (text) bough_gltf_fail(reader, value, "'%.80s' is not one of %s", text, all);
    return 0;
}

bool bough_gltf_bool(BoughGltfReader *reader, const BoughJson *object, const char *key,
                     bool fallback) {
    const BoughJson *value = bough_gltf_member(reader, object, key);
    value = expect(reader, value, bough_json_is_bool(value), "true or false");
    return value ? *value->text == 't' : fallback;
}

static float as_float(BoughGltfReader *reader, const BoughJson *value) {
    double number = bough_json_is_number(value) ? bough_json_number(value) : (double)NAN;
    // Writers often round the largest float up in its last digit.
    bool fits = fabs(number) <= FLT_MAX * 1.0001;
    if (!expect(reader, value, fits, "a number within the range of a float")) return 0;
    return (float)(number > FLT_MAX ? FLT_MAX : number < -FLT_MAX ? -FLT_MAX : number);
}

float bough_gltf_float(BoughGltfReader *reader, const BoughJson *object, const char *key,
                       float fallback) {
    const BoughJson *value = bough_gltf_member(reader, object, key);
    return value ? as_float(reader, value) : fallback;
}

bool bough_gltf_floats(BoughGltfReader *reader, const BoughJson *object, const char *key,
                       float *out, size_t count) {
    const BoughJson *array = bough_gltf_array(reader, object, key);
    if (!array) return false;
    if (array->count != count)
        return bough_gltf_fail(reader, array, "must have %zu numbers, not %u", count, array->count);
    BOUGH_JSON_EACH(value, array) *out++ = as_float(reader, value);
    return !reader->failed;
}

size_t bough_gltf_as_size(BoughGltfReader *reader, const BoughJson *value) {
    double number = bough_json_is_number(value) ? bough_json_number(value) : -1;
    bool whole = number >= 0 && number < 0x1p48 && number < (double)SIZE_MAX &&
                 number == (double)(int64_t)number;
    const char *wanted =
        number < 0x1p32 ? "a whole number, 0 or more" : "a whole number that memory could hold";
    return expect(reader, value, whole, wanted) ? (size_t)number : 0;
}

size_t bough_gltf_size(BoughGltfReader *reader, const BoughJson *object, const char *key,
                       size_t fallback) {
    if (fallback == BOUGH_GLTF_REQUIRED)
        return bough_gltf_as_size(reader, bough_gltf_need(reader, object, key));
    const BoughJson *value = bough_gltf_member(reader, object, key);
    return value ? bough_gltf_as_size(reader, value) : fallback;
}

BoughGltfItem *bough_gltf_item(BoughGltfReader *reader, BoughGltfList list,
                               const BoughJson *index) {
    if (!index) return NULL;
    size_t place = bough_gltf_as_size(reader, index), count = reader->lists[list].count;
    if (place >= count)
        bough_gltf_fail(reader, index, "is %zu, but the file has %zu %s", place, count,
                        list_names[list]);
    return reader->failed ? NULL : &reader->lists[list].items[place];
}

bool bough_gltf_index_lists(BoughGltfReader *reader) {
    for (size_t list = 0; list < BOUGH_GLTF_LISTS; list++) {
        const BoughJson *holder =
            list == BOUGH_GLTF_LIGHTS
                ? bough_gltf_extension(reader, reader->top, "KHR_lights_punctual")
                : reader->top;
        const BoughJson *array = bough_gltf_array(reader, holder, list_names[list]);
        BoughGltfItem *items =
            array ? bough_gltf_allocate(reader, array->count, sizeof *items) : NULL;
        if (!items) continue;
        reader->lists[list].items = items;
        BOUGH_JSON_EACH(json, array) items[reader->lists[list].count++].json = json;
    }
    return !reader->failed;
}
