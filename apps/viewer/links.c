#include "links.h"

#include <string.h>

bool next_link(LinkWalk *walk) {
    const BoughType *type = bough_type_of(walk->object);
    for (walk->target = NULL; !walk->target;) {
        if (walk->next < walk->count) {
            walk->index = walk->next++;
            walk->target = bough_list_at(walk->object, walk->field->name, walk->index);
            continue;
        }
        if (walk->fields_seen == bough_type_field_count(type)) return false;
        walk->field = bough_type_field_at(type, walk->fields_seen++);
        walk->next = 0;
        walk->count =
            holds_links(walk->field) ? bough_list_count(walk->object, walk->field->name) : 0;
    }
    return true;
}

bool is_counted(const BoughField *field) {
    return field->kind == BOUGH_KIND_LINK || field->kind == BOUGH_KIND_LIST;
}

bool is_bookkeeping(const BoughField *field) {
    static const char start[] = "Kept by the ";
    return field->help && strncmp(field->help, start, strlen(start)) == 0;
}

bool replace_link(const LinkWalk *walk, void *target, BoughError *error) {
    void *object = (void *)walk->object;
    const char *name = walk->field->name;
    if (!is_list(walk->field)) return bough_set_link(object, name, target, error);
    return bough_list_remove(object, name, walk->index, error) &&
           bough_list_insert(object, name, walk->index, target, error);
}

LinkWalk link_between(const void *holder, const void *object) {
    for (LinkWalk walk = {.object = holder}; holder && next_link(&walk);)
        if (walk.target == object && is_counted(walk.field)) return walk;
    return (LinkWalk){0};
}

static bool hold(Holdings *holdings, void *object, void *holder) {
    BoughMapEntry *entry = bough_map_entry(&holdings->places, object);
    if (entry && !entry->number && BOUGH_PUSH(holdings->all, (Holding){object, holder, 0}))
        entry->number = holdings->all.count;
    if (entry && entry->number) holdings->all.items[entry->number - 1].links++;
    return entry && entry->number;
}

bool list_holdings(Holdings *holdings, void *top) {
    size_t at = holdings->all.count;
    if (!hold(holdings, top, NULL)) return false;
    for (; at < holdings->all.count; at++) {
        void *holder = holdings->all.items[at].object;
        for (LinkWalk walk = {.object = holder}; next_link(&walk);)
            if (is_counted(walk.field) && !is_bookkeeping(walk.field) &&
                !hold(holdings, walk.target, holder))
                return false;
    }
    return true;
}

const Holding *holding_of(const Holdings *holdings, const void *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&holdings->places, object) : NULL;
    return entry && entry->number ? &holdings->all.items[entry->number - 1] : NULL;
}

void free_holdings(Holdings *holdings) {
    bough_free(holdings->all.items);
    bough_free(holdings->places.entries);
    *holdings = (Holdings){0};
}

// The two are gone through side by side, as far as they do not share.
bool map_clone(BoughMap *map, void *original, void *clone, BoughError *error) {
    Pointers pending = {0};
    bool ok = BOUGH_PUSH(pending, original) && BOUGH_PUSH(pending, clone);
    while (ok && pending.count) {
        void *copy = pending.items[--pending.count], *object = pending.items[--pending.count];
        if (copy == object || bough_map_find(map, object)) continue;
        BoughMapEntry *entry = bough_map_entry(map, object);
        ok = entry != NULL;
        if (entry) entry->pointer = copy;
        for (LinkWalk walk = {.object = object}; ok && next_link(&walk);)
            ok = !is_counted(walk.field) ||
                 (BOUGH_PUSH(pending, walk.target) &&
                  BOUGH_PUSH(pending, bough_list_at(copy, walk.field->name, walk.index)));
    }
    bough_free(pending.items);
    return ok || bough_fail_memory(error);
}
