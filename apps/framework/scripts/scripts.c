// Running a game's file of Lua, and calling the systems and commands that it adds.
#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/platform/path_internal.h"
#include "../../../stream/file.h"
#include "../app/app_internal.h"
#include "../console/console_internal.h"
#include "../entities/query.h"
#include "../entities/world_internal.h"
#include "scripts_internal.h"

#include <string.h>

static bool call(BoughGameCall game, lua_CFunction body, BoughError *error) {
    const BoughWorld *world = bough_app_world(game.script->app);
    // From what a saved game holds, so that it goes on with the same numbers.
    uint64_t seed[] = {world->steps, game.entity.index,
                       game.entry ? bough_hash_bytes(game.entry->name, strlen(game.entry->name))
                                  : 0};
    BoughScriptCall call = {body,
                            &game,
                            BOUGH_SCRIPT_STEPS,
                            BOUGH_SCRIPT_MICROSECONDS,
                            .seed = (uint32_t)((seed[0] * 0x9E3779B97F4A7C15U +
                                                seed[1] * 0xC2B2AE3D27D4EB4FU + seed[2]) >>
                                               24),
                            .time = world->time,
                            .top = bough_world_root(world)};
    bool is_outermost = !game.script->machine->call,
         ok = bough_script_call(game.script->machine, &call, error);
    if (is_outermost) bough_script_let_go(game.script->machine);
    return ok;
}

static int call_entry(lua_State *lua) {
    const BoughGameCall *game = bough_game_call(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game->entry->function);
    if (!bough_entity_equal(game->entity, (BoughEntity){0}))
        bough_script_push_entity(lua, game->entity);
    if (game->text)
        lua_pushstring(lua, game->text);
    else
        lua_pushnumber(lua, game->seconds);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    return 0;
}

static void run_system(const BoughRun *run) {
    BoughScriptEntry *entry = run->context;
    for (size_t i = 0; !entry->is_stopped && i < run->count + !run->count; i++) {
        BoughGameCall game = {entry->script, entry, .seconds = run->seconds};
        if (run->count) game.entity = run->entities[i];
        BoughError error;
        entry->is_stopped = !call(game, call_entry, &error);
        if (entry->is_stopped)
            bough_log(BOUGH_LOG_ERROR, "the system '%s' is stopped: %s", entry->name, error.cause);
    }
}

static bool run_command(BoughConsole *console, const char *arguments, void *context,
                        BoughError *error) {
    (void)console;
    const BoughScriptEntry *entry = context;
    return call((BoughGameCall){entry->script, entry, .text = arguments}, call_entry, error);
}

// For the function on top, which it takes.
static BoughScriptEntry *add_entry(lua_State *lua, const char *name) {
    const BoughGameCall *game = bough_game_call(lua);
    if (game->entry)
        luaL_error(lua, "systems and commands are added when the file is run, not later");
    if (!lua_isfunction(lua, -1)) luaL_error(lua, "'%s' needs a function to run", name);
    bough_script_spend(lua, 1000);
    int function = luaL_ref(lua, LUA_REGISTRYINDEX);
    BoughScriptEntry *entry = bough_allocate(1, sizeof *entry + strlen(name) + 1);
    if (!entry) return luaL_error(lua, "out of memory"), NULL;
    *entry = (BoughScriptEntry){game->script, game->script->entries, .function = function};
    memcpy(entry->name, name, strlen(name) + 1);
    return game->script->entries = entry;
}

static void read_terms(lua_State *lua, const char *key, const BoughType **terms) {
    int type = lua_getfield(lua, 1, key);
    size_t count = type == LUA_TTABLE ? (size_t)lua_rawlen(lua, -1) : 0;
    if ((type != LUA_TNIL && type != LUA_TTABLE) || count > BOUGH_QUERY_TERMS)
        luaL_error(lua, "`%s` is a list of up to %d components' names", key, BOUGH_QUERY_TERMS);
    for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        terms[i] = bough_script_component_type(lua, -1);
    }
    lua_pop(lua, 1);
}

static void check_keys(lua_State *lua) {
    static const char *const keys[] = {"name", "run", "all", "any", "none", "order"};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        size_t i = 0;
        while (i < BOUGH_COUNT_OF(keys) && strcmp(key, keys[i]) != 0) i++;
        if (i == BOUGH_COUNT_OF(keys))
            luaL_error(lua, "a system has name, run, all, any, none and order, but no '%s'", key);
    }
}

