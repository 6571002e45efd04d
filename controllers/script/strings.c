// The `string` and `utf8` libraries: Lua's own functions at a price, and ours for patterns.
#include "script_internal.h"

#include <lualib.h>
#include <string.h>

static int call_at_a_price(lua_State *lua) {
    uint64_t bytes = 0;
    int count = lua_gettop(lua);
    for (int i = 1; i <= count; i++)
        bytes += lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) : 0;
    bough_script_spend(lua, (uint64_t)count + bytes / 32);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int repeat(lua_State *lua) {
    lua_Integer times = luaL_checkinteger(lua, 2);
    bough_script_spend(lua, times > 0 ? (uint64_t)times / 8 : 0);
    return call_at_a_price(lua);
}

static int format(lua_State *lua) {
    size_t length;
    const char *at = luaL_checklstring(lua, 1, &length), *end = at + length;
    for (; (at = memchr(at, '%', (size_t)(end - at))); at += at < end) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == 'p') luaL_error(lua, "scripts have no %%p");
    }
    for (int i = 2; i <= lua_gettop(lua); i++) {
        if (lua_type(lua, i) <= LUA_TSTRING) continue;
        bough_script_push_text(lua, i, NULL);
        lua_replace(lua, i);
    }
    bough_script_spend(lua, 8 * (uint64_t)lua_gettop(lua));
    return call_at_a_price(lua);
}

// Returns whether the pattern must match at the start.
static bool start_search(lua_State *lua, BoughSearch *search, int text, int pattern, bool anchors) {
    search->lua = lua;
    search->text = luaL_checklstring(lua, text, &search->length);
    search->pattern = luaL_checklstring(lua, pattern, &search->pattern_length);
    bool is_anchored = anchors && *search->pattern == '^';
    search->pattern += is_anchored, search->pattern_length -= is_anchored;
    return is_anchored;
}

// From 0; past the length if there is nothing to search.
static size_t start_given(lua_State *lua, int index, size_t length) {
    lua_Integer start = luaL_optinteger(lua, index, 1), size = (lua_Integer)length;
    return (size_t)(start > size + 1         ? size + 1
                    : start > 0              ? start - 1
                    : start && start > -size ? size + start
                                             : 0);
}

// With no captures, the first is the whole match.
static void push_capture(const BoughSearch *search, int index, BoughCapture whole) {
    if (index >= search->capture_count && index)
        luaL_error(search->lua, "the pattern has no capture %d", index + 1);
    BoughCapture capture = search->capture_count ? search->captures[index] : whole;
    if (capture.end < 0)
        lua_pushinteger(search->lua, capture.start + 1);
    else
        lua_pushlstring(search->lua, search->text + capture.start,
                        (size_t)(capture.end - capture.start));
}

static int push_captures(const BoughSearch *search, BoughCapture whole) {
    int count = search->capture_count ? search->capture_count : 1;
    luaL_checkstack(search->lua, count, NULL);
    for (int i = 0; i < count; i++) push_capture(search, i, whole);
    return count;
}

// The first from `at` on that does not end at `avoided`. Its end is -1 if there is none.
static BoughCapture next_match(BoughSearch *search, size_t at, bool only_there, ptrdiff_t avoided) {
    for (; at <= search->length; at++) {
        ptrdiff_t end = bough_script_match(search, at);
        if (end >= 0 && end != avoided) return (BoughCapture){(ptrdiff_t)at, end};
        if (only_there) break;
    }
    return (BoughCapture){0, -1};
}

static BoughCapture next_copy(const BoughSearch *search, size_t at) {
    for (size_t size = search->pattern_length; at + size <= search->length; at++) {
        bough_script_spend(search->lua, 1 + size / 64);
        if (!memcmp(search->text + at, search->pattern, size))
            return (BoughCapture){(ptrdiff_t)at, (ptrdiff_t)(at + size)};
    }
    return (BoughCapture){0, -1};
}

static int find(lua_State *lua) {
    BoughSearch search = {0};
    bool is_plain = lua_toboolean(lua, 4),
         is_anchored = start_search(lua, &search, 1, 2, !is_plain);
    size_t at = start_given(lua, 3, search.length);
    is_plain |= !is_anchored && strcspn(search.pattern, "^$*+?.([%-") == search.pattern_length;
    BoughCapture found =
        is_plain ? next_copy(&search, at) : next_match(&search, at, is_anchored, -1);
    if (found.end < 0) return lua_pushnil(lua), 1;
    lua_pushinteger(lua, found.start + 1);
    lua_pushinteger(lua, found.end);
    return 2 + (search.capture_count ? push_captures(&search, found) : 0);
}

