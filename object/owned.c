#include "owned.h"

#include "links_internal.h"

BoughObject **bough_list_owned(void *object, size_t *count, BoughError *error) {
    BoughReach reach = {0};
    if (!bough_reach(&reach, object, NULL, NULL)) {
        bough_reach_free(&reach);
        bough_fail_memory(error);
        return NULL;
    }
    bough_free(reach.positions.entries);
    *count = reach.objects.count;
    return reach.objects.items;
}
