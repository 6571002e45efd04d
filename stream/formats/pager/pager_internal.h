#pragma once

#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../budget_internal.h"
#include "pager.h"

// What pages share: the budget, and the limits of loading.
typedef enum BoughPageMeasure {
    BOUGH_PAGE_FOOTPRINT,
    BOUGH_PAGE_BYTES,
    BOUGH_PAGE_OPTIONAL_BYTES,
    BOUGH_PAGE_OBJECTS,
    BOUGH_PAGE_MEASURES
} BoughPageMeasure;

typedef struct BoughPageSize {
    uint64_t of[BOUGH_PAGE_MEASURES];
} BoughPageSize;

static inline void bough_page_size_add(BoughPageSize *sum, const BoughPageSize *size) {
    for (size_t i = 0; i < BOUGH_PAGE_MEASURES; i++) sum->of[i] += size->of[i];
}

static inline void bough_page_size_take(BoughPageSize *sum, const BoughPageSize *size) {
    for (size_t i = 0; i < BOUGH_PAGE_MEASURES; i++) sum->of[i] -= size->of[i];
}

// What has been learnt of a file. It outlasts the Pages that name it.
typedef struct BoughPageFile {
    char *resolved;
    BoughPageSize size; // when it was last loaded; zeros until then
    bool failed;
} BoughPageFile;

typedef enum BoughPageState {
    BOUGH_PAGE_ABSENT,
    BOUGH_PAGE_LOADING,
    BOUGH_PAGE_ARRIVED,   // loaded, within this update, and not yet given room
    BOUGH_PAGE_UPLOADING, // from here on it counts against the budget
    BOUGH_PAGE_RESIDENT,
} BoughPageState;

// The pager's record of one Page.
typedef struct BoughPageRecord {
    BoughPager *pager;
    BoughWeak *page;          // NULL once the Page names another file
    char *name, *from, *path; // the Page's `file`, the file that names it, and the two together
    BoughPageFile *file;
    size_t nesting;  // Pages above it
    uint64_t serial; // in the order of making

    // A Page is never wanted more lately or more urgently than the Page that it is in.
    uint64_t wanted_in; // which round
    float priority;
    uint64_t loaded_in; // which call; one call loads it at most once, so finishing ends
    uint64_t victim_in; // the round in which it counts in `victims.size`

    BoughPageState state;
    BoughTask *task;
    BoughNode *content;
    BoughSpending spent; // by its load
    BoughPageSize size;
    BoughObject **owned; // while it is uploading: all of the content
    size_t owned_count, uploaded;
} BoughPageRecord;

typedef struct BoughPagerVisit {
    BoughNode *node;
    const BoughPageRecord *within;
    float limit; // to the priority of what is below
} BoughPagerVisit;

// The pages that could give way in this round, in the order in which they would.
typedef struct BoughPageVictims {
    BOUGH_VECTOR(BoughPageRecord *) records;
    bool listed;        // which waits until room runs short
    size_t first, end;  // those before `first` have gone; from `end` on they are too urgent
    BoughPageSize size; // of those between
} BoughPageVictims;

struct BoughPager {
    BoughNode *top;
    BoughPagerOptions options;
    char *path;
    BoughWorkers *own_workers;
    BoughChannel *channel;
    BoughPagerCounters counters;
    BoughPageSize most, used;
    BoughPageVictims victims;
    bool warned_of_limits;
    uint64_t round, call; // a call has a further round after it attaches pages
    uint64_t serials;
    size_t loading;
    bool attached; // by this round

    BOUGH_VECTOR(BoughPageRecord *) records; // outer ones first
    BOUGH_VECTOR(BoughPageRecord *) wanted;  // by this round
    BOUGH_VECTOR(BoughPageFile *) files;
    BoughDictionary file_by_path; // resolved
    BoughDictionary file_by_name; // as it is joined; it owns its keys
    BOUGH_VECTOR(BoughPagerVisit) to_visit;
};

// demand.c

// Adds the Pages that this view needs to `wanted`. False if memory runs out.
bool bough_pager_find_wanted(BoughPager *pager, const BoughViewpoint *view);

// room.c

// Fills in `most` from the options.
void bough_pager_set_room(BoughPager *pager);
// Call once a round has found what is wanted. False if memory runs out.
bool bough_pager_reset_victims(BoughPager *pager);
// What `wanted` would lack even if all that may give way to it did; BOUGH_PAGE_MEASURES if nothing.
// Asking in order of urgency takes linear time in all.
BoughPageMeasure bough_pager_shortage(BoughPager *pager, const BoughPageRecord *wanted);
// Puts it in `victims.size` or takes it out, unless that is done.
void bough_pager_count_victim(BoughPageRecord *record, bool counted);
// Evicts until there is room, straight after that has found no shortage.
void bough_pager_make_room(BoughPager *pager, const BoughPageRecord *wanted);

// page_record.c

void bough_pager_warn(const BoughPager *pager, const char *message);

// The Page's record, made if need be. `within` is that of the nearest Page above, or NULL.
BoughPageRecord *bough_page_record_of(BoughPager *pager, BoughPage *page,
                                      const BoughPageRecord *within);
// For one that is absent.
void bough_page_record_free(BoughPageRecord *self);

// Each moves it on by one state.
bool bough_page_record_load(BoughPageRecord *self, BoughError *error);
void bough_page_record_admit(BoughPageRecord *self);
// Uploads while there is any allowance, and attaches the content when all is uploaded.
bool bough_page_record_upload(BoughPageRecord *self, uint64_t *allowance, BoughError *error);
// Makes it absent, or if it is loading asks for that to stop.
void bough_page_record_drop(BoughPageRecord *self);

// footprint.c

// The memory that one object takes, with its arrays but not the objects it links to.
uint64_t bough_footprint(BoughObject *object);
