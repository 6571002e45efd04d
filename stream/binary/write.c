// Writes a graph in one depth-first walk. An object is written after all that it owns, so its
// links are to ids that exist; weak links, which can point anywhere, follow at the end.
#include "binary_internal.h"

// A link as the walk leaves it for the owner's record: the target's id times two, plus one if this
// is the link that led to the target. That one is stored as a distance, which repeats.
typedef uint32_t Link;

typedef struct Frame {
    BoughObject *object;
    const BoughSavePlan *plan;
    const BoughStep *step, *last_step; // the counted fields still to go through
    void **next, **end;                // and the rest of the one in hand
    size_t first_link;
} Frame;

typedef struct WeakField {
    const BoughObject *object;
    const BoughStep *step;
    uint32_t id;
} WeakField;

typedef struct Writer {
    BoughWriteContext *context;
    BoughSaveSchema schema;
    BoughChunkWriter chunks;
    BoughArrayWriter arrays;
    BoughBuffer records;
    size_t record_count;
    uint32_t last_id;
    const BoughType *last_type;
    const BoughSavePlan *last_plan;
    BoughMap ids; // only of objects that can be met again
    BOUGH_VECTOR(Frame) stack;
    BOUGH_VECTOR(Link) links;
    BOUGH_VECTOR(WeakField) weak_fields;
} Writer;

// The walk does not know how much is to come, so this takes siblings to be of one size.
static double estimate_progress(const Writer *writer) {
    double done = 0, share = 1;
    for (size_t i = 0; i + 1 < writer->stack.count && i < 32; i++) {
        const Frame *frame = &writer->stack.items[i];
        double before = (double)(frame[1].first_link - frame->first_link);
        share /= before + 1 + (double)(frame->end - frame->next);
        done += before * share;
    }
    return done;
}

static bool flush(Writer *writer, BoughChunkKind kind) {
    size_t count = writer->record_count;
    writer->record_count = 0;
    return bough_chunks_write(&writer->chunks, kind, count, &writer->records) &&
           bough_write_progress(writer->context, estimate_progress(writer));
}

static inline bool end_record(Writer *writer, const uint8_t *at, BoughChunkKind kind) {
    writer->records.count = (size_t)(at - writer->records.items);
    writer->record_count++;
    return writer->records.count < BOUGH_CHUNK_TARGET || flush(writer, kind);
}

// Where the next record starts, with room for `size` bytes.
static inline uint8_t *start_record(Writer *writer, size_t size) {
    if (BOUGH_RESERVE(writer->records, writer->records.count + size))
        return writer->records.items + writer->records.count;
    bough_fail_memory(writer->context->error);
    return NULL;
}

static size_t text_size(const BoughObject *object, BoughSteps steps) {
    size_t size = 0;
    for (const BoughStep *step = steps.first; step < steps.end; step++) {
        const char *const *text = bough_step_value(object, step);
        if (step->kind == BOUGH_KIND_TEXT && *text) size += strlen(*text);
    }
    return size;
}

static inline uint8_t *put_link(const Writer *writer, uint8_t *at, Link link) {
    return bough_put_varint(at, link & 1 ? 2 * (writer->last_id - link / 2) - 1 : link);
}

// The rarer kinds. Returns `at` itself if the field is left out, and NULL on failure.
static uint8_t *put_other(Writer *writer, uint8_t *at, const BoughObject *object,
                          const BoughStep *step) {
    const void *value = bough_step_value(object, step);
    if (bough_kind_is_plain(step->kind)) {
        if (memcmp(value, step->initial, bough_kind_size(step->kind)) == 0) return at;
        if (step->restricted && !bough_value_check(step->field, value, writer->context->error))
            return NULL;
        return bough_put_plain(at, step->kind, value);
    }
    const void *pointer = *(const void *const *)value;
    if (!pointer) return at;
    if (step->kind == BOUGH_KIND_ARRAY) return bough_put_array(&writer->arrays, at, pointer);
    size_t size = strlen(pointer);
    return size ? mempcpy(bough_put_varint(at, (uint32_t)size), pointer, size) : at;
}

