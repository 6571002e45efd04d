// Commands that wait for a time. A heap finds those that are due, and a list those of one entity.
#include "../../../object/containers/sort_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "world_internal.h"

#include <string.h>

// Far less than a step, and more than a sum of steps is wrong by.
#define SLACK_SECONDS 1e-6

static void put_at(BoughWorld *world, size_t place, BoughDelayedCommand *delayed) {
    world->delayed.items[place] = delayed;
    delayed->place = place;
}

// Fills the gap at `place`, moving it up or down the heap to where `delayed` belongs.
static void sift(BoughWorld *world, size_t place, BoughDelayedCommand *delayed) {
    BoughDelayedCommand **heap = world->delayed.items;
    for (; place && delayed->due < heap[(place - 1) / 2]->due; place = (place - 1) / 2)
        put_at(world, place, heap[(place - 1) / 2]);
    for (size_t child; (child = 2 * place + 1) < world->delayed.count; place = child) {
        child += child + 1 < world->delayed.count && heap[child + 1]->due < heap[child]->due;
        if (!(heap[child]->due < delayed->due)) break;
        put_at(world, place, heap[child]);
    }
    put_at(world, place, delayed);
}

// Leaves it in the array, just past the heap's end.
static void take_out(BoughWorld *world, BoughDelayedCommand *delayed) {
    if (delayed->earlier) delayed->earlier->later = delayed->later;
    if (delayed->later)
        delayed->later->earlier = delayed->earlier;
    else
        world->slots.items[delayed->command.entity.index].last_delayed = delayed->earlier;
    BoughDelayedCommand *last = world->delayed.items[--world->delayed.count];
    if (last != delayed) sift(world, delayed->place, last);
    put_at(world, world->delayed.count, delayed);
}

bool bough_world_delay(BoughWorld *world, double seconds, const BoughCommand *command,
                       BoughError *error) {
    if (!bough_command_check(world, command, error)) return false;
    size_t size = command->kind == BOUGH_COMMAND_ADD ? bough_component_size(command->type) : 0;
    BoughDelayedCommand *delayed = BOUGH_RESERVE(world->delayed, world->delayed.count + 1)
                                       ? bough_allocate(1, sizeof *delayed + size)
                                       : NULL;
    if (!delayed) return bough_fail_memory(error);
    BoughEntitySlot *slot = bough_slot(world, command->entity);
    *delayed = (BoughDelayedCommand){{.kind = command->kind, .entity = command->entity},
                                     .due = world->time + (seconds > 0 ? seconds : 0),
                                     .serial = world->delays_made++,
                                     .earlier = slot->last_delayed};
    if (command->kind == BOUGH_COMMAND_ADD || command->kind == BOUGH_COMMAND_REMOVE)
        delayed->command.type = command->type;
    if (command->kind == BOUGH_COMMAND_ADD)
        delayed->command.value =
            memcpy(delayed + 1, bough_component_or_default(command->type, command->value), size);
    if (delayed->earlier) delayed->earlier->later = delayed;
    slot->last_delayed = delayed;
    sift(world, world->delayed.count++, delayed);
    return true;
}

void bough_entity_cancel_delayed(BoughWorld *world, BoughEntitySlot *slot) {
    for (BoughDelayedCommand *delayed = slot->last_delayed, *earlier; delayed; delayed = earlier) {
        earlier = delayed->earlier;
        take_out(world, delayed);
        bough_free(delayed);
    }
}

static int compare_serials(const void *left, const void *right) {
    const BoughDelayedCommand *const *a = left, *const *b = right;
    return ((*a)->serial > (*b)->serial) - ((*a)->serial < (*b)->serial);
}

bool bough_world_run_delayed(BoughWorld *world, BoughError *error) {
    BoughDelayedCommand **heap = world->delayed.items;
    size_t before = world->delayed.count;
    while (world->delayed.count && !(heap[0]->due > world->time + SLACK_SECONDS))
        take_out(world, heap[0]);
    size_t left = world->delayed.count;
    if (left == before) return true;
    bough_sort_stably((void *)(heap + left), before - left, sizeof *heap, compare_serials);
    bool ok = true;
    bough_world_defer(world);
    for (size_t i = left; i < before; i++) {
        ok &= bough_command_enqueue(world, &heap[i]->command);
        bough_free(heap[i]);
    }
    return bough_world_flush(world, error) && (ok || bough_fail_memory(error));
}
