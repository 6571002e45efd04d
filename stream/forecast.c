// Refuses files that multiply each other before they have done so.
//
// A load that has repeated itself much reads its files over again, each once and expanding
// nothing, and adds up what they would come to. Whatever is in doubt counts as nothing, so that a
// load within the limits goes on. Other loads never pay for this.
#include "budget_internal.h"

#include "../object/error_internal.h"
#include "../object/links_internal.h"
#include "instancing_internal.h"

#include <inttypes.h>
#include <string.h>

// What a file comes to, for each use of it.
typedef struct Weight {
    BoughCost included, instanced;
} Weight;

typedef struct BoughForecast {
    const BoughReadContext *real;
    BOUGH_VECTOR(Weight) weights;
    BoughDictionary numbers; // from a resolved path, which it owns, to one of those
    BoughMap stand_ins;      // the same from an object, for the file in hand
} Forecast;

bool bough_note_reading(BoughLoadTotals *totals, const char *resolved, uint64_t bytes) {
    uintptr_t hash = (uintptr_t)bough_hash_bytes(resolved, strlen(resolved));
    BoughMapEntry *entry = bough_map_entry(&totals->paths_read, bough_chain_key(hash));
    if (!entry) return false;
    *(entry->number++ ? &totals->repeated_bytes : &totals->fresh_bytes) += bytes;
    return true;
}

// Reading a byte costs many times what copying one does.
static bool is_due(const BoughLoadTotals *totals) {
    const uint64_t mebibyte = 1 << 20, fresh = totals->fresh_bytes,
                   repeated = totals->repeated_bytes;
    return repeated > 8 * mebibyte + 128 * fresh || repeated > 128 * mebibyte + 4 * fresh;
}

static bool weigh_file(BoughReadContext *context, const char *name, size_t *number);

