// Objects and their fields. A script holds only a number, which is good for one call, while the
// machine holds the object; so no script can reach one that has been freed.
#include "../../object/containers/sizes_internal.h"
#include "../../object/describe_internal.h"
#include "../../object/links_internal.h"
#include "../../object/names_internal.h"
#include "../../scene/graph/running_internal.h"
#include "../channel_internal.h"
#include "script_internal.h"

enum {
    FIELD_STEPS = 4,
    LINK_STEPS = 200, // for each item of a list that is replaced
};

typedef struct Handle {
    uint32_t serial, place;
} Handle;

static char kind, handles_key; // their addresses are keys

bool bough_script_is_closed(const BoughType *type) {
    static const char *const names[] = {"BoughScriptChange", "BoughSource", "BoughChange",
                                        "BoughSetting", "BoughInstanceLink"};
    for (size_t i = 0; type->flags & BOUGH_TYPE_ADDED && i < BOUGH_COUNT_OF(names); i++)
        if (!strcmp(type->name, names[i])) return true;
    return false;
}

void bough_script_push_object(lua_State *lua, void *object) {
    if (!object || bough_script_is_closed(bough_type_of(object))) {
        lua_pushnil(lua);
        return;
    }
    BoughScriptMachine *machine = bough_script_machine(lua);
    const BoughMapEntry *known = bough_map_find(&machine->places, object);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &handles_key);
    if (known) {
        lua_rawgeti(lua, -1, (lua_Integer)known->number);
    } else {
        size_t place = machine->held.count;
        *(Handle *)bough_script_new_of_kind(lua, &kind, sizeof(Handle)) =
            (Handle){machine->serial, (uint32_t)place};
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)place + 1);
        BoughMapEntry *entry = BOUGH_RESERVE(machine->held, place + 1)
                                   ? bough_map_entry(&machine->places, object)
                                   : NULL;
        if (!entry) luaL_error(lua, "out of memory");
        if (entry) entry->number = place + 1;
        if (entry) machine->held.items[machine->held.count++] = bough_retain(object);
    }
    lua_remove(lua, -2);
}

void *bough_script_to_object(lua_State *lua, int index, const BoughType *type) {
    const BoughScriptMachine *machine = bough_script_machine(lua);
    const Handle *handle = bough_script_of_kind(lua, index, &kind);
    if (handle && (handle->serial != machine->serial || handle->place >= machine->held.count))
        luaL_error(lua, "this object is from an earlier call; keep its entity or its name instead");
    BoughObject *object = handle ? machine->held.items[handle->place] : NULL;
    if (type && !bough_is(object, type))
        luaL_error(lua, "a %s is needed, not a %s", bough_type_name(type),
                   object ? bough_type_name(object->type) : luaL_typename(lua, index));
    return object;
}

// The second argument names a field, or one number of it as in "translation.y".
static BoughFieldChannel channel_named(lua_State *lua, const BoughObject *object) {
    const char *name = luaL_checkstring(lua, 2);
    bough_script_spend(lua, FIELD_STEPS + lua_rawlen(lua, 2));
    BoughFieldChannel channel = {.component = -1};
    BoughError error;
    bool found = strchr(name, '.')
                     ? bough_channel_bind(&channel, object->type, name, &error)
                     : (channel.field = bough_type_field(object->type, name, &error)) != NULL;
    if (!found) bough_script_spend(lua, 200); // for the suggestion
    bough_script_require(lua, found, &error);
    if (channel.field && channel.field->target && bough_script_is_closed(channel.field->target))
        luaL_error(lua, "%s is closed to scripts", name);
    return channel;
}

