// Between Lua's values and the fields that hold numbers.
#include "../../object/containers/sizes_internal.h"
#include "../../object/describe_internal.h"
#include "script_internal.h"

#include <string.h>

static void push_list(lua_State *lua, const float *numbers, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

void bough_script_push_plain(lua_State *lua, const BoughField *field, const void *member) {
    double number = bough_value_number(field, member, 0);
    switch (field->kind) {
    case BOUGH_KIND_BOOL: lua_pushboolean(lua, number != 0); break;
    case BOUGH_KIND_INT:
    case BOUGH_KIND_UINT: lua_pushinteger(lua, (lua_Integer)number); break;
    case BOUGH_KIND_CHOICE:
        lua_pushstring(lua, number < (double)bough_field_choice_count(field)
                                ? field->choices[(size_t)number]
                                : NULL);
        break;
    case BOUGH_KIND_DOUBLE:
    case BOUGH_KIND_FLOAT:
        if (field->flags & BOUGH_FIELD_OPTIONAL && isnan(number))
            lua_pushnil(lua);
        else
            lua_pushnumber(lua, number);
        break;
    case BOUGH_KIND_AFFINE: push_list(lua, member, BOUGH_MOST_NUMBERS); break;
    default:
        bough_script_push_floats(lua, member, (int)bough_kind_numbers(field->kind),
                                 field->kind == BOUGH_KIND_QUAT);
    }
}

static double number_at(lua_State *lua, int index, const BoughField *field) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        luaL_error(lua, "%s takes numbers, not a %s", field->name, luaL_typename(lua, index));
    return lua_tonumber(lua, index);
}

static double single_number(lua_State *lua, int index, const BoughField *field) {
    if (field->kind == BOUGH_KIND_BOOL && lua_type(lua, index) != LUA_TNUMBER) {
        if (!lua_isboolean(lua, index) && !lua_isnil(lua, index))
            luaL_error(lua, "%s takes true or false, not a %s", field->name,
                       luaL_typename(lua, index));
        return lua_toboolean(lua, index);
    }
    if (field->flags & BOUGH_FIELD_OPTIONAL && lua_isnil(lua, index)) return NAN;
    if (field->kind != BOUGH_KIND_CHOICE || lua_type(lua, index) != LUA_TSTRING)
        return number_at(lua, index, field);
    uint32_t choice = 0;
    BoughError error;
    bough_script_require(
        lua, bough_field_find_choice(field, lua_tostring(lua, index), &choice, &error), &error);
    return choice;
}

void bough_script_to_numbers(lua_State *lua, int index, const BoughField *field,
                             double numbers[BOUGH_MOST_NUMBERS]) {
    size_t count = bough_kind_numbers(field->kind);
    BoughScriptVector vector;
    if (count == 1) {
        *numbers = single_number(lua, index, field);
    } else if (count == BOUGH_MOST_NUMBERS && lua_istable(lua, index) &&
               lua_rawlen(lua, index) == count) {
        for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
            lua_rawgeti(lua, index, (lua_Integer)i + 1);
            numbers[i] = number_at(lua, -1, field);
        }
    } else {
        bool fits = bough_script_to_vector(lua, index, &vector);
        if (fits && vector.size == 3 && count == 4 && field->flags & BOUGH_FIELD_COLOR)
            vector.parts[vector.size++] = 1;
        if (!fits || (size_t)vector.size != count)
            luaL_error(lua, "%s takes %d numbers", field->name, (int)count);
        memcpy(numbers, vector.parts, sizeof vector.parts);
    }
    BoughError error;
    for (size_t i = 0; i < count; i++)
        bough_script_require(lua, bough_field_allows(field, numbers[i], &error), &error);
}

void bough_script_store_plain(lua_State *lua, int index, const BoughField *field, void *member) {
    double numbers[BOUGH_MOST_NUMBERS] = {0};
    bough_script_to_numbers(lua, index, field, numbers);
    for (size_t i = 0; i < bough_kind_numbers(field->kind); i++)
        bough_value_set_number(field, member, i, numbers[i]);
}

static void push_element(lua_State *lua, const BoughArray *array, size_t index) {
    double number = bough_array_number(array, index);
    if (array->element < BOUGH_ELEMENT_FLOAT)
        lua_pushinteger(lua, (lua_Integer)number);
    else
        lua_pushnumber(lua, number);
}

static void push_row(lua_State *lua, const BoughArray *array, size_t row) {
    size_t width = array->width;
    if (width == 1) {
        push_element(lua, array, row);
    } else if (width <= 4 && array->element == BOUGH_ELEMENT_FLOAT) {
        bough_script_push_floats(lua, (const float *)bough_array_data(array) + row * width,
                                 (int)width, false);
    } else {
        lua_createtable(lua, (int)width, 0);
        for (size_t i = 0; i < width; i++) {
            push_element(lua, array, row * width + i);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    }
}

void bough_script_push_array(lua_State *lua, const BoughArray *array) {
    bough_script_spend(lua, bough_array_length(array));
    lua_createtable(lua, (int)bough_array_rows(array), 0);
    for (size_t row = 0; row < bough_array_rows(array); row++) {
        push_row(lua, array, row);
        lua_rawseti(lua, -2, (lua_Integer)row + 1);
    }
}

// Of the value on top: 0 for a number.
static size_t width_of_row(lua_State *lua) {
    BoughScriptVector vector;
    return lua_istable(lua, -1)                       ? (size_t)lua_rawlen(lua, -1)
           : bough_script_to_vector(lua, -1, &vector) ? (size_t)vector.size
                                                      : 0;
}

static void read_row(lua_State *lua, const BoughField *field, size_t width, double *numbers) {
    BoughScriptVector vector;
    if (width_of_row(lua) != width) luaL_error(lua, "the rows of %s differ in length", field->name);
    if (!width) *numbers = number_at(lua, -1, field);
    if (!lua_istable(lua, -1) && bough_script_to_vector(lua, -1, &vector))
        memcpy(numbers, vector.parts, width * sizeof *numbers);
    for (size_t i = 0; lua_istable(lua, -1) && i < width; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        numbers[i] = number_at(lua, -1, field);
    }
}

BoughScriptValue bough_script_to_array(lua_State *lua, int index, const BoughField *field) {
    if (!lua_istable(lua, index)) luaL_error(lua, "%s takes a list", field->name);
    size_t count = bough_as_size(lua_rawlen(lua, index));
    lua_rawgeti(lua, index, 1);
    size_t given = width_of_row(lua), each = given ? given : 1;
    lua_pop(lua, 1);
    bough_script_spend(lua, count);
    bough_script_spend(lua, each);
    bough_script_spend(lua, (uint64_t)count * each);
    size_t width = given ? given : field->width ? field->width : 1;
    if ((field->width && width != field->width) || count * each % width)
        luaL_error(lua, "%s has rows of %d", field->name, (int)field->width);
    double *numbers = lua_newuserdatauv(lua, count * each * sizeof *numbers, 0);
    for (size_t row = 0; row < count; row++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, index, (lua_Integer)row + 1);
        read_row(lua, field, given, numbers + row * each);
    }
    return (BoughScriptValue){numbers, count * each / width, .width = width};
}