static void add_own(Weight *weight, BoughObject *object) {
    BoughCost cost = bough_cost_of_copies(&object, 1);
    if (bough_instancing.type && bough_instancing.always_copies(object))
        weight->instanced = bough_cost_sum(weight->instanced, cost);
    cost.bytes = bough_capped_sum(cost.bytes, bough_object_demand(object));
    weight->included = bough_cost_sum(weight->included, cost);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as files may be included
static bool add_object(BoughReadContext *context, Weight *weight, BoughObject *object) {
    const Forecast *forecast = context->totals->forecast;
    const BoughMapEntry *stand_in = bough_map_find(&forecast->stand_ins, object);
    const char *source = bough_instancing.type ? bough_instancing.source_to_copy(object) : NULL;
    size_t number = stand_in ? stand_in->number : 0;
    if (!stand_in) add_own(weight, object);
    if (!stand_in && !source) return true;
    if (!stand_in && !weigh_file(context, source, &number)) return false;
    Weight other = forecast->weights.items[number];
    weight->included =
        bough_cost_sum(weight->included, stand_in ? other.included : other.instanced);
    weight->instanced = bough_cost_sum(weight->instanced, other.instanced);
    return true;
}

// A Scene is left out, since its root takes its place.
// NOLINTNEXTLINE(misc-no-recursion): as deep as files may be included
static bool weigh_graph(BoughReadContext *context, BoughObject *top, Weight *weight) {
    BoughReach reach = {.sharing = true};
    bool ok = bough_reach(&reach, top, NULL, NULL) || bough_fail_memory(context->error);
    for (size_t i = !bough_owner_slot(top); ok && i < reach.objects.count; i++)
        ok = add_object(context, weight, reach.objects.items[i]);
    bough_reach_free(&reach);
    return ok;
}

// Takes over `path`.
static bool keep_weight(Forecast *forecast, char *path, Weight weight, size_t *number) {
    BoughDictionaryEntry *entry =
        BOUGH_PUSH(forecast->weights, weight)
            ? bough_dictionary_entry(&forecast->numbers, path, strlen(path))
            : NULL;
    if (entry) *number = entry->number = forecast->weights.count - 1;
    if (!entry || entry->key != path) bough_free(path);
    return entry != NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as files may be included
static bool weigh_anew(BoughReadContext *context, const char *name, const char *path,
                       Weight *weight) {
    Forecast *forecast = context->totals->forecast;
    BoughMap outer = forecast->stand_ins;
    forecast->stand_ins = (BoughMap){0};
    BoughObject *top = bough_read_included(context, name, context->error);
    BoughReadContext included = *context;
    included.path = path;
    included.includer = context;
    bool ok = top && weigh_graph(&included, top, weight);
    bough_release(top);
    bough_free(forecast->stand_ins.entries);
    forecast->stand_ins = outer;
    return ok;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as files may be included
static bool weigh_file(BoughReadContext *context, const char *name, size_t *number) {
    Forecast *forecast = context->totals->forecast;
    char *folder = bough_path_folder(context->path ? context->path : "");
    char *path = folder ? bough_path_join(folder, name) : NULL;
    char *resolved = !path                                   ? NULL
                     : bough_path_is_elsewhere(name, folder) ? bough_copy_text(path)
                                                             : bough_path_resolve(path);
    const BoughDictionaryEntry *known =
        resolved ? bough_dictionary_find(&forecast->numbers, resolved, strlen(resolved)) : NULL;
    Weight weight = {0};
    bool ok = resolved ? known || weigh_anew(context, name, path, &weight)
                       : bough_fail_memory(context->error);
    if (known) *number = known->number;
    if (ok && !known)
        ok = keep_weight(forecast, resolved, weight, number) || bough_fail_memory(context->error);
    else
        bough_free(resolved);
    bough_free(path);
    bough_free(folder);
    return ok;
}

BoughObject *bough_forecast_include(BoughReadContext *context, const char *name,
                                    const BoughType *type) {
    size_t number = 0;
    if (!weigh_file(context, name, &number) || !bough_type_prepare(type, context->error))
        return NULL;
    BoughObject *stand_in = bough_instantiate(type);
    BoughMapEntry *entry =
        stand_in ? bough_map_entry(&context->totals->forecast->stand_ins, stand_in) : NULL;
    if (entry) {
        entry->number = number;
        return stand_in;
    }
    bough_release(stand_in);
    bough_fail_memory(context->error);
    return NULL;
}

static void ignore_warning(void *forecast, const char *message) {
    (void)forecast, (void)message;
}

static bool ask_to_go_on(void *forecast, double fraction) {
    (void)fraction;
    const BoughReadContext *real = ((const Forecast *)forecast)->real;
    return !real->options->progress ||
           real->options->progress(real->options->context, real->totals->progress);
}

static bool weigh_load(const BoughFileInHand *file, Weight *weight, BoughError *error) {
    Forecast forecast = {.real = file->context};
    BoughLoadTotals totals = {.forecast = &forecast, .has_forecast = true};
    BoughLoadOptions options = *file->context->options;
    options.warn = ignore_warning;
    options.progress = ask_to_go_on;
    options.context = &forecast;
    BoughReadContext context = {file->context->path,     &options, error, &totals,
                                file->context->includer, NULL};
    BoughObject *top = file->format->read(&context, file->bytes, file->size);
    bool ok = top && weigh_graph(&context, top, weight);
    bough_release(top);
    for (size_t i = 0; i < forecast.numbers.count; i++)
        bough_free((void *)forecast.numbers.entries[i].key);
    bough_free(forecast.numbers.entries);
    bough_free(forecast.weights.items);
    bough_free(forecast.stand_ins.entries);
    bough_load_totals_free(&totals);
    return ok;
}

bool bough_check_forecast(BoughReadContext *context, BoughError *error) {
    BoughLoadTotals *totals = context->totals;
    if (totals->has_forecast || !totals->outermost.format || !is_due(totals)) return true;
    totals->has_forecast = true;
    Weight weight = {0};
    BoughError why = {0};
    // The load itself will come to any fault of a file's, and say where it is.
    if (!weigh_load(&totals->outermost, &weight, &why))
        return (why.kind != BOUGH_ERROR_CANCELLED && why.kind != BOUGH_ERROR_MEMORY) ||
               bough_fail_with(error, &why);
    const BoughLimits *limits = &context->options->limits;
    bool too_many = weight.included.objects > limits->max_objects;
    if (!too_many && weight.included.bytes <= limits->max_bytes) return true;
    const char *unit = too_many ? "objects" : "bytes";
    const char *path = totals->outermost.context->path;
    return bough_fail(error, BOUGH_ERROR_LIMIT,
                      "the includes and instances of '%.300s' multiply to at least %" PRIu64
                      " %s, more %s than the limit of %" PRIu64 "; raise it with `limits.max_%s`",
                      path ? path : "the file",
                      too_many ? weight.included.objects : weight.included.bytes, unit, unit,
                      too_many ? limits->max_objects : limits->max_bytes, unit);
}
