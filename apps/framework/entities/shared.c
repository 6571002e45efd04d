// Resources, events and observers.
#include "../../../object/containers/vector_internal.h"
#include "world_internal.h"

#include <string.h>

static BoughShared *find(const BoughWorld *world, const BoughType *type) {
    for (size_t i = 0; i < world->shared.count; i++)
        if (world->shared.items[i].type == type) return &world->shared.items[i];
    return NULL;
}

static BoughShared *find_or_add(BoughWorld *world, const BoughType *type, BoughError *error) {
    BoughShared *shared = find(world, type);
    if (shared || !bough_component_check(type, error)) return shared;
    if (BOUGH_PUSH(world->shared, (BoughShared){.type = type})) return find(world, type);
    bough_fail_memory(error);
    return NULL;
}

void *bough_world_resource(BoughWorld *world, const BoughType *type) {
    BoughShared *shared = find_or_add(world, type, NULL);
    if (!shared || shared->resource) return shared ? shared->resource : NULL;
    shared->resource = bough_allocate(1, bough_component_size(type));
    if (shared->resource)
        memcpy(shared->resource, bough_component_or_default(type, NULL),
               bough_component_size(type));
    return shared->resource;
}

bool bough_world_send(BoughWorld *world, const BoughType *type, const void *event,
                      BoughError *error) {
    BoughShared *shared = find_or_add(world, type, error);
    if (!shared) return false;
    return bough_bytes_append(&shared->sent, bough_component_or_default(type, event),
                              bough_component_size(type)) ||
           bough_fail_memory(error);
}

const void *bough_world_events(const BoughWorld *world, const BoughType *type, size_t *count) {
    const BoughShared *shared = find(world, type);
    *count = shared ? shared->delivered.count / bough_component_size(type) : 0;
    return *count ? shared->delivered.items : NULL;
}

void bough_world_drop_sent_events(BoughWorld *world, const BoughType *type) {
    BoughShared *shared = find(world, type);
    if (shared) shared->sent.count = 0;
}

void bough_world_deliver_events(BoughWorld *world) {
    for (size_t i = 0; i < world->shared.count; i++) {
        BoughShared *shared = &world->shared.items[i];
        BoughByteVector spare = shared->delivered;
        spare.count = 0;
        shared->delivered = shared->sent;
        shared->sent = spare;
    }
}

void bough_world_drop_ended_observers(BoughWorld *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->observers.count; i++)
        if (!bough_owner_is_gone(world, world->observers.items[i].owner))
            world->observers.items[kept++] = world->observers.items[i];
    world->observers.count = kept;
    world->has_ended_observers = false;
}

bool bough_world_observe(BoughWorld *world, const BoughObserver *observer, BoughError *error) {
    if (!bough_component_check(observer->type, error)) return false;
    if (observer->owner.index && !bough_entity_check(world, observer->owner, error)) return false;
    if (!observer->notify)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "an observer needs a function");
    // Dropping them only when the array is full, and then leaving room, spreads the cost.
    if (!world->notifying && world->observers.count == world->observers.capacity) {
        bough_world_drop_ended_observers(world);
        if (!BOUGH_RESERVE(world->observers, 2 * world->observers.count))
            return bough_fail_memory(error);
    }
    return BOUGH_PUSH(world->observers, *observer) || bough_fail_memory(error);
}

void bough_world_notify(BoughWorld *world, BoughEntity entity, const BoughType *type,
                        BoughObserve when) {
    world->notifying++;
    for (size_t i = 0, count = world->observers.count; i < count; i++) {
        BoughObserver observer = world->observers.items[i];
        if (bough_owner_is_gone(world, observer.owner))
            world->has_ended_observers = true;
        else if (observer.type == type && observer.when == when)
            observer.notify(world, entity, bough_entity_get(world, entity, type), observer.context);
    }
    world->notifying--;
}
