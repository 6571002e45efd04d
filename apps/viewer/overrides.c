// An instance's `parts` are its copies of those of its source, place by place. All is compared as
// it is authored, since the shown scene is posed.
#include "overrides.h"

#include "authoring.h"
#include "placing.h"
#include "relinking.h"
#include "viewer.h"

#include <string.h>

// An authored instance, with its parts by their addresses.
typedef struct Parts {
    const void *instance, *source;
    BoughMap places; // from a copy or an original to its place, plus one
} Parts;

static void *original_at(const Parts *parts, size_t place) {
    return bough_list_at(parts->source, "parts", place);
}

static void *copy_at(const Parts *parts, size_t place) {
    return bough_list_at(parts->instance, "parts", place);
}

static size_t place_of(const Parts *parts, const void *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&parts->places, object) : NULL;
    return entry ? entry->number - 1 : SIZE_MAX;
}

static void note_place(Parts *parts, const void *object, size_t place) {
    BoughMapEntry *entry = object ? bough_map_entry(&parts->places, object) : NULL;
    if (entry) entry->number = place + 1;
}

static Parts list_parts(const void *instance) {
    Parts parts = {instance, bough_get_link(instance, "loaded"), {0}};
    for (size_t i = 0, count = parts.source ? bough_list_count(instance, "parts") : 0; i < count;
         i++) {
        note_place(&parts, original_at(&parts, i), i);
        note_place(&parts, copy_at(&parts, i), i);
    }
    return parts;
}

// The outermost instance comes first, since the file that is open has no other's changes. Free
// `places`.
static Parts parts_holding(const Document *document, const BoughNode *node, const void *authored) {
    Parts found = {0};
    for (const BoughNode *at = twin_of(document, node); at; at = bough_node_parent(at)) {
        if (!bough_is(at, BOUGH_TYPE(BoughInstance))) continue;
        Parts parts = list_parts(at);
        bool holds = at == authored || place_of(&parts, authored) != SIZE_MAX;
        bough_free(holds ? found.places.entries : parts.places.entries);
        if (holds) found = parts;
    }
    return found;
}

BoughNode *instance_holding(Document *document, const BoughNode *node, const void *object) {
    Parts parts = parts_holding(document, node, twin_of(document, object));
    bough_free(parts.places.entries);
    return twin_of(document, parts.instance);
}

// NULL unless `object` is the instance's own copy of something.
static const void *original_of(const Parts *parts, const void *object) {
    size_t place = place_of(parts, object);
    const void *original = place == SIZE_MAX ? NULL : original_at(parts, place);
    return original != object ? original : NULL;
}

// What a link to `original` should lead to in the instance.
static void *expected_for(const Parts *parts, void *original) {
    size_t place = place_of(parts, original);
    void *copy = place == SIZE_MAX ? NULL : copy_at(parts, place);
    return copy ? copy : original;
}

static bool field_differs(const Parts *parts, const void *copy, const BoughField *field) {
    const void *original = original_of(parts, copy);
    if (!original || is_bookkeeping(field)) return false;
    if (field->kind == BOUGH_KIND_ARRAY &&
        bough_get_array(copy, field->name) == bough_get_array(original, field->name))
        return false;
    if (!holds_links(field)) {
        Value now = {0}, before = {0};
        bool differs = value_read(copy, field, &now, NULL) &&
                       value_read(original, field, &before, NULL) && !values_equal(&now, &before);
        bough_free(now.bytes);
        bough_free(before.bytes);
        return differs;
    }
    size_t count = bough_list_count(original, field->name);
    for (size_t i = 0; i < count; i++)
        if (bough_list_at(copy, field->name, i) !=
            expected_for(parts, bough_list_at(original, field->name, i)))
            return true;
    return count != bough_list_count(copy, field->name);
}

// The object and its own parts other than nodes; for the instance itself, all its parts.
static Pointers scope_of(const Parts *parts, void *object) {
    Pointers scope = {0};
    for (size_t i = 0; object == parts->instance && i < bough_list_count(object, "parts"); i++)
        if (copy_at(parts, i)) (void)BOUGH_PUSH(scope, copy_at(parts, i));
    if (object == parts->instance || !BOUGH_PUSH(scope, object)) return scope;
    for (size_t i = 0; i < scope.count; i++)
        for (LinkWalk walk = {.object = scope.items[i]}; next_link(&walk);)
            if (is_counted(walk.field) && !bough_is(walk.target, BOUGH_TYPE(BoughNode)) &&
                original_of(parts, walk.target) && index_in(&scope, walk.target) == scope.count)
                (void)BOUGH_PUSH(scope, walk.target);
    return scope;
}

