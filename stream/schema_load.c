// Holds a file's schema while it loads, and makes and completes objects by it.
#include "schema_internal.h"

#include "../object/containers/vector_internal.h"
#include "../object/foreign_internal.h"
#include "../object/text.h"
#include "instancing_internal.h"

#include <string.h>

void *bough_schema_allocate(BoughFileSchema *schema, size_t count, size_t size) {
    if (!bough_read_charge_bytes(schema->context, (uint64_t)count * size)) return NULL;
    void *memory = bough_allocate(count, size);
    if (memory && BOUGH_PUSH(schema->allocations, memory)) return memory;
    bough_free(memory);
    bough_fail_memory(schema->context->error);
    return NULL;
}

const char *bough_schema_name(BoughFileSchema *schema, const void *text, size_t size) {
    if (size && size <= BOUGH_LONGEST_NAME && !memchr(text, 0, size)) {
        char *name = bough_schema_allocate(schema, size + 1, 1), shown[BOUGH_LONGEST_NAME + 8];
        if (!name) return NULL;
        memcpy(name, text, size);
        if (strcmp(bough_printable(shown, sizeof shown, name), name) == 0) return name;
    }
    bough_fail(schema->context->error, BOUGH_ERROR_INVALID,
               "the name of a type, field or choice must be 1 to %d bytes of printable UTF-8",
               BOUGH_LONGEST_NAME);
    return NULL;
}

static bool enter_type(BoughFileSchema *schema, BoughFileType *type) {
    BoughError *error = schema->context->error;
    if (schema->types.count == BOUGH_MOST_TYPES)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "there are more types than the limit of %d",
                          BOUGH_MOST_TYPES);
    BoughDictionaryEntry *entry =
        bough_dictionary_entry(&schema->by_name, type->name, strlen(type->name));
    if (entry && entry->pointer)
        return bough_fail(error, BOUGH_ERROR_INVALID, "the type '%s' is declared twice",
                          type->name);
    if (!entry || !BOUGH_PUSH(schema->types, type)) return bough_fail_memory(error);
    entry->pointer = type;
    return true;
}

BoughFileType *bough_schema_add(BoughFileSchema *schema, const char *name) {
    BoughFileType *type = bough_schema_allocate(schema, 1, sizeof *type);
    if (type) type->name = name;
    return type && enter_type(schema, type) ? type : NULL;
}

BoughFileType *bough_schema_find(const BoughFileSchema *schema, const char *name) {
    const BoughDictionaryEntry *entry = bough_dictionary_find(&schema->by_name, name, strlen(name));
    return entry ? entry->pointer : NULL;
}

bool bough_slot_set_choice(BoughReadContext *context, const BoughSlot *slot, BoughObject *object,
                           uint32_t choice) {
    const BoughField *field = slot->field;
    if (choice >= slot->choice_count)
        return bough_fail(context->error, BOUGH_ERROR_INVALID, "%s is choice %u, but there are %u",
                          slot->source->name, choice, slot->choice_count);
    uint32_t *value = bough_value_to_write(object, field);
    if (!value) return bough_fail_memory(context->error);
    int32_t number = slot->choices[choice];
    *value =
        number < 0 ? *(const uint32_t *)bough_default_value(object->type, field) : (uint32_t)number;
    if (!slot->stand_in) return true;
    *(uint32_t *)((char *)object + slot->stand_in->offset) = number < 0 ? (uint32_t)-number : 0;
    if (number < 0 && !slot->source->warned)
        bough_read_warn(context,
                        "the choice '%s' of %s is not known here, so it acts as '%s'; it is kept",
                        slot->source->choices[choice], field->name, field->choices[*value]);
    slot->source->warned |= number < 0;
    return true;
}

static bool apply_defaults(BoughFileSchema *schema, const BoughFileType *type, BoughObject *object,
                           BoughObject *dropped) {
    for (const BoughSlot *slot = type->slots; slot < type->slots + type->slot_count; slot++) {
        if (!slot->other_default) continue;
        BoughObject *holder = dropped && slot->dropped ? dropped : object;
        const BoughDefault *initial = &slot->source->initial;
        void *value = bough_value_to_write(holder, slot->field);
        if (!value) return false;
        if (slot->choices)
            bough_slot_set_choice(schema->context, slot, holder, initial->word);
        else
            memcpy(value, initial, bough_kind_size(slot->field->kind));
        schema->adapted = true;
    }
    return true;
}

