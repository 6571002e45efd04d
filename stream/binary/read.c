// Reads a graph: makes every object in file order, turning ids into pointers; then the weak links;
// then lets each type migrate and validate. A counted link can only name an earlier object, so
// there can be no cycle.
#include "binary_internal.h"

#include "../instancing_internal.h"

typedef struct Reader {
    BoughReadContext *context;
    BoughError *error;
    BoughChunkFile file;
    BoughFileSchema schema;
    BoughArrayReader arrays;
    BoughChunkCursor chunk;
    // By id, from 1. The table holds no references: an object has none until something owns it.
    BoughObject **objects;
    uint16_t *type_numbers;
    bool *to_validate; // noted while the object is in cache, so that most are not touched again
    uint32_t count, unowned;
    uint32_t weak_owner, weak_field; // of the last weak record, the field counting from 1
} Reader;

static bool refuse_link(Reader *reader, const BoughField *field) {
    return bough_fail(reader->error, BOUGH_ERROR_INVALID,
                      "%s links to an object that is not there, or does not come before it",
                      field->name);
}

// Returns the target with its reference counted, for the caller to store.
static inline BoughObject *take_link(Reader *reader, const uint8_t **at, BoughObject *object,
                                     BoughSlot *slot) {
    uint32_t link = bough_take_id(at, reader->chunk.end);
    uint32_t id = link & 1 ? reader->count - (link / 2 + 1) : link / 2;
    if (BOUGH_RARELY(id - 1 >= reader->count - 1)) {
        refuse_link(reader, slot->field);
        return NULL;
    }
    BoughObject *target = reader->objects[id];
    if (BOUGH_RARELY(!bough_adopt_quietly(object, slot->field, target, &slot->last_target))) {
        bough_append_link_quietly(object, slot->field, target, reader->error);
        return NULL;
    }
    reader->unowned -= target->references == 1;
    return target;
}

static inline bool take_list(Reader *reader, const uint8_t **at, BoughObject *object,
                             BoughSlot *slot, BoughList *list) {
    uint32_t count;
    if (!bough_take_varint(at, reader->chunk.end, &count) ||
        count > (size_t)(reader->chunk.end - *at))
        return bough_fail_malformed(reader->error);
    if (count <= 1) return !count || (list->word = take_link(reader, at, object, slot));
    if (!bough_list_reserve(list, count)) return bough_fail_memory(reader->error);
    size_t place_offset = bough_place_offset(slot->field);
    for (BoughListBlock *block = bough_list_block(list); block->count < count; block->count++) {
        BoughObject *target = block->items[block->count] = take_link(reader, at, object, slot);
        if (!target) return false;
        bough_tell_place(target, place_offset, block->count);
    }
    return !(slot->field->flags & BOUGH_FIELD_OFTEN_EQUAL) || bough_list_share(list) ||
           bough_fail_memory(reader->error);
}

static bool take_text(Reader *reader, const uint8_t **at, const BoughField *field, char **text) {
    uint32_t size;
    if (!bough_take_varint(at, reader->chunk.end, &size) ||
        size > (size_t)(reader->chunk.end - *at) || memchr(*at, 0, size))
        return bough_fail_malformed(reader->error);
    if (!size) return true;
    *text = bough_field_text_new(field, (const char *)*at, size);
    if (!*text) return bough_fail_memory(reader->error);
    *at += size;
    return true;
}

// Any field. Returns where the record goes on, or NULL.
__attribute__((noinline)) static const uint8_t *take_any(Reader *reader, const uint8_t *at,
                                                         BoughObject *object, BoughSlot *slot) {
    const BoughField *field = slot->field;
    const uint8_t *end = reader->chunk.end;
    void *value = bough_value_to_write(object, field);
    uint32_t choice;
    bool ok;
    if (!value)
        ok = bough_fail_memory(reader->error);
    else if (field->kind == BOUGH_KIND_TEXT)
        ok = take_text(reader, &at, field, value);
    else if (field->kind == BOUGH_KIND_ARRAY)
        ok = (*(BoughArray **)value = bough_take_array(&reader->arrays, &at, end, field));
    else if (field->kind == BOUGH_KIND_LINK)
        ok = (*(BoughObject **)value = take_link(reader, &at, object, slot));
    else if (field->kind == BOUGH_KIND_LIST)
        ok = take_list(reader, &at, object, slot, value);
    else if (field->kind == BOUGH_KIND_CHOICE && bough_take_varint(&at, end, &choice))
        ok = bough_slot_set_choice(reader->context, slot, object, choice);
    else if (bough_kind_is_plain(field->kind) && bough_take_plain(&at, end, field->kind, value))
        ok = !slot->restricted || bough_value_check(field, value, reader->error);
    else
        ok = bough_fail_malformed(reader->error);
    return ok ? at : NULL;
}

