#include "clone.h"

#include "array_internal.h"
#include "containers/map_internal.h"
#include "links_internal.h"

#include <string.h>

typedef struct Cloner {
    BoughReach originals;
    BoughObject **copies;     // parallel to originals.objects
    const BoughObject *start; // copied even if it is a resource
} Cloner;

static bool is_shared_resource(const BoughObject *object, void *context) {
    return object->type->runtime->resource && object != ((Cloner *)context)->start;
}

// Adds the owned resources that weak links point to, and what those own in turn.
static bool add_weak_targets(Cloner *cloner, const BoughReach *owned) {
    for (size_t at = 0; at < cloner->originals.objects.count; at++) {
        const BoughObject *object = cloner->originals.objects.items[at];
        BoughFieldSet owning = object->type->runtime->owning;
        for (size_t f = 0; f < owning.count; f++) {
            if (!bough_kind_is_weak(owning.items[f]->kind)) continue;
            BoughLinks links = bough_links(object, owning.items[f]);
            for (size_t i = 0; i < links.count; i++) {
                BoughObject *target = bough_links_at(links, i);
                if (!target || bough_map_find(&cloner->originals.positions, target) ||
                    !bough_map_find(&owned->positions, target))
                    continue;
                cloner->start = target;
                if (!bough_reach(&cloner->originals, target, is_shared_resource, cloner))
                    return false;
            }
        }
    }
    return true;
}

static bool choose_originals(Cloner *cloner, BoughObject *root, bool share_resources) {
    if (!share_resources) return bough_reach(&cloner->originals, root, NULL, NULL);
    BoughReach owned = {0};
    cloner->start = root;
    bool ok = bough_reach(&owned, root, NULL, NULL) &&
              bough_reach(&cloner->originals, root, is_shared_resource, cloner) &&
              add_weak_targets(cloner, &owned);
    bough_reach_free(&owned);
    return ok;
}

static bool copy_links(const Cloner *cloner, BoughObject *copy, const BoughField *field,
                       BoughLinks links) {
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
    if ((field->flags & (BOUGH_FIELD_COLD | BOUGH_FIELD_NAME)) == BOUGH_FIELD_COLD &&
        !bough_cold_if_made(original))
        return true;
    if (bough_kind_is_link(field->kind))
        return copy_links(cloner, copy, field, bough_links(original, field));
    const void *from = bough_value(original, field);
    void *to = bough_value_to_write(copy, field);
    if (!to) return false;
    if (field->kind == BOUGH_KIND_ARRAY) {
        *(BoughArray **)to = bough_array_retain(*(BoughArray *const *)from);
    } else if (field->kind == BOUGH_KIND_TEXT) {
        const char *text = *(char *const *)from;
        return !text || (*(char **)to = bough_field_text_new(field, text, strlen(text)));
    } else {
        memcpy(to, from, bough_kind_size(field->kind));
    }
    return true;
}

void *bough_clone(const void *object, const BoughCloneOptions *options, BoughError *error) {
    Cloner cloner = {0};
    bool ok = choose_originals(&cloner, (BoughObject *)object, options && options->share_resources);
    BoughObject **originals = cloner.originals.objects.items;
    size_t count = cloner.originals.objects.count, made = 0;
    ok = ok && (cloner.copies = bough_allocate(count, sizeof *cloner.copies));
    for (; ok && made < count; made++)
        ok = (cloner.copies[made] = bough_instantiate(originals[made]->type));
    for (size_t i = 0; ok && i < count; i++) {
        BoughFieldSet fields = originals[i]->type->runtime->fields;
        for (size_t f = 0; ok && f < fields.count; f++)
            ok = copy_field(&cloner, cloner.copies[i], originals[i], fields.items[f]);
    }
    void *result = ok ? bough_retain(cloner.copies[0]) : NULL;
    for (size_t i = 0; i < made; i++) bough_release(cloner.copies[i]);
    bough_free(cloner.copies);
    bough_reach_free(&cloner.originals);
    if (!ok) bough_fail_memory(error);
    return result;
}
