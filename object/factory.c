// The table of types by name.
#include "containers_internal.h"
#include "foreign_internal.h"

#include <pthread.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static BOUGH_VECTOR(const BoughType *) types;
static BoughError unreported;

// The index of the first type whose name is not before `name`.
static size_t lower_bound(const char *name) {
    size_t low = 0, high = types.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(types.items[middle]->runtime->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const BoughType *find(const char *name) {
    size_t at = lower_bound(name);
    if (at < types.count && strcmp(types.items[at]->runtime->name, name) == 0)
        return types.items[at];
    for (size_t i = 0; i < types.count; i++)
        if (types.items[i]->formerly && strcmp(types.items[i]->formerly, name) == 0)
            return types.items[i];
    return NULL;
}

static bool enter(BoughType *type, BoughError *error) {
    if (type->runtime && type->runtime->registered) return true;
    if (!type->name || !*type->name)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a type needs a name");
    const char *names[] = {bough_type_name(type), type->formerly};
    for (size_t i = 0; i < 2; i++)
        if (names[i] && find(names[i]))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is already a type named %s",
                              names[i]);
    if (!bough_type_prepare(type, error)) return false;
    size_t at = lower_bound(names[0]);
    if (!BOUGH_PUSH(types, type)) return bough_fail_memory(error);
    memmove(types.items + at + 1, types.items + at, (types.count - 1 - at) * sizeof *types.items);
    types.items[at] = type;
    type->runtime->registered = true;
    return true;
}

bool bough_type_register(BoughType *type, BoughError *error) {
    pthread_mutex_lock(&lock);
    bool ok = enter(type, error || unreported.kind ? error : &unreported);
    pthread_mutex_unlock(&lock);
    return ok;
}

bool bough_check_types(BoughError *error) {
    pthread_mutex_lock(&lock);
    bool ok = unreported.kind == BOUGH_ERROR_NONE;
    if (!ok && error) *error = unreported;
    unreported.kind = BOUGH_ERROR_NONE;
    pthread_mutex_unlock(&lock);
    return ok;
}

const BoughType *bough_type_find(const char *name) {
    pthread_mutex_lock(&lock);
    const BoughType *type = find(name);
    pthread_mutex_unlock(&lock);
    return type;
}

size_t bough_type_count(void) {
    pthread_mutex_lock(&lock);
    size_t count = types.count;
    pthread_mutex_unlock(&lock);
    return count;
}

const BoughType *bough_type_at(size_t index) {
    pthread_mutex_lock(&lock);
    const BoughType *type = index < types.count ? types.items[index] : NULL;
    pthread_mutex_unlock(&lock);
    return type;
}

size_t bough_live_objects(void) {
    pthread_mutex_lock(&lock);
    size_t live = bough_foreign_live_objects();
    for (size_t i = 0; i < types.count; i++)
        live += bough_pool_live(&types.items[i]->runtime->pool);
    pthread_mutex_unlock(&lock);
    return live;
}
