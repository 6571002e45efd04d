// Nodes match by name. Where a name repeats, the nth below one node matches the nth below that
// node's match. Nameless children, such as the parts of one glTF mesh, match by their place.
//
// Most often the trees are alike, and then pairing children by place gives the same answer with no
// table of names, at the cost of the paths that are asked for.
#include "match_internal.h"

#include "../object/access.h"
#include "../object/containers/sort_internal.h"
#include "../scene/node_internal.h"

enum {
    FARTHEST_SCOPE = 64 // ancestors that are tried for one that has a match
};

typedef struct BoughNamedNode {
    BoughNode *node;
    size_t number; // depth first
} Named;

// Of numbers, or of places in a table.
typedef struct Span {
    size_t first, end;
} Span;

static void note(BoughMatcher *matcher, const void *source, void *match) {
    BoughMapEntry *entry = bough_map_entry(&matcher->matches, source);
    if (entry && !entry->pointer) entry->pointer = match;
    matcher->failed |= !entry;
}

static void *known_match(const BoughMatcher *matcher, const void *source) {
    const BoughMapEntry *entry = bough_map_find(&matcher->matches, source);
    return entry ? entry->pointer : NULL;
}

static int compare_named(const void *left, const void *right) {
    const Named *a = left, *b = right;
    int order = strcmp(bough_name(a->node), bough_name(b->node));
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static bool fill_table(BoughNameTable *table, const BoughNode *top) {
    size_t count = 0;
    for (BoughNode *node = (BoughNode *)top, *next; node; node = next) {
        BoughMapEntry *entry = bough_map_entry(&table->numbers, node);
        if (!entry || !BOUGH_PUSH(table->ends, 0) ||
            (*bough_name(node) && !BOUGH_PUSH(table->named, (Named){node, count})))
            return false;
        entry->number = count++;
        next = bough_node_after(node, top, true);
        const BoughNode *still_open = next ? next->parent : top->parent;
        for (; node != still_open; node = node->parent)
            table->ends.items[bough_map_find(&table->numbers, node)->number] = count;
    }
    if (table->named.count)
        bough_sort_stably(table->named.items, table->named.count, sizeof(Named), compare_named);
    return true;
}

static Span span_of(const BoughNameTable *table, const BoughNode *node) {
    size_t first = bough_map_find(&table->numbers, node)->number;
    return (Span){first, table->ends.items[first]};
}

static size_t place_for(const BoughNameTable *table, Named wanted) {
    size_t low = 0, high = table->named.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_named(&table->named.items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The places of those at or below `scope` that have the node's name.
static Span namesakes(const BoughNameTable *table, BoughNode *node, const BoughNode *scope) {
    Span numbers = span_of(table, scope);
    return (Span){place_for(table, (Named){node, numbers.first}),
                  place_for(table, (Named){node, numbers.end})};
}

static BoughNode *match_by_name(BoughMatcher *matcher, BoughNode *node) {
    BoughNameTable *own = &matcher->tables[0], *other = &matcher->tables[1];
    if (!matcher->has_tables)
        matcher->failed |= !fill_table(own, matcher->from) || !fill_table(other, matcher->to);
    matcher->has_tables = true;
    if (matcher->failed) return NULL;
    Span ours = namesakes(own, node, matcher->from), theirs = namesakes(other, node, matcher->to);
    if (theirs.first == theirs.end) return NULL;
    const BoughNode *scope = node;
    for (size_t i = 0; i < FARTHEST_SCOPE && scope != matcher->from; i++) {
        if (ours.end - ours.first == 1 && theirs.end - theirs.first == 1) break;
        const BoughNode *match = known_match(matcher, scope = scope->parent);
        Span below = match ? namesakes(other, node, match) : (Span){0};
        if (below.first == below.end) continue;
        ours = namesakes(own, node, scope);
        theirs = below;
        break;
    }
    size_t rank = place_for(own, (Named){node, span_of(own, node).first}) - ours.first;
    if (ours.end - ours.first == theirs.end - theirs.first)
        return other->named.items[theirs.first + rank].node;
    if (matcher->is_copy && ours.end - ours.first > 1) return NULL;
    matcher->guesses++;
    matcher->a_guess = bough_name(node);
    return other->named.items[theirs.first].node;
}

static void pair_children(BoughMatcher *matcher, const BoughNode *parent) {
    BoughMapEntry *tried = bough_map_entry(&matcher->paired, parent);
    matcher->failed |= !tried;
    if (!tried || tried->number++) return;
    const BoughNode *match = known_match(matcher, parent);
    const BoughNode *guide = !match && parent == matcher->from ? matcher->to : match;
    if (!guide) return;
    void *const *ours = bough_list_items(&parent->children);
    void *const *theirs = bough_list_items(&guide->children);
    size_t count = bough_list_size(&parent->children), room = bough_list_size(&guide->children);
    // Something may have been attached to a copy; in another file, a further child leaves doubt.
    bool alike = count == room || (matcher->is_copy && count < room);
    for (size_t i = 0; alike && i < count; i++)
        alike = strcmp(bough_name(ours[i]), bough_name(theirs[i])) == 0;
    for (size_t i = 0; i < count && i < room; i++)
        if (*bough_name(ours[i]) ? alike : match && !*bough_name(theirs[i]))
            note(matcher, ours[i], theirs[i]);
}

// For the top, or a node whose parent is settled.
static void settle(BoughMatcher *matcher, BoughNode *node) {
    if (node != matcher->from)
        pair_children(matcher, node->parent);
    else if (matcher->is_copy)
        note(matcher, node, matcher->to);
    if (!bough_map_find(&matcher->matches, node))
        note(matcher, node, *bough_name(node) ? match_by_name(matcher, node) : NULL);
}

static BoughNode *match_node(BoughMatcher *matcher, BoughNode *node) {
    matcher->path.count = 0;
    BoughNode *above = node;
    for (; above && !bough_map_find(&matcher->matches, above); above = above->parent) {
        matcher->failed |= !BOUGH_PUSH(matcher->path, above);
        if (above == matcher->from) break;
    }
    while (above && matcher->path.count && !matcher->failed)
        settle(matcher, matcher->path.items[--matcher->path.count]);
    return known_match(matcher, node);
}

// A state stands for any other of its type, or of its type and stage.
static bool is_like(const BoughObject *state, const BoughObject *other) {
    if (strcmp(state->type->name, other->type->name) != 0) return false;
    const char *stage = bough_get_text(state, "stage");
    return !stage || !strcmp(stage, bough_get_text(other, "stage"));
}

typedef BOUGH_VECTOR(BoughObject *) Objects;

static void *first_like(const Objects *states, const BoughObject *state) {
    for (size_t i = 0; i < states->count; i++)
        if (is_like(state, states->items[i])) return states->items[i];
    return NULL;
}

static void match_states(BoughMatcher *matcher, const BoughNode *source, const BoughNode *match) {
    Objects in_force = {0}; // the last of each sort, so few however long the list
    for (size_t i = bough_list_size(&match->states); i--;) {
        BoughObject *state = bough_list_items(&match->states)[i];
        matcher->failed |= !first_like(&in_force, state) && !BOUGH_PUSH(in_force, state);
    }
    for (size_t i = 0; i < bough_list_size(&source->states); i++) {
        BoughObject *state = bough_list_items(&source->states)[i];
        note(matcher, state, first_like(&in_force, state));
    }
    bough_free(in_force.items);
}

static void match_parts(BoughMatcher *matcher) {
    matcher->has_parts = true;
    for (BoughNode *node = (BoughNode *)matcher->from; node;
         node = bough_node_after(node, matcher->from, true)) {
        const BoughNode *match = match_node(matcher, node);
        if (match && node->geometry) note(matcher, node->geometry, match->geometry);
        if (match && bough_list_size(&node->states)) match_states(matcher, node, match);
    }
}

void *bough_match(BoughMatcher *matcher, const void *source) {
    if (!source) return NULL;
    const BoughObject *holder = matcher->holder;
    if (holder) {
        BoughObject *copy = NULL;
        holder->type->runtime->layout.counterpart(holder, source, &copy);
        return copy;
    }
    if (bough_is(source, BOUGH_TYPE(BoughNode))) return match_node(matcher, (BoughNode *)source);
    if (!matcher->has_parts) match_parts(matcher);
    return known_match(matcher, source);
}

void bough_matcher_free(BoughMatcher *matcher) {
    bough_free(matcher->matches.entries);
    bough_free(matcher->paired.entries);
    bough_free(matcher->path.items);
    for (size_t i = 0; i < BOUGH_COUNT_OF(matcher->tables); i++) {
        bough_free(matcher->tables[i].named.items);
        bough_free(matcher->tables[i].numbers.entries);
        bough_free(matcher->tables[i].ends.items);
    }
}
