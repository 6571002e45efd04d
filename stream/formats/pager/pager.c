// An update: take what has arrived, see what is wanted, then serve that, most urgent first.
#include "../../../scene/node_internal.h"
#include "../../../scene/update.h"
#include "pager_internal.h"

#include <stdlib.h>

// A page in use gives way only to one that is this much more urgent, or the two would take turns.
static const float URGENCY_MARGIN = 1.1F;

BoughPager *bough_pager_new(BoughNode *top, const BoughPagerOptions *options, BoughError *error) {
    BoughPager *pager = bough_allocate(1, sizeof *pager);
    char *path = bough_copy_text(options && options->load.path ? options->load.path : ".");
    if (!pager || !path) {
        bough_free(pager);
        bough_free(path);
        bough_fail_memory(error);
        return NULL;
    }
    *pager = (BoughPager){.top = bough_retain(top), .path = path};
    if (options) pager->options = *options;
    if (!pager->options.budget) pager->options.budget = (uint64_t)256 << 20;
    if (!pager->options.loads) pager->options.loads = 2;
    if (!pager->options.upload_bytes) pager->options.upload_bytes = (uint64_t)1 << 20;
    return pager;
}

void bough_pager_free(BoughPager *pager) {
    if (!pager) return;
    bough_channel_free(pager->channel);
    bough_workers_free(pager->own_workers);
    for (size_t i = 0; i < pager->records.count; i++) {
        bough_page_record_drop(pager->records.items[i]);
        bough_page_record_free(pager->records.items[i]);
    }
    for (size_t i = 0; i < pager->files.count; i++) {
        bough_free(pager->files.items[i]->resolved);
        bough_free(pager->files.items[i]);
    }
    bough_free(pager->records.items);
    bough_free(pager->wanted.items);
    bough_free(pager->files.items);
    bough_free(pager->file_by_path.entries);
    bough_free(pager->to_visit.items);
    bough_free(pager->path);
    bough_release(pager->top);
    bough_free(pager);
}

BoughPagerCounters bough_pager_counters(const BoughPager *pager) {
    return pager->counters;
}

// Between updates, Pages may have been destroyed, renamed or emptied.
static void follow_edits(BoughPager *pager) {
    size_t kept = 0;
    for (size_t i = 0; i < pager->records.count; i++) {
        BoughPageRecord *each = pager->records.items[i];
        BoughPage *page = bough_weak_get(each->page);
        if (!page || page->renamed ||
            (each->state == BOUGH_PAGE_RESIDENT && each->content->parent != &page->base))
            bough_page_record_drop(each);
        if (page && page->renamed) {
            bough_weak_release(each->page);
            each->page = NULL;
            page->record = NULL;
        }
        if (bough_weak_get(each->page) || each->state == BOUGH_PAGE_LOADING)
            pager->records.items[kept++] = each;
        else
            bough_page_record_free(each);
    }
    pager->records.count = kept;
}

// What is in the scene stays until its room is needed.
static void abandon_unwanted(BoughPager *pager) {
    for (size_t i = 0; i < pager->records.count; i++) {
        BoughPageRecord *each = pager->records.items[i];
        if (each->wanted_in != pager->round && each->state != BOUGH_PAGE_RESIDENT)
            bough_page_record_drop(each);
    }
}

// Room

static bool gives_way(const BoughPageRecord *held, const BoughPageRecord *wanted) {
    return held->state >= BOUGH_PAGE_UPLOADING &&
           (held->wanted_in != wanted->wanted_in ||
            held->priority * URGENCY_MARGIN < wanted->priority);
}

// In this order a page goes before the one that it is in.
static bool goes_before(const BoughPageRecord *a, const BoughPageRecord *b) {
    if (a->wanted_in != b->wanted_in) return a->wanted_in < b->wanted_in;
    return a->priority != b->priority ? a->priority < b->priority : a->nesting > b->nesting;
}

static uint64_t free_bytes(const BoughPager *pager) {
    return pager->options.budget - pager->counters.bytes;
}

static uint64_t room_for(const BoughPager *pager, const BoughPageRecord *wanted) {
    uint64_t room = free_bytes(pager);
    for (size_t i = 0; i < pager->records.count; i++)
        if (gives_way(pager->records.items[i], wanted)) room += pager->records.items[i]->bytes;
    return room;
}

