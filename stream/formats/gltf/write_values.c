// Building the JSON, and the list of what cannot be carried.
#include "write_internal.h"

#include "../../../object/access.h"
#include "../../../object/text.h"
#include "../../../object/text/number_internal.h"
#include "../../../object/user_data.h"
#include "../../encoding.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

json_t *bough_gltf_put(BoughGltfWriter *writer, json_t *object, const char *key, json_t *value) {
    return bough_gltf_memory_ok(writer, json_object_set_new(object, key, value) == 0) ? value
                                                                                      : NULL;
}

json_t *bough_gltf_append(BoughGltfWriter *writer, json_t *object, const char *key, json_t *value) {
    json_t *array = json_object_get(object, key);
    if (!array) array = bough_gltf_put(writer, object, key, json_array());
    return bough_gltf_memory_ok(writer, json_array_append_new(array, value) == 0) ? value : NULL;
}

json_t *bough_gltf_within(BoughGltfWriter *writer, json_t *object, const char *key) {
    json_t *member = json_object_get(object, key);
    return member ? member : bough_gltf_put(writer, object, key, json_object());
}

json_t *bough_gltf_extend(BoughGltfWriter *writer, json_t *object, const char *name) {
    bough_gltf_share(writer, "extensionsUsed", json_string(name));
    return bough_gltf_within(writer, bough_gltf_within(writer, object, "extensions"), name);
}

size_t bough_gltf_add(BoughGltfWriter *writer, const char *list, json_t *value) {
    bough_gltf_append(writer, writer->file, list, value);
    return json_array_size(json_object_get(writer->file, list)) - 1;
}

size_t bough_gltf_share(BoughGltfWriter *writer, const char *list, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_t *known = bough_gltf_within(writer, writer->known, list);
    const json_t *earlier = text ? json_object_get(known, text) : NULL;
    size_t index = earlier ? (size_t)json_integer_value(earlier)
                           : bough_gltf_add(writer, list, json_incref(value));
    if (!earlier) bough_gltf_put(writer, known, text, bough_gltf_index(index));
    json_decref(value);
    free(text);
    return index;
}

json_t *bough_gltf_element(const BoughGltfWriter *writer, const char *list, size_t index) {
    return json_array_get(json_object_get(writer->file, list), index);
}

json_t *bough_gltf_index(size_t index) {
    return json_integer((json_int_t)index);
}

// With as few digits as give the same float.
json_t *bough_gltf_number(float number) {
    if (!isfinite(number)) number = 0;
    if (fabsf(number) < 1e7F && number == truncf(number)) return json_integer((json_int_t)number);
    char text[BOUGH_NUMBER_SIZE];
    return json_real(bough_print_shortest(text, number, true));
}

json_t *bough_gltf_numbers(const float *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, bough_gltf_number(numbers[i])) == 0) continue;
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *bough_gltf_string(const BoughGltfWriter *writer, const char *bytes) {
    BoughWriteContext *context = writer->context;
    char *text =
        bough_decode_text(bytes, writer->encoding, context->failed ? NULL : context->error);
    context->failed |= !text;
    json_t *string = json_string(text);
    bough_free(text);
    return string;
}

static json_t *exact_number(BoughGltfWriter *writer, double number) {
    if (!isfinite(number)) return json_null();
    if (fabs(number) <= 0x1p53 && number == trunc(number)) return json_integer((json_int_t)number);
    char nine_digits[BOUGH_NUMBER_SIZE];
    snprintf(nine_digits, sizeof nine_digits, "%.9g", number);
    writer->needs_doubles |= strtod(nine_digits, NULL) != number;
    return json_real(number);
}

static json_t *numbers_of(BoughGltfWriter *writer, const BoughArray *array) {
    const double *numbers = bough_array_data(array);
    if (bough_array_length(array) == 1) return exact_number(writer, *numbers);
    json_t *list = json_array();
    for (size_t i = 0; i < bough_array_length(array); i++)
        bough_gltf_memory_ok(writer,
                             json_array_append_new(list, exact_number(writer, numbers[i])) == 0);
    return list;
}

// Jansson recurses, so text with very many brackets stays text.
static json_t *text_of(BoughGltfWriter *writer, const BoughUserData *entry) {
    const char *text = entry->text ? entry->text : "";
    size_t depth = 0;
    for (const char *at = text; *at && depth < 64; at++) {
        if (*at == '[' || *at == '{') depth++;
        if (depth && (*at == ']' || *at == '}')) depth--;
    }
    json_t *parsed = depth < 64 && bough_user_data_find(entry, "json")
                         ? json_loads(text, JSON_DECODE_ANY, NULL)
                         : NULL;
    writer->needs_doubles |= parsed && strpbrk(text, "0123456789");
    return parsed ? parsed : bough_gltf_string(writer, text);
}

static void add_extra(BoughGltfWriter *writer, json_t *json, const BoughUserData *entry) {
    if (entry->bytes || entry->link) bough_gltf_lose(writer, entry, "bytes and links in user data");
    if ((entry->bytes || entry->link) && !entry->text && !entry->numbers) return;
    json_t *value = !entry->numbers ? text_of(writer, entry)
                    : !entry->text  ? numbers_of(writer, entry->numbers)
                                    : json_pack("{soso}", "text", text_of(writer, entry), "numbers",
                                                numbers_of(writer, entry->numbers));
    json_t *extras = bough_gltf_within(writer, json, "extras");
    json_t *key = bough_gltf_string(writer, bough_name(entry));
    // A key that is repeated gets a number.
    while (key && json_object_get(extras, json_string_value(key))) {
        json_t *longer =
            json_sprintf("%s#%u", json_string_value(key), (unsigned)json_object_size(extras));
        json_decref(key);
        key = longer;
    }
    bough_gltf_put(writer, extras, json_string_value(key), value);
    json_decref(key);
}

void bough_gltf_describe(BoughGltfWriter *writer, json_t *json, const void *object) {
    if (*bough_name(object))
        bough_gltf_put(writer, json, "name", bough_gltf_string(writer, bough_name(object)));
    for (size_t i = 0, count = bough_list_count(object, "user_data"); i < count; i++) {
        const BoughUserData *entry = bough_list_at(object, "user_data", i);
        bool is_loss = object == writer->scene && entry->text && entry->numbers &&
                       strcmp(bough_name(entry), "dropped") == 0;
        if (is_loss)
            bough_gltf_lose(writer, NULL, "%.100s, which was dropped in reading", entry->text);
        else
            add_extra(writer, json, entry);
    }
}

void bough_gltf_lose(BoughGltfWriter *writer, const void *object, const char *format, ...) {
    char raw[200], what[200], place[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    if (json_object_get(writer->losses, bough_printable(what, sizeof what, raw))) return;
    const BoughNode *node = bough_cast(BoughNode, object);
    if (node && !*bough_name(node) && bough_node_parent(node)) object = bough_node_parent(node);
    bough_printable(place, sizeof place, object ? bough_name(object) : "");
    bough_gltf_put(writer, writer->losses, what, json_string(place));
}
