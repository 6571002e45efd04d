// An update: take what has arrived, see what is wanted, then serve that, most urgent first.
#include "../../../object/containers/sort_internal.h"
#include "../../../scene/node_internal.h"
#include "../../../scene/update.h"
#include "pager_internal.h"

#include <inttypes.h>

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
    bough_pager_set_room(pager);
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
    for (size_t i = 0; i < pager->file_by_name.count; i++)
        bough_free((void *)pager->file_by_name.entries[i].key);
    bough_free(pager->file_by_name.entries);
    bough_free(pager->records.items);
    bough_free(pager->wanted.items);
    bough_free(pager->victims.records.items);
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

// Serving

static void deny(BoughPager *pager, BoughPageRecord *wanted, BoughPageMeasure lacking) {
    bough_page_record_drop(wanted);
    pager->counters.denied++;
    if (lacking == BOUGH_PAGE_FOOTPRINT || lacking == BOUGH_PAGE_MEASURES) return;
    pager->counters.over_limits++;
    if (pager->warned_of_limits) return;
    pager->warned_of_limits = true;
    const char *unit = lacking == BOUGH_PAGE_OBJECTS ? "objects" : "bytes";
    BoughError worded;
    bough_fail(&worded, BOUGH_ERROR_LIMIT,
               "the page '%.300s' is left out, as is any other that takes the pages together past "
               "the limit of %" PRIu64 " %s; raise it with `limits.max_%s`",
               wanted->name, pager->most.of[lacking], unit, unit);
    bough_error_in_file(&worded, wanted->from);
    bough_pager_warn(pager, worded.message);
}

// `allowance` is of bytes to upload.
static bool serve(BoughPager *pager, BoughPageRecord *wanted, uint64_t *allowance,
                  BoughError *error) {
    if (wanted->state == BOUGH_PAGE_RESIDENT) return true;
    if (!bough_weak_get(wanted->page) || wanted->file->failed) {
        bough_page_record_drop(wanted);
        return true;
    }
    bool absent = wanted->state == BOUGH_PAGE_ABSENT, arrived = wanted->state == BOUGH_PAGE_ARRIVED;
    BoughPageMeasure lacking =
        absent || arrived ? bough_pager_shortage(pager, wanted) : BOUGH_PAGE_MEASURES;
    if (lacking != BOUGH_PAGE_MEASURES || (absent && wanted->loaded_in == pager->call)) {
        deny(pager, wanted, lacking);
        return true;
    }
    if (arrived) {
        bough_pager_make_room(pager, wanted);
        bough_page_record_admit(wanted);
    }
    bool ok = true;
    if (wanted->state == BOUGH_PAGE_UPLOADING)
        ok = bough_page_record_upload(wanted, allowance, error);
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
    pager->counters.over_limits = 0;
    follow_edits(pager);
    bool ok = make_current(pager->top, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = bough_pager_find_wanted(pager, &views[i]) || bough_fail_memory(error);
    abandon_unwanted(pager);
    if (pager->wanted.count)
        bough_sort_stably(pager->wanted.items, pager->wanted.count, sizeof *pager->wanted.items,
                          by_urgency);
    ok = ok && (bough_pager_reset_victims(pager) || bough_fail_memory(error));
    for (size_t i = 0; ok && i < pager->wanted.count; i++)
        ok = serve(pager, pager->wanted.items[i], allowance, error);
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

// Goes on down the last round's list, a few loads at a time. A round for each few would take
// quadratic time; this way there is one for each depth of nesting.
static bool serve_the_rest(BoughPager *pager, BoughError *error) {
    BoughPageRecord **wanted = pager->wanted.items;
    uint64_t allowance = UINT64_MAX;
    size_t first = 0, end = pager->wanted.count; // the pages being loaded are between these
    while (end && wanted[end - 1]->state != BOUGH_PAGE_LOADING) end--;
    while (pager->loading) {
        bough_channel_wait(pager->channel);
        for (; first < end; first++)
            if (wanted[first]->state == BOUGH_PAGE_ARRIVED &&
                !serve(pager, wanted[first], &allowance, error))
                return false;
        for (; end < pager->wanted.count && pager->loading < pager->options.loads; end++)
            if (!serve(pager, wanted[end], &allowance, error)) return false;
    }
    return true;
}

bool bough_pager_finish(BoughPager *pager, const BoughViewpoint *views, size_t count,
                        BoughError *error) {
    pager->call++;
    if (pager->channel) bough_channel_wait(pager->channel);
    while (run_rounds(pager, views, count, UINT64_MAX, error)) {
        if (!pager->loading) return true;
        if (!serve_the_rest(pager, error)) break;
    }
    return false;
}
