#pragma once

#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "pager.h"

// What has been learnt of a file. It outlasts the Pages that name it.
typedef struct BoughPageFile {
    char *resolved;
    uint64_t bytes; // that it took when it was last loaded; 0 until then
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
    size_t nesting; // Pages above it

    // A Page is never wanted more lately or more urgently than the Page that it is in.
    uint64_t wanted_in; // which round
    float priority;
    uint64_t loaded_in; // which call; one call loads it at most once, so finishing ends

    BoughPageState state;
    BoughTask *task;
    BoughNode *content;
    uint64_t bytes;
    BoughObject **owned; // while it is uploading: all of the content
    size_t owned_count, uploaded;
} BoughPageRecord;

typedef struct BoughPagerVisit {
    BoughNode *node;
    const BoughPageRecord *within;
    float limit; // to the priority of what is below
} BoughPagerVisit;

struct BoughPager {
    BoughNode *top;
    BoughPagerOptions options;
    char *path;
    BoughWorkers *own_workers;
    BoughChannel *channel;
    BoughPagerCounters counters;
    uint64_t round, call; // a call has a further round after it attaches pages
    size_t loading;
    bool attached; // by this round

    BOUGH_VECTOR(BoughPageRecord *) records; // outer ones first
    BOUGH_VECTOR(BoughPageRecord *) wanted;  // by this round
    BOUGH_VECTOR(BoughPageFile *) files;
    BoughDictionary file_by_path;
    BOUGH_VECTOR(BoughPagerVisit) to_visit;
};

// demand.c

// Adds the Pages that this view needs to `wanted`. False if memory runs out.
bool bough_pager_find_wanted(BoughPager *pager, const BoughViewpoint *view);

// page_record.c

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
