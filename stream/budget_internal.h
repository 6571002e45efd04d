// What a load has spent of its limits, over all its files.
#pragma once

#include "../object/containers/map_internal.h"
#include "../object/size_internal.h"
#include "format_internal.h"

typedef struct BoughCost {
    uint64_t objects, bytes;
} BoughCost;

static inline BoughCost bough_cost_sum(BoughCost a, BoughCost b) {
    return (BoughCost){bough_capped_sum(a.objects, b.objects), bough_capped_sum(a.bytes, b.bytes)};
}

typedef struct BoughSpending {
    uint64_t objects, bytes;
    // See BoughOptionalMemory. It has `max_bytes` to itself, so that it gets no file refused.
    uint64_t optional_bytes;
} BoughSpending;

// A file whose reader is at work.
typedef struct BoughFileInHand {
    const BoughReadContext *context;
    const BoughFormat *format;
    const uint8_t *bytes;
    size_t size;
} BoughFileInHand;

// All zeros is a load that has not begun.
typedef struct BoughLoadTotals {
    BoughSpending spent;
    double progress;
    BoughFilesRead *files; // or NULL
    const void *refused;   // the object that asked for too much, only to be compared
    BoughMap sharers;      // from a BoughOptionalBytes's sharer to what has been charged for it
    BoughMap losses;       // the BoughOptionalMemory that have been warned of

    // For forecast.c.
    BoughFileInHand outermost;
    BoughMap paths_read; // hashes of them
    uint64_t fresh_bytes,
        repeated_bytes; // of files at their first reading; of the rest, and copies
    bool has_forecast;
    struct BoughForecast *forecast; // if this load is only being run for one
} BoughLoadTotals;

void bough_load_totals_free(BoughLoadTotals *totals);

// budget.c. Those without an `error` set the context's.

bool bough_charge_bytes(const BoughReadContext *context, uint64_t count, BoughError *error);
// For what these objects will take beyond their fields. Call it once for each, before validation.
bool bough_read_charge_demands(BoughReadContext *context, BoughObject *const *objects,
                               size_t count);
// That and bough_validate, for all that `top` owns.
bool bough_read_charge_and_validate(BoughReadContext *context, BoughObject *top);

// A further use of an array takes no memory, but each user may check it.
static inline uint64_t bough_reuse_cost(uint64_t array_bytes) {
    return array_bytes / 16;
}

// Of copies of the objects, without their demands.
BoughCost bough_cost_of_copies(BoughObject *const *objects, size_t count);
// Call before making copies. It may refuse the load for those that are still to come.
bool bough_read_charge_copies(BoughReadContext *context, BoughCost cost);

// A graph that is cloned for each further use. All but `top` start as zeros.
typedef struct BoughOriginal {
    BoughObject *top;
    BoughCost cost;
    bool demands; // some object's, or optional memory that its clones would not share
} BoughOriginal;

// A clone, charged for. NULL on failure.
BoughObject *bough_read_copy(BoughReadContext *context, BoughOriginal *original);

// forecast.c

// Notes that the file at this resolved path has been read, at this cost. False if memory runs out.
bool bough_note_reading(BoughLoadTotals *totals, const char *resolved, uint64_t bytes);
// Once a load has repeated itself much, works out what it would come to, and fails if that is past
// a limit.
bool bough_check_forecast(BoughReadContext *context, BoughError *error);

// If so, a reader returns its objects once they are linked: it includes no file, unpacks no
// instance, and need not validate.
static inline bool bough_read_is_forecast(const BoughReadContext *context) {
    return context->totals->forecast != NULL;
}

// What stands in a forecast for the file `name`, where a `type` is wanted. NULL on failure.
BoughObject *bough_forecast_include(BoughReadContext *context, const char *name,
                                    const BoughType *type);