static void push_links(lua_State *lua, BoughObject *object, const BoughField *field) {
    BoughLinks links = bough_links(object, field);
    if (!bough_kind_is_list(field->kind)) {
        bough_script_push_object(lua, links.count ? bough_links_at(links, 0) : NULL);
        return;
    }
    bough_script_spend(lua, links.count * FIELD_STEPS);
    lua_createtable(lua, (int)links.count, 0);
    for (size_t i = 0; i < links.count; i++) {
        bough_script_push_object(lua, bough_links_at(links, i));
        if (lua_isnil(lua, -1)) lua_pop(lua, 1), lua_pushboolean(lua, false);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static int get(lua_State *lua) {
    BoughObject *object = bough_script_to_object(lua, 1, BOUGH_TYPE(BoughObject));
    const BoughScriptController *script = bough_cast(BoughScriptController, object);
    const char *name = luaL_checkstring(lua, 2);
    const BoughParameter *parameter = script ? bough_script_find_parameter(script, name) : NULL;
    if (script) bough_script_spend(lua, bough_list_size(&script->parameters) / 4);
    if (parameter) return bough_script_push_parameter(lua, parameter), 1;
    if (script && !bough_type_field(object->type, name, NULL))
        return bough_script_spend(lua, 200), 0;
    BoughFieldChannel channel = channel_named(lua, object);
    const BoughField *field = channel.field;
    const void *member = bough_value(object, field);
    if (channel.component >= 0) {
        float number;
        bough_channel_read(channel, object, &number, 1);
        lua_pushnumber(lua, number);
    } else if (bough_kind_is_plain(field->kind)) {
        bough_script_push_plain(lua, field, member);
    } else if (field->kind == BOUGH_KIND_TEXT) {
        lua_pushstring(lua, *(char *const *)member ? *(char *const *)member : "");
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        bough_script_push_array(lua, *(BoughArray *const *)member);
    } else {
        push_links(lua, object, field);
    }
    return 1;
}

// Replaces the third argument with the field's whole value, in which it is one number.
static void widen(lua_State *lua, BoughObject *object, BoughFieldChannel channel) {
    size_t part = (size_t)channel.component, count = part + 1;
    channel.component = -1;
    size_t had = bough_channel_width(channel, object);
    if (had > count) count = had;
    bough_script_spend(lua, count);
    float *numbers = lua_newuserdatauv(lua, count * sizeof *numbers, 0);
    bough_channel_read(channel, object, numbers, count);
    if (count == 1 && channel.field->kind != BOUGH_KIND_ARRAY) return;
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(lua, i == part ? luaL_checknumber(lua, 3) : numbers[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_replace(lua, 3);
}

static BoughObject *link_at(lua_State *lua, int index, const BoughField *field) {
    return lua_toboolean(lua, index) ? bough_script_to_object(lua, index, field->target) : NULL;
}

static void require_within_top(lua_State *lua, const BoughObject *object) {
    const BoughNode *node = bough_cast(BoughNode, object), *top = bough_script_present(lua)->top;
    if (!node) return;
    for (; node && node != top; node = node->parent) bough_script_spend(lua, 1);
    if (!node) luaL_error(lua, "a script can rearrange only its own target and what is below it");
}

// With the list at `index`, whose items have been checked.
static bool replace_list(lua_State *lua, BoughObject *object, const BoughField *field, int index,
                         BoughError *error) {
    for (size_t count = bough_link_count(object, field); count--;)
        if (!bough_remove_link(object, field, count)) return bough_fail_memory(error);
    for (size_t i = 0, count = bough_as_size(lua_rawlen(lua, index)); i < count; i++) {
        lua_rawgeti(lua, index, (lua_Integer)i + 1);
        BoughObject *item = link_at(lua, -1, field);
        lua_pop(lua, 1);
        if (!bough_insert_link(object, field, i, item, error)) return false;
    }
    return bough_validate_one(object, error);
}

// One that has a sole owner may come only from this list, or from none.
static void check_item(lua_State *lua, const BoughObject *object, const BoughField *field) {
    BoughObject *item = link_at(lua, -1, field), **owner = item ? bough_owner_slot(item) : NULL;
    if (!item && field->kind == BOUGH_KIND_LIST)
        luaL_error(lua, "%s takes only objects", field->name);
    if (owner && *owner && *owner != object && field->flags & BOUGH_FIELD_SOLE)
        luaL_error(lua, "first take %s out of the list that it is in",
                   bough_describe_object(item).text);
}

static void set_list(lua_State *lua, BoughObject *object, const BoughField *field) {
    if (bough_script_present(lua)->undo)
        luaL_error(lua, "%s is a list, which `event` can change but `apply` cannot", field->name);
    if (!lua_istable(lua, 3)) luaL_error(lua, "%s takes a list", field->name);
    require_within_top(lua, object);
    size_t count = bough_as_size(lua_rawlen(lua, 3)), had = bough_link_count(object, field);
    bough_script_spend(lua, count);
    bough_script_spend(lua, (count + had) * LINK_STEPS);
    for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 3, (lua_Integer)i + 1);
        check_item(lua, object, field);
    }
    push_links(lua, object, field);
    BoughError error;
    for (size_t i = 0; field->kind == BOUGH_KIND_LIST && i < had; i++)
        bough_script_require(
            lua, bough_update_keep(bough_links_at(bough_links(object, field), i), &error), &error);
    if (replace_list(lua, object, field, 3, &error)) return;
    replace_list(lua, object, field, lua_gettop(lua), NULL);
    bough_script_require(lua, false, &error);
}

static int set(lua_State *lua) {
    BoughObject *object = bough_script_to_object(lua, 1, BOUGH_TYPE(BoughObject));
    BoughScriptController *script = bough_cast(BoughScriptController, object);
    const char *name = luaL_checkstring(lua, 2);
    if (script) bough_script_spend(lua, 200);
    if (script &&
        (bough_script_find_parameter(script, name) || !bough_type_field(object->type, name, NULL)))
        return bough_script_set_parameter(lua, script, name, 3), 0;
    BoughFieldChannel channel = channel_named(lua, object);
    const BoughField *field = channel.field;
    if (bough_kind_is_list(field->kind)) return set_list(lua, object, field), 0;
    if (channel.component >= 0) widen(lua, object, channel);
    double numbers[BOUGH_MOST_NUMBERS] = {0};
    BoughScriptValue value = {numbers, 1, .width = bough_kind_numbers(field->kind)};
    if (bough_kind_is_plain(field->kind))
        bough_script_to_numbers(lua, 3, field, numbers);
    else if (field->kind == BOUGH_KIND_ARRAY)
        value = bough_script_to_array(lua, 3, field);
    else if (field->kind == BOUGH_KIND_TEXT && !(value.text = lua_tostring(lua, 3)))
        luaL_error(lua, "%s takes text, not a %s", name, luaL_typename(lua, 3));
    else if (field->kind != BOUGH_KIND_TEXT)
        value.link = link_at(lua, 3, field);
    bough_script_set(lua, object, field, value);
    return 0;
}

static int to_text(lua_State *lua) {
    lua_pushstring(
        lua, bough_describe_object(bough_script_to_object(lua, 1, BOUGH_TYPE(BoughObject))).text);
    return 1;
}

static int type_of(lua_State *lua) {
    const BoughObject *object = bough_script_to_object(lua, 1, BOUGH_TYPE(BoughObject));
    lua_pushstring(lua, bough_type_name(object->type));
    return 1;
}

static int is_a(lua_State *lua) {
    const BoughType *type = bough_type_find(luaL_checkstring(lua, 2));
    if (!type) luaL_error(lua, "there is no type '%s'", lua_tostring(lua, 2));
    lua_pushboolean(lua, bough_is(bough_script_to_object(lua, 1, NULL), type));
    return 1;
}

void bough_script_open_objects(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"__index", get}, {"__newindex", set}, {"__tostring", to_text}, {0}};
    bough_script_add_kind(lua, &kind, "object", methods);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &handles_key);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"type_of", type_of}, {"is_a", is_a}, {0}}, 0);
}
