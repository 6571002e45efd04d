// Walks over counted links: listing what an object owns, and refusing cycles.
#include "containers/map_internal.h"
#include "containers/vector_internal.h"
#include "links_internal.h"

bool bough_reach(BoughReach *reach, BoughObject *root,
                 bool (*skip)(const BoughObject *object, void *context), void *context) {
    BOUGH_VECTOR(BoughObject *) stack = {0};
    bool ok = BOUGH_PUSH(stack, root);
    while (ok && stack.count) {
        BoughObject *object = stack.items[--stack.count];
        if (bough_map_find(&reach->positions, object) || (skip && skip(object, context))) continue;
        BoughMapEntry *entry = bough_map_entry(&reach->positions, object);
        ok = entry && BOUGH_PUSH(reach->objects, object);
        if (ok) entry->number = reach->objects.count;
        BoughFieldSet owning = object->type->runtime->owning;
        for (size_t f = owning.count; ok && f--;) {
            if (!bough_kind_is_counted(owning.items[f]->kind)) continue;
            BoughLinks links = bough_links(object, owning.items[f]);
            for (size_t i = links.count; ok && i--;) ok = BOUGH_PUSH(stack, links.items[i]);
        }
    }
    bough_free(stack.items);
    return ok;
}

void bough_reach_free(BoughReach *reach) {
    bough_free(reach->objects.items);
    bough_free(reach->positions.entries);
    *reach = (BoughReach){0};
}

typedef enum Verdict {
    NO_CYCLE,
    CYCLE,
    UNDECIDED,
    NO_MEMORY
} Verdict;

// While each object on the way has only its sole owner, that chain is all that reaches `owner`.
static Verdict search_up(const BoughObject *owner, const BoughObject *target, size_t budget) {
    for (; budget; budget--) {
        if (owner == target) return CYCLE;
        if (owner->flags & BOUGH_FLAG_SHARED) break;
        BoughObject **slot = bough_owner_slot(owner);
        if (!slot || !*slot) return NO_CYCLE;
        owner = *slot;
    }
    return UNDECIDED;
}

static bool out_of_budget(const BoughObject *object, void *context) {
    (void)object;
    size_t *budget = context;
    return *budget == 0 || --*budget == 0;
}

static Verdict search_down(const BoughObject *owner, BoughObject *target, size_t budget) {
    BoughReach reach = {0};
    Verdict verdict = NO_MEMORY;
    if (bough_reach(&reach, target, out_of_budget, &budget))
        verdict = bough_map_find(&reach.positions, owner) ? CYCLE : budget ? NO_CYCLE : UNDECIDED;
    bough_reach_free(&reach);
    return verdict;
}

static bool owns_nothing(const BoughObject *object) {
    BoughFieldSet owning = object->type->runtime->owning;
    for (size_t f = 0; f < owning.count; f++) {
        if (bough_kind_is_counted(owning.items[f]->kind) &&
            bough_link_count(object, owning.items[f]))
            return false;
    }
    return true;
}

// Searches from both ends by turns, so that an edit costs no more than the shorter search and a
// long chain can be built from either end in linear time.
bool bough_check_no_cycle(BoughObject *owner, BoughObject *target, BoughError *error) {
    Verdict verdict = UNDECIDED;
    for (size_t budget = 32; verdict == UNDECIDED; budget *= 4) {
        verdict = search_up(owner, target, budget);
        if (verdict == UNDECIDED)
            verdict = owns_nothing(target) ? NO_CYCLE : search_down(owner, target, budget);
    }
    if (verdict == NO_MEMORY) return bough_fail_memory(error);
    if (verdict == NO_CYCLE) return true;
    bough_fail(error, BOUGH_ERROR_INVALID, "it cannot be put below itself");
    return bough_error_in_object(error, target);
}
