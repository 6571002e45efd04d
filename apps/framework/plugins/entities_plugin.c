#include "../app/app_internal.h"

#include "../../../scene/update.h"
#include "../entities/world_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_LISTED = 200
};

const BoughCamera *bough_app_camera(const BoughApp *app) {
    if (app->view.camera || !app->world) return app->view.camera;
    size_t count;
    BoughNode *const *listed = bough_listed_nodes(bough_world_root(app->world), &count);
    for (size_t i = 0; i < count; i++)
        if (bough_is(listed[i], BOUGH_TYPE(BoughCamera)) && bough_node_visible(listed[i]))
            return (const BoughCamera *)listed[i];
    return NULL;
}

// Its index, its node's name and its components' names.
static void summarize(const BoughWorld *world, BoughEntity entity, char *out, size_t size) {
    const BoughNode *node = bough_entity_node(world, entity);
    snprintf(out, size, "%u '%s'%s", entity.index, node ? bough_name(node) : "",
             bough_entity_enabled(world, entity) ? "" : " (disabled)");
    const BoughType *type;
    for (size_t i = 0; (type = bough_entity_type_at(world, entity, i)); i++)
        snprintf(out + strlen(out), size - strlen(out), " %s", bough_type_name(type));
}

static bool list_entities(BoughConsole *console, const char *arguments, void *app,
                          BoughError *error) {
    (void)error;
    const BoughWorld *world = bough_app_world(app);
    size_t found = 0;
    for (BoughEntity entity = {0}; (entity = bough_entity_next(world, entity)).index;) {
        char line[256];
        summarize(world, entity, line, sizeof line);
        if (strstr(line, arguments) && found++ < MOST_LISTED)
            bough_console_print(console, "%s", line);
    }
    bough_console_print(console, "%zu of %zu entities", found, bough_world_count(world));
    return true;
}

static BoughEntity entity_meant(const BoughWorld *world, const char *text) {
    for (BoughEntity entity = {0}; (entity = bough_entity_next(world, entity)).index;) {
        char index[16];
        snprintf(index, sizeof index, "%u", entity.index);
        if (strcmp(index, text) == 0) return entity;
    }
    return bough_entity_find(world, text);
}

static bool inspect(BoughConsole *console, const char *arguments, void *app, BoughError *error) {
    const BoughWorld *world = bough_app_world(app);
    char line[512];
    for (size_t i = 0; !*arguments && i < world->shared.count; i++) {
        const BoughShared *shared = &world->shared.items[i];
        if (shared->resource)
            bough_console_print(
                console, "%s",
                bough_component_describe(shared->type, shared->resource, line, sizeof line));
    }
    if (!*arguments) return true;
    BoughEntity entity = entity_meant(world, arguments);
    if (!entity.index)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "no entity has the index or name '%s'",
                          arguments);
    summarize(world, entity, line, sizeof line);
    bough_console_print(console, "%s", line);
    const BoughType *type;
    for (size_t i = 0; (type = bough_entity_type_at(world, entity, i)); i++)
        bough_console_print(console, "  %s",
                            bough_component_describe(type, bough_entity_get(world, entity, type),
                                                     line, sizeof line));
    return true;
}

static bool start(BoughApp *app, BoughError *error) {
    static const BoughConsoleCommand commands[] = {
        {"entities", "[PART]: list the entities, or those with this in their row", list_entities,
         NULL},
        {"inspect", "[INDEX or NAME]: show an entity's fields, or the resources'", inspect, NULL}};
    if (!bough_app_add_command(app, commands[0], error) ||
        !bough_app_add_command(app, commands[1], error))
        return false;
    if (!(app->world = bough_world_new())) return bough_fail_memory(error);
    app->world->no_step_updates = app->options.no_step_updates;
    return true;
}

static void stop(BoughApp *app) {
    bough_world_free(app->world);
    app->world = NULL;
}

static void step(BoughApp *app, float seconds) {
    BoughError error;
    if (!bough_world_begin_step(app->world, bough_loop_time(&app->loop, BOUGH_GAME_TIME), seconds,
                                &error))
        bough_app_fail(app, &error);
}

static void draw(BoughApp *app) {
    bough_app_measure(app, "entities", (double)bough_world_count(app->world));
    if (bough_world_pose(app->world, (float)bough_loop_blend(&app->loop),
                         bough_loop_time(&app->loop, BOUGH_DRAW_TIME)))
        return;
    BoughError error;
    bough_fail_memory(&error);
    bough_app_fail(app, &error);
}

static void end_frame(BoughApp *app) {
    bough_world_unblend(app->world);
}

const BoughPlugin bough_entities_plugin = {.name = "entities",
                                           .start = start,
                                           .stop = stop,
                                           .step = step,
                                           .draw = draw,
                                           .end_frame = end_frame};
