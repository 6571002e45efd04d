// Finding nodes by name.
//
// A search walks the tree for a short way, which is all that a model of a few dozen nodes needs.
// Past that it asks the graph's index of names, which is made once walks have cost about as much as
// making it would. Where a thousand characters each have a "head", it walks on for as long as going
// through them all would take.
#include "../../object/containers/dictionary_internal.h"
#include "../../object/containers/map_internal.h"
#include "graph_internal.h"

enum {
    SHORT_WALK = 128,
    WALKS_WORTH_AN_INDEX = 8,
};

typedef struct Named {
    BoughChained chained;
    BoughNode *node;
} Named;

typedef struct BoughNameIndex {
    BoughMap by_hash, by_node;
} Index;

bool bough_names_add(Index *names, BoughNode *node) {
    const char *name = bough_name(node);
    if (!*name) return true;
    Named *named = bough_allocate(1, sizeof *named);
    BoughMapEntry *entry = named ? bough_map_entry(&names->by_node, node) : NULL;
    if (entry && bough_chain_add(&names->by_hash, (uintptr_t)bough_hash_bytes(name, strlen(name)),
                                 &named->chained)) {
        named->node = node;
        entry->pointer = named;
        return true;
    }
    bough_map_remove(&names->by_node, node);
    bough_free(named);
    return false;
}

void bough_names_remove(Index *names, const BoughNode *node) {
    const BoughMapEntry *entry = bough_map_find(&names->by_node, node);
    if (!entry) return;
    bough_chain_remove(&names->by_hash, entry->pointer);
    bough_free(entry->pointer);
    bough_map_remove(&names->by_node, node);
}

void bough_names_free(Index *names) {
    if (!names) return;
    for (size_t i = 0; i < names->by_node.capacity; i++)
        bough_free(names->by_node.entries[i].pointer);
    bough_free(names->by_node.entries);
    bough_free(names->by_hash.entries);
    bough_free(names);
}

void bough_graph_rename(BoughGraph *graph, BoughNode *node) {
    bough_names_remove(graph->names, node);
    if (bough_names_add(graph->names, node)) return;
    bough_names_free(graph->names);
    graph->names = NULL;
}

static Index *index_new(BoughNode *root) {
    Index *names = bough_allocate(1, sizeof *names);
    for (BoughNode *node = root; names && node; node = bough_node_after(node, root, true)) {
        if (bough_names_add(names, node)) continue;
        bough_names_free(names);
        names = NULL;
    }
    return names;
}

typedef struct Search {
    const BoughNode *top;
    const char *text;
    // It seeks the first step of a path: a name that starts the text, below `top` and with only
    // nameless nodes between.
    bool step;
    BoughNode *at; // where the walk has got to; NULL after the last
    size_t walked;
} Search;

static bool has_the_name(const Search *search, const BoughNode *node) {
    const char *name = bough_name(node);
    if (!search->step) return strcmp(name, search->text) == 0;
    size_t length = strlen(name);
    return length && node != search->top && strncmp(name, search->text, length) == 0 &&
           (!search->text[length] || search->text[length] == '/');
}

// True once `at` is the answer.
static bool walk_on(Search *search, size_t steps) {
    for (; search->at && !has_the_name(search, search->at); search->walked++) {
        if (!steps--) return false;
        bool descend = !search->step || search->at == search->top || !*bough_name(search->at);
        search->at = bough_node_after(search->at, search->top, descend);
    }
    return true;
}

static bool is_within_reach(const Search *search, const BoughNode *node) {
    if (!search->step && !search->top->parent) return true;
    for (const BoughNode *above = node; above != search->top; above = above->parent)
        if (!above || (search->step && above != node && *bough_name(above))) return false;
    return true;
}

static BoughNode *ask_index(Search *search, const Index *names) {
    BoughNode *first = NULL;
    for (size_t length = 0, whole = strlen(search->text); length++ < whole;) {
        if (length < whole && !(search->step && search->text[length] == '/')) continue;
        const BoughChained *each =
            bough_chain_first(&names->by_hash, (uintptr_t)bough_hash_bytes(search->text, length));
        for (; each; each = each->next) {
            BoughNode *node = ((const Named *)each)->node;
            if (has_the_name(search, node) && is_within_reach(search, node) &&
                (!first || bough_node_precedes(node, first)))
                first = node;
            if (each->next && walk_on(search, 8)) return search->at;
        }
    }
    return first;
}

static BoughNode *find(Search search) {
    if (walk_on(&search, *search.text ? SHORT_WALK : SIZE_MAX)) return search.at;
    BoughGraph *graph = bough_graph_above((BoughNode *)search.top);
    // During an update the books may be behind, and other threads may be searching too.
    bool current = graph && !(BOUGH_NODE_FLAGS(graph->top) & BOUGH_NODE_CHANGED);
    bool writable = current && !graph->shared_out;
    if (writable && !graph->names && graph->walked > WALKS_WORTH_AN_INDEX * graph->node_count)
        graph->names = index_new(graph->top);
    if (current && graph->names) return ask_index(&search, graph->names);
    walk_on(&search, SIZE_MAX);
    if (writable) graph->walked += search.walked;
    return search.at;
}

BoughNode *bough_node_find(const BoughNode *top, const char *name) {
    return find((Search){top, name, .at = (BoughNode *)top});
}

BoughNode *bough_node_find_path(const BoughNode *top, const char *path) {
    BoughNode *node = (BoughNode *)top;
    while (node && *path) {
        node = find((Search){node, path, .step = true, .at = node});
        if (node) path += strlen(bough_name(node));
        path += *path == '/';
    }
    return node;
}