static bool note_migration(BoughFileSchema *schema, const BoughFileType *type, BoughObject *object,
                           BoughObject **dropped) {
    schema->adapted = true;
    if (type->dropped && !(*dropped = bough_instantiate(type->dropped))) return false;
    if (BOUGH_PUSH(schema->migrations, (BoughMigration){object, *dropped, type})) return true;
    bough_release(*dropped);
    return false;
}

BoughObject *bough_schema_instantiate(BoughFileSchema *schema, const BoughFileType *type,
                                      BoughObject **dropped) {
    const BoughTypeRuntime *runtime = type->type->runtime;
    *dropped = NULL;
    // The file decides how large these are.
    size_t size =
        (runtime->foreign ? type->type->size : 0) + (type->dropped ? type->dropped->size : 0);
    if (!bough_read_charge_bytes(schema->context, size)) return NULL;
    BoughObject *object = bough_instantiate(type->type);
    if (object && (!type->migrates || note_migration(schema, type, object, dropped)) &&
        apply_defaults(schema, type, object, *dropped) &&
        (!runtime->layout.backing || BOUGH_PUSH(schema->backed, object)) &&
        (!runtime->demands || BOUGH_PUSH(schema->demanding, object)))
        return object;
    bough_release(object);
    bough_fail_memory(schema->context->error);
    return NULL;
}

static bool migrate(const BoughMigration *migration, BoughError *error) {
    const BoughTypeRuntime *runtime = migration->object->type->runtime;
    for (size_t i = 0; i <= runtime->depth; i++) {
        const BoughType *ancestor = runtime->lineage[i];
        if (!ancestor->migrate) continue;
        const BoughFileType *in_file = migration->type;
        while (in_file && in_file->known != ancestor) in_file = in_file->parent;
        uint32_t version = in_file ? in_file->version : 0;
        if (version < ancestor->version &&
            !ancestor->migrate(migration->object, version, migration->dropped, error))
            return bough_error_in_object(error, migration->object);
    }
    return true;
}

bool bough_schema_complete(BoughFileSchema *schema) {
    // Migrating and unpacking may let go of them.
    while (schema->demanding_held < schema->demanding.count)
        bough_retain(schema->demanding.items[schema->demanding_held++]);
    if (!bough_read_backings(schema->context, schema->backed.items, schema->backed.count))
        return false;
    // One migration may let go of an object whose own is still to come.
    BoughMigration *migrations = schema->migrations.items;
    size_t count = schema->migrations.count;
    bool ok = true;
    for (size_t i = 0; i < count; i++) bough_retain(migrations[i].object);
    for (size_t i = 0; ok && i < count; i++) ok = migrate(&migrations[i], schema->context->error);
    for (size_t i = 0; i < count; i++) {
        bough_release(migrations[i].dropped);
        bough_release(migrations[i].object);
    }
    schema->migrations.count = 0;
    return ok;
}

bool bough_schema_has_instances(const BoughFileSchema *schema) {
    for (size_t i = 0; bough_instancing.type && i < schema->types.count; i++) {
        const BoughType *type = schema->types.items[i]->type;
        if (type && bough_prepared_type_derives(type, bough_instancing.type)) return true;
    }
    return false;
}

static void release_demanding(BoughFileSchema *schema) {
    while (schema->demanding_held) bough_release(schema->demanding.items[--schema->demanding_held]);
}

bool bough_schema_charge(BoughFileSchema *schema) {
    bool ok =
        bough_read_charge_demands(schema->context, schema->demanding.items, schema->demanding_held);
    release_demanding(schema);
    return ok;
}

void bough_file_schema_free(BoughFileSchema *schema) {
    release_demanding(schema);
    for (size_t i = 0; i < schema->migrations.count; i++)
        bough_release(schema->migrations.items[i].dropped);
    for (size_t i = 0; i < schema->types.count; i++) {
        bough_foreign_type_release(schema->types.items[i]->type);
        bough_foreign_type_release(schema->types.items[i]->dropped);
    }
    for (size_t i = 0; i < schema->allocations.count; i++) bough_free(schema->allocations.items[i]);
    bough_free(schema->types.items);
    bough_free(schema->by_name.entries);
    bough_free(schema->allocations.items);
    bough_free(schema->migrations.items);
    bough_free(schema->backed.items);
    bough_free(schema->demanding.items);
}
