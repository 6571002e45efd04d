// Making objects, arrays and blocks that the reader owns, and turning extras into user data.
#include "read_internal.h"

#include "../../../object/access_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/links_internal.h"
#include "../../../object/user_data.h"

#include <string.h>

enum {
    OBJECTS_BETWEEN_REPORTS = 4096
};

bool bough_gltf_keep(BoughGltfReader *reader, void *block) {
    bool kept = block && BOUGH_PUSH(reader->blocks, block);
    if (!kept) bough_free(block);
    return bough_gltf_have_memory(reader, kept);
}

void *bough_gltf_allocate(BoughGltfReader *reader, size_t count, size_t size) {
    if (!bough_gltf_charge(reader, NULL, count, size)) return NULL;
    void *block = bough_allocate(count, size);
    return bough_gltf_keep(reader, block) ? block : NULL;
}

BoughArray *bough_gltf_new_array(BoughGltfReader *reader, const BoughJson *at, BoughElement element,
                                 size_t rows, size_t width, const void *data) {
    if (!rows || !width ||
        !bough_gltf_charge(reader, at, rows, width * bough_element_size(element)))
        return NULL;
    BoughArray *array = bough_array_new(element, rows, width, data);
    if (bough_gltf_have_memory(reader, array && BOUGH_PUSH(reader->arrays, array))) return array;
    bough_array_release(array);
    return NULL;
}

static void set_name(BoughGltfReader *reader, void *object, const char *name) {
    if (*name && bough_gltf_charge(reader, NULL, strlen(name), 1))
        bough_gltf_have_memory(reader, bough_set_name(object, name));
}

static void *make(BoughGltfReader *reader, const BoughType *type, const char *name) {
    BoughReadContext *context = reader->context;
    if (reader->failed) return NULL;
    // Nearly every object comes from some values of the JSON, which gives a rough measure.
    double done = 4 * (double)reader->objects.count / (double)reader->document.values.count;
    bool ok =
        bough_read_charge_objects(context, 1) && (reader->objects.count % OBJECTS_BETWEEN_REPORTS ||
                                                  bough_read_progress(context, done / (1 + done)));
    if (!bough_gltf_check(reader, NULL, ok)) return NULL;
    void *object = bough_object_new(type, NULL);
    if (!bough_gltf_have_memory(reader, object && BOUGH_PUSH(reader->objects, object))) {
        bough_release(object);
        return NULL;
    }
    set_name(reader, object, name);
    return reader->failed ? NULL : object;
}

void *bough_gltf_new(BoughGltfReader *reader, const BoughType *type, const BoughJson *json) {
    void *object = make(reader, type, bough_gltf_text(reader, json, "name", ""));
    bough_gltf_add_extras(reader, object, json);
    return reader->failed ? NULL : object;
}

static const BoughField *field_of(const void *object, const char *name) {
    return bough_type_field(bough_type_of(object), name, NULL);
}

void bough_gltf_set_array(BoughGltfReader *reader, void *object, const char *field,
                          const BoughArray *array) {
    if (reader->failed || !array) return;
    bough_gltf_check(
        reader, NULL,
        bough_store_array(object, field_of(object, field), array, reader->context->error));
}

void bough_gltf_set_text(BoughGltfReader *reader, void *object, const char *field,
                         const char *text) {
    if (!reader->failed && bough_gltf_charge(reader, NULL, strlen(text), 1))
        bough_gltf_check(reader, NULL, bough_set_text(object, field, text, reader->context->error));
}

void bough_gltf_add_link(BoughGltfReader *reader, void *object, const char *field, void *target) {
    if (reader->failed || !target) return;
    const BoughField *found = field_of(object, field);
    BoughError *error = reader->context->error;
    bough_gltf_check(
        reader, NULL,
        bough_kind_is_list(found->kind)
            ? bough_insert_link(object, found, bough_links(object, found).count, target, error)
            : bough_store_link(object, found, target, error));
}

static bool holds_only_numbers(const BoughJson *value) {
    if (!bough_json_is_array(value) || value->count < 2) return bough_json_is_number(value);
    BOUGH_JSON_EACH(item, value)
    if (!bough_json_is_number(item)) return false;
    return true;
}

static void store_numbers(BoughGltfReader *reader, BoughUserData *entry, const BoughJson *value) {
    size_t count = value->count ? value->count : 1;
    BoughArray *array = bough_gltf_new_array(reader, value, BOUGH_ELEMENT_DOUBLE, count, 1, NULL);
    if (!array) return;
    double *numbers = bough_array_to_write(array);
    for (size_t i = 0; i < count; i++)
        numbers[i] = bough_json_number(value->count ? value + 1 + i : value);
    bough_gltf_set_array(reader, entry, "numbers", array);
}

static void copy_without_spaces(char *out, const uint8_t *json, size_t length) {
    bool quoted = false;
    for (size_t i = 0; i < length; i++) {
        if (json[i] == '"') quoted = !quoted;
        if (json[i] == '\\') *out++ = (char)json[i++];
        if (quoted || json[i] > ' ') *out++ = (char)json[i];
    }
}

// The marker lets the writer tell this from a string that only looks like JSON.
static void store_json(BoughGltfReader *reader, BoughUserData *entry, const BoughJson *value) {
    const BoughJsonDocument *document = &reader->document;
    size_t length = bough_json_length(document, value);
    char *text = bough_gltf_allocate(reader, length + 1, 1);
    if (!text) return;
    copy_without_spaces(text, document->source + bough_json_offset(document, value), length);
    bough_gltf_set_text(reader, entry, "text", text);
    bough_gltf_add_link(reader, entry, "user_data",
                        make(reader, BOUGH_TYPE(BoughUserData), "json"));
}

void bough_gltf_add_extra(BoughGltfReader *reader, void *object, const BoughJson *value) {
    BoughUserData *entry = value ? make(reader, BOUGH_TYPE(BoughUserData), value->key) : NULL;
    if (!entry) return;
    if (bough_json_is_string(value))
        bough_gltf_set_text(reader, entry, "text", bough_json_string(value));
    else if (holds_only_numbers(value))
        store_numbers(reader, entry, value);
    else
        store_json(reader, entry, value);
    bough_gltf_add_link(reader, object, "user_data", entry);
}

void bough_gltf_add_extras(BoughGltfReader *reader, void *object, const BoughJson *json) {
    const BoughJson *extras = bough_gltf_member(reader, json, "extras");
    if (!extras) return;
    if (!bough_json_is_object(extras)) {
        bough_gltf_add_extra(reader, object, extras);
        return;
    }
    BOUGH_JSON_EACH(value, extras) bough_gltf_add_extra(reader, object, value);
}

void bough_gltf_free(BoughGltfReader *reader) {
    for (size_t i = reader->objects.count; i--;) bough_release(reader->objects.items[i]);
    for (size_t i = 0; i < reader->arrays.count; i++) bough_array_release(reader->arrays.items[i]);
    for (size_t i = 0; i < reader->blocks.count; i++) bough_free(reader->blocks.items[i]);
    bough_free(reader->objects.items);
    bough_free(reader->arrays.items);
    bough_free(reader->blocks.items);
    bough_free(reader->parts.items);
    bough_free(reader->bakes.entries);
    bough_free(reader->unplayed.entries);
    bough_json_free(&reader->document);
}
