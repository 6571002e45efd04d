// Sharing the walk among threads, with the result that one thread gets.
//
// A task is a culler of its own, which only reads the scene. The first walks the top of the tree
// and cuts what is below into pieces, which the others take in turn. A task defers every node
// whose culling calls methods or needs lights. The calling thread then joins what they found in
// traversal order, and culls those nodes as it comes to them.
#include "../object/containers/vector_internal.h"
#include "../scene/geometry/geometry_internal.h"
#include "cull_internal.h"

#include <stdatomic.h>

enum {
    LEAST_NODES = 30000, // visited by the last cull, for threads to pay
    MOST_TASKS = 17,
    PIECE_CHILDREN = 1024,
    ENOUGH_PIECES = 48,
    TOO_MANY_PIECES = 4096,
    // In place of a batch. The found entry's `turn` is then an index.
    DEFERRED = INT32_MAX,
    PIECE = INT32_MAX - 1,
};

typedef struct BoughCullTask {
    BoughCuller culler;
    BoughPass pass;
    BOUGH_VECTOR(BoughInherited) deferred;
    BOUGH_VECTOR(uint32_t) joined; // for each batch, the calling thread's own
} Task;

typedef struct Piece {
    BoughVisit visit; // its set is the first task's
    Task *task;
    size_t first, end; // in that task's `found`
} Piece;

struct BoughSharing {
    Task *tasks[MOST_TASKS];
    BOUGH_VECTOR(Piece) pieces;
    atomic_size_t taken;
    size_t depth; // at which the tree is cut, less one; found by trial over a few frames
};

bool bough_task_defers(BoughCuller *culler, BoughNode *node, BoughInherited inherited) {
    if (!(BOUGH_NODE_FLAGS(node) & (BOUGH_NODE_HAS_METHODS | BOUGH_NODE_HAS_LIGHTS)) &&
        !(node->geometry && node->geometry->base.base.flags & BOUGH_GEOMETRY_STALE))
        return false;
    Task *task = culler->task;
    if (BOUGH_CULLER_PUSH(culler, task->deferred, inherited))
        BOUGH_CULLER_PUSH(culler, culler->found,
                          (BoughFound){node, DEFERRED, (uint32_t)task->deferred.count - 1});
    return true;
}