static inline const uint8_t *take_field(Reader *reader, const uint8_t *at, BoughObject *object,
                                        BoughObject *dropped, BoughSlot *slot) {
    size_t left = (size_t)(reader->chunk.end - at);
    char *bytes = (char *)object;
    if (slot->shortcut == BOUGH_SHORTCUT_VEC3 && left >= sizeof(BoughVec3)) {
        memcpy(bytes + slot->offset, at, sizeof(BoughVec3));
        return at + sizeof(BoughVec3);
    }
    if (slot->shortcut == BOUGH_SHORTCUT_QUAT && left >= sizeof(BoughQuat)) {
        memcpy(bytes + slot->offset, at, sizeof(BoughQuat));
        return at + sizeof(BoughQuat);
    }
    if (slot->shortcut == BOUGH_SHORTCUT_LINK) {
        BoughObject **link = (BoughObject **)(bytes + slot->offset);
        return (*link = take_link(reader, &at, object, slot)) ? at : NULL;
    }
    if (slot->shortcut == BOUGH_SHORTCUT_LIST)
        return take_list(reader, &at, object, slot, (BoughList *)(bytes + slot->offset)) ? at
                                                                                         : NULL;
    return take_any(reader, at, dropped && slot->dropped ? dropped : object, slot);
}

static inline const BoughFileType *take_type(Reader *reader, const uint8_t **at) {
    uint32_t number = 0;
    bough_take_varint(at, reader->chunk.end, &number);
    if (BOUGH_RARELY(number - 1 >= reader->schema.types.count)) {
        bough_fail(reader->error, BOUGH_ERROR_INVALID, "an object's type is not among the file's");
        return NULL;
    }
    BoughFileType *type = reader->schema.types.items[number - 1];
    reader->type_numbers[reader->count + 1] = (uint16_t)number;
    return type->used || bough_schema_bind(&reader->schema, type) ? type : NULL;
}

static inline bool take_object(Reader *reader) {
    const uint8_t *at = reader->chunk.at;
    const BoughFileType *type = take_type(reader, &at);
    if (!type) return false;
    const uint8_t *mask = at;
    size_t mask_size = (type->slot_count + 7) / 8, used_bits = type->slot_count % 8;
    if (mask_size > (size_t)(reader->chunk.end - at) ||
        (used_bits && mask[mask_size - 1] >> used_bits))
        return bough_fail_malformed(reader->error);
    at += mask_size;

    BoughObject *dropped = NULL;
    BoughObject *object = type->ordinary
                              ? bough_instantiate(type->type)
                              : bough_schema_instantiate(&reader->schema, type, &dropped);
    if (!object) return type->ordinary && bough_fail_memory(reader->error);
    object->references = 0;
    reader->objects[++reader->count] = object;
    reader->unowned++;
    for (size_t i = 0; i < mask_size; i++) {
        for (unsigned bits = mask[i]; bits; bits &= bits - 1) {
            BoughSlot *slot = &type->slots[8 * i + (size_t)__builtin_ctz(bits)];
            at = take_field(reader, at, object, dropped, slot);
            if (BOUGH_RARELY(!at)) return bough_error_in_object(reader->error, object);
        }
    }
    reader->chunk.at = at;
    reader->to_validate[reader->count] = bough_needs_validating(object);
    return true;
}

// Migrations are in the order of ids, as weak records are.
static BoughObject *dropped_part(const Reader *reader, const BoughObject *object, size_t *from) {
    while (reader->schema.migrations.items[*from].object != object) ++*from;
    return reader->schema.migrations.items[*from].dropped;
}

// Which field of which object the next weak record is for; NULL if it names none, or is out of
// order.
static const BoughSlot *take_weak_slot(Reader *reader) {
    uint32_t gap, index;
    BoughChunkCursor *chunk = &reader->chunk;
    if (!bough_take_varint(&chunk->at, chunk->end, &gap) ||
        !bough_take_varint(&chunk->at, chunk->end, &index) ||
        gap > reader->count - reader->weak_owner ||
        (!gap && (!reader->weak_owner || index < reader->weak_field)))
        return NULL;
    reader->weak_owner += gap;
    reader->weak_field = index + 1;
    const BoughFileType *type =
        reader->schema.types.items[reader->type_numbers[reader->weak_owner] - 1];
    return index < type->slot_count && bough_kind_is_weak(type->slots[index].field->kind)
               ? &type->slots[index]
               : NULL;
}

