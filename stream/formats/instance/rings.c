// While it is packed, an instance is held by the changes of its hosts: those that have a part above
// it. Parts can be moved out of their instances, so hosts may form a ring, which nothing can hold.
#include "instance_internal.h"

// Each number is an index of an instance plus one, or 0.
typedef struct Guest {
    const BoughNode *reached; // going up from it; NULL once all of its hosts have been searched
    size_t came_from;
    bool is_met;
} Guest;

static bool list_hosts(BoughInstance *const *instances, size_t count, BoughMap *hosts) {
    for (size_t i = 0; i < count; i++) {
        for (uint32_t p = 0; instances[i] && p < bough_list_size(&instances[i]->parts); p++) {
            const BoughNode *part = bough_cast(BoughNode, bough_instance_copy(instances[i], p));
            if (!part || !part->children.word) continue;
            BoughMapEntry *entry = bough_map_entry(hosts, part);
            if (!entry) return false;
            entry->number = i + 1;
        }
    }
    return true;
}

// Depth first. Returns a member of a ring, or 0.
static size_t search_from(size_t at, BoughInstance *const *instances, const BoughMap *hosts,
                          Guest *guests) {
    for (guests[at] = (Guest){&instances[at - 1]->base, 0, true}; at;) {
        const BoughNode *above = guests[at].reached = guests[at].reached->parent;
        const BoughMapEntry *host = above ? bough_map_find(hosts, above) : NULL;
        if (!above) at = guests[at].came_from;
        if (!host) continue;
        if (guests[host->number].reached) return host->number;
        if (guests[host->number].is_met) continue;
        guests[host->number] = (Guest){&instances[host->number - 1]->base, at, true};
        at = host->number;
    }
    return 0;
}

bool bough_find_ring(BoughInstance *const *instances, size_t count, size_t *member) {
    BoughMap hosts = {0};
    Guest *guests = bough_allocate(count + 1, sizeof *guests);
    bool ok = guests && list_hosts(instances, count, &hosts);
    size_t found = 0;
    for (size_t at = 1; ok && !found && at <= count; at++)
        if (instances[at - 1] && !guests[at].is_met)
            found = search_from(at, instances, &hosts, guests);
    *member = found ? found - 1 : count;
    bough_free(hosts.entries);
    bough_free(guests);
    return ok;
}
