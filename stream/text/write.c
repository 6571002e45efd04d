// Writes a graph as text. An object stands where it is first owned; other links name its id.
#include "../../object/access.h"
#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "parameters_internal.h"
#include "rewrite_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    DEEPEST_INLINE = 24,    // objects within objects; this also bounds the recursion here
    SMALLEST_ALIASED = 256, // bytes; a smaller array is clearer written again
    OBJECTS_PER_REPORT = 1024,
};

typedef struct Note {
    char *id;
    const BoughInstanceLink *stands_for; // if it is a proxy; and in which Instance
    const BoughObject *instance;
    uint8_t owners; // stops at 2
    bool needs_id, placed;
} Note;

typedef struct Repeat {
    size_t anchor; // 0 until it is written
    bool repeated;
} Repeat;

typedef struct Writer {
    BoughWriteContext *context;
    BoughEmitter *emitter;
    BoughSaveSchema schema;
    BoughReach reach;
    Note *notes; // parallel to reach.objects
    BoughDictionary stems;
    BoughArrayCatalog catalog;
    BOUGH_VECTOR(Repeat) repeats;      // by the catalog's numbers
    BOUGH_VECTOR(BoughObject *) moved; // to `objects`
    size_t anchor_count, written;
} Writer;

static bool fail_memory(Writer *writer) {
    if (!writer->context->failed) bough_fail_memory(writer->context->error);
    writer->context->failed = true;
    return false;
}

// NULL for what is not being saved.
static Note *note_of(const Writer *writer, const BoughObject *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&writer->reach.positions, object) : NULL;
    return entry ? &writer->notes[entry->number - 1] : NULL;
}

// NULL if the array is not to have an alias, or memory runs out.
static Repeat *repeat_of(Writer *writer, const BoughArray *array) {
    if (bough_array_bytes(array) < SMALLEST_ALIASED || writer->context->draft) return NULL;
    size_t number = bough_catalog_array(&writer->catalog, array);
    if (number && (number <= writer->repeats.count || BOUGH_PUSH(writer->repeats, (Repeat){0})))
        return &writer->repeats.items[number - 1];
    fail_memory(writer);
    return NULL;
}

static void count_uses_in_field(Writer *writer, const BoughObject *object,
                                const BoughField *field) {
    if (field->kind == BOUGH_KIND_ARRAY) {
        size_t known = writer->repeats.count;
        Repeat *repeat = repeat_of(writer, *(BoughArray *const *)bough_value(object, field));
        if (repeat && writer->repeats.count == known) repeat->repeated = true;
    }
    BoughLinks links =
        bough_kind_is_link(field->kind) ? bough_links(object, field) : (BoughLinks){0};
    for (size_t i = 0; i < links.count; i++) {
        Note *note = note_of(writer, bough_links_at(links, i));
        if (note && !links.weak && note->owners < 2) note->owners++;
        if (note && (links.weak || note->owners == 2)) note->needs_id = true;
    }
}

static void note_proxies(Writer *writer, const BoughObject *instance) {
    BoughLinks links = bough_links(instance, bough_instancing.links);
    for (size_t i = 0; i < links.count; i++) {
        const BoughInstanceLink *link = links.items[i];
        Note *note = note_of(writer, link->proxy);
        if (!note) continue;
        note->stands_for = link;
        note->instance = instance;
        note_of(writer, instance)->needs_id = true;
    }
}

// These are not written as objects, so their types need no declaring. A link that has a proxy is
// written where it is used.
static bool is_record(const BoughObject *object) {
    const BoughInstanceLink *link = bough_cast(BoughInstanceLink, object);
    return (link && link->proxy) || object->type == BOUGH_TYPE(BoughSetting);
}

static bool count_uses(Writer *writer, BoughObject *top) {
    if (!(writer->context->draft ? bough_draft_reach(writer->context, &writer->reach, top)
                                 : bough_reach(&writer->reach, top, NULL, NULL)) ||
        !(writer->notes = bough_allocate(writer->reach.objects.count, sizeof *writer->notes)))
        return fail_memory(writer);
    for (size_t i = 0; i < writer->reach.objects.count && !writer->context->failed; i++) {
        BoughObject *object = writer->reach.objects.items[i];
        if (bough_draft_file(writer->context, object)) continue;
        if (!writer->context->is_packed && !bough_validate_one(object, writer->context->error))
            return false;
        if (!is_record(object) && !bough_save_plan(&writer->schema, object->type)) return false;
        if (writer->context->is_packed && bough_is(object, bough_instancing.type))
            note_proxies(writer, object);
        BoughFieldSet owning = object->type->runtime->owning;
        for (size_t f = 0; f < owning.count; f++)
            count_uses_in_field(writer, object, owning.items[f]);
    }
    return !writer->context->failed;
}

