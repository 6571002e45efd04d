// Links the objects of a text file: looks up ids, refuses cycles, and has every object checked.
#include "read_internal.h"

#include "../../object/access.h"
#include "../../object/containers/vector_internal.h"
#include "../../object/text.h"

typedef BoughTextReader Reader;

enum {
    UNVISITED,
    ON_PATH,
    DONE
};

static bool look_up(Reader *reader, BoughTextLink *link) {
    const BoughYaml *ref = link->ref;
    const BoughDictionaryEntry *entry = bough_dictionary_find(&reader->ids, ref->text, ref->count);
    if (entry) return (link->target = entry->number) != 0;
    BoughSuggestion suggestion = {.word = ref->text};
    for (size_t i = 0; i < reader->id_names.count; i++)
        bough_suggest(&suggestion, reader->id_names.items[i]);
    if (suggestion.best)
        return bough_yaml_fail(ref, reader->error, "no object has the id '%s'; did you mean '%s'?",
                               ref->text, suggestion.best);
    return bough_yaml_fail(ref, reader->error, "no object has the id '%.200s'", ref->text);
}

static bool describe_link(Reader *reader, const BoughYaml *ref, BoughInstanceLink *record) {
    BOUGH_YAML_EACH_KEY (key, ref) {
        if (strcmp(key->text, "ref") == 0) continue;
        const BoughField *field = bough_type_field(BOUGH_TYPE(BoughInstanceLink), key->text, NULL);
        const BoughYaml *value = bough_yaml_follow(key + 1);
        void *member = bough_value_to_write(record, field);
        if (!(field->kind == BOUGH_KIND_TEXT
                  ? bough_read_text_value(value, key->text, member, reader->error)
                  : bough_read_plain(value, field, member, reader->error)))
            return false;
    }
    return true;
}

// What is in an Instance is not there until the graph is unpacked.
static bool add_proxy(Reader *reader, BoughTextLink *link) {
    const BoughYaml *ref = bough_yaml_follow(link->node);
    BoughObject *instance = reader->objects.items[link->target - 1].object;
    if (!link->field || !bough_instancing.type || !bough_is(instance, bough_instancing.type))
        return bough_yaml_fail(ref, reader->error,
                               "only a field can link to what is inside an object, and only inside "
                               "an Instance; '%.200s' is a %s",
                               link->ref->text, bough_type_name(instance->type));
    if (!bough_read_charge_objects(reader->context, 2)) return false;
    if (!BOUGH_RESERVE(reader->objects, reader->objects.count + 2) ||
        !bough_type_prepare(link->field->target, reader->error))
        return bough_fail_memory(reader->error);
    BoughObject *made[] = {bough_object_new(BOUGH_TYPE(BoughInstanceLink), NULL),
                           bough_instantiate(link->field->target)};
    for (size_t i = 0; i < BOUGH_COUNT_OF(made); i++)
        reader->objects.items[reader->objects.count++] =
            (BoughTextObject){ref, made[i], .visit = DONE, .included = true, .reached = true};
    link->target = reader->objects.count;
    reader->has_proxies = true;
    if (!made[0] || !made[1]) return bough_fail_memory(reader->error);
    return describe_link(reader, ref, (BoughInstanceLink *)made[0]) &&
           bough_set_link(made[0], "proxy", made[1], reader->error) &&
           bough_append_link_quietly(instance, bough_instancing.links, made[0], reader->error);
}

typedef struct Visit {
    BoughTextObject *object;
    size_t next_link;
} Visit;

// Depth first through counted links. This comes before linking, as a cycle could never be freed.
static bool search(Reader *reader, BoughTextObject *start, bool from_top) {
    BOUGH_VECTOR(Visit) path = {0};
    bool ok = true;
    for (BoughTextObject *next = start; ok && (next || path.count);) {
        if (next) {
            next->visit = ON_PATH;
            next->reached = from_top;
            ok = BOUGH_PUSH(path, (Visit){next, next->first_link}) ||
                 bough_fail_memory(reader->error);
            next = NULL;
            continue;
        }
        Visit *last = &path.items[path.count - 1];
        if (last->next_link == last->object->link_end) {
            last->object->visit = DONE;
            path.count--;
            continue;
        }
        const BoughTextLink *link = &reader->links.items[last->next_link++];
        if (!link->target || (bough_kind_is_weak(link->field->kind) && !link->owns)) continue;
        BoughTextObject *target = &reader->objects.items[link->target - 1];
        if (target->visit == UNVISITED) next = target;
        if (target->visit != ON_PATH) continue;
        bough_yaml_fail(link->node, reader->error, "it cannot be put below itself");
        ok = bough_error_in_object(reader->error, target->object);
    }
    bough_free(path.items);
    return ok;
}

// A Setting does not own what it names, but the field that it is for may.
static bool search_from_settings(Reader *reader) {
    for (size_t i = 0; i < reader->links.count; i++) {
        const BoughTextLink *link = &reader->links.items[i];
        if (!link->target || link->field != bough_setting_field(false)) continue;
        BoughTextObject *target = &reader->objects.items[link->target - 1];
        if (target->visit == UNVISITED && !search(reader, target, true)) return false;
    }
    return true;
}

