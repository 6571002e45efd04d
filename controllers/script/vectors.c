// Vectors and rotations, which are values: none is changed once it is made.
#include "script_internal.h"

#include "../../object/containers/sizes_internal.h"

#include <string.h>

typedef BoughScriptVector Vector;

static char kind; // its address is a key

void bough_script_push_vector(lua_State *lua, Vector vector) {
    *(Vector *)bough_script_new_of_kind(lua, &kind, sizeof vector) = vector;
}

void bough_script_push_floats(lua_State *lua, const float *parts, int size, bool is_rotation) {
    Vector vector = {.size = size, .is_rotation = is_rotation};
    for (int i = 0; i < size; i++) vector.parts[i] = parts[i];
    bough_script_push_vector(lua, vector);
}

bool bough_script_to_vector(lua_State *lua, int index, Vector *vector) {
    const Vector *own = bough_script_of_kind(lua, index, &kind);
    *vector = own ? *own : (Vector){0};
    size_t size = lua_istable(lua, index) ? bough_as_size(lua_rawlen(lua, index)) : 0;
    for (; size >= 2 && size <= 4 && (size_t)vector->size < size; vector->size++) {
        bool is_number = lua_rawgeti(lua, index, vector->size + 1) == LUA_TNUMBER;
        vector->parts[vector->size] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
        if (!is_number) return false;
    }
    return vector->size;
}

// `size` is 0 for any.
static Vector vector_at(lua_State *lua, int index, int size) {
    Vector vector;
    if (!bough_script_to_vector(lua, index, &vector)) luaL_typeerror(lua, index, "vector");
    if (size && vector.size != size)
        luaL_error(lua, "a vector of %d is needed, not one of %d", size, vector.size);
    return vector;
}

static BoughVec3 vec3_at(lua_State *lua, int index) {
    Vector v = vector_at(lua, index, 3);
    return bough_vec3((float)v.parts[0], (float)v.parts[1], (float)v.parts[2]);
}

static BoughQuat quat_at(lua_State *lua, int index) {
    Vector v = vector_at(lua, index, 4);
    return (BoughQuat){(float)v.parts[0], (float)v.parts[1], (float)v.parts[2], (float)v.parts[3]};
}

static int give(lua_State *lua, Vector vector) {
    bough_script_push_vector(lua, vector);
    return 1;
}

static int give_quat(lua_State *lua, BoughQuat q) {
    return give(lua, (Vector){{q.x, q.y, q.z, q.w}, 4, true});
}

static int new_vector(lua_State *lua) {
    Vector vector = {.size = lua_gettop(lua)};
    if (vector.size == 1) {
        vector = vector_at(lua, 1, 0);
        vector.is_rotation = false;
        return give(lua, vector);
    }
    if (!vector.size || vector.size > 4) luaL_error(lua, "vec takes two, three or four numbers");
    for (int i = 0; i < vector.size; i++) vector.parts[i] = luaL_checknumber(lua, i + 1);
    return give(lua, vector);
}

static int new_rotation(lua_State *lua) {
    int count = lua_gettop(lua);
    if (count == 2)
        return give_quat(lua, bough_quat_axis_angle(vec3_at(lua, 1), luaL_checknumber(lua, 2)));
    if (count) new_vector(lua);
    return give_quat(lua, count ? quat_at(lua, -1) : bough_quat_identity());
}

static int from_angles(lua_State *lua) {
    new_vector(lua);
    return give_quat(lua, bough_quat_euler(vec3_at(lua, -1)));
}

static int looking(lua_State *lua) {
    BoughVec3 up = lua_isnoneornil(lua, 2) ? bough_vec3(0, 1, 0) : vec3_at(lua, 2);
    return give_quat(lua, bough_quat_look(vec3_at(lua, 1), up));
}

// A number stands for a vector that has it in every part.
static int combine(lua_State *lua, char sign) {
    Vector sides[2] = {0};
    for (int i = 0; i < 2; i++)
        if (lua_type(lua, i + 1) != LUA_TNUMBER) sides[i] = vector_at(lua, i + 1, sides[0].size);
    Vector result = {.size = sides[0].size ? sides[0].size : sides[1].size};
    for (int i = 0; i < result.size; i++) {
        double a = sides[0].size ? sides[0].parts[i] : lua_tonumber(lua, 1);
        double b = sides[1].size ? sides[1].parts[i] : lua_tonumber(lua, 2);
        result.parts[i] = sign == '+' ? a + b : sign == '-' ? a - b : sign == '*' ? a * b : a / b;
    }
    return give(lua, result);
}

static int add(lua_State *lua) {
    return combine(lua, '+');
}

static int subtract(lua_State *lua) {
    return combine(lua, '-');
}

static int divide(lua_State *lua) {
    return combine(lua, '/');
}

static int multiply(lua_State *lua) {
    Vector left, right;
    if (!bough_script_to_vector(lua, 1, &left) || !left.is_rotation ||
        !bough_script_to_vector(lua, 2, &right))
        return combine(lua, '*');
    if (right.size == 4) return give_quat(lua, bough_quat_mul(quat_at(lua, 1), quat_at(lua, 2)));
    BoughVec3 turned = bough_quat_rotate(quat_at(lua, 1), vec3_at(lua, 2));
    return give(lua, (Vector){{turned.x, turned.y, turned.z}, 3, false});
}

