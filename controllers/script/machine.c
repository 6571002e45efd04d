// The state, and its budget. Instructions are counted by a hook and memory by the allocator; the
// library's functions charge for their own loops.
#include "../../object/platform/clock_internal.h"
#include "../../object/platform/locale_internal.h"
#include "script_internal.h"

#include <string.h>

enum {
    TICK = 100,          // instructions from one call of the hook to the next
    STEPS_TO_LOOK = 500, // at the clock
    BYTES_IN_A_STEP = 64,
};

static char globals_key; // its address is the key of the metatable that leads to the library
static const char OUT_OF_STEPS[] = "it is over its budget of steps";
static const char OUT_OF_BYTES[] = "it is over its budget of memory";

static void count_steps(lua_State *lua, lua_Debug *record);

// From now on every instruction raises the error again, so nothing is gained by catching it.
static void stop(BoughScriptMachine *machine, const char *why) {
    if (!machine->call->stop) machine->call->stop = why;
    lua_sethook(machine->lua, count_steps, LUA_MASKCOUNT, 1);
}

// The innermost line of a script, as "lift.lua:3: ".
static void push_place(lua_State *lua) {
    lua_Debug record;
    for (int level = 0; lua_getstack(lua, level, &record); level++)
        if (lua_getinfo(lua, "Sl", &record) && record.currentline > 0) {
            lua_pushfstring(lua, "%s:%d: ", record.short_src, record.currentline);
            return;
        }
    lua_pushliteral(lua, "");
}

static void look_at_clock(BoughScriptMachine *machine) {
    BoughScriptCall *call = machine->call;
    uint64_t now = bough_thread_time_us();
    if (call->began) call->microseconds -= (int64_t)(now - call->began);
    call->began = now;
    call->next_look = call->steps - STEPS_TO_LOOK;
    if (call->microseconds < 0) stop(machine, "it is over its budget of time");
}

void bough_script_spend(lua_State *lua, uint64_t steps) {
    BoughScriptMachine *machine = bough_script_machine(lua);
    BoughScriptCall *call = machine->call;
    call->steps -= steps < INT32_MAX ? (int64_t)steps : INT32_MAX;
    if (call->steps < 0) stop(machine, OUT_OF_STEPS);
    if (!call->stop && call->steps < call->next_look) look_at_clock(machine);
    if (!call->stop) return;
    lua_pushnil(lua);
    lua_error(lua);
}

static void count_steps(lua_State *lua, lua_Debug *record) {
    (void)record;
    bough_script_spend(lua, TICK);
}

void bough_script_spend_bytes(lua_State *lua, uint64_t bytes) {
    BoughScriptMachine *machine = bough_script_machine(lua);
    BoughScriptCall *call = machine->call;
    int64_t size = bytes < INT32_MAX ? (int64_t)bytes : INT32_MAX;
    call->bytes -= size;
    if (call->bytes < 0 || machine->grown + call->grown + size > BOUGH_SCRIPT_KEPT)
        stop(machine, OUT_OF_BYTES);
    bough_script_spend(lua, bytes / BYTES_IN_A_STEP);
}

// For a new block, Lua gives the type of its object in place of the old size.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    BoughScriptMachine *machine = context;
    BoughScriptCall *call = machine->call;
    size_t had = block ? old_size : 0;
    if (call && size > had) {
        bool is_long = !block && old_size == LUA_TSTRING && size > BOUGH_SCRIPT_STRING + 64;
        if (is_long ||
            (call->bytes -= (int64_t)(size - had < INT32_MAX ? size - had : INT32_MAX)) < 0 ||
            machine->bytes + (size - had) > BOUGH_SCRIPT_KEPT) {
            stop(machine, is_long ? "a string is over the limit of 64 KiB" : OUT_OF_BYTES);
            return NULL;
        }
    }
    void *moved = size ? bough_reallocate(block, size, 1) : NULL;
    if (!size) bough_free(block);
    if (moved || !size) machine->bytes += size - had;
    return moved;
}

void bough_script_require(lua_State *lua, bool ok, const BoughError *error) {
    if (!ok) luaL_error(lua, "%s", error->cause);
}

void bough_script_compile(lua_State *lua, const char *text, size_t size, const char *name) {
    if (size > BOUGH_SCRIPT_SOURCE) luaL_error(lua, "%s: it is over the limit of 256 KiB", name);
    if (size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3)) text += 3, size -= 3;
    if (luaL_loadbufferx(lua, text, size, lua_pushfstring(lua, "=%s", name), "t") != LUA_OK)
        lua_error(lua);
    lua_remove(lua, -2);
}

