// Charging a load for what its files hold and ask for.
#include "budget_internal.h"

#include "../object/clone.h"
#include "../object/links_internal.h"
#include "../object/owned.h"

#include <inttypes.h>

void bough_load_totals_free(BoughLoadTotals *totals) {
    bough_map_clear(&totals->sharers);
    bough_map_clear(&totals->losses);
    bough_map_clear(&totals->paths_read);
}

bool bough_charge_bytes(const BoughReadContext *context, uint64_t count, BoughError *error) {
    uint64_t limit = context->options->limits.max_bytes;
    if (count > limit - context->totals->spent.bytes) return bough_fail_byte_limit(error, limit);
    context->totals->spent.bytes += count;
    return true;
}

bool bough_read_charge_bytes(BoughReadContext *context, uint64_t count) {
    return bough_charge_bytes(context, count, context->error);
}

bool bough_read_charge_objects(BoughReadContext *context, uint64_t count) {
    uint64_t limit = context->options->limits.max_objects;
    if (count > limit - context->totals->spent.objects)
        return bough_fail(context->error, BOUGH_ERROR_LIMIT,
                          "there are more objects than the limit of %" PRIu64
                          "; raise it with `limits.max_objects`",
                          limit);
    context->totals->spent.objects += count;
    return true;
}

// Demands

static bool charge_demand(BoughReadContext *context, const BoughObject *object) {
    uint64_t bytes = bough_object_demand(object);
    if (bough_read_charge_bytes(context, bytes)) return true;
    context->totals->refused = object;
    bough_fail(context->error, BOUGH_ERROR_LIMIT,
               "it asks for %" PRIu64
               " bytes of memory, which takes the load past the limit of %" PRIu64
               " bytes; raise it with `limits.max_bytes`",
               bytes, context->options->limits.max_bytes);
    return bough_error_in_object(context->error, object);
}

static bool go_without(BoughReadContext *context, BoughObject *object, uint64_t bytes) {
    const BoughOptionalMemory *optional = object->type->runtime->layout.optional;
    BoughMapEntry *warned = bough_map_entry(&context->totals->losses, optional);
    if (!warned) return bough_fail_memory(context->error);
    object->flags |= BOUGH_FLAG_OVER_LIMIT;
    if (warned->number++) return true;
    BoughError worded;
    bough_fail(&worded, BOUGH_ERROR_LIMIT,
               "%s, as with any other that does not fit: its %" PRIu64
               " bytes take drawing past the limit of %" PRIu64
               " bytes; raise it with `limits.max_bytes`",
               optional->loss, bytes, context->options->limits.max_bytes);
    bough_error_in_object(&worded, object);
    bough_read_warn(context, "%s", worded.message);
    return true;
}

static bool charge_optional(BoughReadContext *context, BoughObject *object) {
    const BoughOptionalMemory *optional = object->type->runtime->layout.optional;
    if (!optional || object->flags & BOUGH_FLAG_OVER_LIMIT) return true;
    BoughLoadTotals *totals = context->totals;
    BoughOptionalBytes bytes = {0};
    if (!optional->measure(object, &bytes)) return bough_fail_memory(context->error);
    if (!bytes.sharer) return true;
    BoughMapEntry *charged = bough_map_entry(&totals->sharers, bytes.sharer);
    if (!charged) return bough_fail_memory(context->error);
    // The address may have been that of something smaller, which has gone.
    uint64_t unpaid = bytes.shared > charged->number ? bytes.shared - charged->number : 0;
    if (unpaid + bytes.own > context->options->limits.max_bytes - totals->spent.optional_bytes)
        return go_without(context, object, unpaid + bytes.own);
    charged->number += unpaid;
    totals->spent.optional_bytes += unpaid + bytes.own;
    return true;
}

// Measuring what is optional may build what was demanded, so that comes second.
bool bough_read_charge_demands(BoughReadContext *context, BoughObject *const *objects,
                               size_t count) {
    bool any_optional = false;
    for (size_t i = 0; i < count; i++) {
        const BoughTypeRuntime *runtime = objects[i]->type->runtime;
        if (!runtime->demands) continue;
        if (!charge_demand(context, objects[i])) return false;
        any_optional |= runtime->layout.optional != NULL;
    }
    for (size_t i = 0; any_optional && i < count; i++)
        if (!charge_optional(context, objects[i])) return false;
    return true;
}

bool bough_read_charge_and_validate(BoughReadContext *context, BoughObject *top) {
    size_t count = 0;
    BoughObject **owned = bough_list_owned(top, &count, context->error);
    bool ok = owned && bough_read_charge_demands(context, owned, count);
    for (size_t i = 0; ok && i < count; i++) ok = bough_validate_one(owned[i], context->error);
    bough_free(owned);
    return ok;
}

// Copies

// Nothing checks the bytes of an image again.
BoughCost bough_cost_of_copies(BoughObject *const *objects, size_t count) {
    BoughCost cost = {.objects = count};
    for (size_t i = 0; i < count; i++) {
        BoughObjectSize size = bough_object_size(objects[i]);
        cost.bytes += size.own;
        if (!objects[i]->type->runtime->layout.backing) cost.bytes += bough_reuse_cost(size.arrays);
    }
    return cost;
}

bool bough_read_charge_copies(BoughReadContext *context, BoughCost cost) {
    context->totals->repeated_bytes += cost.bytes;
    return bough_check_forecast(context, context->error) &&
           bough_read_charge_objects(context, cost.objects) &&
           bough_read_charge_bytes(context, cost.bytes);
}

static bool weigh(BoughOriginal *original, BoughError *error) {
    size_t count = 0;
    BoughObject **owned = bough_list_owned(original->top, &count, error);
    if (!owned) return false;
    original->cost = bough_cost_of_copies(owned, count);
    for (size_t i = 0; i < count; i++) {
        const BoughTypeLayout *layout = &owned[i]->type->runtime->layout;
        original->demands |=
            bough_object_demand(owned[i]) || (layout->optional && !layout->backing);
    }
    bough_free(owned);
    return true;
}

BoughObject *bough_read_copy(BoughReadContext *context, BoughOriginal *original) {
    if ((!original->cost.objects && !weigh(original, context->error)) ||
        !bough_read_charge_copies(context, original->cost))
        return NULL;
    BoughObject *copy = bough_clone(original->top, NULL, context->error);
    if (!copy || !original->demands) return copy;
    size_t count = 0;
    BoughObject **owned = bough_list_owned(copy, &count, context->error);
    bool ok = owned && bough_read_charge_demands(context, owned, count);
    bough_free(owned);
    if (!ok) bough_release(copy);
    return ok ? copy : NULL;
}
