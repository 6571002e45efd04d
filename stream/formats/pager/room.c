// Room for pages, within the budget and the limits of loading, and who gives way to whom.
#include "pager_internal.h"

#include "../../../object/containers/sort_internal.h"

// A page in use gives way only to one that is this much more urgent, or the two would take turns.
static const float URGENCY_MARGIN = 1.1F;

// Loading may cost many times what stays, so a default limit grows with a large budget.
void bough_pager_set_room(BoughPager *pager) {
    const BoughLimits *given = &pager->options.load.limits;
    uint64_t budget = pager->options.budget;
    uint64_t usual_bytes = budget > UINT64_MAX / 16 ? UINT64_MAX : 16 * budget;
    if (usual_bytes < BOUGH_DEFAULT_MAX_BYTES) usual_bytes = BOUGH_DEFAULT_MAX_BYTES;
    uint64_t bytes = given->max_bytes ? given->max_bytes : usual_bytes;
    pager->most = (BoughPageSize){{
        [BOUGH_PAGE_FOOTPRINT] = budget,
        [BOUGH_PAGE_BYTES] = bytes,
        [BOUGH_PAGE_OPTIONAL_BYTES] = bytes,
        [BOUGH_PAGE_OBJECTS] = given->max_objects ? given->max_objects : BOUGH_DEFAULT_MAX_OBJECTS,
    }};
}

bool bough_pager_reset_victims(BoughPager *pager) {
    BoughPageVictims *victims = &pager->victims;
    *victims = (BoughPageVictims){.records = victims->records};
    victims->records.count = 0;
    return !pager->records.count || BOUGH_RESERVE(victims->records, pager->records.count);
}

// In this order a page goes before the one that it is in.
static int by_eviction(const void *left, const void *right) {
    const BoughPageRecord *a = *(BoughPageRecord *const *)left,
                          *b = *(BoughPageRecord *const *)right;
    if (a->wanted_in != b->wanted_in) return a->wanted_in < b->wanted_in ? -1 : 1;
    if (a->priority != b->priority) return a->priority < b->priority ? -1 : 1;
    if (a->nesting != b->nesting) return a->nesting > b->nesting ? -1 : 1;
    return a->serial < b->serial ? -1 : 1;
}

// Those that are admitted later in the round are too urgent to give way in it.
static void list_victims(BoughPager *pager) {
    BoughPageVictims *victims = &pager->victims;
    for (size_t i = 0; i < pager->records.count; i++)
        if (pager->records.items[i]->state >= BOUGH_PAGE_UPLOADING)
            victims->records.items[victims->records.count++] = pager->records.items[i];
    bough_sort_stably(victims->records.items, victims->records.count,
                      sizeof *victims->records.items, by_eviction);
    victims->listed = true;
}

static bool gives_way(const BoughPageRecord *held, const BoughPageRecord *wanted) {
    return held->wanted_in != wanted->wanted_in ||
           held->priority * URGENCY_MARGIN < wanted->priority;
}

void bough_pager_count_victim(BoughPageRecord *record, bool counted) {
    BoughPager *pager = record->pager;
    counted &= record->state >= BOUGH_PAGE_UPLOADING;
    if (counted == (record->victim_in == pager->round)) return;
    (counted ? bough_page_size_add : bough_page_size_take)(&pager->victims.size, &record->size);
    record->victim_in = counted ? pager->round : 0;
}

static void choose_victims(BoughPageVictims *victims, const BoughPageRecord *wanted) {
    BoughPageRecord **records = victims->records.items;
    while (victims->end < victims->records.count && gives_way(records[victims->end], wanted))
        bough_pager_count_victim(records[victims->end++], true);
    while (victims->end > victims->first && !gives_way(records[victims->end - 1], wanted))
        bough_pager_count_victim(records[--victims->end], false);
}

static BoughPageMeasure shortage(const BoughPager *pager, const BoughPageRecord *wanted,
                                 const BoughPageSize *freed) {
    const BoughPageSize *size =
        wanted->state == BOUGH_PAGE_ARRIVED ? &wanted->size : &wanted->file->size;
    size_t i = 0;
    while (i < BOUGH_PAGE_MEASURES &&
           size->of[i] <= pager->most.of[i] - (pager->used.of[i] - freed->of[i]))
        i++;
    return (BoughPageMeasure)i;
}

static bool fits(const BoughPager *pager, const BoughPageRecord *wanted) {
    return shortage(pager, wanted, &(BoughPageSize){0}) == BOUGH_PAGE_MEASURES;
}

BoughPageMeasure bough_pager_shortage(BoughPager *pager, const BoughPageRecord *wanted) {
    if (fits(pager, wanted)) return BOUGH_PAGE_MEASURES;
    if (!pager->victims.listed) list_victims(pager);
    choose_victims(&pager->victims, wanted);
    return shortage(pager, wanted, &pager->victims.size);
}

void bough_pager_make_room(BoughPager *pager, const BoughPageRecord *wanted) {
    while (!fits(pager, wanted)) {
        BoughPageRecord *victim = pager->victims.records.items[pager->victims.first++];
        if (victim->state < BOUGH_PAGE_UPLOADING) continue;
        bough_page_record_drop(victim);
        pager->counters.evictions++;
    }
}
