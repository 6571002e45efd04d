#pragma once

#include "../../../object/containers_internal.h"
#include "../../../object/dictionary_internal.h"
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
typedef struct BoughResidence {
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
} BoughResidence;

typedef struct BoughSurveyStop {
    BoughNode *node;
    const BoughResidence *within;
    float limit; // to the priority of what is below
} BoughSurveyStop;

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

    BOUGH_VECTOR(BoughResidence *) residences; // outer ones first
    BOUGH_VECTOR(BoughResidence *) wanted;     // by this round
    BOUGH_VECTOR(BoughPageFile *) files;
    BoughDictionary file_by_path;
    BOUGH_VECTOR(BoughSurveyStop) stops;
};

// survey.c

// Adds the Pages that this view needs to `wanted`. False if memory runs out.
bool bough_pager_survey(BoughPager *pager, const BoughViewpoint *view);

// residence.c

// The Page's record, made if need be. `within` is that of the nearest Page above, or NULL.
BoughResidence *bough_residence_of(BoughPager *pager, BoughPage *page,
                                   const BoughResidence *within);
// For one that is absent.
void bough_residence_free(BoughResidence *self);

// Each moves it on by one state.
bool bough_residence_load(BoughResidence *self, BoughError *error);
void bough_residence_admit(BoughResidence *self);
// Uploads while there is any allowance, and attaches the content when all is uploaded.
bool bough_residence_upload(BoughResidence *self, uint64_t *allowance, BoughError *error);
// Makes it absent, or if it is loading asks for that to stop.
void bough_residence_drop(BoughResidence *self);

// footprint.c

// The memory that one object takes, with its arrays but not the objects it links to.
uint64_t bough_footprint(BoughObject *object);
