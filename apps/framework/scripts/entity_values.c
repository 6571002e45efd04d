// Entities and their components as a script's values. Each is only an id, looked up at every use.
#include "../entities/query.h"
#include "../entities/world_internal.h"
#include "../input/input_internal.h"
#include "scripts_internal.h"

#include <string.h>

typedef struct Value {
    BoughEntity entity;    // none for a resource
    const BoughType *type; // NULL for the entity itself
} Value;

static char entity_kind, component_kind; // their addresses are keys

static BoughWorld *world_of(lua_State *lua) {
    return bough_app_world(bough_game_call(lua)->script->app);
}

static int give(lua_State *lua, Value value) {
    *(Value *)bough_script_new_of_kind(lua, value.type ? &component_kind : &entity_kind,
                                       sizeof value) = value;
    return 1;
}

void bough_script_push_entity(lua_State *lua, BoughEntity entity) {
    if (bough_entity_equal(entity, (BoughEntity){0}))
        lua_pushnil(lua);
    else
        give(lua, (Value){.entity = entity});
}

static BoughEntity entity_at(lua_State *lua, int index) {
    const Value *value = bough_script_of_kind(lua, index, &entity_kind);
    if (!value) luaL_error(lua, "an entity is needed, not a %s", luaL_typename(lua, index));
    return value ? value->entity : (BoughEntity){0};
}

static BoughEntity optional_entity_at(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index) ? (BoughEntity){0} : entity_at(lua, index);
}

const BoughType *bough_script_component_type(lua_State *lua, int index) {
    const char *name = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    const BoughType *type = bough_type_find(name);
    if (!type || type->parent != BOUGH_TYPE(BoughComponent))
        type = bough_type_find(lua_pushfstring(lua, "app:%s", name)), lua_pop(lua, 1);
    if (!type) luaL_error(lua, "there is no component '%s'", name);
    BoughError error;
    bough_script_require(lua, bough_component_check(type, &error), &error);
    return type;
}

static const BoughField *field_named(lua_State *lua, int index, const BoughType *type) {
    BoughError error;
    const char *name = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    const BoughField *field = bough_type_field(type, name, &error);
    bough_script_spend(lua, field ? 4 : 200);
    bough_script_require(lua, field, &error);
    for (size_t i = 0; i < type->field_count; i++)
        if (field == &type->fields[i]) return field;
    luaL_error(lua, "a component has no %s", name);
    return NULL;
}

static void store(lua_State *lua, int index, const BoughField *field, char *component) {
    void *member = component + bough_member_offset(field);
    if (field->kind == BOUGH_KIND_WEAK)
        *(BoughEntity *)member = optional_entity_at(lua, index);
    else
        bough_script_store_plain(lua, index, field, member);
}

static char *component_at(lua_State *lua, const Value *value) {
    char *component = bough_entity_equal(value->entity, (BoughEntity){0})
                          ? bough_world_resource(world_of(lua), value->type)
                          : bough_entity_get(world_of(lua), value->entity, value->type);
    if (!component)
        luaL_error(lua, "its entity no longer has this %s", bough_type_name(value->type));
    return component;
}

static int get_field(lua_State *lua) {
    const Value *value = bough_script_of_kind(lua, 1, &component_kind);
    const BoughField *field = field_named(lua, 2, value->type);
    const void *member = component_at(lua, value) + bough_member_offset(field);
    if (field->kind == BOUGH_KIND_WEAK)
        bough_script_push_entity(lua, *(const BoughEntity *)member);
    else
        bough_script_push_plain(lua, field, member);
    return 1;
}

static int set_field(lua_State *lua) {
    const Value *value = bough_script_of_kind(lua, 1, &component_kind);
    const BoughField *field = field_named(lua, 2, value->type);
    store(lua, 3, field, component_at(lua, value));
    return 0;
}

static int get_part(lua_State *lua) {
    BoughEntity entity = entity_at(lua, 1);
    const char *name = luaL_checkstring(lua, 2);
    if (!strcmp(name, "node")) {
        bough_script_push_object(lua, bough_entity_node(world_of(lua), entity));
    } else if (!strcmp(name, "id")) {
        lua_pushinteger(lua, (lua_Integer)((uint64_t)entity.generation << 32 | entity.index));
    } else {
        const BoughType *type = bough_script_component_type(lua, 2);
        return bough_entity_get(world_of(lua), entity, type) ? give(lua, (Value){entity, type}) : 0;
    }
    return 1;
}

// Pushes a component with the fields of the table at `index`, and defaults for the rest.
static void *make_component(lua_State *lua, int index, const BoughType *type) {
    if (!lua_istable(lua, index))
        luaL_error(lua, "a %s is made from a table", bough_type_name(type));
    size_t size = type->size - BOUGH_COMPONENT_OFFSET;
    bough_script_spend_bytes(lua, size);
    char *component =
        memcpy(lua_newuserdatauv(lua, size, 0), bough_component_or_default(type, NULL), size);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        store(lua, -1, field_named(lua, -2, type), component);
    return component;
}

static int set_part(lua_State *lua) {
    BoughEntity entity = entity_at(lua, 1);
    const BoughType *type = bough_script_component_type(lua, 2);
    BoughError error;
    bough_script_require(
        lua,
        lua_isnil(lua, 3)
            ? bough_entity_remove(world_of(lua), entity, type, &error)
            : bough_entity_add(world_of(lua), entity, type, make_component(lua, 3, type), &error),
        &error);
    return 0;
}