static int give_scaled(lua_State *lua, Vector vector, double factor) {
    for (int i = 0; i < vector.size; i++) vector.parts[i] *= factor;
    return give(lua, vector);
}

static int negate(lua_State *lua) {
    return give_scaled(lua, vector_at(lua, 1, 0), -1);
}

static double dot_of(Vector a, Vector b) {
    double sum = 0;
    for (int i = 0; i < a.size; i++) sum += a.parts[i] * b.parts[i];
    return sum;
}

static int dot(lua_State *lua) {
    Vector a = vector_at(lua, 1, 0);
    lua_pushnumber(lua, dot_of(a, vector_at(lua, 2, a.size)));
    return 1;
}

static int length(lua_State *lua) {
    Vector v = vector_at(lua, 1, 0);
    lua_pushnumber(lua, sqrt(dot_of(v, v)));
    return 1;
}

static int normalized(lua_State *lua) {
    Vector v = vector_at(lua, 1, 0);
    return give_scaled(lua, v, dot_of(v, v) > 0 ? 1 / sqrt(dot_of(v, v)) : 0);
}

static int cross(lua_State *lua) {
    Vector a = vector_at(lua, 1, 3), b = vector_at(lua, 2, 3), c = {.size = 3};
    for (int i = 0; i < 3; i++)
        c.parts[i] = a.parts[(i + 1) % 3] * b.parts[(i + 2) % 3] -
                     a.parts[(i + 2) % 3] * b.parts[(i + 1) % 3];
    return give(lua, c);
}

static int towards(lua_State *lua) {
    Vector a = vector_at(lua, 1, 0), b = vector_at(lua, 2, a.size);
    double share = luaL_checknumber(lua, 3);
    if (a.is_rotation)
        return give_quat(lua, bough_quat_slerp(quat_at(lua, 1), quat_at(lua, 2), (float)share));
    for (int i = 0; i < a.size; i++) a.parts[i] += (b.parts[i] - a.parts[i]) * share;
    return give(lua, a);
}

static int inverse(lua_State *lua) {
    return give_quat(lua, bough_quat_inverse(quat_at(lua, 1)));
}

static int unpack(lua_State *lua) {
    Vector v = vector_at(lua, 1, 0);
    for (int i = 0; i < v.size; i++) lua_pushnumber(lua, v.parts[i]);
    return v.size;
}

static int get(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"length", length}, {"normalized", normalized}, {"dot", dot},         {"cross", cross},
        {"lerp", towards},  {"slerp", towards},         {"inverse", inverse}, {"unpack", unpack}};
    static const char letters[] = "xyzwrgba";
    Vector v = vector_at(lua, 1, 0);
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : NULL;
    const char *letter = name && name[0] && !name[1] ? strchr(letters, *name) : NULL;
    lua_Integer part = letter ? (letter - letters) % 4 + 1 : name ? 0 : lua_tointeger(lua, 2);
    if (part >= 1 && part <= v.size) return lua_pushnumber(lua, v.parts[part - 1]), 1;
    for (size_t i = 0; name && i < BOUGH_COUNT_OF(methods); i++)
        if (!strcmp(name, methods[i].name)) return lua_pushcfunction(lua, methods[i].func), 1;
    return name ? luaL_error(lua, "a vector of %d has no '%s'", v.size, name) : 0;
}

static int refuse_change(lua_State *lua) {
    return luaL_error(lua, "a vector cannot be changed; make another with vec, or set one number "
                           "of a field as in target[\"translation.y\"] = 1");
}

static int size_of(lua_State *lua) {
    lua_pushinteger(lua, vector_at(lua, 1, 0).size);
    return 1;
}

static int are_equal(lua_State *lua) {
    Vector a, b;
    bool same = bough_script_to_vector(lua, 1, &a) && bough_script_to_vector(lua, 2, &b) &&
                a.size == b.size;
    for (int i = 0; same && i < a.size; i++) same = a.parts[i] == b.parts[i];
    lua_pushboolean(lua, same);
    return 1;
}

static int to_text(lua_State *lua) {
    Vector v = vector_at(lua, 1, 0);
    lua_pushstring(lua, v.is_rotation ? "quat(" : "vec(");
    for (int i = 0; i < v.size; i++)
        lua_pushfstring(lua, i + 1 < v.size ? "%f, " : "%f)", v.parts[i]);
    lua_concat(lua, v.size + 1);
    return 1;
}

void bough_script_open_vectors(lua_State *lua) {
    static const luaL_Reg operators[] = {{"__add", add},
                                         {"__sub", subtract},
                                         {"__mul", multiply},
                                         {"__div", divide},
                                         {"__unm", negate},
                                         {"__eq", are_equal},
                                         {"__len", size_of},
                                         {"__index", get},
                                         {"__tostring", to_text},
                                         {"__newindex", refuse_change},
                                         {0}};
    static const luaL_Reg makers[] = {{"vec", new_vector},
                                      {"quat", new_rotation},
                                      {"euler", from_angles},
                                      {"look", looking},
                                      {0}};
    bough_script_add_kind(lua, &kind, "vector", operators);
    luaL_setfuncs(lua, makers, 0);
}