static int match(lua_State *lua) {
    BoughSearch search;
    bool is_anchored = start_search(lua, &search, 1, 2, true);
    BoughCapture found = next_match(&search, start_given(lua, 3, search.length), is_anchored, -1);
    return found.end < 0 ? lua_pushnil(lua), 1 : push_captures(&search, found);
}

// It has the text, the pattern, where to go on, and where the last match ended.
static int match_once_more(lua_State *lua) {
    BoughSearch search;
    start_search(lua, &search, lua_upvalueindex(1), lua_upvalueindex(2), false);
    BoughCapture found = next_match(&search, (size_t)lua_tointeger(lua, lua_upvalueindex(3)), false,
                                    (ptrdiff_t)lua_tointeger(lua, lua_upvalueindex(4)));
    if (found.end < 0) return 0;
    lua_pushinteger(lua, found.end);
    lua_copy(lua, -1, lua_upvalueindex(3));
    lua_replace(lua, lua_upvalueindex(4));
    return push_captures(&search, found);
}

static int match_each(lua_State *lua) {
    BoughSearch search;
    start_search(lua, &search, 1, 2, false);
    size_t at = start_given(lua, 3, search.length);
    lua_settop(lua, 2);
    lua_pushinteger(lua, (lua_Integer)at);
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, match_once_more, 4);
    return 1;
}

static void add_filled_in(const BoughSearch *search, luaL_Buffer *out, BoughCapture found) {
    size_t length;
    const char *text = lua_tolstring(search->lua, 3, &length);
    bough_script_spend(search->lua, length / 4);
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '%' || text[++i] == '%') {
            luaL_addchar(out, text[i]);
        } else if (text[i] == '0') {
            luaL_addlstring(out, search->text + found.start, (size_t)(found.end - found.start));
        } else {
            if (text[i] < '1' || text[i] > '9')
                luaL_error(search->lua, "in a replacement, %% goes before a digit or another %%");
            push_capture(search, text[i] - '1', found);
            luaL_addvalue(out);
        }
    }
}

static void add_replacement(const BoughSearch *search, luaL_Buffer *out, BoughCapture found) {
    lua_State *lua = search->lua;
    if (lua_isstring(lua, 3)) {
        add_filled_in(search, out, found);
        return;
    }
    if (lua_istable(lua, 3)) {
        push_capture(search, 0, found);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, push_captures(search, found), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, search->text + found.start, (size_t)(found.end - found.start));
    }
    if (!lua_isstring(lua, -1)) luaL_error(lua, "a %s cannot replace text", luaL_typename(lua, -1));
    luaL_addvalue(out);
}

static int replace(lua_State *lua) {
    BoughSearch search;
    bool is_anchored = start_search(lua, &search, 1, 2, true);
    luaL_argexpected(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string, table or function");
    lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER), count = 0;
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    size_t at = 0;
    for (; count < most && !(is_anchored && count); count++) {
        BoughCapture found = next_match(&search, at, is_anchored, count ? (ptrdiff_t)at : -1);
        if (found.end < 0) break;
        luaL_addlstring(&out, search.text + at, (size_t)found.start - at);
        add_replacement(&search, &out, found);
        at = (size_t)found.end;
    }
    luaL_addlstring(&out, search.text + at, search.length - at);
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

// From Lua's library, which is below the top, to the table on top.
static void borrow(lua_State *lua, const char *const *names, lua_CFunction through) {
    for (; *names; names++) {
        lua_getfield(lua, -2, *names);
        lua_pushcclosure(lua, through, 1);
        lua_setfield(lua, -2, *names);
    }
}

static void open_beside(lua_State *lua, lua_CFunction open) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
}

void bough_script_open_strings(lua_State *lua) {
    static const luaL_Reg own[] = {
        {"find", find}, {"match", match}, {"gmatch", match_each}, {"gsub", replace}, {0}};
    open_beside(lua, luaopen_string);
    borrow(lua, BOUGH_CHOICES("byte", "char", "len", "lower", "reverse", "sub", "upper"),
           call_at_a_price);
    borrow(lua, BOUGH_CHOICES("rep"), repeat);
    borrow(lua, BOUGH_CHOICES("format"), format);
    luaL_setfuncs(lua, own, 0);
    lua_remove(lua, -2);
    // Strings find their methods through a metatable, which led to Lua's library.
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
    bough_script_add_library(lua, "string");

    open_beside(lua, luaopen_utf8);
    borrow(lua, BOUGH_CHOICES("char", "codepoint", "codes", "len", "offset"), call_at_a_price);
    lua_remove(lua, -2);
    bough_script_add_library(lua, "utf8");
}