static bool search_all(Reader *reader, BoughTextObject *top) {
    if (!search(reader, top, true) || !search_from_settings(reader)) return false;
    const BoughTextObject *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < reader->objects.count; i++) {
        BoughTextObject *each = &reader->objects.items[i];
        if (each->visit == UNVISITED && !search(reader, each, false)) return false;
        if (!each->reached && !count++) first = each;
    }
    if (first)
        bough_read_warn(reader->context,
                        "line %u: nothing owns this %s, so it is left out (%zu in all)",
                        first->node->line, bough_type_name(first->object->type), count);
    return true;
}

static bool store_links(Reader *reader, const BoughTextObject *owner) {
    for (size_t i = owner->first_link; i < owner->link_end; i++) {
        const BoughTextLink *link = &reader->links.items[i];
        BoughObject *target = link->target ? reader->objects.items[link->target - 1].object : NULL;
        if (!bough_append_link_quietly(link->dropped ? owner->dropped : owner->object, link->field,
                                       target, reader->error) ||
            (link->owns && !bough_append_link_quietly(owner->object, bough_setting_field(true),
                                                      target, reader->error)))
            return bough_advise_on_target(owner->object, link->field, target, reader->error) ||
                   bough_yaml_blame(link->node, reader->error);
        if (target && !bough_kind_is_weak(link->field->kind))
            reader->objects.items[link->target - 1].owner =
                (size_t)(owner - reader->objects.items) + 1;
    }
    return true;
}

// The clips of included scenes join the top scene's, so that they can still be played.
static bool adopt_clips(Reader *reader, BoughObject *top) {
    const BoughField *own = bough_type_field(top->type, "clips", NULL);
    for (size_t i = 0; own && i < reader->scenes.count; i++) {
        const BoughObject *scene = reader->scenes.items[i];
        if (bough_type_field(scene->type, "clips", NULL) != own) continue;
        BoughLinks clips = bough_links(scene, own);
        for (size_t j = 0; j < clips.count; j++)
            if (!bough_append_link_quietly(top, own, clips.items[j], reader->error)) return false;
    }
    return true;
}

// Weak links to what is let go become null, and only then can objects be checked.
static void let_go(Reader *reader, bool of_all) {
    for (size_t i = 0; i < reader->objects.count; i++) {
        BoughTextObject *each = &reader->objects.items[i];
        if (each->reached && !of_all) continue;
        bough_release(each->object);
        each->object = NULL;
    }
    for (; reader->scenes.count; reader->scenes.count--)
        bough_release(reader->scenes.items[reader->scenes.count - 1]);
}

static const BoughObject *owner_of(const Reader *reader, const BoughTextObject *made) {
    return made->owner ? reader->objects.items[made->owner - 1].object : NULL;
}

// From the last, so that what is at fault is mostly met before its owner and gets its own line.
static bool validate_each(Reader *reader) {
    for (size_t i = reader->objects.count; i--;) {
        const BoughTextObject *each = &reader->objects.items[i];
        if (each->object && !each->included && !bough_validate_one(each->object, reader->error))
            return bough_advise_on_object(each->object, owner_of(reader, each), reader->error) ||
                   bough_yaml_blame(each->node, reader->error);
    }
    for (size_t i = 0; i < reader->objects.count; i++) {
        const BoughTextObject *each = &reader->objects.items[i];
        if (each->object && !each->included)
            bough_doubt_object(&reader->doubts, each->node, each->object, owner_of(reader, each));
    }
    return true;
}

static bool unpack(Reader *reader, BoughObject *top) {
    BoughMap lines = {0};
    if (!bough_map_reserve(&lines, reader->objects.count)) return bough_fail_memory(reader->error);
    for (size_t i = 0; i < reader->objects.count; i++)
        bough_map_entry(&lines, reader->objects.items[i].object)->number =
            reader->objects.items[i].node->line;
    bool ok = bough_instancing.unpack(reader->context, top, &lines);
    bough_free(lines.entries);
    return ok;
}

static bool charge(Reader *reader) {
    if (bough_schema_charge(&reader->schema)) return true;
    const void *refused = reader->context->totals->refused;
    for (size_t i = 0; refused && i < reader->objects.count; i++)
        if (reader->objects.items[i].object == refused)
            return bough_yaml_blame(reader->objects.items[i].node, reader->error);
    return false;
}

void *bough_link_text_objects(Reader *reader) {
    for (size_t i = 0; i < reader->links.count; i++) {
        BoughTextLink *link = &reader->links.items[i];
        if (link->ref &&
            !(look_up(reader, link) && (!link->goes_inside || add_proxy(reader, link))))
            return NULL;
    }
    BoughTextObject *first = &reader->objects.items[reader->links.items[0].target - 1];
    if (!search_all(reader, first)) return NULL;
    for (size_t i = 0; i < reader->objects.count; i++)
        if (!store_links(reader, &reader->objects.items[i])) return NULL;
    if (bough_read_is_forecast(reader->context)) return bough_retain(first->object);
    bool migrates = reader->schema.migrations.count;
    if (!adopt_clips(reader, first->object) || !bough_schema_complete(&reader->schema)) return NULL;
    bool packed = reader->has_proxies || bough_schema_has_instances(&reader->schema);
    if (packed && !unpack(reader, first->object)) return NULL;
    if (reader->context->form && !bough_note_text_form(reader)) return NULL;
    if (!charge(reader)) return NULL;
    // Migration may have changed which objects there are.
    BoughObject *top = bough_retain(first->object);
    let_go(reader, migrates);
    if ((migrates || validate_each(reader)) &&
        (!(migrates || packed) || bough_validate(top, reader->error)))
        return top;
    bough_release(top);
    return NULL;
}
