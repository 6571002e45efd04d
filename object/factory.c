// The table of types by name.
#include "containers/vector_internal.h"
#include "error_internal.h"
#include "foreign_internal.h"
#include "platform/thread_internal.h"

#include <string.h>

static BoughMutex lock;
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

static const BoughType *called(const char *name) {
    size_t at = lower_bound(name);
    return at < types.count && strcmp(types.items[at]->runtime->name, name) == 0 ? types.items[at]
                                                                                 : NULL;
}

static bool is_programs(const BoughType *type) {
    return type->runtime->origin == BOUGH_ORIGIN_PROGRAM;
}

// Among the program's types, or else among Bough's; by present or former name.
static const BoughType *find_of_owner(const char *bare, bool programs) {
    const BoughType *type = called(bare);
    if (type && is_programs(type) == programs) return type;
    for (size_t i = 0; i < types.count; i++) {
        type = types.items[i];
        if (is_programs(type) == programs &&
            (strcmp(bough_record_name(type), bare) == 0 ||
             (type->formerly && strcmp(bough_bare_name(type->formerly), bare) == 0)))
            return type;
    }
    return NULL;
}

static const BoughType *find(const char *name) {
    const BoughType *type = called(name);
    if (type) return type;
    const char *bare = bough_bare_name(name);
    if (!bough_after_prefix(name, BOUGH_LIBRARY_PREFIX)) type = find_of_owner(bare, true);
    return type || bough_after_prefix(name, BOUGH_PROGRAM_PREFIX) ? type
                                                                  : find_of_owner(bare, false);
}

// There must be room for it.
static void insert(const BoughType *type) {
    size_t at = lower_bound(type->runtime->name);
    memmove(types.items + at + 1, types.items + at, (types.count++ - at) * sizeof *types.items);
    types.items[at] = type;
}

static void use_full_name(const BoughType *type) {
    BoughTypeRuntime *runtime = type->runtime;
    if (runtime->registered) {
        size_t at = lower_bound(runtime->name);
        memmove(types.items + at, types.items + at + 1, (--types.count - at) * sizeof *types.items);
    }
    runtime->name = runtime->full_name;
    if (runtime->registered) insert(type);
}

// Where a type of Bough's and one of the program's both answer to `bare`, leaves it to one of them.
// The result is the same whichever was entered first.
static void settle(const BoughType *type, const char *bare) {
    const BoughType *other = find_of_owner(bare, !is_programs(type));
    if (!other) return;
    const BoughType *own = is_programs(type) ? type : other, *boughs = own == type ? other : type;
    if (strcmp(bough_record_name(boughs), bare) != 0) return;
    const BoughType *loser = boughs->runtime->origin == BOUGH_ORIGIN_ADDED ? boughs : own;
    if (strcmp(loser->runtime->name, bare) == 0) use_full_name(loser);
}

static bool enter(BoughType *type, BoughError *error) {
    if (type->runtime && type->runtime->registered) return true;
    if (!type->name || !*type->name)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a type needs a name");
    const char *names[] = {bough_record_name(type),
                           type->formerly ? bough_bare_name(type->formerly) : NULL};
    bool programs = bough_record_origin(type) == BOUGH_ORIGIN_PROGRAM;
    for (size_t i = 0; i < 2; i++)
        if (names[i] && find_of_owner(names[i], programs))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is already a type named %s",
                              names[i]);
    if (!bough_type_prepare(type, error)) return false;
    if (!BOUGH_RESERVE(types, types.count + 1)) return bough_fail_memory(error);
    for (size_t i = 0; i < 2 && names[i]; i++) settle(type, names[i]);
    insert(type);
    type->runtime->registered = true;
    return true;
}

bool bough_type_register(BoughType *type, BoughError *error) {
    bough_lock(&lock);
    bool ok = enter(type, error || unreported.kind ? error : &unreported);
    bough_unlock(&lock);
    return ok;
}

bool bough_check_types(BoughError *error) {
    bough_lock(&lock);
    bool ok = unreported.kind == BOUGH_ERROR_NONE;
    if (!ok) bough_fail_with(error, &unreported);
    unreported.kind = BOUGH_ERROR_NONE;
    bough_unlock(&lock);
    return ok;
}

bool bough_peek_type_fault(BoughError *fault) {
    bough_lock(&lock);
    *fault = unreported;
    bough_unlock(&lock);
    return fault->kind != BOUGH_ERROR_NONE;
}

const BoughType *bough_type_find(const char *name) {
    bough_lock(&lock);
    const BoughType *type = find(name);
    bough_unlock(&lock);
    return type;
}

const BoughType *bough_type_for_file_name(const char *name) {
    const BoughType *type = bough_type_find(name);
    if (!type || is_programs(type) || bough_bare_name(name) != name) return type;
    return strcmp(bough_type_file_name(type), name) == 0 ? type : NULL;
}

const BoughType *bough_program_type(const char *name) {
    bough_lock(&lock);
    const BoughType *type = find_of_owner(name, true);
    bough_unlock(&lock);
    return type;
}

size_t bough_type_count(void) {
    bough_lock(&lock);
    size_t count = types.count;
    bough_unlock(&lock);
    return count;
}

const BoughType *bough_type_at(size_t index) {
    bough_lock(&lock);
    const BoughType *type = index < types.count ? types.items[index] : NULL;
    bough_unlock(&lock);
    return type;
}

size_t bough_live_objects(void) {
    bough_lock(&lock);
    size_t live = bough_foreign_live_objects();
    for (size_t i = 0; i < types.count; i++)
        live += bough_pool_live(&types.items[i]->runtime->pool);
    bough_unlock(&lock);
    return live;
}
