// A YAML document in memory: one array of nodes, each followed by all that it contains.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../format_internal.h"

typedef enum BoughYamlKind {
    BOUGH_YAML_SCALAR,
    BOUGH_YAML_LIST,
    BOUGH_YAML_MAPPING, // its keys, which are scalars, and its values by turns
    BOUGH_YAML_ALIAS,
} BoughYamlKind;

typedef struct BoughYaml {
    uint8_t kind;
    bool plain, binary; // a scalar without quotes or tag; one tagged !!binary
    bool shared;        // it, or something round it, has an anchor
    uint32_t line, column;
    // A scalar's bytes, a list's items, twice a mapping's pairs; or about how many bytes an alias
    // would take if it were written out.
    uint32_t count;
    union {
        const char *text; // a scalar's, followed by a NUL
        size_t span;      // the nodes of a list or mapping, with itself
        size_t distance;  // back from an alias to what it names
    };
} BoughYaml;

// The text as libyaml takes it best: UTF-8, without JSON's surrogate pairs.
typedef struct BoughYamlSource {
    const uint8_t *bytes;
    size_t size;
    uint8_t *copy; // to free
} BoughYamlSource;

// Where a node is in the source, with its anchor and tag.
typedef struct BoughYamlExtent {
    size_t start, end;
    bool is_block; // a list or mapping without brackets
} BoughYamlExtent;

typedef struct BoughYamlDocument {
    BOUGH_VECTOR(BoughYaml) nodes;
    BOUGH_VECTOR(char) text;

    bool keeps_extents; // set it before parsing to get the next two
    BOUGH_VECTOR(BoughYamlExtent) extents;
    BoughYamlSource source; // may borrow the bytes that were parsed
} BoughYamlDocument;

// True for a mapping with this key at its top. Parses no further than it must.
bool bough_yaml_has_key(const uint8_t *bytes, size_t size, const char *key);
// Reports progress up to a half. Free the document whether or not this succeeds.
bool bough_yaml_parse(BoughYamlDocument *document, BoughReadContext *context, const uint8_t *bytes,
                      size_t size);
void bough_yaml_free(BoughYamlDocument *document);

// The node after this one and all that it contains.
static inline const BoughYaml *bough_yaml_skip(const BoughYaml *node) {
    return node +
           (node->kind == BOUGH_YAML_LIST || node->kind == BOUGH_YAML_MAPPING ? node->span : 1);
}

static inline const BoughYaml *bough_yaml_follow(const BoughYaml *node) {
    return node->kind == BOUGH_YAML_ALIAS ? node - node->distance : node;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
// An item may be an alias.
#define BOUGH_YAML_EACH_ITEM(item, list)                                                           \
    for (const BoughYaml *item = (list) + 1; item < (list) + (list)->span;                         \
         item = bough_yaml_skip(item))
// The value is key + 1, and may be an alias.
#define BOUGH_YAML_EACH_KEY(key, mapping)                                                          \
    for (const BoughYaml *key = (mapping) + 1; key < (mapping) + (mapping)->span;                  \
         key = bough_yaml_skip(key + 1))
// NOLINTEND(bugprone-macro-parentheses)

// Nothing, ~ or null.
bool bough_yaml_is_null(const BoughYaml *node);
// The first value with this key, or NULL.
const BoughYaml *bough_yaml_find(const BoughYaml *mapping, const char *key);
// Sets `values[i]` for each of `keys`, which end with NULL, and refuses other and repeated keys.
bool bough_yaml_pick(const BoughYaml *mapping, const char *const *keys, const BoughYaml **values,
                     BoughError *error);

// These return false, and add the node's place unless the error has one.
bool bough_yaml_blame(const BoughYaml *node, BoughError *error);
bool bough_yaml_fail(const BoughYaml *node, BoughError *error, const char *format, ...)
    BOUGH_PRINTF(3, 4);
// Says "`subject` must be `wanted`, not" what the node is.
bool bough_yaml_refuse(const BoughYaml *node, const char *subject, const char *wanted,
                       BoughError *error);

bool bough_yaml_source(BoughYamlSource *source, const uint8_t *bytes, size_t size,
                       BoughError *error);
// Adds the line and column of a byte, and returns false.
bool bough_yaml_blame_offset(const BoughYamlSource *source, size_t offset, BoughError *error);
bool bough_looks_like_utf16(const uint8_t *bytes, size_t size);