static bool take_weak_links(Reader *reader, size_t *migration) {
    BoughChunkCursor *chunk = &reader->chunk;
    const BoughSlot *slot = take_weak_slot(reader);
    uint32_t count = 1, id;
    if (!slot || (slot->field->kind == BOUGH_KIND_WEAK_LIST &&
                  !bough_take_varint(&chunk->at, chunk->end, &count)))
        return bough_fail_malformed(reader->error);
    BoughObject *object = reader->objects[reader->weak_owner];
    reader->to_validate[reader->weak_owner] = true;
    BoughObject *holder = slot->dropped ? dropped_part(reader, object, migration) : object;
    while (count--) {
        if (!bough_take_varint(&chunk->at, chunk->end, &id) || id > reader->count) {
            bough_fail(reader->error, BOUGH_ERROR_INVALID,
                       "%s links to an object that is not there", slot->field->name);
            return bough_error_in_object(reader->error, object);
        }
        if (!bough_append_link_quietly(holder, slot->field, reader->objects[id], reader->error))
            return false;
    }
    return true;
}

__attribute__((flatten)) static bool take_records(Reader *reader, BoughChunkKind kind) {
    BoughChunkCursor *chunk = &reader->chunk;
    size_t migration = 0;
    bough_chunk_cursor_free(chunk);
    chunk->kind = kind;
    while (bough_chunks_next(&reader->file, chunk)) {
        if (!chunk->at) return true;
        bool ok = true;
        for (uint32_t left = chunk->count; ok && left; left--)
            ok = kind == BOUGH_CHUNK_OBJECTS ? take_object(reader)
                                             : take_weak_links(reader, &migration);
        if (!ok || (chunk->at != chunk->end && !bough_fail_malformed(reader->error)))
            return bough_error_at_offset(reader->error, chunk->offset);
    }
    return false;
}

static bool make_table(Reader *reader) {
    uint64_t count = reader->file.counts[BOUGH_CHUNK_OBJECTS];
    if (!bough_read_charge_objects(reader->context, count)) return false;
    if (!count || count > BOUGH_MOST_IDS)
        return bough_fail(reader->error, BOUGH_ERROR_INVALID, "the file has %s objects",
                          count ? "too many" : "no");
    reader->objects = bough_reallocate(NULL, (size_t)count + 1, sizeof *reader->objects);
    reader->type_numbers = bough_reallocate(NULL, (size_t)count + 1, sizeof *reader->type_numbers);
    reader->to_validate = bough_reallocate(NULL, (size_t)count + 1, sizeof *reader->to_validate);
    if (!reader->objects || !reader->type_numbers || !reader->to_validate)
        return bough_fail_memory(reader->error);
    reader->objects[0] = NULL;
    return true;
}

static bool check_all_used(Reader *reader) {
    if (reader->arrays.bytes_taken != reader->file.sizes[BOUGH_CHUNK_DATA])
        return bough_fail(reader->error, BOUGH_ERROR_INVALID, "there is data that no array holds");
    if (reader->unowned == 1) return true;
    uint32_t id = 1;
    while (reader->objects[id]->references) id++;
    bough_fail(reader->error, BOUGH_ERROR_INVALID, "nothing owns it");
    return bough_error_in_object(reader->error, reader->objects[id]);
}

// Each takes only earlier objects with it, so the rest of the table stays good.
static void release_unowned(Reader *reader) {
    for (uint32_t id = 1; id <= reader->count; id++)
        if (!reader->objects[id]->references) bough_release(bough_retain(reader->objects[id]));
}

static bool validate(Reader *reader, BoughObject *top) {
    bool packed = bough_schema_has_instances(&reader->schema);
    if ((packed && !bough_instancing.unpack(reader->context, top, NULL)) ||
        !bough_schema_charge(&reader->schema))
        return false;
    if (packed || reader->schema.adapted) return bough_validate(top, reader->error);
    for (size_t id = 1; id <= reader->count; id++)
        if (reader->to_validate[id] && !bough_run_validators(reader->objects[id], reader->error))
            return false;
    return true;
}

void *bough_read_binary(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    Reader reader = {.context = context,
                     .error = context->error,
                     .schema.context = context,
                     .arrays = {.file = &reader.file, .data.kind = BOUGH_CHUNK_DATA}};
    bool ok = bough_chunks_open(&reader.file, context, bytes, size) && make_table(&reader) &&
              bough_read_types(&reader.file, &reader.schema) &&
              take_records(&reader, BOUGH_CHUNK_OBJECTS) && check_all_used(&reader) &&
              take_records(&reader, BOUGH_CHUNK_WEAK);
    bough_array_reader_free(&reader.arrays);
    BoughObject *top = ok ? bough_retain(reader.objects[reader.count]) : NULL;
    if (!ok) {
        release_unowned(&reader);
    } else if (!bough_read_is_forecast(context) &&
               (!bough_schema_complete(&reader.schema) || !validate(&reader, top))) {
        bough_release(top);
        top = NULL;
    }
    bough_file_schema_free(&reader.schema);
    bough_chunk_cursor_free(&reader.chunk);
    bough_free(reader.objects);
    bough_free(reader.type_numbers);
    bough_free(reader.to_validate);
    return top;
}
