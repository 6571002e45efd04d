#include "../../object/containers/vector_internal.h"
#include "schedule_internal.h"

enum {
    BATCH_SIZE = 1024
};

bool bough_schedule_add(BoughSchedule *schedule, BoughListKind kind, BoughNewItem item) {
    BoughItemList *list = &schedule->lists[kind];
    size_t count = list->items.count + list->waiting.count + 1;
    return BOUGH_RESERVE(list->objects, count) && BOUGH_RESERVE(list->items, count) &&
           BOUGH_PUSH(list->waiting, item);
}

void bough_schedule_remove(BoughSchedule *schedule, const BoughEntry *entry) {
    for (size_t kind = 0; kind < BOUGH_SCHEDULE_LISTS; kind++) {
        BoughItemList *list = &schedule->lists[kind];
        while (list->waiting.count &&
               list->waiting.items[list->waiting.count - 1].item.entry == entry)
            list->waiting.count--;
        size_t first = entry->firsts[kind];
        for (size_t i = first; i < list->items.count && list->items.items[i].entry == entry; i++) {
            list->items.items[i].entry = NULL;
            list->items.items[i].hole = true;
            if (!list->holes++ || i < list->first_hole) list->first_hole = i;
        }
    }
}

static void move_items(BoughItemList *list, size_t to, size_t from, size_t count) {
    memmove(list->objects.items + to, list->objects.items + from, count * sizeof(void *));
    memmove(list->items.items + to, list->items.items + from, count * sizeof(BoughItem));
}

// Returns the first position that has changed.
static size_t insert_waiting(BoughItemList *list) {
    size_t end = list->items.count;
    list->objects.count = list->items.count += list->waiting.count;
    for (size_t i = list->waiting.count; i--;) {
        const BoughNewItem *new = &list->waiting.items[i];
        if (end > new->position)
            move_items(list, new->position + i + 1, new->position, end - new->position);
        end = new->position;
        list->objects.items[end + i] = new->object;
        list->items.items[end + i] = new->item;
    }
    list->waiting.count = 0;
    return end;
}

static void close_holes(BoughItemList *list) {
    size_t kept = list->first_hole;
    for (size_t i = kept; i < list->items.count; i++) {
        if (list->items.items[i].hole) continue;
        list->objects.items[kept] = list->objects.items[i];
        list->items.items[kept++] = list->items.items[i];
    }
    list->objects.count = list->items.count = kept;
    list->holes = 0;
}

void bough_schedule_settle(BoughSchedule *schedule) {
    for (size_t kind = 0; kind < BOUGH_SCHEDULE_LISTS; kind++) {
        BoughItemList *list = &schedule->lists[kind];
        if (!list->holes && !list->waiting.count) continue;
        size_t first = insert_waiting(list);
        if (list->holes) {
            first = list->first_hole = first < list->first_hole ? first : list->first_hole;
            close_holes(list);
        }
        const BoughItem *items = list->items.items;
        for (size_t i = first; i < list->items.count; i++)
            if (items[i].entry && (!i || items[i].entry != items[i - 1].entry))
                items[i].entry->firsts[kind] = (uint32_t)i;
        list->batched = false;
        if (kind < BOUGH_SCHEDULE_STAGES) schedule->all_controllers.count = 0;
    }
}

// A batch that works alone is a fair share for one thread, and does not part the controllers of one
// node.
static bool cut_batches(BoughItemList *list) {
    const BoughItem *items = list->items.items;
    list->batches.count = 0;
    for (size_t first = 0, end; first < list->items.count; first = end) {
        BoughItem like = items[first];
        for (end = first + 1; end < list->items.count; end++)
            if (items[end].methods != like.methods || items[end].alone != like.alone ||
                (like.alone && end - first >= BATCH_SIZE && items[end].node != items[end - 1].node))
                break;
        // One node's controllers of two types must keep their order, so the later ones wait.
        bool alone = like.alone && (!first || like.node != items[first - 1].node);
        if (!BOUGH_PUSH(list->batches, (BoughBatch){first, end - first, like.methods, alone}))
            return false;
    }
    return list->batched = true;
}

bool bough_schedule_cut_batches(BoughSchedule *schedule) {
    for (size_t stage = 0; stage < BOUGH_SCHEDULE_STAGES; stage++)
        if (!schedule->lists[stage].batched && !cut_batches(&schedule->lists[stage])) return false;
    return true;
}

bool bough_schedule_list_controllers(BoughSchedule *schedule) {
    size_t count = 0;
    for (size_t stage = 0; stage < BOUGH_SCHEDULE_STAGES; stage++)
        count += schedule->lists[stage].objects.count;
    if (count == schedule->all_controllers.count) return true;
    if (!BOUGH_RESERVE(schedule->all_controllers, count)) return false;
    for (size_t stage = 0; stage < BOUGH_SCHEDULE_STAGES; stage++)
        for (size_t i = 0; i < schedule->lists[stage].objects.count; i++)
            schedule->all_controllers.items[schedule->all_controllers.count++] =
                schedule->lists[stage].objects.items[i];
    return true;
}

void bough_schedule_free(BoughSchedule *schedule) {
    for (size_t kind = 0; kind < BOUGH_SCHEDULE_LISTS; kind++) {
        bough_free(schedule->lists[kind].objects.items);
        bough_free(schedule->lists[kind].items.items);
        bough_free(schedule->lists[kind].waiting.items);
        bough_free(schedule->lists[kind].batches.items);
    }
    bough_free(schedule->all_controllers.items);
    *schedule = (BoughSchedule){0};
}
