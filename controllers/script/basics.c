// What scripts have of Lua's basic functions. Nothing here shows an address, or an order that
// depends on one, and nothing runs a script's code where the hook is off.
#include "../../object/log.h"
#include "script_internal.h"

#include <lualib.h>

enum {
    PRINT_STEPS = 1000
};

static int refuse_change(lua_State *lua) {
    return luaL_error(lua, "the library cannot be changed");
}

static void hide_metatable(lua_State *lua) {
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
}

void bough_script_add_library(lua_State *lua, const char *name) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 3);
    lua_rotate(lua, -3, -1);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, refuse_change);
    lua_setfield(lua, -2, "__newindex");
    hide_metatable(lua);
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, name);
}

void bough_script_add_kind(lua_State *lua, const void *key, const char *name,
                           const luaL_Reg *methods) {
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    hide_metatable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
}

// Each starts with its kind's key, and only Bough makes any.
void *bough_script_new_of_kind(lua_State *lua, const void *key, size_t size) {
    const void **block = lua_newuserdatauv(lua, sizeof(double) + size, 0);
    *block = key;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, key);
    lua_setmetatable(lua, -2);
    return (char *)block + sizeof(double);
}

void *bough_script_of_kind(lua_State *lua, int index, const void *key) {
    const void **block = lua_type(lua, index) == LUA_TUSERDATA ? lua_touserdata(lua, index) : NULL;
    return block && *block == key ? (char *)block + sizeof(double) : NULL;
}

const char *bough_script_push_text(lua_State *lua, int index, size_t *length) {
    index = lua_absindex(lua, index);
    int type = lua_type(lua, index);
    if (type <= LUA_TSTRING) return luaL_tolstring(lua, index, length);
    if (!luaL_callmeta(lua, index, "__tostring")) lua_pushstring(lua, lua_typename(lua, type));
    if (lua_type(lua, -1) != LUA_TSTRING) luaL_error(lua, "__tostring must give a string");
    return lua_tolstring(lua, -1, length);
}

static int to_text(lua_State *lua) {
    luaL_checkany(lua, 1);
    bough_script_push_text(lua, 1, NULL);
    return 1;
}

static int print(lua_State *lua) {
    int count = lua_gettop(lua);
    bough_script_spend(lua, PRINT_STEPS + (uint64_t)count);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, ' ');
        bough_script_push_text(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    bough_log(BOUGH_LOG_INFO, "%.500s", lua_tostring(lua, -1));
    return 0;
}

static int call_and_catch(lua_State *lua) {
    luaL_checkany(lua, 1);
    bool ok = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0) == LUA_OK;
    bough_script_spend(lua, 10);
    luaL_checkstack(lua, 1, NULL);
    lua_pushboolean(lua, ok);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

// A finaliser would run with no budget, and what a weak table holds depends on the collector.
static int set_metatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
        luaL_error(lua, "that table's metatable is protected");
    for (int i = 0; i < 2 && lua_istable(lua, 2); i++) {
        lua_pushstring(lua, i ? "__gc" : "__mode");
        if (lua_rawget(lua, 2) != LUA_TNIL) luaL_error(lua, "scripts have no __gc or __mode");
        lua_pop(lua, 1);
    }
    lua_setmetatable(lua, 1);
    return 1;
}

static void lend(lua_State *lua, const char *const *names) {
    for (; *names; names++) {
        lua_getfield(lua, -1, *names);
        lua_setfield(lua, -3, *names);
    }
}

void bough_script_open_basics(lua_State *lua) {
    lua_pushcfunction(lua, luaopen_base);
    lua_call(lua, 0, 1);
    lend(lua, BOUGH_CHOICES("assert", "error", "getmetatable", "ipairs", "rawequal", "rawget",
                            "rawlen", "select", "tonumber", "type"));
    lua_pop(lua, 1);
    // A chunk starts with Lua's own table of globals, which has `load` and `dofile`.
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    luaL_setfuncs(lua,
                  (const luaL_Reg[]){{"tostring", to_text},
                                     {"print", print},
                                     {"pcall", call_and_catch},
                                     {"setmetatable", set_metatable},
                                     {0}},
                  0);
}
