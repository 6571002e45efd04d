#include "content_internal.h"

#include <string.h>

static bool read_nothing(void *context, void *file, uint64_t offset, void *buffer, size_t size) {
    (void)context, (void)file, (void)offset, (void)buffer, (void)size;
    return false;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a hook's signature
static BoughHookAnswer note_path(void *asked, const char *path, void **file, uint64_t *size,
                                 BoughError *error) {
    (void)file, (void)size;
    if (json_object_set_new_nocheck(asked, path, json_null()) == 0) return BOUGH_HOOK_PASS;
    bough_fail_memory(error);
    return BOUGH_HOOK_FAILED;
}

// No file is below that root, so every path comes whole.
bool watch_disk(json_t *asked, BoughError *error) {
    BoughFileHook hook = {
        .open = note_path, .read = read_nothing, .context = asked, .root = PLANNED_TOP};
    return bough_set_file_hook(&hook, error);
}

void stop_watching(void) {
    bough_set_file_hook(NULL, NULL);
}

Asset *find_asset(const Plan *plan, const json_t *index, const char *key) {
    const json_t *number = json_object_get(index, key);
    return number ? plan->assets.items[json_integer_value(number)] : NULL;
}

static struct {
    Plan *plan;
    Assets *used;
    bool is_fetching; // an asset's bytes, from the disk
} served;

static BoughHookAnswer open_planned(void *context, const char *path, void **file, uint64_t *size,
                                    BoughError *error) {
    (void)context;
    if (served.is_fetching) return BOUGH_HOOK_PASS;
    Plan *plan = served.plan;
    Asset *asset = find_asset(plan, plan->by_place, path);
    if (!asset) return BOUGH_HOOK_MISSING;
    served.is_fetching = true;
    if (!asset->bytes) asset->bytes = read_kept(plan->bundle, asset->origin, &asset->size, error);
    served.is_fetching = false;
    if (!asset->bytes) return BOUGH_HOOK_FAILED;
    if (asset->last_seen != plan->listings && !BOUGH_PUSH(*served.used, asset))
        plan->bundle->ran_out = true;
    asset->last_seen = plan->listings;
    *file = asset;
    *size = asset->size;
    return BOUGH_HOOK_OPENED;
}

static bool read_planned(void *context, void *file, uint64_t offset, void *buffer, size_t size) {
    (void)context;
    memcpy(buffer, ((const Asset *)file)->bytes + offset, size);
    return true;
}

static void list_planned(void *context, const char *folder, BoughNameFunction *add, void *names) {
    (void)context;
    const Assets *assets = &served.plan->assets;
    for (size_t i = 0, length = strlen(folder); i < assets->count; i++)
        if (strncmp(assets->items[i]->place, folder, length) == 0)
            add(names, assets->items[i]->place + length);
}

bool watch_plan(Plan *plan, Assets *used, BoughError *error) {
    served.plan = plan;
    served.used = used;
    used->count = 0;
    plan->listings++;
    BoughFileHook hook = {
        .open = open_planned, .read = read_planned, .list = list_planned, .root = PLANNED_TOP};
    return bough_set_file_hook(&hook, error);
}
