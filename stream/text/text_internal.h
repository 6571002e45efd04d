// The text form. docs/text.md describes it.
#pragma once

#include "../instancing_internal.h"
#include "../schema_internal.h"
#include "document_internal.h"

void *bough_read_yaml(BoughReadContext *context, const uint8_t *bytes, size_t size);
bool bough_write_yaml(BoughWriteContext *context, BoughObject *top);

enum {
    BOUGH_LINE_WIDTH = 90,
    BOUGH_LONGEST_ID_STEM = 40,
    BOUGH_ID_SIZE = BOUGH_LONGEST_ID_STEM + 24, // with a number and a NUL
};

// What the top object is unless the file says otherwise.
#define BOUGH_USUAL_TOP_TYPE "Scene"

static inline bool bough_is_file_key(const char *key) {
    return !strcmp(key, "bough") || !strcmp(key, "types") || !strcmp(key, "objects");
}

// Spelling

typedef struct BoughSpelling {
    char text[40];
} BoughSpelling;

// The shortest that reads back to the same bits. `number` points to a float or a double.
BoughSpelling bough_spell_real(const void *number, bool is_double);
// False if it is no number, or too large.
bool bough_parse_real(const char *text, void *number, bool is_double);
// The start of an id, from an object's name or else its type's, so that an edit elsewhere seldom
// changes it. It has no hyphen, so the numbers that tell equal stems apart cannot make a clash.
// Returns its length, and writes no NUL.
size_t bough_spell_id_stem(const char *name, const char *type, char *stem);
// In lines of 76, to be freed; NULL if memory runs out.
char *bough_base64_lines(const uint8_t *bytes, size_t size);

// Reading values. No `node` here is an alias, and errors get its place.

// As bough_type_field, but "unlit" finds `lit` too, and then sets `*negated`.
const BoughField *bough_written_field(const BoughType *type, const char *name, bool *negated,
                                      BoughError *error);
// Null leaves the value as it is.
bool bough_read_plain(const BoughYaml *node, const BoughField *field, void *value,
                      BoughError *error);
// Each sets its result, which the caller owns, or NULL if that is empty.
bool bough_read_text_value(const BoughYaml *node, const char *subject, char **text,
                           BoughError *error);
bool bough_read_array(BoughReadContext *context, const BoughYaml *node, const BoughField *field,
                      BoughArray **array);

// The node as a document of its own, with aliases written out. Free it; NULL on failure.
char *bough_yaml_text(const BoughYaml *node, BoughError *error);

// Enters what `types` declares.
bool bough_read_declarations(BoughFileSchema *schema, const BoughYaml *types);
// A declared type or one of the program's, bound.
BoughFileType *bough_find_text_type(BoughFileSchema *schema, const char *name);

// Writing values. After a failure, which sets the context's, these do nothing.

typedef struct BoughEmitter BoughEmitter;

// Starts the document. NULL on failure.
BoughEmitter *bough_emitter_new(BoughWriteContext *context);
// Ends it, and returns false if anything failed.
bool bough_emitter_close(BoughEmitter *emitter);

typedef enum BoughLayout {
    BOUGH_IN_BLOCK,
    BOUGH_IN_LINE
} BoughLayout;

void bough_emit_list(BoughEmitter *emitter, BoughLayout layout);
void bough_emit_list_end(BoughEmitter *emitter);
void bough_emit_mapping(BoughEmitter *emitter, BoughLayout layout);
void bough_emit_mapping_end(BoughEmitter *emitter);
// Any bytes, quoted wherever a YAML reader might take them for something else.
void bough_emit_text(BoughEmitter *emitter, const char *text);
// A scalar that was read, to be read the same again.
void bough_emit_scalar(BoughEmitter *emitter, const BoughYaml *scalar);
bool bough_emit_setting_value(BoughEmitter *emitter, const BoughSetting *setting,
                              BoughError *error);
void bough_emit_null(BoughEmitter *emitter);
void bough_emit_whole(BoughEmitter *emitter, int64_t number);
void bough_emit_plain(BoughEmitter *emitter, const BoughField *field, const void *value);
// Bytes are written as !!binary, unless only their rows could show their width.
void bough_emit_array(BoughEmitter *emitter, const BoughArray *array, bool width_is_fixed);
// Names the next value, or repeats a named one.
void bough_emit_anchor(BoughEmitter *emitter, size_t number);
void bough_emit_alias(BoughEmitter *emitter, size_t number);

// The `types` key and its value, if there is anything to declare.
bool bough_emit_declarations(BoughEmitter *emitter, const BoughSaveSchema *schema);