static inline uint8_t *put_floats(uint8_t *at, const void *value, const void *initial,
                                  size_t size) {
    memcpy(at, value, size);
    return memcmp(value, initial, size) == 0 ? at : at + size;
}

static inline uint8_t *put_field(Writer *writer, uint8_t *at, const Frame *frame,
                                 const BoughObject *object, const BoughStep *step,
                                 const Link **link) {
    const void *value = bough_step_value(object, step);
    if (step->restricted) return put_other(writer, at, object, step);
    switch (step->kind) {
    case BOUGH_KIND_VEC3: return put_floats(at, value, step->initial, sizeof(BoughVec3));
    case BOUGH_KIND_VEC4:
    case BOUGH_KIND_QUAT: return put_floats(at, value, step->initial, sizeof(BoughQuat));
    case BOUGH_KIND_LINK: return *(void *const *)value ? put_link(writer, at, *(*link)++) : at;
    case BOUGH_KIND_LIST: {
        size_t count = bough_list_size(value);
        if (count) at = bough_put_varint(at, (uint32_t)count);
        while (count--) at = put_link(writer, at, *(*link)++);
        return at;
    }
    case BOUGH_KIND_WEAK:
    case BOUGH_KIND_WEAK_LIST:
        if (!bough_list_size(value) ||
            BOUGH_PUSH(writer->weak_fields, (WeakField){frame->object, step, writer->last_id}))
            return at;
        bough_fail_memory(writer->context->error);
        return NULL;
    default: return put_other(writer, at, object, step);
    }
}

// `object` is the frame's, or a view of it.
static inline bool put_record(Writer *writer, const Frame *frame, const BoughObject *object) {
    const BoughSavePlan *plan = frame->plan;
    BoughSteps steps = plan->fields[object->cold != NULL];
    size_t mask_size = (plan->field_count + 7) / 8;
    size_t most = (plan->field_count + 1) * sizeof(BoughAffine) +
                  (writer->links.count - frame->first_link) * BOUGH_LONGEST_VARINT;
    if (object->cold || plan->has_hot_text) most += text_size(object, steps);
    uint8_t *at = start_record(writer, most);
    if (!at) return false;

    uint8_t *mask = bough_put_varint(at, (uint32_t)plan->saved->number);
    memset(mask, 0, BOUGH_MOST_FIELDS / 8);
    at = mask + mask_size;
    const Link *link = writer->links.items + frame->first_link;
    for (const BoughStep *step = steps.first; step < steps.end; step++) {
        uint8_t *after = put_field(writer, at, frame, object, step, &link);
        if (BOUGH_RARELY(!after)) return bough_error_in_object(writer->context->error, object);
        if (after != at) mask[step->index / 8] |= (uint8_t)(1 << step->index % 8);
        at = after;
    }
    return end_record(writer, at, BOUGH_CHUNK_OBJECTS);
}

static inline bool can_be_met_again(const BoughObject *object) {
    const BoughObjectCold *cold = object->cold;
    return object->references > 1 || (cold && cold->weak);
}

// Writes the object on top of the stack, whose own have all been written.
static inline bool leave(Writer *writer) {
    BoughWriteContext *context = writer->context;
    const Frame *frame = &writer->stack.items[writer->stack.count - 1];
    BoughObject *object = frame->object, *view = object;
    const BoughTypeRuntime *runtime = object->type->runtime;
    if (BOUGH_RARELY(writer->last_id++ == BOUGH_MOST_IDS))
        return bough_fail(context->error, BOUGH_ERROR_LIMIT,
                          "there are more objects than the limit of %d", BOUGH_MOST_IDS);
    if (runtime->layout.backing && !(view = bough_saved_view(context, object))) return false;
    bool ok = put_record(writer, frame, view);
    if (view != object) bough_free_saved_view(view, object);
    if (!ok || (runtime->validates && !bough_run_validators(object, context->error))) return false;

    writer->links.count = frame->first_link;
    writer->stack.count--;
    if (can_be_met_again(object)) {
        BoughMapEntry *entry = bough_map_entry(&writer->ids, object);
        if (!entry) return bough_fail_memory(context->error);
        entry->number = writer->last_id;
    }
    return BOUGH_PUSH(writer->links, 2 * writer->last_id + 1) || bough_fail_memory(context->error);
}