static int add_system(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    check_keys(lua);
    BoughSystem system = {.run = run_system};
    read_terms(lua, "all", system.query.all);
    read_terms(lua, "any", system.query.any);
    read_terms(lua, "none", system.query.none);
    lua_getfield(lua, 1, "order");
    system.order = (int)lua_tointeger(lua, -1);
    if (lua_getfield(lua, 1, "name") != LUA_TSTRING) luaL_error(lua, "a system needs a `name`");
    lua_getfield(lua, 1, "run");
    BoughScriptEntry *entry = system.context = add_entry(lua, lua_tostring(lua, -2));
    system.name = entry->name;
    BoughError error;
    bough_script_require(
        lua,
        bough_world_add_system(bough_app_world(bough_game_call(lua)->script->app), &system, &error),
        &error);
    return 0;
}

static int add_command(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1), *help = luaL_checkstring(lua, 2);
    lua_settop(lua, 3);
    BoughScriptEntry *entry = add_entry(lua, name);
    BoughError error;
    bool ok = ((entry->help = bough_copy_text(help)) || bough_fail_memory(&error)) &&
              bough_console_add(
                  bough_app_console(entry->script->app),
                  &(BoughConsoleCommand){entry->name, entry->help, run_command, entry}, &error);
    bough_script_require(lua, ok, &error);
    return 0;
}

static int run_file(lua_State *lua) {
    const BoughGameCall *game = bough_game_call(lua);
    bough_script_push_library(lua);
    bough_script_open_world(lua);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"system", add_system}, {"command", add_command}, {0}},
                  0);
    bough_script_compile(lua, game->text, game->size, bough_path_name(game->path));
    bough_script_run_chunk(lua);
    return 0;
}

static void free_script(BoughGameScript *script) {
    for (BoughScriptEntry *entry; (entry = script->entries);) {
        script->entries = entry->next;
        bough_free(entry->help);
        bough_free(entry);
    }
    bough_script_machine_free(script->machine);
    bough_free(script);
}

static bool is_from(const void *entry, const BoughGameScript *script) {
    return ((const BoughScriptEntry *)entry)->script == script;
}

static void withdraw(const BoughGameScript *script) {
    BoughWorld *world = bough_app_world(script->app);
    size_t kept = 0;
    for (size_t i = 0; i < world->systems.count; i++) {
        BoughSystem system = world->systems.items[i];
        if (system.run != run_system || !is_from(system.context, script))
            world->systems.items[kept++] = system;
    }
    world->systems.count = kept;
    BoughConsole *console = bough_app_console(script->app);
    kept = 0;
    for (size_t i = 0; i < console->commands.count; i++) {
        BoughConsoleCommand command = console->commands.items[i];
        if (command.run != run_command || !is_from(command.context, script))
            console->commands.items[kept++] = command;
    }
    console->commands.count = kept;
}

static void remove_script(BoughApp *app, const char *path) {
    BoughGameScript **link = &app->scripts;
    while (*link && strcmp((*link)->path, path) != 0) link = &(*link)->next;
    BoughGameScript *script = *link;
    if (!script) return;
    *link = script->next;
    withdraw(script);
    free_script(script);
}

static bool run_anew(BoughApp *app, BoughGameCall game, BoughError *error) {
    BoughGameScript *script = bough_allocate(1, sizeof *script + strlen(game.path) + 1);
    if (!script) return bough_fail_memory(error);
    remove_script(app, game.path);
    *script = (BoughGameScript){app->scripts, app, .machine = bough_script_machine_new()};
    memcpy(script->path, game.path, strlen(game.path) + 1);
    game.script = app->scripts = script;
    if ((script->machine || bough_fail_memory(error)) && call(game, run_file, error)) return true;
    remove_script(app, game.path);
    return false;
}

bool bough_app_add_script(BoughApp *app, const char *path, BoughError *error) {
    if (!bough_app_world(app))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "scripts need the plugin \"entities\"");
    if (bough_app_world(app)->stepping)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a system cannot add a script");
    BoughGameCall game = {.path = path};
    char *text = bough_read_file(path, &game.size, error);
    game.text = text;
    bool ok = text && run_anew(app, game, error);
    bough_free(text);
    return ok;
}

void bough_app_free_scripts(BoughApp *app) {
    for (BoughGameScript *script; (script = app->scripts);) {
        app->scripts = script->next;
        free_script(script);
    }
}
