#include "foreign_internal.h"

#include "field_internal.h"
#include "memory.h"

#include <string.h>

typedef struct Foreign {
    BoughType type;
    BoughForeignRecord record;
    atomic_size_t references;
} Foreign;

static atomic_size_t live_types, live_objects;

// Where the copied pointers and text go next. While `text` is NULL they are only measured.
typedef struct Space {
    const char **pointers;
    char *text;
    size_t pointer_count, text_size;
} Space;

static const char *keep_text(Space *space, const char *text) {
    if (!text) return NULL;
    size_t at = space->text_size, size = strlen(text) + 1;
    space->text_size += size;
    return space->text ? memcpy(space->text + at, text, size) : NULL;
}

// `count` texts, any of which may be NULL.
static const char *const *keep_texts(Space *space, const char *const *texts, size_t count) {
    const char **kept = space->text ? space->pointers + space->pointer_count : NULL;
    space->pointer_count += count;
    for (size_t i = 0; i < count; i++) {
        const char *text = keep_text(space, texts[i]);
        if (kept) kept[i] = text;
    }
    return kept;
}

static BoughForeignRecord keep_record(Space *space, BoughForeignRecord record, BoughField *fields) {
    for (size_t i = 0; i < record.field_count; i++) {
        BoughField field = record.fields[i];
        field.name = keep_text(space, field.name);
        if (field.choices)
            field.choices = keep_texts(space, field.choices, bough_field_choice_count(&field) + 1);
        if (fields) fields[i] = field;
    }
    record.name = keep_text(space, record.name);
    record.target_names = keep_texts(space, record.target_names, record.field_count);
    record.fields = fields;
    return record;
}

// Returns the size of the whole struct.
static size_t lay_out(BoughField *fields, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        fields[i].offset = (size + 7) & ~(size_t)7;
        size = fields[i].offset + bough_kind_size(fields[i].kind);
    }
    return size;
}

const BoughType *bough_foreign_type_new(const BoughForeignRecord *record, BoughError *error) {
    Space space = {0};
    keep_record(&space, *record, NULL);
    size_t count = record->field_count;
    Foreign *self = bough_allocate(1, sizeof *self + count * sizeof(BoughField) +
                                          space.pointer_count * sizeof(char *) + space.text_size);
    if (!self) {
        bough_fail_memory(error);
        return NULL;
    }
    BoughField *fields = (BoughField *)(self + 1);
    const char **pointers = (const char **)(fields + count);
    space = (Space){.pointers = pointers, .text = (char *)(pointers + space.pointer_count)};
    self->record = keep_record(&space, *record, fields);
    const BoughType *parent = record->parent;
    self->type = (BoughType){.name = self->record.name,
                             .parent = parent,
                             .size = lay_out(fields, count, parent->size),
                             .help = record->amends ? parent->help : "Not known to this program",
                             .flags = record->amends ? parent->flags : 0,
                             .fields = fields,
                             .field_count = count,
                             .version = record->version};
    if (!bough_type_build(&self->type, error)) {
        bough_free(self);
        return NULL;
    }
    BoughTypeRuntime *runtime = self->type.runtime;
    runtime->name = self->record.name;
    runtime->origin = BOUGH_ORIGIN_PROGRAM;
    runtime->foreign = true;
    if (record->amends) runtime->exactly = parent->runtime->exactly;
    atomic_init(&self->references, 1);
    bough_foreign_type_retain(parent);
    live_types++;
    return &self->type;
}

const BoughType *bough_foreign_type_retain(const BoughType *type) {
    if (type && type->runtime->foreign) ((Foreign *)type)->references++;
    return type;
}

void bough_foreign_type_release(const BoughType *type) {
    while (type && type->runtime->foreign && --((Foreign *)type)->references == 0) {
        Foreign *self = (Foreign *)type;
        type = type->parent;
        bough_free(self->type.runtime);
        bough_free(self);
        live_types--;
    }
}

const BoughForeignRecord *bough_foreign_record(const BoughType *type) {
    return type->runtime->foreign ? &((const Foreign *)type)->record : NULL;
}

bool bough_foreign_types_exist(void) {
    return live_types != 0;
}

void bough_foreign_object_made(const BoughType *type) {
    bough_foreign_type_retain(type);
    live_objects++;
}

void bough_foreign_object_gone(const BoughType *type) {
    live_objects--;
    bough_foreign_type_release(type);
}

size_t bough_foreign_live_objects(void) {
    return live_objects;
}
