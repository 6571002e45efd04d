// Going through tables, and the `table` library. Lua's own order of keys, and its sort, differ from
// run to run; and its loops are not counted.
#include "script_internal.h"

#include <string.h>

typedef bool Precedes(lua_State *lua, int first, int second);

// Booleans, numbers, strings, and then objects in the order that the call met them.
static bool key_precedes(lua_State *lua, int first, int second) {
    int type = lua_type(lua, first), other = lua_type(lua, second);
    if (type != other) return type < other;
    if (type == LUA_TBOOLEAN) return lua_toboolean(lua, first) < lua_toboolean(lua, second);
    if (type == LUA_TNUMBER) return lua_compare(lua, first, second, LUA_OPLT);
    if (type == LUA_TSTRING) {
        size_t sizes[2];
        const char *a = lua_tolstring(lua, first, sizes),
                   *b = lua_tolstring(lua, second, sizes + 1);
        size_t common = sizes[0] < sizes[1] ? sizes[0] : sizes[1];
        bough_script_spend(lua, common / 64);
        int order = memcmp(a, b, common);
        return order ? order < 0 : sizes[0] < sizes[1];
    }
    const BoughMap *places = &bough_script_machine(lua)->places;
    const void *a = bough_script_to_object(lua, first, NULL);
    const void *b = bough_script_to_object(lua, second, NULL);
    if (!a || !b) luaL_error(lua, "keys that are tables, functions or vectors have no order");
    return bough_map_find(places, a)->number < bough_map_find(places, b)->number;
}

// The script's function is the second argument.
static bool item_precedes(lua_State *lua, int first, int second) {
    if (lua_isnil(lua, 2)) return lua_compare(lua, first, second, LUA_OPLT);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, first);
    lua_pushvalue(lua, second);
    lua_call(lua, 2, 1);
    bool precedes = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return precedes;
}

// Two runs of the list below the top go into the list on top.
static void merge(lua_State *lua, const lua_Integer ends[3], Precedes *precedes) {
    int to = lua_gettop(lua), from = to - 1;
    lua_Integer left = ends[0], right = ends[1];
    for (lua_Integer at = left; at < ends[2]; at++) {
        lua_rawgeti(lua, from, left);
        lua_rawgeti(lua, from, right);
        bool takes_right = left == ends[1] || (right < ends[2] && precedes(lua, to + 2, to + 1));
        lua_remove(lua, takes_right ? -2 : -1);
        lua_rawseti(lua, to, at);
        right += takes_right, left += !takes_right;
    }
}

// Replaces the list on top with a sorted one, in which equal items keep their order.
static void sort_list(lua_State *lua, lua_Integer count, Precedes *precedes) {
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer run = 1, end = count + 1; run < count; run *= 2) {
        for (lua_Integer first = 1; first < end; first += 2 * run) {
            lua_Integer ends[] = {first, first + run < end ? first + run : end,
                                  first + 2 * run < end ? first + 2 * run : end};
            bough_script_spend(lua, 2 * (uint64_t)(ends[2] - first));
            merge(lua, ends, precedes);
        }
        lua_insert(lua, -2);
    }
    lua_pop(lua, 1);
}

static int next_pair(lua_State *lua) {
    lua_Integer at = lua_tointeger(lua, lua_upvalueindex(3));
    for (; lua_rawgeti(lua, lua_upvalueindex(2), ++at) != LUA_TNIL; lua_pop(lua, 2)) {
        bough_script_spend(lua, 1);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) continue; // cleared meanwhile
        lua_pushinteger(lua, at);
        lua_replace(lua, lua_upvalueindex(3));
        return 2;
    }
    return 1;
}

static int pairs(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_rawseti(lua, 2, ++count)) {
        bough_script_spend(lua, 2);
        lua_copy(lua, -2, -1);
    }
    sort_list(lua, count, key_precedes);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    return 1;
}

// The least key after the given one, which takes a look at them all.
static int next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    lua_pushnil(lua);
    lua_copy(lua, -1, 3);
    for (; lua_next(lua, 1); lua_pop(lua, 1)) {
        bough_script_spend(lua, 2);
        if ((lua_isnil(lua, 2) || key_precedes(lua, 2, 4)) &&
            (lua_isnil(lua, 3) || key_precedes(lua, 4, 3)))
            lua_copy(lua, 4, 3);
    }
    if (lua_isnil(lua, 3)) return 1;
    lua_pushvalue(lua, 3);
    lua_rawget(lua, 1);
    return 2;
}