static bool choose_id(Writer *writer, const BoughObject *object, Note *note) {
    if (!(note->id = bough_allocate(BOUGH_ID_SIZE, 1))) return fail_memory(writer);
    size_t length =
        bough_spell_id_stem(bough_name(object), bough_type_name(object->type), note->id);
    BoughDictionaryEntry *entry = bough_dictionary_entry(&writer->stems, note->id, length);
    if (!entry) return fail_memory(writer);
    if (entry->number++) snprintf(note->id + length, BOUGH_ID_SIZE - length, "-%zu", entry->number);
    return true;
}

static void emit_id(Writer *writer, const char *key, const BoughObject *object, Note *note) {
    bough_emit_text(writer->emitter, key);
    if (writer->context->draft)
        bough_emit_whole(
            writer->emitter,
            (int64_t)bough_draft_number(writer->context, object, (size_t)(note - writer->notes)));
    else if (note->id || choose_id(writer, object, note))
        bough_emit_text(writer->emitter, note->id);
}

static void emit_array(Writer *writer, const BoughField *field, const BoughArray *array) {
    Repeat *repeat = repeat_of(writer, array);
    if (repeat && repeat->anchor) {
        bough_emit_alias(writer->emitter, repeat->anchor);
        return;
    }
    if (repeat && repeat->repeated)
        bough_emit_anchor(writer->emitter, repeat->anchor = ++writer->anchor_count);
    bough_emit_array(writer->emitter, array, field->width != 0);
}

// An object with a sole owner in the file stands within that owner.
static bool belongs_here(const Writer *writer, const BoughField *field, const BoughObject *target) {
    BoughObject **owner = bough_owner_slot(target);
    return !bough_kind_is_weak(field->kind) &&
           (bough_owner_offset(field, target->type) || !owner || !note_of(writer, *owner));
}

static bool is_left_out(const Writer *writer, const BoughObject *object, const BoughStep *step) {
    const void *value = bough_step_value(object, step);
    if (step->field == bough_instancing.links && bough_list_size(value))
        return is_record(bough_list_item(value, 0));
    if (step->kind == BOUGH_KIND_CHOICE)
        return bough_saved_choice(object, step) == *(const uint32_t *)step->initial;
    if (bough_kind_is_plain(step->kind))
        return memcmp(value, step->initial, bough_kind_size(step->kind)) == 0;
    void *pointer = *(void *const *)value;
    if (!pointer) return true;
    if (step->kind == BOUGH_KIND_TEXT) return !*(char *)pointer;
    if (step->kind == BOUGH_KIND_WEAK) return !note_of(writer, bough_weak_target(pointer));
    if (step->kind != BOUGH_KIND_LIST)
        return step->kind == BOUGH_KIND_WEAK_LIST && !bough_list_size(value);
    for (size_t i = 0; i < bough_list_size(value); i++)
        if (note_of(writer, bough_list_item(value, i))) return false;
    return true;
}