bool bough_task_splits(BoughCuller *culler, BoughVisit visit) {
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

static bool start_task(const BoughCuller *owner, Task **slot) {
    if (!*slot) *slot = bough_allocate(1, sizeof **slot);
    Task *task = *slot;
    if (!task) return false;
    task->deferred.count = 0;
    task->pass.frustum = owner->pass->frustum;
    task->culler.task = task;
    task->culler.failed = false;
    task->culler.counters = (BoughCullCounters){0};
    bough_start_pass(&task->culler, &task->pass);
    return !task->culler.failed;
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

static void run_task(void *context, size_t index) {
    BoughSharing *sharing = context;
    Task *task = sharing->tasks[index + 1];
    for (size_t i; (i = atomic_fetch_add(&sharing->taken, 1)) < sharing->pieces.count;) {
        Piece *piece = &sharing->pieces.items[i];
        BoughVisit visit = piece->visit;
        visit.inherited.set = bough_intern_set(
            &task->culler, &sharing->tasks[0]->pass.sets.items[visit.inherited.set]);
        piece->task = task;
        piece->first = task->culler.found.count;
        if (copy_selection(&task->culler, &sharing->tasks[0]->culler, &visit) &&
            BOUGH_CULLER_PUSH(&task->culler, task->culler.path, visit))
            bough_finish_path(&task->culler);
        piece->end = task->culler.found.count;
    }
}

static bool finish_task(BoughCuller *owner, Task *task) {
    size_t batches = task->culler.batches.count;
    if (task->culler.failed || !BOUGH_RESERVE(task->joined, batches)) return false;
    for (size_t i = 0; i < batches; i++) task->joined.items[i] = BOUGH_ABSENT;
    owner->counters.nodes += task->culler.counters.nodes;
    owner->counters.tests += task->culler.counters.tests;
    return true;
}

// For an entry that is not a piece.
static inline void join(BoughCuller *culler, Task *task, BoughFound found) {
    if (found.batch == DEFERRED) {
        BoughInherited inherited = task->deferred.items[found.turn];
        inherited.set = bough_intern_set(culler, &task->pass.sets.items[inherited.set]);
        bough_walk_branch(culler, found.node, inherited);
        return;
    }
    uint32_t *joined = &task->joined.items[found.batch];
    if (*joined == BOUGH_ABSENT) {
        const BoughDrawBatch *batch = &task->culler.batches.items[found.batch];
        *joined = bough_batch_of(
            culler, bough_intern_set(culler, &task->pass.sets.items[batch->set]), batch->geometry);
    }
    found.batch = *joined;
    if (found.batch != BOUGH_ABSENT && BOUGH_CULLER_PUSH(culler, culler->found, found))
        culler->batches.items[found.batch].count++;
}

static void join_all(BoughCuller *culler, const BoughSharing *sharing) {
    Task *top = sharing->tasks[0];
    for (size_t i = 0; i < top->culler.found.count; i++) {
        BoughFound found = top->culler.found.items[i];
        Piece piece = found.batch == PIECE ? sharing->pieces.items[found.turn]
                                           : (Piece){.task = top, .first = i, .end = i + 1};
        for (size_t j = piece.first; j < piece.end; j++)
            join(culler, piece.task, piece.task->culler.found.items[j]);
    }
}

static void adjust_depth(BoughSharing *sharing) {
    size_t pieces = sharing->pieces.count;
    if (pieces && pieces < ENOUGH_PIECES)
        sharing->depth++;
    else if (sharing->depth && (!pieces || pieces > TOO_MANY_PIECES))
        sharing->depth--;
}

static bool share(BoughCuller *culler, BoughNode *top, BoughInherited inherited, size_t tasks) {
    if (!culler->shared) culler->shared = bough_allocate(1, sizeof *culler->shared);
    BoughSharing *sharing = culler->shared;
    for (size_t i = 0; i < tasks; i++)
        if (!sharing || !start_task(culler, &sharing->tasks[i])) return false;
    BoughCuller *first = &sharing->tasks[0]->culler;
    first->cutting = sharing;
    sharing->pieces.count = 0;
    atomic_store(&sharing->taken, 0);
    inherited.set = bough_intern_set(first, &culler->pass->sets.items[inherited.set]);
    bough_walk_branch(first, top, inherited);
    bough_parallel_for(culler->workers, tasks - 1, run_task, sharing);
    for (size_t i = 0; i < tasks; i++)
        if (!finish_task(culler, sharing->tasks[i])) return false;
    join_all(culler, sharing);
    adjust_depth(sharing);
    return true;
}

bool bough_share_branch(BoughCuller *culler, BoughNode *top, BoughInherited inherited) {
    size_t tasks = bough_workers_count(culler->workers) + 2;
    if (!culler->workers || culler->list->counters.nodes < LEAST_NODES ||
        culler->pass->kind != BOUGH_PASS_MAIN || culler->explaining ||
        culler->pass->sets.items[inherited.set].crowded)
        return false;
    bough_culler_check(culler,
                       share(culler, top, inherited, tasks < MOST_TASKS ? tasks : MOST_TASKS));
    return true;
}

void bough_sharing_free(BoughSharing *sharing) {
    if (!sharing) return;
    for (size_t i = 0; i < MOST_TASKS && sharing->tasks[i]; i++) {
        Task *task = sharing->tasks[i];
        bough_culler_free_parts(&task->culler);
        void *blocks[] = {task->pass.sets.items, task->deferred.items, task->joined.items, task};
        for (size_t j = 0; j < BOUGH_COUNT_OF(blocks); j++) bough_free(blocks[j]);
    }
    bough_free(sharing->pieces.items);
    bough_free(sharing);
}