void bough_script_run_chunk(lua_State *lua) {
    lua_createtable(lua, 0, 2);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &globals_key);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_setupvalue(lua, -3, 1);
    lua_insert(lua, -2);
    lua_call(lua, 0, 0);
}

void bough_script_push_library(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &globals_key);
    lua_getfield(lua, -1, "__index");
    lua_remove(lua, -2);
}

static int open_library(lua_State *lua) {
    lua_createtable(lua, 0, 2);
    lua_newtable(lua);
    bough_script_open_basics(lua);
    bough_script_open_tables(lua);
    bough_script_open_strings(lua);
    bough_script_open_maths(lua);
    bough_script_open_vectors(lua);
    bough_script_open_objects(lua);
    bough_script_open_nodes(lua);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &globals_key);
    return 0;
}

BoughScriptMachine *bough_script_machine_new(void) {
    BoughScriptMachine *machine = bough_allocate(1, sizeof *machine);
    if (machine && (machine->lua = lua_newstate(allocate, machine))) {
        *(BoughScriptMachine **)lua_getextraspace(machine->lua) = machine;
        lua_pushcfunction(machine->lua, open_library);
        if (lua_pcall(machine->lua, 0, 0, 0) == LUA_OK) return machine;
    }
    bough_script_machine_free(machine);
    return NULL;
}

void bough_script_machine_free(BoughScriptMachine *machine) {
    if (!machine) return;
    if (machine->lua) lua_close(machine->lua);
    bough_free(machine->held.items);
    bough_free(machine->places.entries);
    bough_free(machine);
}

static bool starts_with_place(const char *message) {
    const char *colon = strchr(message, ':');
    while (colon && !(colon[1] >= '0' && colon[1] <= '9')) colon = strchr(colon + 1, ':');
    return colon && colon[1 + strspn(colon + 1, "0123456789")] == ':';
}

// It runs where the error is raised, and calls nothing of the script's.
static int describe_error(lua_State *lua) {
    BoughScriptMachine *machine = bough_script_machine(lua);
    BoughScriptCall *call = machine->call;
    const char *message = call->stop                        ? call->stop
                          : lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1)
                                                            : "it raised an error that is not text";
    if (starts_with_place(message)) return 1;
    machine->call = NULL;
    push_place(lua);
    lua_pushfstring(lua, "%s%s", lua_tostring(lua, -1), message);
    machine->call = call;
    return 1;
}

static bool run_body(BoughScriptMachine *machine, BoughScriptCall *call, BoughError *error) {
    lua_State *lua = machine->lua;
    lua_pushcfunction(lua, describe_error);
    lua_pushcfunction(lua, call->body);
    lua_sethook(lua, count_steps, LUA_MASKCOUNT, TICK);
    machine->call = call;
    int status = lua_pcall(lua, 0, 0, 1);
    machine->call = NULL;
    lua_sethook(lua, NULL, 0, 0);
    const char *message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    if (call->stop)
        bough_fail(error, BOUGH_ERROR_LIMIT, "%s", status == LUA_ERRRUN ? message : call->stop);
    else if (status != LUA_OK)
        bough_fail(error, status == LUA_ERRMEM ? BOUGH_ERROR_MEMORY : BOUGH_ERROR_INVALID, "%s",
                   message);
    lua_settop(lua, 0);
    return status == LUA_OK && !call->stop;
}

bool bough_script_call(BoughScriptMachine *machine, BoughScriptCall *call, BoughError *error) {
    if (machine->call)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a script cannot be run from a script");
    machine->serial++;
    call->bytes = BOUGH_SCRIPT_BYTES;
    call->next_look = call->steps - STEPS_TO_LOOK;
    BoughList *changes = call->undo ? call->undo : &call->changes;
    BoughLocale *former = bough_use_plain_locale();
    bool ok = run_body(machine, call, error) && bough_script_validate_changes(changes, error);
    bough_restore_locale(former);
    if (!ok) bough_script_take_back(changes);
    if (ok && call->controller && call->controller->past.is_kept && bough_list_size(&call->changes))
        bough_script_remember_changes(&call->controller->past, &call->changes);
    bough_script_free_changes(&call->changes);
    return ok;
}

void bough_script_let_go(BoughScriptMachine *machine) {
    while (machine->held.count) {
        BoughObject *object = machine->held.items[--machine->held.count];
        bough_map_remove(&machine->places, object);
        bough_release(object);
    }
}
