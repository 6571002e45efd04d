// Links the objects of a text file: looks up ids, refuses cycles, and has every object checked.
#include "read_internal.h"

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
        if (!link->target || bough_kind_is_weak(link->field->kind)) continue;
        BoughTextObject *target = &reader->objects.items[link->target - 1];
        if (target->visit == UNVISITED) next = target;
        if (target->visit != ON_PATH) continue;
        bough_yaml_fail(link->node, reader->error, "it cannot be put below itself");
        ok = bough_error_in_object(reader->error, target->object);
    }
    bough_free(path.items);
    return ok;
}

static bool search_all(Reader *reader, BoughTextObject *top) {
    if (!search(reader, top, true)) return false;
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
                                       target, reader->error))
            return bough_yaml_blame(link->node, reader->error);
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

// From the last, so that what is at fault is mostly met before its owner and gets its own line.
static bool validate_each(Reader *reader) {
    for (size_t i = reader->objects.count; i--;) {
        const BoughTextObject *each = &reader->objects.items[i];
        if (each->object && !each->included && !bough_validate_one(each->object, reader->error))
            return bough_yaml_blame(each->node, reader->error);
    }
    return true;
}

void *bough_link_text_objects(Reader *reader) {
    for (size_t i = 0; i < reader->links.count; i++)
        if (reader->links.items[i].ref && !look_up(reader, &reader->links.items[i])) return NULL;
    BoughTextObject *first = &reader->objects.items[reader->links.items[0].target - 1];
    if (!search_all(reader, first)) return NULL;
    for (size_t i = 0; i < reader->objects.count; i++)
        if (!store_links(reader, &reader->objects.items[i])) return NULL;
    bool migrates = reader->schema.migrations.count;
    if (!adopt_clips(reader, first->object) || !bough_schema_complete(&reader->schema)) return NULL;
    // Migration may have changed which objects there are.
    BoughObject *top = bough_retain(first->object);
    let_go(reader, migrates);
    if (migrates ? bough_validate(top, reader->error) : validate_each(reader)) return top;
    bough_release(top);
    return NULL;
}