static bool any_differs(const Parts *parts, void *object) {
    Pointers scope = scope_of(parts, object);
    bool differs = false;
    for (size_t i = 0; !differs && i < scope.count; i++) {
        const BoughType *type = bough_type_of(scope.items[i]);
        for (size_t f = 0; !differs && f < bough_type_field_count(type); f++)
            differs = field_differs(parts, scope.items[i], bough_type_field_at(type, f));
    }
    bough_free(scope.items);
    return differs;
}

// Bit 0 is for the whole, and one of the next is for each field. The last bit says that it is
// known.
static size_t changed_bits(const Document *document, const BoughNode *node, void *authored) {
    Parts parts = parts_holding(document, node, authored);
    size_t bits = ~(SIZE_MAX >> 1) | (parts.instance && any_differs(&parts, authored));
    const BoughType *type = bough_type_of(authored);
    for (size_t f = 0; bits & 1 && f < bough_type_field_count(type) && f + 2 < 8 * sizeof bits; f++)
        if (field_differs(&parts, authored, bough_type_field_at(type, f))) bits |= (size_t)2 << f;
    bough_free(parts.places.entries);
    return bits;
}

// The panels ask at every pass, so the answers are kept until the next edit.
bool is_overridden(Document *document, const BoughNode *node, const void *object,
                   const BoughField *field) {
    void *authored = twin_of(document, object);
    if (document->overrides_at != document->revision) bough_map_clear(&document->overrides);
    document->overrides_at = document->revision;
    BoughMapEntry *known = authored && document->instances.count
                               ? bough_map_entry(&document->overrides, authored)
                               : NULL;
    if (!known) return false;
    if (!known->number) known->number = changed_bits(document, node, authored);
    const BoughType *type = bough_type_of(object);
    for (size_t f = 0; field && f < bough_type_field_count(type) && f + 2 < 8 * sizeof(size_t); f++)
        if (bough_type_field_at(type, f) == field) return known->number >> (f + 1) & 1;
    return !field && known->number & 1;
}

static bool set_part(Document *document, const Parts *parts, size_t place, void *shown,
                     BoughError *error) {
    const void *instance = twin_of(document, parts->instance);
    LinkWalk link = {instance, bough_type_field(bough_type_of(instance), "parts", NULL),
                     .index = place};
    return edit_replace(document, &link, shown, error);
}

// Copies a part that was removed, with those below it that are gone too.
static bool bring_back(Document *document, Parts *parts, void *original, BoughError *error) {
    void *copy = bough_clone(original, &(BoughCloneOptions){.share_resources = true}, error);
    BoughMap copies = {0};
    bool ok = copy && map_clone(&copies, original, copy, error) &&
              document_adopt(document, bough_retain(copy), error);
    for (size_t i = 0, count = bough_list_count(parts->instance, "parts"); ok && i < count; i++) {
        const BoughMapEntry *entry =
            original_at(parts, i) ? bough_map_find(&copies, original_at(parts, i)) : NULL;
        if (!entry || copy_at(parts, i)) continue;
        ok = set_part(document, parts, i, twin_of(document, entry->pointer), error);
        note_place(parts, entry->pointer, i);
    }
    bough_release(copy);
    bough_free(copies.entries);
    return ok;
}