static int are_same(lua_State *lua) {
    const Value *a = bough_script_of_kind(lua, 1, &entity_kind),
                *b = bough_script_of_kind(lua, 2, &entity_kind);
    lua_pushboolean(lua, a && b && bough_entity_equal(a->entity, b->entity));
    return 1;
}

static int entity_text(lua_State *lua) {
    lua_pushfstring(lua, "entity %I", (lua_Integer)entity_at(lua, 1).index);
    return 1;
}

static int component_text(lua_State *lua) {
    const Value *value = bough_script_of_kind(lua, 1, &component_kind);
    char text[512];
    lua_pushstring(
        lua, bough_component_describe(value->type, component_at(lua, value), text, sizeof text));
    return 1;
}

static int spawn(lua_State *lua) {
    BoughError error;
    BoughEntity parent = optional_entity_at(lua, 1);
    bough_script_spend(lua, 100);
    BoughEntity entity = bough_entity_spawn(
        world_of(lua),
        lua_isnoneornil(lua, 1) ? bough_app_stage(bough_game_call(lua)->script->app) : parent,
        &error);
    bough_script_require(lua, bough_entity_alive(world_of(lua), entity), &error);
    return give(lua, (Value){.entity = entity});
}

static int despawn(lua_State *lua) {
    BoughError error;
    bough_script_require(lua, bough_entity_despawn(world_of(lua), entity_at(lua, 1), &error),
                         &error);
    return 0;
}

static int is_alive(lua_State *lua) {
    lua_pushboolean(lua, bough_entity_alive(world_of(lua), optional_entity_at(lua, 1)));
    return 1;
}

static int entity_named(lua_State *lua) {
    bough_script_spend(lua, 50);
    bough_script_push_entity(lua, bough_entity_find(world_of(lua), luaL_checkstring(lua, 1)));
    return 1;
}

static int entities_with(lua_State *lua) {
    BoughQuery query = {0};
    int count = lua_gettop(lua);
    if (count > BOUGH_QUERY_TERMS)
        luaL_error(lua, "a query has at most %d components", BOUGH_QUERY_TERMS);
    for (int i = 0; i < count; i++) query.all[i] = bough_script_component_type(lua, i + 1);
    lua_newtable(lua);
    lua_Integer found = 0;
    for (BoughRun run = bough_query(world_of(lua), &query); bough_run_next(&run);) {
        bough_script_spend(lua, 2 * run.count);
        for (size_t i = 0; i < run.count; i++) {
            give(lua, (Value){.entity = run.entities[i]});
            lua_rawseti(lua, -2, ++found);
        }
    }
    return 1;
}

static int resource(lua_State *lua) {
    return give(lua, (Value){.type = bough_script_component_type(lua, 1)});
}

static int send_event(lua_State *lua) {
    const BoughType *type = bough_script_component_type(lua, 1);
    BoughError error;
    bough_script_require(
        lua, bough_world_send(world_of(lua), type, make_component(lua, 2, type), &error), &error);
    return 0;
}

static int events_of(lua_State *lua) {
    const BoughType *type = bough_script_component_type(lua, 1);
    size_t count = 0, size = type->size - BOUGH_COMPONENT_OFFSET;
    const char *event = bough_world_events(world_of(lua), type, &count);
    bough_script_spend(lua, count * (1 + type->field_count));
    lua_newtable(lua);
    for (size_t i = 0; i < count; i++, event += size) {
        lua_newtable(lua);
        for (const BoughField *field = type->fields; field < type->fields + type->field_count;
             field++) {
            const void *member = event + bough_member_offset(field);
            if (field->kind == BOUGH_KIND_WEAK)
                bough_script_push_entity(lua, *(const BoughEntity *)member);
            else
                bough_script_push_plain(lua, field, member);
            lua_setfield(lua, -2, bough_type_field_name(type, field));
        }
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int ask_input(lua_State *lua, bool (*ask)(const BoughInput *, const char *)) {
    const BoughInput *input = bough_app_input(bough_game_call(lua)->script->app);
    const char *action = luaL_checkstring(lua, 1);
    if (input && !bough_input_find(input, action)->name)
        luaL_error(lua, "there is no action '%s'", action);
    if (ask)
        lua_pushboolean(lua, input && ask(input, action));
    else
        lua_pushnumber(lua, input ? bough_input_axis(input, action) : 0);
    return 1;
}

static int is_down(lua_State *lua) {
    return ask_input(lua, bough_input_down);
}

static int was_pressed(lua_State *lua) {
    return ask_input(lua, bough_input_pressed);
}

static int was_released(lua_State *lua) {
    return ask_input(lua, bough_input_released);
}

static int axis(lua_State *lua) {
    return ask_input(lua, NULL);
}

void bough_script_open_world(lua_State *lua) {
    static const luaL_Reg of_entities[] = {{"__index", get_part},
                                           {"__newindex", set_part},
                                           {"__eq", are_same},
                                           {"__tostring", entity_text},
                                           {0}};
    static const luaL_Reg of_components[] = {
        {"__index", get_field}, {"__newindex", set_field}, {"__tostring", component_text}, {0}};
    static const luaL_Reg functions[] = {{"spawn", spawn},
                                         {"despawn", despawn},
                                         {"alive", is_alive},
                                         {"find_entity", entity_named},
                                         {"entities", entities_with},
                                         {"resource", resource},
                                         {"send", send_event},
                                         {"events", events_of},
                                         {"down", is_down},
                                         {"pressed", was_pressed},
                                         {"released", was_released},
                                         {"axis", axis},
                                         {0}};
    bough_script_add_kind(lua, &entity_kind, "entity", of_entities);
    bough_script_add_kind(lua, &component_kind, "component", of_components);
    luaL_setfuncs(lua, functions, 0);
}
