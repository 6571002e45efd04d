// Opening and closing a graph's books, and withdrawing nodes from them.
#include "graph_internal.h"

#include "../../object/containers/map_internal.h"
#include "wide_internal.h"

static BoughGraph *graph_at(BoughNode *top) {
    BoughNodeCold *cold = bough_cold_to_write(top);
    if (!cold) return NULL;
    if (!cold->graph && (cold->graph = bough_allocate(1, sizeof *cold->graph))) {
        cold->graph->top = top;
        cold->graph->appearances.bare.graph = cold->graph;
    }
    return cold->graph;
}

// For a graph that no node is entered in.
static void clear_graph(BoughGraph *graph) {
    bough_schedule_free(&graph->schedule);
    bough_free(graph->early.branches.items);
    bough_free(graph->early.skins.items);
    graph->early = (BoughEarlyWork){0};
    bough_map_clear(&graph->appearances.by_hash);
    bough_map_clear(&graph->first_users);
    bough_names_free(graph->names);
    graph->names = NULL;
    graph->walked = 0;
    graph->closing = graph->gathered = false;
}

BoughGraph *bough_graph_above(BoughNode *top) {
    while (!top->appearance && top->parent) top = top->parent;
    BoughGraph *graph = top->appearance ? top->appearance->graph : graph_at(top);
    if (!graph || graph->busy || !(BOUGH_NODE_FLAGS(graph->top) & BOUGH_NODE_CHANGED)) return graph;
    if (BOUGH_NODE_FLAGS(graph->top) & BOUGH_NODE_NEW)
        clear_graph(graph); // it may have been a branch
    return bough_graph_scan(graph) ? graph : NULL;
}

BoughGraph *bough_graph_refresh(BoughNode *top) {
    BoughGraph *graph = bough_graph_above(top);
    if (graph && graph->appearances.edited) bough_appearances_rebuild(&graph->appearances);
    return graph;
}

BoughGraph *bough_graph_to_update(BoughNode *top, BoughGraph *whole) {
    if (top == whole->top) return whole;
    BoughGraph *branch = graph_at(top);
    if (!branch || (branch->gathered && branch->resource_edits == whole->resource_edits))
        return branch;
    branch->resource_edits = whole->resource_edits;
    return bough_graph_gather(branch) ? branch : NULL;
}

// The next scan meets the other users in order, and the first of them takes over.
static void give_up_resources(BoughGraph *graph, const BoughNode *node) {
    const BoughAppearance *appearance = node->appearance;
    for (size_t i = 0; appearance->animated && i < appearance->use_count; i++) {
        const BoughObject *resource = appearance->uses[i].resource;
        const BoughMapEntry *first = bough_map_find(&graph->first_users, resource);
        if (!first || first->pointer != node) continue;
        bough_map_remove(&graph->first_users, resource);
        bough_appearances_mark_users(graph, resource);
    }
}

static void withdraw(BoughNode *node) {
    BoughGraph *graph = bough_graph_of(node);
    if (!graph) return;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_ENTRY) {
        BoughNodeCold *cold = bough_cold_to_write(node);
        if (!graph->closing) {
            give_up_resources(graph, node);
            bough_schedule_remove(&graph->schedule, cold->entry);
        }
        bough_free(cold->entry);
        cold->entry = NULL;
        BOUGH_NODE_FLAGS(node) &= ~(uint32_t)BOUGH_NODE_HAS_ENTRY;
    }
    if (graph->names) bough_names_remove(graph->names, node);
    BOUGH_NODE_FLAGS(node) &= ~(uint32_t)BOUGH_NODE_LEFT_OUT;
    bough_appearance_leave(node);
    graph->node_count--;
}

void bough_graph_withdraw(BoughNode *node) {
    withdraw(node);
    bough_node_mark_path(node, BOUGH_NODE_CHANGED);
}

void bough_graph_withdraw_branch(BoughNode *top) {
    if (BOUGH_NODE_FLAGS(top) & BOUGH_NODE_NEW) return;
    BoughGraph *own = bough_node_cold(top)->graph;
    if (own) own->closing = true;
    for (BoughNode *node = top; node;) {
        bool descend = !(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_NEW);
        withdraw(node);
        if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_WIDE) bough_wide_index_free(node); // with its marks
        BOUGH_NODE_FLAGS(node) &= ~(uint32_t)BOUGH_NODE_SCHEDULED;
        BOUGH_NODE_FLAGS(node) |= BOUGH_NODE_NEW | BOUGH_NODE_CHANGED;
        node = bough_node_after(node, top, descend);
    }
    if (own) clear_graph(own);
}

void bough_graph_free(BoughNode *top) {
    BoughGraph *graph = bough_node_cold(top)->graph;
    if (!graph) return;
    bough_graph_withdraw_branch(top);
    clear_graph(graph);
    for (size_t i = 0; i < graph->kept.capacity; i++)
        bough_release((void *)graph->kept.entries[i].key);
    bough_free(graph->kept.entries);
    bough_free(graph);
}
