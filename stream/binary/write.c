// Writes a graph in one depth-first walk. An object is written after all that it owns, so its
// links are to ids that exist; weak links, which can point anywhere, follow at the end.
#include "binary_internal.h"

#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../../object/fetch_internal.h"
#include "../../object/text/string_internal.h"

enum {
    FIRST_IDS = 1024
};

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
    for (size_t i = 0; i < writer->stack.count && i < 32; i++) {
        const Frame *frame = &writer->stack.items[i];
        size_t end = i + 1 < writer->stack.count ? frame[1].first_link : writer->links.count;
        double before = (double)(end - frame->first_link);
        share /= before + 1 + (double)(frame->end - frame->next);
        done += before * share;
    }
    return done;
}

__attribute__((noinline)) static bool flush(Writer *writer, BoughChunkKind kind) {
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

static inline uint8_t *put_link(uint8_t *at, Link link, uint32_t own_id) {
    return bough_put_id(at, link & 1 ? 2 * own_id - link : link);
}

// The rarer kinds. Returns `at` itself if the field is left out, and NULL on failure.
__attribute__((noinline)) static uint8_t *
put_other(Writer *writer, uint8_t *at, const BoughObject *object, const BoughStep *step) {
    const void *value = bough_step_value(object, step);
    if (bough_kind_is_plain(step->kind)) {
        size_t size = bough_kind_size(step->kind);
        if (step->restricted &&
            memcmp(value, bough_default_value(object->type, step->field), size) != 0 &&
            !bough_value_check(step->field, value, writer->context->error))
            return NULL;
        uint32_t choice = step->kind == BOUGH_KIND_CHOICE ? bough_saved_choice(object, step) : 0;
        if (step->kind == BOUGH_KIND_CHOICE) value = &choice;
        return memcmp(value, step->initial, size) == 0 ? at
                                                       : bough_put_plain(at, step->kind, value);
    }
    const void *pointer = *(const void *const *)value;
    if (!pointer) return at;
    if (step->kind == BOUGH_KIND_ARRAY) return bough_put_array(&writer->arrays, at, pointer);
    size_t size = strlen(pointer);
    return size ? bough_put_bytes(bough_put_varint(at, (uint32_t)size), pointer, size) : at;
}

static inline uint64_t word_at(const void *value, size_t offset) {
    uint64_t word;
    memcpy(&word, (const char *)value + offset, sizeof word);
    return word;
}

// For 8 to 16 bytes, as two words that may overlap.
static inline uint8_t *put_floats(uint8_t *at, const void *value, const void *initial,
                                  size_t size) {
    uint64_t differ = (word_at(value, 0) ^ word_at(initial, 0)) |
                      (word_at(value, size - 8) ^ word_at(initial, size - 8));
    memcpy(at, value, size);
    return differ ? at + size : at;
}

static bool defer_weak_field(Writer *writer, const BoughObject *object, const BoughStep *step) {
    return !bough_list_size(bough_step_value(object, step)) ||
           BOUGH_PUSH(writer->weak_fields, (WeakField){object, step, writer->last_id}) ||
           bough_fail_memory(writer->context->error);
}

static inline uint8_t *put_links(uint8_t *at, const BoughList *list, bool with_count,
                                 const Link **link, uint32_t own_id) {
    if (!list->word) return at;
    size_t count = bough_list_size(list);
    if (count && with_count) at = bough_put_varint(at, (uint32_t)count);
    for (; count; count--) at = put_link(at, *(*link)++, own_id);
    return at;
}

// `view` is the object, or what is saved in its place.
static inline uint8_t *put_field(Writer *writer, uint8_t *at, const BoughObject *object,
                                 const BoughObject *view, const BoughStep *step,
                                 const Link **link) {
    if (step->shortcut == BOUGH_SHORTCUT_VEC3)
        return put_floats(at, (const char *)view + step->offset, step->initial, sizeof(BoughVec3));
    if (step->shortcut == BOUGH_SHORTCUT_QUAT)
        return put_floats(at, (const char *)view + step->offset, step->initial, sizeof(BoughQuat));
    if (step->kind == BOUGH_KIND_LINK || step->kind == BOUGH_KIND_LIST)
        return put_links(at, bough_step_value(view, step), step->kind == BOUGH_KIND_LIST, link,
                         writer->last_id);
    if (bough_kind_is_weak(step->kind)) return defer_weak_field(writer, object, step) ? at : NULL;
    return put_other(writer, at, view, step);
}

static inline bool put_record(Writer *writer, const Frame *frame, const BoughObject *view) {
    const BoughSavePlan *plan = frame->plan;
    BoughSteps steps = plan->fields[bough_parts_of(view)];
    size_t most = (plan->field_count + 1) * sizeof(BoughAffine) +
                  (writer->links.count - frame->first_link) * BOUGH_LONGEST_VARINT;
    if (view->extra || plan->has_hot_text) most += text_size(view, steps);
    uint8_t *at = start_record(writer, most);
    if (!at) return false;

    const Link *link = writer->links.items + frame->first_link;
    uint8_t *mask = bough_put_varint(at, (uint32_t)plan->saved->number);
    at = mask + (plan->field_count + 7) / 8;
    memset(mask, 0, BOUGH_MOST_FIELDS / 8);
    for (const BoughStep *step = steps.first; step < steps.end; step++) {
        uint8_t *after = put_field(writer, at, frame->object, view, step, &link);
        if (BOUGH_RARELY(!after)) return bough_error_in_object(writer->context->error, view);
        if (after != at) mask[step->mask_byte] |= step->mask_bit;
        at = after;
    }
    writer->links.count = frame->first_link;
    return end_record(writer, at, BOUGH_CHUNK_OBJECTS);
}

static inline bool can_be_met_again(const BoughObject *object) {
    return object->references > 1 || bough_weak_if_made(object);
}

static inline bool push_link(Writer *writer, Link link) {
    return BOUGH_PUSH(writer->links, link) || bough_fail_memory(writer->context->error);
}

// Writes an object whose own have all been written.
static inline bool leave(Writer *writer, const Frame *frame) {
    BoughWriteContext *context = writer->context;
    BoughObject *object = frame->object, *view = object;
    const BoughTypeRuntime *runtime = object->type->runtime;
    if (BOUGH_RARELY(writer->last_id++ == BOUGH_MOST_IDS))
        return bough_fail(context->error, BOUGH_ERROR_LIMIT,
                          "there are more objects than the limit of %d", BOUGH_MOST_IDS);
    if (runtime->layout.backing && !(view = bough_saved_view(context, object))) return false;
    bool ok = put_record(writer, frame, view);
    if (view != object) bough_free_saved_view(view, object);
    if (!ok || (bough_needs_validating(object) && !context->is_packed &&
                !bough_run_validators(object, context->error)))
        return false;

    if (can_be_met_again(object)) {
        BoughMapEntry *entry = bough_map_entry(&writer->ids, object);
        if (!entry) return bough_fail_memory(context->error);
        entry->number = writer->last_id;
    }
    return push_link(writer, 2 * writer->last_id + 1);
}

static inline bool enter(Writer *writer, Frame *frame, BoughObject *object) {
    bough_fetch((char *)object + 8 * object->type->size, 128); // pools keep the order of making
    if (object->type != writer->last_type) {
        writer->last_type = object->type;
        writer->last_plan = bough_save_plan(&writer->schema, object->type);
        if (!writer->last_plan) return false;
    }
    BoughSteps counted = writer->last_plan->counted[bough_parts_of(object)];
    *frame = (Frame){.object = object,
                     .plan = writer->last_plan,
                     .step = counted.first,
                     .last_step = counted.end,
                     .first_link = writer->links.count};
    return true;
}

// Notes the frame's links as far as the first to an object that is not written yet, if any.
static inline bool advance(Writer *writer, Frame *frame, BoughObject **unwritten) {
    for (*unwritten = NULL;;) {
        while (frame->next < frame->end) {
            BoughObject *target = *frame->next++;
            const BoughMapEntry *written =
                target->references > 1 ? bough_map_find(&writer->ids, target) : NULL;
            if (!written) return (*unwritten = target) != NULL;
            if (!push_link(writer, 2 * (Link)written->number)) return false;
        }
        if (frame->step == frame->last_step) return true;
        const BoughList *list = bough_step_value(frame->object, frame->step++);
        if (!list->word) continue;
        frame->next = bough_list_items(list);
        frame->end = frame->next + bough_list_size(list);
    }
}

// A frame goes on the stack only if its object owns something new, and most do not.
__attribute__((flatten)) static bool walk(Writer *writer, BoughObject *next) {
    for (;;) {
        Frame frame;
        if (!next) {
            frame = writer->stack.items[--writer->stack.count];
        } else if (!enter(writer, &frame, next) || !advance(writer, &frame, &next)) {
            return false;
        } else if (next) {
            if (!BOUGH_PUSH(writer->stack, frame)) return bough_fail_memory(writer->context->error);
            continue;
        }
        if (!leave(writer, &frame)) return false;
        if (!writer->stack.count) return true;
        if (!advance(writer, &writer->stack.items[writer->stack.count - 1], &next)) return false;
    }
}

static bool put_objects(Writer *writer, BoughObject *top) {
    // A sparse map is searched with no surprises for the processor.
    if (!bough_map_reserve(&writer->ids, FIRST_IDS) || !BOUGH_RESERVE(writer->links, 1))
        return bough_fail_memory(writer->context->error);
    return walk(writer, top) && flush(writer, BOUGH_CHUNK_OBJECTS) &&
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
