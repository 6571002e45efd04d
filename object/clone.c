#include "clone.h"

#include "array_internal.h"
#include "containers/map_internal.h"
#include "links_internal.h"

#include <string.h>

typedef struct Cloner {
    BoughReach originals;
    BoughReach owned;         // all that the top owns, shared or not; empty until it is needed
    BoughObject **copies;     // parallel to originals.objects
    const BoughObject *start; // copied even if it is a resource
} Cloner;

static bool is_shared_resource(const BoughObject *object, void *context) {
    return object->type->runtime->resource && object != ((Cloner *)context)->start;
}

// Adds `target`, and what it owns in turn, if the top owns it.
static bool add_if_owned(Cloner *cloner, BoughObject *target) {
    if (!target || bough_map_find(&cloner->originals.positions, target)) return true;
    BoughObject *top = cloner->originals.objects.items[0];
    if (!cloner->owned.objects.count && !bough_reach(&cloner->owned, top, NULL, NULL)) return false;
    if (!bough_map_find(&cloner->owned.positions, target)) return true;
    cloner->start = target;
    return bough_reach(&cloner->originals, target, is_shared_resource, cloner);
}

// The resources that weak links point to, or that a controller fills.
static bool add_driven_resources(Cloner *cloner) {
    for (size_t at = 0; at < cloner->originals.objects.count; at++) {
        const BoughObject *object = cloner->originals.objects.items[at];
        const BoughTypeLayout *layout = &object->type->runtime->layout;
        if (layout->overwrites && !add_if_owned(cloner, layout->overwrites(object))) return false;
        BoughFieldSet weak = bough_weak_fields(object);
        for (size_t f = 0; f < weak.count; f++) {
            BoughLinks links = bough_links(object, weak.items[f]);
            for (size_t i = 0; i < links.count; i++)
                if (!add_if_owned(cloner, bough_links_at(links, i))) return false;
        }
    }
    return true;
}

static bool choose_originals(Cloner *cloner, BoughObject *root, bool share_resources) {
    if (!share_resources) return bough_reach(&cloner->originals, root, NULL, NULL);
    cloner->start = root;
    cloner->originals.sharing = cloner->owned.sharing = true;
    return bough_reach(&cloner->originals, root, is_shared_resource, cloner) &&
           add_driven_resources(cloner);
}

static bool copy_links(const Cloner *cloner, BoughObject *copy, const BoughField *field,
                       BoughLinks links) {
    if (links.count > 1 && !(field->flags & BOUGH_FIELD_OFTEN_EQUAL)) {
        BoughList *list = bough_value_to_write(copy, field);
        if (!list || !bough_list_reserve(list, links.count)) return false;
    }
    for (size_t i = 0; i < links.count; i++) {
        BoughObject *target = bough_links_at(links, i);
        const BoughMapEntry *entry =
            target ? bough_map_find(&cloner->originals.positions, target) : NULL;
        if (entry) target = cloner->copies[entry->number - 1];
        if (!bough_append_link_quietly(copy, field, target, NULL)) return false;
    }
    return true;
}

static bool copy_field(const Cloner *cloner, BoughObject *copy, const BoughObject *original,
                       const BoughField *field) {
    const void *from = bough_value(original, field);
    if (bough_kind_is_plain(field->kind)) {
        size_t size = bough_kind_size(field->kind);
        // A default needs no cold part in the copy.
        if (field->flags & BOUGH_FIELD_COLD && memcmp(from, bough_value(copy, field), size) == 0)
            return true;
        void *to = bough_value_to_write(copy, field);
        return to && memcpy(to, from, size);
    }
    void *pointer = *(void *const *)from;
    if (!pointer) return true;
    if (bough_kind_is_link(field->kind))
        return copy_links(cloner, copy, field, bough_links(original, field));
    void **to = bough_value_to_write(copy, field);
    return to && (*to = field->kind == BOUGH_KIND_ARRAY
                            ? (void *)bough_array_retain(pointer)
                            : bough_field_text_new(field, pointer, strlen(pointer)));
}

static bool copy_fields(const Cloner *cloner, BoughObject *copy, const BoughObject *original) {
    const BoughTypeRuntime *runtime = original->type->runtime;
    copy->flags |= original->flags & BOUGH_FLAG_OVER_LIMIT;
    BoughFieldSet fields = bough_cold_if_made(original) ? runtime->fields : runtime->hot;
    for (size_t i = 0; i < fields.count; i++)
        if (!copy_field(cloner, copy, original, fields.items[i])) return false;
    return true;
}

static bool announce(const Cloner *cloner) {
    BoughObject **originals = cloner->originals.objects.items;
    const BoughTypeLayout *layout = &originals[0]->type->runtime->layout;
    for (size_t i = 0; layout->cloned && i < cloner->originals.objects.count; i++)
        if (bough_is_weakly_held(originals[i]))
            return layout->cloned(cloner->copies[0], originals[0]);
    return true;
}

static void release_all(BoughObject **objects, size_t count) {
    for (size_t i = 0; i < count; i++) bough_release(objects[i]);
}

__attribute__((flatten)) bool bough_clone_listed(const BoughReach *originals,
                                                 BoughObject **copies) {
    const Cloner cloner = {.originals = *originals, .copies = copies};
    size_t count = originals->objects.count, made = 0;
    bool ok = true;
    for (; ok && made < count; made++)
        ok = (copies[made] = bough_instantiate(originals->objects.items[made]->type));
    for (size_t i = 0; ok && i < count; i++)
        ok = copy_fields(&cloner, copies[i], originals->objects.items[i]);
    if (!ok) release_all(copies, made);
    return ok;
}

__attribute__((flatten)) void *bough_clone(const void *object, const BoughCloneOptions *options,
                                           BoughError *error) {
    Cloner cloner = {0};
    bool ok = choose_originals(&cloner, (BoughObject *)object, options && options->share_resources);
    size_t count = cloner.originals.objects.count;
    ok = ok && (cloner.copies = bough_allocate(count, sizeof *cloner.copies)) &&
         bough_clone_listed(&cloner.originals, cloner.copies);
    void *result = ok && announce(&cloner) ? bough_retain(cloner.copies[0]) : NULL;
    if (ok) release_all(cloner.copies, count);
    bough_free(cloner.copies);
    bough_reach_free(&cloner.originals);
    bough_reach_free(&cloner.owned);
    if (!result) bough_fail_memory(error);
    return result;
}
