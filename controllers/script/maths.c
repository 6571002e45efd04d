// The `math` library, on functions that give the same bits everywhere.
#include "../../object/elementary_internal.h"
#include "../random_internal.h"
#include "script_internal.h"

#include <lualib.h>

static const double LN2 = 0.6931471805599453;

static int give(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static double first(lua_State *lua) {
    return luaL_checknumber(lua, 1);
}

static int sine(lua_State *lua) {
    return give(lua, bough_sin(first(lua)));
}

static int cosine(lua_State *lua) {
    return give(lua, bough_cos(first(lua)));
}

static int tangent(lua_State *lua) {
    BoughSineCosine both = bough_sine_cosine(first(lua));
    return give(lua, both.sine / both.cosine);
}

static int arc_sine(lua_State *lua) {
    double x = first(lua);
    return give(lua, bough_atan2(x, sqrt((1 - x) * (1 + x))));
}

static int arc_cosine(lua_State *lua) {
    return give(lua, bough_acos(first(lua)));
}

static int arc_tangent(lua_State *lua) {
    return give(lua, bough_atan2(first(lua), luaL_optnumber(lua, 2, 1)));
}

static int exponential(lua_State *lua) {
    return give(lua, bough_exp2(first(lua) / LN2));
}

// Of a number between 0.707 and 1.414, it is 2 (z + z^3/3 + ...), where z = (x - 1) / (x + 1).
static double log_base_two(double x) {
    if (!(x > 0) || isinf(x)) return x == 0 ? -(double)INFINITY : x > 0 ? x : (double)NAN;
    int exponent;
    x = frexp(x, &exponent);
    if (x < 0.7071) x *= 2, exponent--;
    double z = (x - 1) / (x + 1), sum = 0;
    for (int power = 23; power > 0; power -= 2) sum = sum * z * z + 1.0 / power;
    return exponent + 2 * z * sum / LN2;
}

static int logarithm(lua_State *lua) {
    double power = log_base_two(first(lua));
    return give(lua, lua_isnoneornil(lua, 2) ? power * LN2
                                             : power / log_base_two(luaL_checknumber(lua, 2)));
}

static int random_number(lua_State *lua) {
    BoughScriptCall *call = bough_script_present(lua);
    double share = bough_random_at(call->seed, call->draws++, 0);
    int count = lua_gettop(lua);
    if (!count) return give(lua, share);
    lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high && (uint64_t)high - (uint64_t)low < (uint64_t)1 << 52, count,
                  "the range is empty or too wide");
    lua_pushinteger(lua, low + (lua_Integer)(share * (double)(high - low + 1)));
    return 1;
}

static int seed_random_numbers(lua_State *lua) {
    BoughScriptCall *call = bough_script_present(lua);
    call->seed = (uint32_t)(bough_random_at(0, floor(first(lua)), 1) * 0x1p32);
    call->draws = 0;
    return 0;
}

// As a WaveController's with a period of 1.
static int noise(lua_State *lua) {
    double whole = floor(first(lua)), u = first(lua) - whole;
    uint32_t seed = (uint32_t)luaL_optinteger(lua, 2, 0);
    double from = bough_random_at(seed, whole, 0), to = bough_random_at(seed, whole + 1, 0);
    return give(lua, 2 * (from + (to - from) * u * u * (3 - 2 * u)) - 1);
}

static int clamp(lua_State *lua) {
    double x = first(lua), low = luaL_checknumber(lua, 2), high = luaL_checknumber(lua, 3);
    lua_pushvalue(lua, x < low ? 2 : x > high ? 3 : 1);
    return 1;
}

void bough_script_open_maths(lua_State *lua) {
    static const luaL_Reg own[] = {{"sin", sine},
                                   {"cos", cosine},
                                   {"tan", tangent},
                                   {"asin", arc_sine},
                                   {"acos", arc_cosine},
                                   {"atan", arc_tangent},
                                   {"exp", exponential},
                                   {"log", logarithm},
                                   {"noise", noise},
                                   {"clamp", clamp},
                                   {"random", random_number},
                                   {"randomseed", seed_random_numbers},
                                   {0}};
    static const char *const exact[] = {"abs", "ceil", "deg",  "floor", "fmod",       "huge",
                                        "max", "min",  "modf", "pi",    "maxinteger", "mininteger",
                                        "rad", "sqrt", "type", "ult",   "tointeger"};
    luaL_newlib(lua, own);
    lua_pushcfunction(lua, luaopen_math);
    lua_call(lua, 0, 1);
    for (size_t i = 0; i < BOUGH_COUNT_OF(exact); i++) {
        lua_getfield(lua, -1, exact[i]);
        lua_setfield(lua, -3, exact[i]);
    }
    lua_pop(lua, 1);
    bough_script_add_library(lua, "math");
}
