// Walks over counted links: listing what an object owns, and refusing cycles.
#include "containers/map_internal.h"
#include "containers/vector_internal.h"
#include "links_internal.h"

typedef BOUGH_VECTOR(BoughObject *) Stack;

// Backwards, so that the first comes off first.
static bool push_owned(const BoughReach *reach, Stack *stack, const BoughObject *object) {
    const BoughTypeRuntime *runtime = object->type->runtime;
    bool (*shares)(const BoughObject *, const BoughField *) =
        reach->sharing ? runtime->layout.shares_field : NULL;
    BoughFieldSet counted = bough_counted_fields(object);
    for (size_t f = counted.count; f--;) {
        const BoughField *field = counted.items[f];
        if (!*(void *const *)bough_value(object, field) || (shares && shares(object, field)))
            continue;
        BoughLinks links = bough_links(object, field);
        if (!BOUGH_RESERVE(*stack, stack->count + links.count)) return false;
        for (size_t i = links.count; i--;) stack->items[stack->count++] = links.items[i];
    }
    return true;
}

// Each growth places every entry again, so a small map grows by much.
static bool make_room(BoughMap *map) {
    return 2 * (map->count + 1) <= map->capacity ||
           bough_map_reserve(map,
                             map->count < 4096 ? 8 * map->count + !map->count : map->count + 1);
}

bool bough_reach(BoughReach *reach, BoughObject *root,
                 bool (*skip)(const BoughObject *object, void *context), void *context) {
    Stack stack = {0};
    bool ok = BOUGH_PUSH(stack, root);
    while (ok && stack.count && (ok = make_room(&reach->positions))) {
        BoughObject *object = stack.items[--stack.count];
        BoughMapEntry *slot = bough_map_slot(&reach->positions, object);
        if (slot->key || (skip && skip(object, context))) continue;
        if (!(ok = BOUGH_PUSH(reach->objects, object))) break;
        *slot = (BoughMapEntry){object, .number = reach->objects.count};
        reach->positions.count++;
        ok = push_owned(reach, &stack, object);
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
