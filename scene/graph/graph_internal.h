// A graph's own books: what an update must know of the tree under a root, kept up to date an edit
// at a time.
//
// An edit withdraws the nodes it touches from the books at once, which cannot fail, and marks the
// path to them. The next update scans the marked paths and enters those nodes again.
#pragma once

#include "../../object/containers/map_internal.h"
#include "../../object/task.h"
#include "appearance_internal.h"
#include "early_internal.h"
#include "schedule_internal.h"

typedef struct BoughGraph {
    BoughNode *top;
    BoughSchedule schedule;
    BoughEarlyWork early;
    BoughWorkers *workers;
    size_t last_met; // nodes, by the last walk; a guess at the next

    // A branch that is updated on its own has only the above, and gathers its schedule anew when
    // something in it has changed, or the whole graph has counted an edit of a resource's
    // controllers.
    bool gathered;
    size_t resource_edits;

    BoughAppearances appearances;
    BoughMap first_users; // from an animated resource to the node whose turn it runs in
    BoughMap kept;        // counted keys; see bough_update_keep
    struct BoughNameIndex *names;
    size_t node_count, walked; // the latter by searches for names, which pays for that index
    uint32_t scans, wakes;     // counts
    uint32_t busy;             // while controllers or workers run, the books must hold still
    bool shared_out;           // workers may be calling methods
    bool closing;
} BoughGraph;

// NULL unless the node is in the books.
static inline BoughGraph *bough_graph_of(const BoughNode *node) {
    return node->appearance ? node->appearance->graph : NULL;
}

// graph.c

// The graph of the root above `top`, with every node entered unless it is busy. NULL if memory runs
// out.
BoughGraph *bough_graph_above(BoughNode *top);
// The same, with its edited geometry rebuilt too.
BoughGraph *bough_graph_refresh(BoughNode *top);
// What `top` has for being updated: that same graph if it is the root. NULL if memory runs out.
BoughGraph *bough_graph_to_update(BoughNode *top, BoughGraph *whole);
// Takes the node out of the books, to be entered again as it then is.
void bough_graph_withdraw(BoughNode *node);
// The same for all below it too. It does not mark the path above.
void bough_graph_withdraw_branch(BoughNode *top);
// For a node that is destroyed.
void bough_graph_free(BoughNode *top);

// scan.c

// Enters the withdrawn nodes. False if memory runs out; the next scan then goes on.
bool bough_graph_scan(BoughGraph *graph);
// Makes the schedule of a branch of a scanned graph. False if memory runs out.
bool bough_graph_gather(BoughGraph *branch);

// names.c

void bough_graph_rename(BoughGraph *graph, BoughNode *node);
bool bough_names_add(struct BoughNameIndex *names, BoughNode *node);
void bough_names_remove(struct BoughNameIndex *names, const BoughNode *node);
// Takes NULL too.
void bough_names_free(struct BoughNameIndex *names);
