// Sharing the walk among threads, with the result that one thread gets.
//
// A lane is a culler of its own, which only reads the scene. The first walks the top of the tree
// and cuts what is below into pieces, which the others take in turn. A lane puts off every node
// whose culling calls methods or needs lights. The calling thread then joins what they found in
// traversal order, and culls those nodes as it comes to them.
#include "../scene/geometry_internal.h"
#include "cull_internal.h"

#include <stdatomic.h>

enum {
    LEAST_NODES = 30000, // visited by the last cull, for threads to pay
    MOST_LANES = 17,
    PIECE_CHILDREN = 1024,
    ENOUGH_PIECES = 48,
    TOO_MANY_PIECES = 4096,
    // In place of a batch. The found entry's `turn` is then an index.
    PUT_OFF = INT32_MAX,
    PIECE = INT32_MAX - 1,
};

typedef struct BoughLane {
    BoughCuller culler;
    BoughPass pass;
    BOUGH_VECTOR(BoughInherited) put_off;
    BOUGH_VECTOR(uint32_t) joined; // for each batch, the calling thread's own
} Lane;

typedef struct Piece {
    BoughVisit visit; // its set is the first lane's
    Lane *lane;
    size_t first, end; // in that lane's `found`
} Piece;

struct BoughSharing {
    Lane *lanes[MOST_LANES];
    BOUGH_VECTOR(Piece) pieces;
    atomic_size_t taken;
    size_t depth; // at which the tree is cut, less one; found by trial over a few frames
};

bool bough_lane_puts_off(BoughCuller *culler, BoughNode *node, BoughInherited inherited) {
    if (!(BOUGH_NODE_FLAGS(node) & (BOUGH_NODE_HAS_METHODS | BOUGH_NODE_HAS_LIGHTS)) &&
        !(node->geometry && node->geometry->base.base.flags & BOUGH_GEOMETRY_STALE))
        return false;
    Lane *lane = culler->lane;
    if (BOUGH_CULLER_PUSH(culler, lane->put_off, inherited))
        BOUGH_CULLER_PUSH(culler, culler->found,
                          (BoughFound){node, PUT_OFF, (uint32_t)lane->put_off.count - 1});
    return true;
}

bool bough_lane_cuts(BoughCuller *culler, BoughVisit visit) {
    BoughSharing *sharing = culler->cutting;
    if (culler->path.count <= sharing->depth && visit.end - visit.next <= PIECE_CHILDREN)
        return false;
    for (uint32_t end = visit.end; visit.next < end && !culler->failed; visit.next = visit.end) {
        visit.end = end - visit.next > PIECE_CHILDREN ? visit.next + PIECE_CHILDREN : end;
        if (BOUGH_CULLER_PUSH(culler, sharing->pieces, (Piece){.visit = visit}))
            BOUGH_CULLER_PUSH(culler, culler->found,
                              (BoughFound){NULL, PIECE, (uint32_t)sharing->pieces.count - 1});
    }
    return true;
}

static bool start_lane(const BoughCuller *owner, Lane **slot) {
    if (!*slot) *slot = bough_allocate(1, sizeof **slot);
    Lane *lane = *slot;
    if (!lane) return false;
    lane->put_off.count = 0;
    lane->pass.frustum = owner->pass->frustum;
    lane->culler.lane = lane;
    lane->culler.failed = false;
    lane->culler.counters = (BoughCullCounters){0};
    bough_start_pass(&lane->culler, &lane->pass);
    return !lane->culler.failed;
}

static bool copy_selection(BoughCuller *to, const BoughCuller *from, BoughVisit *visit) {
    if (visit->selected_from == BOUGH_ABSENT) return true;
    uint32_t count = visit->end - visit->next;
    if (!BOUGH_CULLER_RESERVE(to, to->selected, count)) return false;
    memcpy(to->selected.items, from->selected.items + visit->next, count * sizeof(void *));
    visit->next = visit->selected_from = visit->fetched = 0;
    to->selected.count = visit->end = count;
    return true;
}

static void run_lane(void *context, size_t index) {
    BoughSharing *sharing = context;
    Lane *lane = sharing->lanes[index + 1];
    for (size_t i; (i = atomic_fetch_add(&sharing->taken, 1)) < sharing->pieces.count;) {
        Piece *piece = &sharing->pieces.items[i];
        BoughVisit visit = piece->visit;
        visit.inherited.set = bough_intern_set(
            &lane->culler, &sharing->lanes[0]->pass.sets.items[visit.inherited.set]);
        piece->lane = lane;
        piece->first = lane->culler.found.count;
        if (copy_selection(&lane->culler, &sharing->lanes[0]->culler, &visit) &&
            BOUGH_CULLER_PUSH(&lane->culler, lane->culler.path, visit))
            bough_finish_path(&lane->culler);
        piece->end = lane->culler.found.count;
    }
}