static lua_Integer length_of_list(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer count = luaL_len(lua, 1);
    luaL_argcheck(lua, count >= 0 && count < INT32_MAX, 1, "its length is out of range");
    return count;
}

// Charges for going from one to the other, and returns how many places that is.
static lua_Integer spend_on_range(lua_State *lua, lua_Integer first, lua_Integer last) {
    if (first > last) return 0;
    bough_script_spend(lua, (uint64_t)last - (uint64_t)first);
    return last - first + 1;
}

static void copy_item(lua_State *lua, lua_Integer from, int table, lua_Integer to) {
    lua_geti(lua, 1, from);
    lua_seti(lua, table, to);
}

static int insert(lua_State *lua) {
    lua_Integer end = length_of_list(lua) + 1;
    int count = lua_gettop(lua);
    if (count != 2 && count != 3)
        luaL_error(lua, "insert takes a list, perhaps a place, and a value");
    lua_Integer place = count == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "the place is outside the list");
    spend_on_range(lua, place, end);
    for (; end > place; end--) copy_item(lua, end - 1, 1, end);
    lua_seti(lua, 1, place);
    return 0;
}

static int remove_item(lua_State *lua) {
    lua_Integer last = length_of_list(lua), place = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2,
                  "the place is outside the list");
    spend_on_range(lua, place, last);
    lua_geti(lua, 1, place);
    for (; place < last; place++) copy_item(lua, place + 1, 1, place);
    lua_pushnil(lua);
    lua_seti(lua, 1, place);
    return 1;
}

static int move(lua_State *lua) {
    lua_Integer first = luaL_checkinteger(lua, 2), to = luaL_checkinteger(lua, 4);
    lua_Integer count = spend_on_range(lua, first, luaL_checkinteger(lua, 3));
    int table = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, table, LUA_TTABLE);
    luaL_argcheck(lua, to <= LUA_MAXINTEGER - count, 4, "the place is out of range");
    for (lua_Integer i = 0; i < count; i++) {
        lua_Integer each = to > first ? count - 1 - i : i;
        copy_item(lua, first + each, table, to + each);
    }
    lua_pushvalue(lua, table);
    return 1;
}

static int concat(lua_State *lua) {
    lua_Integer last = luaL_optinteger(lua, 4, length_of_list(lua));
    lua_Integer first = luaL_optinteger(lua, 3, 1), count = spend_on_range(lua, first, last);
    size_t size;
    const char *between = luaL_optlstring(lua, 2, "", &size);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer i = 0; i < count; i++) {
        if (i) luaL_addlstring(&text, between, size);
        lua_geti(lua, 1, first + i);
        if (!lua_isstring(lua, -1))
            luaL_error(lua, "item %I is a %s, not a string", first + i, luaL_typename(lua, -1));
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    return 1;
}

static int unpack(lua_State *lua) {
    lua_Integer first = luaL_optinteger(lua, 2, 1);
    lua_Integer last = lua_isnoneornil(lua, 3) ? luaL_len(lua, 1) : luaL_checkinteger(lua, 3);
    int count = (int)spend_on_range(lua, first, last);
    luaL_checkstack(lua, count, "there are too many to unpack");
    for (int i = 0; i < count; i++) lua_geti(lua, 1, first + i);
    return count;
}

static int pack(lua_State *lua) {
    int count = (int)spend_on_range(lua, 1, lua_gettop(lua));
    lua_createtable(lua, count, 1);
    lua_insert(lua, 1);
    for (int i = count; i; i--) lua_rawseti(lua, 1, i);
    lua_pushinteger(lua, count);
    lua_setfield(lua, 1, "n");
    return 1;
}

static int sort(lua_State *lua) {
    lua_Integer count = spend_on_range(lua, 1, length_of_list(lua));
    lua_settop(lua, 2);
    if (!lua_isnil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) copy_item(lua, i, 3, i);
    sort_list(lua, count, item_precedes);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, 3, i);
        lua_seti(lua, 1, i);
    }
    return 0;
}

void bough_script_open_tables(lua_State *lua) {
    static const luaL_Reg library[] = {
        {"concat", concat},      {"insert", insert}, {"move", move},     {"pack", pack},
        {"remove", remove_item}, {"sort", sort},     {"unpack", unpack}, {0}};
    luaL_setfuncs(lua, (const luaL_Reg[]){{"pairs", pairs}, {"next", next}, {0}}, 0);
    luaL_newlib(lua, library);
    bough_script_add_library(lua, "table");
}
