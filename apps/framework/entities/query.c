// Queries, systems and the step.
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/update.h"
#include "world_internal.h"

#include <string.h>

// How many of the listed types the table has, and how many there are.
static size_t count_present(const BoughEntityTable *table, const BoughType *const *types,
                            size_t *listed) {
    size_t present = 0;
    for (*listed = 0; *listed < BOUGH_QUERY_TERMS && types[*listed]; ++*listed)
        present += bough_table_column(table, types[*listed]) != NULL;
    return present;
}

static bool matches(const BoughQuery *query, const BoughEntityTable *table) {
    size_t listed;
    if (table->column_count == 0 || (table->disabled && !query->include_disabled)) return false;
    if (count_present(table, query->none, &listed) > 0) return false;
    if (count_present(table, query->any, &listed) == 0 && listed > 0) return false;
    size_t present = count_present(table, query->all, &listed);
    return present == listed;
}

bool bough_queries_add_table(BoughWorld *world, BoughEntityTable *table) {
    for (size_t i = 0; i < world->queries.count; i++) {
        BoughCachedQuery *cached = world->queries.items[i];
        if (!BOUGH_RESERVE(cached->tables, cached->tables.count + 1)) return false;
    }
    for (size_t i = 0; i < world->queries.count; i++) {
        BoughCachedQuery *cached = world->queries.items[i];
        if (matches(&cached->query, table)) cached->tables.items[cached->tables.count++] = table;
    }
    return true;
}

// NULL if memory runs out, and the loop then tests every table.
static const BoughCachedQuery *cache(BoughWorld *world, const BoughQuery *query) {
    for (size_t i = 0; i < world->queries.count; i++) {
        const BoughQuery *known = &world->queries.items[i]->query;
        if (memcmp(known, query, offsetof(BoughQuery, include_disabled)) == 0 &&
            known->include_disabled == query->include_disabled)
            return world->queries.items[i];
    }
    BoughCachedQuery *cached = bough_allocate(1, sizeof *cached);
    if (!cached) return NULL;
    cached->query = *query;
    bool ok = true;
    for (size_t i = 0; ok && i < world->tables.count; i++)
        ok = !matches(query, world->tables.items[i]) ||
             BOUGH_PUSH(cached->tables, world->tables.items[i]);
    if (ok && BOUGH_PUSH(world->queries, cached)) return cached;
    bough_free(cached->tables.items);
    bough_free(cached);
    return NULL;
}

BoughRun bough_query(BoughWorld *world, const BoughQuery *query) {
    return (BoughRun){.world = world, .query = query, .cached = cache(world, query)};
}

bool bough_run_next(BoughRun *run) {
    BoughEntityTable *const *tables =
        run->cached ? run->cached->tables.items : run->world->tables.items;
    size_t count = run->cached ? run->cached->tables.count : run->world->tables.count;
    while (run->next < count) {
        const BoughEntityTable *table = tables[run->next++];
        if (table->count == 0 || (!run->cached && !matches(run->query, table))) continue;
        run->table = table;
        run->count = table->count;
        run->entities = table->entities;
        return true;
    }
    return false;
}

void *bough_run_column(const BoughRun *run, const BoughType *type) {
    const BoughColumn *column = run->table ? bough_table_column(run->table, type) : NULL;
    return column ? column->data : NULL;
}

size_t bough_query_count(BoughWorld *world, const BoughQuery *query) {
    size_t count = 0;
    for (BoughRun run = bough_query(world, query); bough_run_next(&run);) count += run.count;
    return count;
}

static void drop_ended_systems(BoughWorld *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->systems.count; i++)
        if (!bough_owner_is_gone(world, world->systems.items[i].owner))
            world->systems.items[kept++] = world->systems.items[i];
    world->systems.count = kept;
}

bool bough_world_add_system(BoughWorld *world, const BoughSystem *system, BoughError *error) {
    if (!system->name || !system->run)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a system needs a name and a function");
    if (world->stepping)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "system '%s' cannot be added during a step",
                          system->name);
    if (system->owner.index && !bough_entity_check(world, system->owner, error)) return false;
    drop_ended_systems(world);
    for (size_t i = 0; i < world->systems.count; i++)
        if (strcmp(world->systems.items[i].name, system->name) == 0)
            return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                              "there is already a system named '%s'; to end one with a state, give "
                              "it an owner",
                              system->name);
    if (!BOUGH_PUSH(world->systems, *system)) return bough_fail_memory(error);
    BoughSystem *systems = world->systems.items;
    size_t at = world->systems.count - 1;
    for (; at > 0 && systems[at - 1].order > system->order; at--) systems[at] = systems[at - 1];
    systems[at] = *system;
    return true;
}

static void run_system(BoughWorld *world, const BoughSystem *system, double seconds) {
    const BoughQuery *query = &system->query;
    bool has_query = query->all[0] || query->any[0] || query->none[0];
    BoughRun run = has_query ? bough_query(world, query) : (BoughRun){.world = world};
    run.seconds = (float)seconds;
    run.context = system->context;
    if (!has_query) system->run(&run);
    while (has_query && bough_run_next(&run)) system->run(&run);
}

// Whatever frames were drawn since the last step, this one sees the scene at its own time.
static bool update_scene(BoughWorld *world, double time, BoughError *error) {
    bough_world_unblend(world);
    if (!bough_characters_find_ground(world, error)) return false;
    world->time = time;
    world->steps++;
    return (bough_world_remember_placements(world) &&
            (world->no_step_updates || bough_update(world->root, time))) ||
           bough_fail_memory(error);
}

static bool finish_saved_step(BoughWorld *world, BoughError *error) {
    bough_world_unblend(world);
    if (!bough_update(world->root, world->time)) return bough_fail_memory(error);
    return bough_characters_move(world, world->unmoved, error);
}

bool bough_world_begin_step(BoughWorld *world, double time, double seconds, BoughError *error) {
    if (world->deferring)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a world cannot step while changes wait");
    // A game that was saved in the middle of a step has the end of that to do.
    if (world->unmoved > 0 && !finish_saved_step(world, error)) return false;
    if (!update_scene(world, time, error)) return false;
    world->unmoved = seconds;
    if (!bough_triggers_check(world)) return bough_fail_memory(error);
    bough_world_deliver_events(world);
    bool ok = bough_world_run_delayed(world, error);
    world->stepping = true;
    for (size_t i = 0; ok && i < world->systems.count; i++) {
        if (bough_owner_is_gone(world, world->systems.items[i].owner)) continue;
        bough_world_defer(world);
        run_system(world, &world->systems.items[i], seconds);
        ok = bough_world_flush(world, error);
    }
    world->stepping = false;
    return ok;
}

bool bough_world_step(BoughWorld *world, double seconds, BoughError *error) {
    return bough_world_begin_step(world, world->time + seconds, seconds, error) &&
           bough_characters_move(world, seconds, error);
}