static bool finish_lane(BoughCuller *owner, Lane *lane) {
    size_t batches = lane->culler.batches.count;
    if (lane->culler.failed || !BOUGH_RESERVE(lane->joined, batches)) return false;
    for (size_t i = 0; i < batches; i++) lane->joined.items[i] = BOUGH_ABSENT;
    owner->counters.nodes += lane->culler.counters.nodes;
    owner->counters.tests += lane->culler.counters.tests;
    return true;
}

// For an entry that is not a piece.
static inline void join(BoughCuller *culler, Lane *lane, BoughFound found) {
    if (found.batch == PUT_OFF) {
        BoughInherited inherited = lane->put_off.items[found.turn];
        inherited.set = bough_intern_set(culler, &lane->pass.sets.items[inherited.set]);
        bough_walk_branch(culler, found.node, inherited);
        return;
    }
    uint32_t *joined = &lane->joined.items[found.batch];
    if (*joined == BOUGH_ABSENT) {
        const BoughBatch *batch = &lane->culler.batches.items[found.batch];
        *joined = bough_batch_of(
            culler, bough_intern_set(culler, &lane->pass.sets.items[batch->set]), batch->geometry);
    }
    found.batch = *joined;
    if (found.batch != BOUGH_ABSENT && BOUGH_CULLER_PUSH(culler, culler->found, found))
        culler->batches.items[found.batch].count++;
}

static void join_all(BoughCuller *culler, const BoughSharing *sharing) {
    Lane *top = sharing->lanes[0];
    for (size_t i = 0; i < top->culler.found.count; i++) {
        BoughFound found = top->culler.found.items[i];
        Piece piece = found.batch == PIECE ? sharing->pieces.items[found.turn]
                                           : (Piece){.lane = top, .first = i, .end = i + 1};
        for (size_t j = piece.first; j < piece.end; j++)
            join(culler, piece.lane, piece.lane->culler.found.items[j]);
    }
}

static void adjust_depth(BoughSharing *sharing) {
    size_t pieces = sharing->pieces.count;
    if (pieces && pieces < ENOUGH_PIECES)
        sharing->depth++;
    else if (sharing->depth && (!pieces || pieces > TOO_MANY_PIECES))
        sharing->depth--;
}

static bool share(BoughCuller *culler, BoughNode *top, BoughInherited inherited, size_t lanes) {
    if (!culler->shared) culler->shared = bough_allocate(1, sizeof *culler->shared);
    BoughSharing *sharing = culler->shared;
    for (size_t i = 0; i < lanes; i++)
        if (!sharing || !start_lane(culler, &sharing->lanes[i])) return false;
    BoughCuller *first = &sharing->lanes[0]->culler;
    first->cutting = sharing;
    sharing->pieces.count = 0;
    atomic_store(&sharing->taken, 0);
    inherited.set = bough_intern_set(first, &culler->pass->sets.items[inherited.set]);
    bough_walk_branch(first, top, inherited);
    bough_parallel_for(culler->workers, lanes - 1, run_lane, sharing);
    for (size_t i = 0; i < lanes; i++)
        if (!finish_lane(culler, sharing->lanes[i])) return false;
    join_all(culler, sharing);
    adjust_depth(sharing);
    return true;
}

bool bough_share_branch(BoughCuller *culler, BoughNode *top, BoughInherited inherited) {
    size_t lanes = bough_workers_count(culler->workers) + 2;
    if (!culler->workers || culler->list->counters.nodes < LEAST_NODES ||
        culler->pass->kind != BOUGH_PASS_MAIN || culler->explaining ||
        culler->pass->sets.items[inherited.set].crowded)
        return false;
    bough_culler_check(culler,
                       share(culler, top, inherited, lanes < MOST_LANES ? lanes : MOST_LANES));
    return true;
}

void bough_sharing_free(BoughSharing *sharing) {
    if (!sharing) return;
    for (size_t i = 0; i < MOST_LANES && sharing->lanes[i]; i++) {
        Lane *lane = sharing->lanes[i];
        bough_culler_free_parts(&lane->culler);
        void *blocks[] = {lane->pass.sets.items, lane->put_off.items, lane->joined.items, lane};
        for (size_t j = 0; j < BOUGH_COUNT_OF(blocks); j++) bough_free(blocks[j]);
    }
    bough_free(sharing->pieces.items);
    bough_free(sharing);
}