static void emit_ref_inside(Writer *writer, const Note *proxy) {
    const BoughInstanceLink *link = proxy->stands_for;
    const char *const pairs[][2] = {
        {"node", link->node || link->part || link->clip ? link->node : ""},
        {"part", link->part},
        {"clip", link->clip}};
    bough_emit_mapping(writer->emitter, BOUGH_IN_LINE);
    emit_id(writer, "ref", proxy->instance, note_of(writer, proxy->instance));
    for (size_t i = 0; i < BOUGH_COUNT_OF(pairs); i++) {
        if (!pairs[i][1]) continue;
        bough_emit_text(writer->emitter, pairs[i][0]);
        bough_emit_text(writer->emitter, pairs[i][1]);
    }
    if (link->original) {
        bough_emit_text(writer->emitter, "original");
        bough_emit_plain(writer->emitter, &(BoughField){.kind = BOUGH_KIND_BOOL}, &link->original);
    }
    bough_emit_mapping_end(writer->emitter);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_INLINE
static void emit_object(Writer *writer, BoughObject *object, bool with_type, size_t depth);

static void emit_link(Writer *writer, const BoughField *field, BoughObject *target, size_t depth) {
    Note *note = note_of(writer, target);
    if (!note) {
        bough_emit_null(writer->emitter);
        return;
    }
    if (note->stands_for) {
        emit_ref_inside(writer, note);
        return;
    }
    if (!note->placed && belongs_here(writer, field, target)) {
        note->placed = true;
        bool implied = field->flags & BOUGH_FIELD_IMPLIED && target->type == field->target;
        if (depth < DEEPEST_INLINE) {
            emit_object(writer, target, !implied, depth + 1);
            return;
        }
        note->needs_id = true;
        if (!BOUGH_PUSH(writer->moved, target)) fail_memory(writer);
    }
    bough_emit_mapping(writer->emitter, BOUGH_IN_LINE);
    emit_id(writer, "ref", target, note);
    bough_emit_mapping_end(writer->emitter);
}

static void emit_setting(Writer *writer, const BoughSetting *setting, size_t depth) {
    BoughLinks links = bough_links(setting, bough_setting_list(setting));
    bough_emit_text(writer->emitter, bough_name(setting));
    if (!links.count && !writer->context->failed &&
        !bough_emit_setting_value(writer->emitter, setting, writer->context->error))
        writer->context->failed = true;
    bool is_list = links.count > 1 || (links.count && setting->is_list);
    if (is_list) bough_emit_list(writer->emitter, BOUGH_IN_BLOCK);
    // What it owns is in the same order in both its lists.
    for (size_t i = 0, owned = 0; i < links.count; i++) {
        BoughObject *target = bough_links_at(links, i);
        bool owns = target && target == bough_list_item(&setting->owned, owned);
        owned += owns;
        emit_link(writer, bough_setting_field(owns), target, depth + 1);
    }
    if (is_list) bough_emit_list_end(writer->emitter);
}

// What Bough added is written without its prefix wherever no program could take it for its own.
// A type's declaration sees to that, unless another type in the file has the bare name.
static const char *type_word(const Writer *writer, const BoughSavedType *type) {
    const char *bare = type->built_in ? bough_bare_name(type->name) : type->name;
    return bare != type->name && bough_dictionary_find(&writer->schema.by_name, bare, strlen(bare))
               ? type->name
               : bare;
}

// A field keeps its prefix in a program's type, which may gain one of that name, and beside one
// that the file declares.
static const char *field_word(const BoughSavedType *type, const BoughField *field) {
    const char *bare = bough_after_prefix(field->name, BOUGH_LIBRARY_PREFIX);
    for (; bare && type; type = type->parent) {
        if (!type->built_in) return field->name;
        for (size_t i = 0; i < type->fields.count; i++)
            if (strcmp(type->fields.items[i].field->name, bare) == 0) return field->name;
    }
    return bare ? bare : field->name;
}

static bool can_go_by_name(Writer *writer, const BoughField *field, BoughLinks items) {
    BoughDictionary names = {0};
    bool can = true;
    for (size_t i = 0; can && i < items.count; i++) {
        const Note *note = note_of(writer, items.items[i]);
        const char *name = bough_name(items.items[i]);
        can = note && !note->needs_id && !note->placed && !note->stands_for &&
              bough_has_short_form(items.items[i], field) &&
              (bough_dictionary_entry(&names, name, strlen(name)) || fail_memory(writer)) &&
              names.count > i;
    }
    bough_free(names.entries);
    return can;
}

static void emit_by_name(Writer *writer, BoughLinks items, size_t depth) {
    bough_emit_mapping(writer->emitter, BOUGH_IN_BLOCK);
    for (size_t i = 0; i < items.count; i++) {
        note_of(writer, items.items[i])->placed = true;
        const BoughField *link = bough_emit_parameter(writer->emitter, items.items[i]);
        if (link) emit_link(writer, link, bough_get_link(items.items[i], link->name), depth);
    }
    bough_emit_mapping_end(writer->emitter);
}

static void emit_value(Writer *writer, const BoughObject *object, const BoughStep *step,
                       size_t depth) {
    const BoughField *field = step->field;
    const void *value = bough_value(object, field);
    if (field->kind == BOUGH_KIND_CHOICE) {
        bough_emit_text(writer->emitter,
                        step->saved->choices.items[bough_saved_choice(object, step)]);
    } else if (bough_kind_is_plain(field->kind)) {
        bough_emit_plain(writer->emitter, field, value);
    } else if (field->kind == BOUGH_KIND_TEXT) {
        bough_emit_text(writer->emitter, *(char *const *)value);
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        emit_array(writer, field, *(BoughArray *const *)value);
    } else if (field->flags & BOUGH_FIELD_BY_NAME &&
               can_go_by_name(writer, field, bough_links(object, field))) {
        emit_by_name(writer, bough_links(object, field), depth);
    } else if (field->flags & BOUGH_FIELD_SETTINGS) {
        BoughLinks settings = bough_links(object, field);
        bough_emit_mapping(writer->emitter, BOUGH_IN_BLOCK);
        for (size_t i = 0; i < settings.count; i++) emit_setting(writer, settings.items[i], depth);
        bough_emit_mapping_end(writer->emitter);
    } else {
        BoughLinks links = bough_links(object, field);
        if (bough_kind_is_list(field->kind)) bough_emit_list(writer->emitter, BOUGH_IN_BLOCK);
        for (size_t i = 0; i < links.count && !writer->context->failed; i++)
            if (field->kind != BOUGH_KIND_LIST || note_of(writer, links.items[i]))
                emit_link(writer, field, bough_links_at(links, i), depth);
        if (bough_kind_is_list(field->kind)) bough_emit_list_end(writer->emitter);
    }
}

// What is short comes first, and what the object is parent of last.
static int rank_of(const BoughField *field) {
    if (field->flags & BOUGH_FIELD_SOLE) return 3;
    if (field->kind == BOUGH_KIND_LINK || field->kind == BOUGH_KIND_LIST) return 2;
    return field->kind == BOUGH_KIND_ARRAY;
}

static void emit_members(Writer *writer, BoughObject *object, bool with_type, size_t depth) {
    BoughWriteContext *context = writer->context;
    if (++writer->written % OBJECTS_PER_REPORT == 0)
        bough_write_progress(context,
                             (double)writer->written / (double)writer->reach.objects.count);
    BoughObject *view = context->failed ? NULL : bough_saved_view(context, object);
    if (!view) {
        context->failed = true;
        return;
    }
    const BoughSavePlan *plan = bough_save_plan(&writer->schema, object->type);
    if (!plan) { // of a record that stands outside any Instance
        context->failed = true;
        return;
    }
    if (with_type) {
        bough_emit_text(writer->emitter, "type");
        bough_emit_text(writer->emitter, type_word(writer, plan->saved));
    }
    Note *note = note_of(writer, object);
    if (note->needs_id || (context->draft && (with_type || !depth)))
        emit_id(writer, "id", object, note);
    BoughSteps steps = plan->fields[bough_parts_of(object)];
    for (int rank = 0; rank <= 3; rank++) {
        for (const BoughStep *step = steps.first; step < steps.end; step++) {
            if (rank_of(step->field) != rank || is_left_out(writer, view, step)) continue;
            bough_emit_text(writer->emitter, field_word(plan->saved, step->field));
            emit_value(writer, view, step, depth);
        }
    }
    bough_free_saved_view(view, object);
}

static void emit_object(Writer *writer, BoughObject *object, bool with_type, size_t depth) {
    bough_emit_mapping(writer->emitter, BOUGH_IN_BLOCK);
    const char *file = bough_draft_file(writer->context, object);
    if (file) {
        bough_emit_text(writer->emitter, "file");
        bough_emit_text(writer->emitter, file);
        emit_id(writer, "id", object, note_of(writer, object));
    } else {
        emit_members(writer, object, with_type, depth);
    }
    bough_emit_mapping_end(writer->emitter);
}
// NOLINTEND(misc-no-recursion)

static bool has_field_like_file_key(const BoughType *type) {
    BoughFieldSet fields = type->runtime->fields;
    for (size_t i = 0; i < fields.count; i++)
        if (bough_is_file_key(bough_bare_name(fields.items[i]->name))) return true;
    return false;
}

static void emit_file(Writer *writer, BoughObject *top) {
    BoughEmitter *emitter = writer->emitter;
    bough_emit_mapping(emitter, writer->context->draft ? BOUGH_IN_LINE : BOUGH_IN_BLOCK);
    bough_emit_text(emitter, "bough");
    bough_emit_whole(emitter, BOUGH_FORMAT_VERSION);
    if (!bough_emit_declarations(emitter, &writer->schema)) writer->context->failed = true;
    Note *note = &writer->notes[0];
    note->placed = true;
    if (has_field_like_file_key(top->type)) {
        note->needs_id = true;
        emit_id(writer, "ref", top, note);
        if (!BOUGH_PUSH(writer->moved, top)) fail_memory(writer);
    } else {
        emit_members(writer, top, strcmp(bough_type_name(top->type), BOUGH_USUAL_TOP_TYPE) != 0, 0);
    }
    if (writer->moved.count) {
        bough_emit_text(emitter, "objects");
        bough_emit_list(emitter, BOUGH_IN_BLOCK);
        for (size_t i = 0; i < writer->moved.count; i++)
            emit_object(writer, writer->moved.items[i], true, 1);
        bough_emit_list_end(emitter);
    }
    bough_emit_mapping_end(emitter);
}

bool bough_write_yaml(BoughWriteContext *context, BoughObject *top) {
    Writer writer = {.context = context};
    bool ok = bough_save_schema_start(&writer.schema, context, top) && count_uses(&writer, top) &&
              (writer.emitter = bough_emitter_new(context));
    if (ok) {
        emit_file(&writer, top);
        ok = bough_emitter_close(writer.emitter);
    }
    for (size_t i = 0; writer.notes && i < writer.reach.objects.count; i++)
        bough_free(writer.notes[i].id);
    bough_free(writer.notes);
    bough_free(writer.stems.entries);
    bough_free(writer.repeats.items);
    bough_free(writer.moved.items);
    bough_array_catalog_free(&writer.catalog);
    bough_reach_free(&writer.reach);
    bough_save_schema_free(&writer.schema);
    return ok;
}
