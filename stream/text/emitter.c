// Writes values through libyaml's emitter.
#include "text_internal.h"

#include "../../object/text.h"
#include "../../object/text/string_internal.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <yaml.h>

enum {
    MOST_IN_LINE = 12, // more numbers than this, in rows, get a line for each row
    ROWS_PER_REPORT = 1 << 14,
};

struct BoughEmitter {
    BoughWriteContext *context;
    yaml_emitter_t yaml;
    char anchor[32]; // for the next value
};

static int pass_on(void *context, unsigned char *bytes, size_t size) {
    return bough_write_bytes(context, bytes, size);
}

static void fail_memory(BoughEmitter *emitter) {
    if (!emitter->context->failed) bough_fail_memory(emitter->context->error);
    emitter->context->failed = true;
}

// `made` is what the event's initialiser returned.
static void emit(BoughEmitter *emitter, yaml_event_t *event, int made) {
    emitter->anchor[0] = '\0';
    if (made && emitter->context->failed)
        yaml_event_delete(event);
    else if (!made || !yaml_emitter_emit(&emitter->yaml, event))
        fail_memory(emitter);
}

static const yaml_char_t *anchor_of(const BoughEmitter *emitter) {
    return emitter->anchor[0] ? (const yaml_char_t *)emitter->anchor : NULL;
}

BoughEmitter *bough_emitter_new(BoughWriteContext *context) {
    BoughEmitter *emitter = bough_allocate(1, sizeof *emitter);
    if (!emitter || !yaml_emitter_initialize(&emitter->yaml)) {
        bough_free(emitter);
        bough_fail_memory(context->error);
        return NULL;
    }
    emitter->context = context;
    yaml_emitter_set_output(&emitter->yaml, pass_on, context);
    yaml_emitter_set_unicode(&emitter->yaml, true);
    yaml_emitter_set_width(&emitter->yaml, context->draft ? -1 : BOUGH_LINE_WIDTH);
    yaml_event_t event;
    emit(emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    emit(emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true));
    return emitter;
}

bool bough_emitter_close(BoughEmitter *emitter) {
    yaml_event_t event;
    emit(emitter, &event, yaml_document_end_event_initialize(&event, true));
    emit(emitter, &event, yaml_stream_end_event_initialize(&event));
    bool ok = !emitter->context->failed;
    yaml_emitter_delete(&emitter->yaml);
    bough_free(emitter);
    return ok;
}

void bough_emit_list(BoughEmitter *emitter, BoughLayout layout) {
    yaml_sequence_style_t style =
        layout == BOUGH_IN_LINE ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE;
    yaml_event_t event;
    emit(emitter, &event,
         yaml_sequence_start_event_initialize(&event, anchor_of(emitter), NULL, true, style));
}

void bough_emit_list_end(BoughEmitter *emitter) {
    yaml_event_t event;
    emit(emitter, &event, yaml_sequence_end_event_initialize(&event));
}

void bough_emit_mapping(BoughEmitter *emitter, BoughLayout layout) {
    yaml_mapping_style_t style =
        layout == BOUGH_IN_LINE ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
    yaml_event_t event;
    emit(emitter, &event, yaml_mapping_start_event_initialize(&event, NULL, NULL, true, style));
}

void bough_emit_mapping_end(BoughEmitter *emitter) {
    yaml_event_t event;
    emit(emitter, &event, yaml_mapping_end_event_initialize(&event));
}

static void emit_scalar(BoughEmitter *emitter, const char *tag, const char *text,
                        yaml_scalar_style_t style) {
    size_t length = strlen(text);
    if (length > INT_MAX && !emitter->context->failed) {
        bough_fail(emitter->context->error, BOUGH_ERROR_LIMIT,
                   "one value passes the text form's limit of 2 GiB; save a .bough file");
        emitter->context->failed = true;
    }
    if (emitter->context->failed) return;
    yaml_event_t event;
    emit(emitter, &event,
         yaml_scalar_event_initialize(&event, anchor_of(emitter), (const yaml_char_t *)tag,
                                      (const yaml_char_t *)text, (int)length, !tag, !tag, style));
}

static void emit_bare(BoughEmitter *emitter, const char *text) {
    emit_scalar(emitter, NULL, text, YAML_PLAIN_SCALAR_STYLE);
}

static void emit_bytes(BoughEmitter *emitter, const void *bytes, size_t size) {
    char *text = bough_base64_lines(bytes, size);
    if (text)
        emit_scalar(emitter, "tag:yaml.org,2002:binary", text,
                    strchr(text, '\n') ? YAML_LITERAL_SCALAR_STYLE : YAML_PLAIN_SCALAR_STYLE);
    else
        fail_memory(emitter);
    bough_free(text);
}

// Whatever starts as a number or a date might, and the words that some version of YAML reserves.
static bool could_be_mistaken(const char *text) {
    static const char *const words[] = {"y",  "n",   "yes",  "no", "true", "false",
                                        "on", "off", "null", "~",  "<<",   "="};
    for (size_t i = 0; i < BOUGH_COUNT_OF(words); i++)
        if (bough_casecmp(text, words[i]) == 0) return true;
    return !*text || (strchr("0123456789+-.", *text) && strncmp(text, "../", 3) != 0);
}

