// What a view keeps between culls. Nodes are held weakly, so a new one at an old address is new.
#include "cull_internal.h"

BoughMemory *bough_recall(BoughCuller *culler, BoughNode *node) {
    BoughMemory memory = {bough_weak_new(node), culler->pass->subject, NULL, NAN};
    if (!bough_culler_check(culler, memory.node && BOUGH_RESERVE(culler->remembering,
                                                                 culler->remembering.count + 1))) {
        bough_weak_release(memory.node);
        return NULL;
    }
    uint32_t place =
        bough_table_get(&culler->memory_table, bough_key(memory.node, memory.subject, 0));
    if (place != BOUGH_ABSENT) {
        BoughMemory *old = &culler->remembered.items[place];
        memory.measure = old->measure;
        memory.geometry = old->geometry;
        old->geometry = NULL;
    }
    culler->remembering.items[culler->remembering.count] = memory;
    return &culler->remembering.items[culler->remembering.count++];
}

void bough_age_memories(BoughCuller *culler) {
    BoughMemories old = culler->remembered;
    for (size_t i = 0; i < old.count; i++) {
        bough_weak_release(old.items[i].node);
        bough_release(old.items[i].geometry);
    }
    old.count = 0;
    culler->remembered = culler->remembering;
    culler->remembering = old;
    bough_table_clear(&culler->memory_table);
    for (uint32_t i = 0; i < culler->remembered.count; i++) {
        const BoughMemory *memory = &culler->remembered.items[i];
        bough_culler_put(culler, &culler->memory_table, bough_key(memory->node, memory->subject, 0),
                         i);
    }
}