static inline bool enter(Writer *writer, BoughObject *object) {
    if (object->type != writer->last_type) {
        writer->last_type = object->type;
        writer->last_plan = bough_save_plan(&writer->schema, object->type);
        if (!writer->last_plan) return false;
    }
    BoughSteps counted = writer->last_plan->counted[object->cold != NULL];
    return BOUGH_PUSH(writer->stack, (Frame){.object = object,
                                             .plan = writer->last_plan,
                                             .step = counted.first,
                                             .last_step = counted.end,
                                             .first_link = writer->links.count}) ||
           bough_fail_memory(writer->context->error);
}

static inline BoughObject *next_target(Frame *frame) {
    while (frame->next == frame->end) {
        if (frame->step == frame->last_step) return NULL;
        const BoughList *list = bough_step_value(frame->object, frame->step++);
        frame->next = bough_list_items(list);
        frame->end = frame->next + bough_list_size(list);
    }
    return *frame->next++;
}

static bool put_objects(Writer *writer, BoughObject *top) {
    // Never empty, so that a record can point into it.
    bool ok = (BOUGH_RESERVE(writer->links, 64) || bough_fail_memory(writer->context->error)) &&
              enter(writer, top);
    while (ok && writer->stack.count) {
        BoughObject *target = next_target(&writer->stack.items[writer->stack.count - 1]);
        const BoughMapEntry *written =
            target && target->references > 1 ? bough_map_find(&writer->ids, target) : NULL;
        if (written)
            ok = BOUGH_PUSH(writer->links, 2 * (Link)written->number) ||
                 bough_fail_memory(writer->context->error);
        else
            ok = target ? enter(writer, target) : leave(writer);
    }
    return ok && flush(writer, BOUGH_CHUNK_OBJECTS) &&
           bough_chunks_write(&writer->chunks, BOUGH_CHUNK_DATA, 0, &writer->arrays.data);
}

// 0 for what is not in the file.
static uint32_t id_of(const Writer *writer, const BoughObject *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&writer->ids, object) : NULL;
    return entry ? (uint32_t)entry->number : 0;
}

static bool put_weak_links(Writer *writer) {
    uint32_t previous = 0;
    for (size_t i = 0; i < writer->weak_fields.count; i++) {
        WeakField weak = writer->weak_fields.items[i];
        BoughLinks links = bough_links(weak.object, weak.step->field);
        bool single = weak.step->kind == BOUGH_KIND_WEAK;
        if (single && !id_of(writer, bough_links_at(links, 0))) continue;
        uint8_t *at = start_record(writer, (3 + links.count) * BOUGH_LONGEST_VARINT);
        if (!at) return false;
        at = bough_put_varint(bough_put_varint(at, weak.id - previous), weak.step->index);
        previous = weak.id;
        if (!single) at = bough_put_varint(at, (uint32_t)links.count);
        for (size_t j = 0; j < links.count; j++)
            at = bough_put_varint(at, id_of(writer, bough_links_at(links, j)));
        if (!end_record(writer, at, BOUGH_CHUNK_WEAK)) return false;
    }
    return flush(writer, BOUGH_CHUNK_WEAK);
}

bool bough_write_binary(BoughWriteContext *context, BoughObject *top) {
    Writer writer = {.context = context, .arrays.chunks = &writer.chunks};
    bool ok = bough_save_schema_start(&writer.schema, context, top) &&
              bough_chunks_begin(&writer.chunks, context) && put_objects(&writer, top) &&
              put_weak_links(&writer) && bough_write_types(&writer.chunks, &writer.schema) &&
              bough_chunks_end(&writer.chunks);
    bough_save_schema_free(&writer.schema);
    bough_chunk_writer_free(&writer.chunks);
    bough_array_writer_free(&writer.arrays);
    bough_free(writer.records.items);
    bough_free(writer.ids.entries);
    bough_free(writer.stack.items);
    bough_free(writer.links.items);
    bough_free(writer.weak_fields.items);
    return ok;
}
