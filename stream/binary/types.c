// The TYPE chunk, in which a file describes its types, their parents and their fields.
#include "../../object/containers/vector_internal.h"
#include "binary_internal.h"

typedef struct Output {
    BoughBuffer buffer;
    bool out_of_memory;
} Output;

static void put_bytes(Output *out, const void *bytes, size_t size) {
    if (!BOUGH_RESERVE(out->buffer, out->buffer.count + size) || !out->buffer.items) {
        out->out_of_memory = true;
        return;
    }
    memcpy(out->buffer.items + out->buffer.count, bytes, size);
    out->buffer.count += size;
}

static void put_number(Output *out, size_t number) {
    uint8_t bytes[BOUGH_LONGEST_VARINT];
    put_bytes(out, bytes, (size_t)(bough_put_varint(bytes, (uint32_t)number) - bytes));
}

static void put_name(Output *out, const char *name) {
    put_number(out, strlen(name));
    put_bytes(out, name, strlen(name));
}

static void put_field(Output *out, const BoughSavedField *saved) {
    const BoughField *field = saved->field;
    put_name(out, field->name);
    put_number(out, field->kind);
    if (field->kind == BOUGH_KIND_CHOICE) {
        put_number(out, saved->choices.count);
        for (size_t i = 0; i < saved->choices.count; i++) put_name(out, saved->choices.items[i]);
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        put_number(out, field->element);
        put_number(out, field->width);
    } else if (bough_kind_is_link(field->kind)) {
        put_name(out, saved->target);
    }
    uint8_t bytes[sizeof(BoughAffine)];
    if (bough_kind_has_default(field->kind))
        put_bytes(out, bytes,
                  (size_t)(bough_put_plain(bytes, field->kind, saved->initial) - bytes));
}

bool bough_write_types(BoughChunkWriter *chunks, const BoughSaveSchema *schema) {
    Output out = {0};
    for (size_t i = 0; i < schema->numbered.count; i++) {
        const BoughSavedType *type = schema->numbered.items[i];
        put_name(&out, type->name);
        put_number(&out, type->parent ? type->parent->number : 0);
        put_number(&out, type->version);
        put_number(&out, type->fields.count);
        for (size_t f = 0; f < type->fields.count; f++) put_field(&out, &type->fields.items[f]);
    }
    bool ok = out.out_of_memory ? bough_fail_memory(schema->context->error)
                                : bough_chunks_write(chunks, BOUGH_CHUNK_TYPES,
                                                     schema->numbered.count, &out.buffer);
    bough_free(out.buffer.items);
    return ok;
}

typedef struct Input {
    BoughFileSchema *schema;
    BoughChunkCursor chunk;
    BoughError *error;
} Input;

static bool take_number(Input *in, size_t most, const char *what, uint32_t *number) {
    if (!bough_take_varint(&in->chunk.at, in->chunk.end, number))
        return bough_fail_malformed(in->error);
    return *number <= most || bough_fail(in->error, BOUGH_ERROR_INVALID,
                                         "%s is %u, but can be at most %zu", what, *number, most);
}

static bool take_name(Input *in, const char **name) {
    uint32_t size = 0;
    if (!take_number(in, BOUGH_LONGEST_NAME, "the length of a name", &size)) return false;
    if (size > (size_t)(in->chunk.end - in->chunk.at)) return bough_fail_malformed(in->error);
    *name = bough_schema_name(in->schema, in->chunk.at, size);
    in->chunk.at += size;
    return *name != NULL;
}

static bool take_choices(Input *in, BoughFileField *field, uint32_t *count) {
    if (!take_number(in, BOUGH_MOST_CHOICES, "the number of choices", count)) return false;
    field->choices = bough_schema_allocate(in->schema, *count + 1, sizeof *field->choices);
    for (uint32_t i = 0; field->choices && i < *count; i++)
        if (!take_name(in, &field->choices[i])) return false;
    return field->choices != NULL;
}

static bool take_field(Input *in, BoughFileField *field) {
    uint32_t kind = 0, element = 0, choices = 0;
    if (!take_name(in, &field->name) ||
        !take_number(in, BOUGH_KIND_COUNT - 1, "the kind of a field", &kind))
        return false;
    field->kind = kind;
    if (kind == BOUGH_KIND_CHOICE && !take_choices(in, field, &choices)) return false;
    if (kind == BOUGH_KIND_ARRAY &&
        !(take_number(in, BOUGH_ELEMENT_DOUBLE, "the element of an array", &element) &&
          take_number(in, UINT32_MAX, "the width of an array", &field->width)))
        return false;
    field->element = element;
    if (bough_kind_is_link(kind)) return take_name(in, &field->target);
    field->has_default = bough_kind_has_default(kind);
    if (field->has_default &&
        !bough_take_plain(&in->chunk.at, in->chunk.end, kind, &field->initial))
        return bough_fail_malformed(in->error);
    return kind != BOUGH_KIND_CHOICE || field->initial.word < choices ||
           bough_fail(in->error, BOUGH_ERROR_INVALID, "the default of %s is not among its choices",
                      field->name);
}

static bool take_type(Input *in) {
    BoughFileSchema *schema = in->schema;
    const char *name = NULL;
    BoughFileType *type = take_name(in, &name) ? bough_schema_add(schema, name) : NULL;
    if (!type) return false;
    type->declared = type->complete = true;
    uint32_t parent = 0, count = 0;
    bool ok = take_number(in, schema->types.count - 1, "the number of its parent", &parent) &&
              take_number(in, UINT32_MAX, "its version", &type->version) &&
              take_number(in, BOUGH_MOST_FIELDS, "the number of its fields", &count) &&
              (type->fields = bough_schema_allocate(schema, count, sizeof *type->fields));
    if (ok && parent) type->parent = schema->types.items[parent - 1];
    while (ok && type->field_count < count) ok = take_field(in, &type->fields[type->field_count++]);
    return ok || bough_error_in_part(in->error, "type %s", name);
}

bool bough_read_types(BoughChunkFile *file, BoughFileSchema *schema) {
    Input in = {schema, {.kind = BOUGH_CHUNK_TYPES}, file->context->error};
    bool ok = true;
    while (ok && (ok = bough_chunks_next(file, &in.chunk)) && in.chunk.at) {
        for (uint32_t i = 0; ok && i < in.chunk.count; i++) ok = take_type(&in);
        ok = ok && (in.chunk.at == in.chunk.end || bough_fail_malformed(in.error));
        if (!ok) bough_error_at_offset(in.error, in.chunk.offset);
    }
    bough_chunk_cursor_free(&in.chunk);
    return ok;
}