static void make_room(BoughPager *pager, const BoughPageRecord *wanted) {
    while (free_bytes(pager) < wanted->bytes) {
        BoughPageRecord *victim = NULL;
        for (size_t i = 0; i < pager->records.count; i++) {
            BoughPageRecord *each = pager->records.items[i];
            if (gives_way(each, wanted) && (!victim || goes_before(each, victim))) victim = each;
        }
        bough_page_record_drop(victim);
        pager->counters.evictions++;
    }
}

// Serving

typedef struct Round {
    uint64_t allowance; // of bytes to upload
    uint64_t room;      // no less urgent page can be given more than this
} Round;

static bool has_room(const BoughPager *pager, const BoughPageRecord *wanted, Round *round) {
    uint64_t bytes = wanted->state == BOUGH_PAGE_ARRIVED ? wanted->bytes : wanted->file->bytes;
    if (bytes > free_bytes(pager) && bytes <= round->room) round->room = room_for(pager, wanted);
    return bytes <= free_bytes(pager) || bytes <= round->room;
}

static bool serve(BoughPager *pager, BoughPageRecord *wanted, Round *round, BoughError *error) {
    if (wanted->state == BOUGH_PAGE_RESIDENT) return true;
    if (!bough_weak_get(wanted->page) || wanted->file->failed) {
        bough_page_record_drop(wanted);
        return true;
    }
    bool absent = wanted->state == BOUGH_PAGE_ABSENT, arrived = wanted->state == BOUGH_PAGE_ARRIVED;
    if (((absent || arrived) && !has_room(pager, wanted, round)) ||
        (absent && wanted->loaded_in == pager->call)) {
        bough_page_record_drop(wanted);
        pager->counters.denied++;
        return true;
    }
    if (arrived) {
        make_room(pager, wanted);
        bough_page_record_admit(wanted);
    }
    bool ok = true;
    if (wanted->state == BOUGH_PAGE_UPLOADING)
        ok = bough_page_record_upload(wanted, &round->allowance, error);
    else if (absent && pager->loading < pager->options.loads)
        ok = bough_page_record_load(wanted, error);
    pager->counters.waiting += wanted->state != BOUGH_PAGE_RESIDENT && !wanted->file->failed;
    return ok;
}

static int by_urgency(const void *left, const void *right) {
    const BoughPageRecord *a = *(BoughPageRecord *const *)left,
                          *b = *(BoughPageRecord *const *)right;
    if (a->priority != b->priority) return a->priority > b->priority ? -1 : 1;
    return a->nesting != b->nesting ? (a->nesting < b->nesting ? -1 : 1) : strcmp(a->path, b->path);
}

static bool make_current(BoughNode *top, BoughError *error) {
    return !(BOUGH_NODE_FLAGS(top) & BOUGH_NODE_PENDING) || bough_update_bounds(top) ||
           bough_fail_memory(error);
}

static bool run_round(BoughPager *pager, const BoughViewpoint *views, size_t count,
                      uint64_t *allowance, BoughError *error) {
    pager->round++;
    pager->attached = false;
    pager->wanted.count = pager->counters.waiting = pager->counters.denied = 0;
    follow_edits(pager);
    bool ok = make_current(pager->top, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = bough_pager_find_wanted(pager, &views[i]) || bough_fail_memory(error);
    abandon_unwanted(pager);
    if (pager->wanted.count)
        qsort(pager->wanted.items, pager->wanted.count, sizeof *pager->wanted.items, by_urgency);
    Round round = {*allowance, UINT64_MAX};
    for (size_t i = 0; ok && i < pager->wanted.count; i++)
        ok = serve(pager, pager->wanted.items[i], &round, error);
    *allowance = round.allowance;
    return ok && make_current(pager->top, error);
}

// A page that has just been attached may need pages of its own, which count as waiting at once.
static bool run_rounds(BoughPager *pager, const BoughViewpoint *views, size_t count,
                       uint64_t allowance, BoughError *error) {
    if (pager->channel) bough_channel_poll(pager->channel);
    do {
        if (!run_round(pager, views, count, &allowance, error)) return false;
    } while (pager->attached);
    return true;
}

bool bough_pager_update(BoughPager *pager, const BoughViewpoint *views, size_t count,
                        BoughError *error) {
    pager->call++;
    return run_rounds(pager, views, count, pager->options.upload_bytes, error);
}

bool bough_pager_finish(BoughPager *pager, const BoughViewpoint *views, size_t count,
                        BoughError *error) {
    pager->call++;
    do {
        if (pager->channel) bough_channel_wait(pager->channel);
        if (!run_rounds(pager, views, count, UINT64_MAX, error)) return false;
    } while (pager->loading);
    return true;
}
