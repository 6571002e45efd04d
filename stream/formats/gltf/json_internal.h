// JSON as a flat, read-only list of values. The reader does not use Jansson, because building
// Jansson's tree takes several times as long as all the rest of a load, and its values do not know
// where in the file they are.
#pragma once

#include "../../../object/containers/vector_internal.h"
#include "../../format_internal.h"

// The items of an array or object follow it, each with its own items.
typedef struct BoughJson {
    const char *key;  // in an object; otherwise NULL
    const char *text; // its first character tells its kind; a string is unescaped and ends with NUL
    uint32_t count;   // of its items, or of a string's bytes
    uint32_t span;    // itself and all that is inside it
} BoughJson;

typedef struct BoughJsonDocument {
    const uint8_t *source;
    char *copy; // that the values point into, at the same offsets as the source
    size_t size;
    size_t fault; // after a failure, the offset of the cause
    BOUGH_VECTOR(BoughJson) values;
} BoughJsonDocument;

// Strings may hold any bytes; an escaped NUL or a lone surrogate becomes U+FFFD. `source` must
// outlast the document, which is to be freed after a failure too.
bool bough_json_parse(BoughJsonDocument *document, const uint8_t *source, size_t size,
                      BoughReadContext *context);
void bough_json_free(BoughJsonDocument *document);

// These take NULL.
static inline bool bough_json_is_object(const BoughJson *value) {
    return value && *value->text == '{';
}

static inline bool bough_json_is_array(const BoughJson *value) {
    return value && *value->text == '[';
}

static inline bool bough_json_is_string(const BoughJson *value) {
    return value && *value->text == '"';
}

static inline bool bough_json_is_bool(const BoughJson *value) {
    return value && (*value->text == 't' || *value->text == 'f');
}

static inline bool bough_json_is_number(const BoughJson *value) {
    return value && (*value->text == '-' || (*value->text >= '0' && *value->text <= '9'));
}

static inline const char *bough_json_string(const BoughJson *string) {
    return string->text + 1;
}

// Visits the items of an array or object, which may be NULL.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name
#define BOUGH_JSON_EACH(item, container)                                                           \
    for (const BoughJson *item##_of = (container), *item = item##_of ? item##_of + 1 : NULL;       \
         item && item < item##_of + item##_of->span; item += item->span)
// NOLINTEND(bugprone-macro-parentheses)

// Needs the "C" locale.
double bough_json_number(const BoughJson *number);
// The last member with this key. NULL if there is none, if it is null, or if `object` is no object.
const BoughJson *bough_json_member(const BoughJson *object, const char *key);

size_t bough_json_offset(const BoughJsonDocument *document, const BoughJson *value);
// How many bytes of the source a value takes.
size_t bough_json_length(const BoughJsonDocument *document, const BoughJson *value);
// Such as "meshes[2].name". Returns `out`.
char *bough_json_path(const BoughJsonDocument *document, const BoughJson *value, char *out,
                      size_t size);