void bough_emit_text(BoughEmitter *emitter, const char *text) {
    bool quote = could_be_mistaken(text);
    for (const char *at = text; *at;) {
        uint32_t code = 0;
        size_t length = bough_utf8_decode(at, &code);
        if (!length) {
            emit_bytes(emitter, text, strlen(text));
            return;
        }
        quote |= (code < ' ' && code != '\n') || code == 0x85 || code == 0x2028 || code == 0x2029;
        at += length;
    }
    // Text of several lines, such as a shader, keeps them, unless libyaml must quote it after all.
    yaml_scalar_style_t style =
        strchr(text, '\n') ? YAML_LITERAL_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE;
    emit_scalar(emitter, NULL, text, quote ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : style);
}

void bough_emit_null(BoughEmitter *emitter) {
    emit_bare(emitter, "null");
}

void bough_emit_scalar(BoughEmitter *emitter, const BoughYaml *scalar) {
    if (bough_yaml_is_null(scalar))
        bough_emit_null(emitter);
    else if (scalar->binary)
        emit_scalar(emitter, "tag:yaml.org,2002:binary", scalar->text,
                    strchr(scalar->text, '\n') ? YAML_LITERAL_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
    else if (scalar->plain)
        emit_bare(emitter, scalar->text);
    else
        bough_emit_text(emitter, scalar->text);
}

void bough_emit_whole(BoughEmitter *emitter, int64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    emit_bare(emitter, text);
}

static void emit_element(BoughEmitter *emitter, BoughElement element, const void *value) {
    if (element == BOUGH_ELEMENT_BYTE)
        bough_emit_whole(emitter, *(const uint8_t *)value);
    else if (element == BOUGH_ELEMENT_UINT)
        bough_emit_whole(emitter, *(const uint32_t *)value);
    else
        emit_bare(emitter, bough_spell_real(value, element == BOUGH_ELEMENT_DOUBLE).text);
}

static void emit_row(BoughEmitter *emitter, BoughElement element, const char *values,
                     size_t count) {
    bough_emit_list(emitter, BOUGH_IN_LINE);
    for (size_t i = 0; i < count && !emitter->context->failed; i++)
        emit_element(emitter, element, values + i * bough_element_size(element));
    bough_emit_list_end(emitter);
}

static void emit_rows(BoughEmitter *emitter, BoughElement element, const char *values, size_t rows,
                      size_t width) {
    bough_emit_list(emitter, rows * width <= MOST_IN_LINE ? BOUGH_IN_LINE : BOUGH_IN_BLOCK);
    for (size_t i = 0; i < rows && !emitter->context->failed; i++) {
        emit_row(emitter, element, values + i * width * bough_element_size(element), width);
        if ((i + 1) % ROWS_PER_REPORT == 0) bough_write_progress(emitter->context, 0);
    }
    bough_emit_list_end(emitter);
}

void bough_emit_plain(BoughEmitter *emitter, const BoughField *field, const void *value) {
    switch (field->kind) {
    case BOUGH_KIND_BOOL: emit_bare(emitter, *(const bool *)value ? "true" : "false"); break;
    case BOUGH_KIND_INT: bough_emit_whole(emitter, *(const int32_t *)value); break;
    case BOUGH_KIND_UINT: emit_element(emitter, BOUGH_ELEMENT_UINT, value); break;
    case BOUGH_KIND_CHOICE:
        bough_emit_text(emitter, field->choices[*(const uint32_t *)value]);
        break;
    case BOUGH_KIND_DOUBLE: emit_element(emitter, BOUGH_ELEMENT_DOUBLE, value); break;
    case BOUGH_KIND_FLOAT: emit_element(emitter, BOUGH_ELEMENT_FLOAT, value); break;
    case BOUGH_KIND_AFFINE: emit_rows(emitter, BOUGH_ELEMENT_FLOAT, value, 3, 4); break;
    default: emit_row(emitter, BOUGH_ELEMENT_FLOAT, value, bough_kind_numbers(field->kind));
    }
}

void bough_emit_array(BoughEmitter *emitter, const BoughArray *array, bool width_is_fixed) {
    const void *data = bough_array_data(array);
    if (array->element == BOUGH_ELEMENT_BYTE && (array->width == 1 || width_is_fixed))
        emit_bytes(emitter, data, bough_array_length(array));
    else if (array->width == 1)
        emit_row(emitter, array->element, data, array->rows);
    else
        emit_rows(emitter, array->element, data, array->rows, array->width);
}

void bough_emit_anchor(BoughEmitter *emitter, size_t number) {
    snprintf(emitter->anchor, sizeof emitter->anchor, "array%zu", number);
}

void bough_emit_alias(BoughEmitter *emitter, size_t number) {
    yaml_event_t event;
    bough_emit_anchor(emitter, number);
    emit(emitter, &event, yaml_alias_event_initialize(&event, anchor_of(emitter)));
}