static bool revert_links(Document *document, Parts *parts, void *copy, const BoughField *field,
                         BoughError *error) {
    const void *original = original_of(parts, copy);
    void *shown = twin_of(document, copy);
    bool ok = true;
    for (size_t i = is_list(field) ? bough_list_count(copy, field->name) : 0; ok && i--;)
        ok = edit_remove_at(document, shown, field->name, i, error);
    for (size_t i = 0; ok && i < bough_list_count(original, field->name); i++) {
        void *wanted = bough_list_at(original, field->name, i);
        if (field->flags & BOUGH_FIELD_SOLE && wanted && expected_for(parts, wanted) == wanted)
            ok = bring_back(document, parts, wanted, error);
        wanted = twin_of(document, expected_for(parts, wanted));
        BoughNode *elsewhere = is_counted(field) && bough_is(wanted, BOUGH_TYPE(BoughNode))
                                   ? bough_node_parent(wanted)
                                   : NULL;
        ok = ok && (!elsewhere || edit_remove(document, elsewhere, "children", wanted, error)) &&
             (is_list(field) ? edit_insert(document, shown, field->name, i, wanted, error)
                             : edit_link(document, shown, field->name, wanted, error));
    }
    bool should_be_empty = !is_list(field) && !bough_get_link(original, field->name);
    return ok && (!should_be_empty || edit_link(document, shown, field->name, NULL, error));
}

static bool revert_field(Document *document, Parts *parts, void *copy, const BoughField *field,
                         BoughError *error) {
    if (!field_differs(parts, copy, field)) return true;
    if (holds_links(field)) return revert_links(document, parts, copy, field, error);
    Value value;
    bool ok = value_read(original_of(parts, copy), field, &value, error) &&
              edit_value(document, twin_of(document, copy), field->name, value, error);
    bough_free(value.bytes);
    return ok;
}

// Twice, since what is brought back has links to mend, and is what other links led to.
static bool revert_all(Document *document, Parts *parts, void *object, BoughError *error) {
    bool ok = true;
    for (int pass = 0; ok && pass < 2; pass++) {
        Pointers scope = scope_of(parts, object);
        for (size_t i = 0; ok && i < scope.count; i++) {
            const BoughType *type = bough_type_of(scope.items[i]);
            for (size_t f = 0; ok && f < bough_type_field_count(type); f++)
                ok = revert_field(document, parts, scope.items[i], bough_type_field_at(type, f),
                                  error);
        }
        bough_free(scope.items);
    }
    return ok;
}

void revert(Viewer *viewer, void *object, const BoughField *field) {
    Document *document = viewer->document;
    void *authored = twin_of(document, object);
    Parts parts = parts_holding(document, viewer->selection.node, authored);
    BoughError error;
    bool ok = !parts.instance || ((field ? revert_field(document, &parts, authored, field, &error)
                                         : revert_all(document, &parts, authored, &error)) &&
                                  cut_loose_links(document, &error));
    bough_free(parts.places.entries);
    history_name_step(document, "Revert %s", label_of(object));
    finish_edit(viewer, object, ok, &error);
}

bool note_own_part(Document *document, const BoughNode *node, const void *shared, void *own,
                   BoughError *error) {
    const void *authored = twin_of(document, shared);
    Parts parts = parts_holding(document, node, authored);
    size_t place = place_of(&parts, authored);
    Holdings in_source = {0};
    bool is_sole = place != SIZE_MAX && !copy_at(&parts, place) &&
                   list_holdings(&in_source, bough_get_link(parts.source, "scene")) &&
                   holding_of(&in_source, authored) && holding_of(&in_source, authored)->links == 1;
    bool ok = !is_sole || set_part(document, &parts, place, own, error);
    free_holdings(&in_source);
    bough_free(parts.places.entries);
    return ok;
}

void change_source(Viewer *viewer, BoughNode *instance, const char *path) {
    Document *document = viewer->document;
    BoughLoadOptions options = viewer->options->load;
    options.sources = document->sources;
    BoughError error;
    BoughNode *parent = bough_node_parent(instance), *fresh = NULL;
    size_t place = place_among_siblings(instance);
    bool ok = may_take_out(viewer, instance, &error) &&
              edit_text(document, instance, "source", path, &error) &&
              (fresh = document_adopt(
                   document, bough_clone_reloaded(twin_of(document, instance), &options, &error),
                   &error)) &&
              edit_remove(document, parent, "children", instance, &error) &&
              put_node(viewer, fresh, parent, place, &error) &&
              redirect_links(document, instance, fresh, &error);
    history_name_step(document, "Change the source of %s", label_of(instance));
    if (ok) select_node(viewer, fresh);
    if (!finish_edit(viewer, NULL, ok, &error) && parent) select_node(viewer, instance);
}
