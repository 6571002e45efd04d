#include "apps/framework/entities/world_internal.h"
#include "object/memory_internal.h"
#include "tests/support/nodes.h"

#include <stdio.h>
#include <string.h>

enum {
    COUNT = 300
};

static uint32_t lowest_index(const BoughWorld *world, const BoughEntity *all, const char *name) {
    uint32_t lowest = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const BoughNode *node = bough_entity_node(world, all[i]);
        if (node && !strcmp(bough_name(node), name) && (!lowest || all[i].index < lowest))
            lowest = all[i].index;
    }
    return lowest;
}

Test(entity_names, the_index_finds_what_a_search_does_through_edits_and_lack_of_memory) {
    BoughWorld *world = bough_world_new();
    BoughNode *root = bough_world_root(world);
    static BoughEntity all[COUNT];
    uint64_t seed = 7;
    size_t indexed = 0, dropped = 0;
    for (size_t step = 0; step < 8000; step++) {
        BoughEntity *entity = &all[random_below(&seed, COUNT)];
        BoughNode *node = bough_entity_node(world, *entity);
        char name[16];
        snprintf(name, sizeof name, "n%zu", random_below(&seed, step % 2 ? 4 : 400));
        size_t choice = random_below(&seed, 8);
        if (!node) {
            *entity = bough_entity_spawn(world, (BoughEntity){0}, NULL);
            must(bough_entity_set_node(world, *entity, add_node(root, name, 0, 0, 0), &error));
        } else if (choice == 0) {
            must(bough_entity_despawn(world, *entity, &error));
        } else if (choice == 1) { // two entities may have one node
            BoughNode *other = bough_entity_node(world, all[random_below(&seed, COUNT)]);
            if (other) must(bough_entity_set_node(world, *entity, other, &error));
        } else {
            if (choice == 2 && step % 16 == 0) bough_fail_allocation(1 + random_below(&seed, 3));
            bough_set_name(node, name);
            bough_fail_allocation(0);
        }
        dropped += world->names_incomplete;
        snprintf(name, sizeof name, "n%zu", random_below(&seed, step % 3 ? 4 : 400));
        cr_assert_eq(bough_entity_find(world, name).index, lowest_index(world, all, name),
                     "step %zu", step);
        indexed += world->names_indexed;
    }
    cr_assert(indexed > 4000 && dropped > 0, "%zu indexed, %zu dropped", indexed, dropped);
    bough_world_free(world);
    cr_assert_eq(bough_live_objects(), 0);
}
