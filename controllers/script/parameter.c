#include "../../object/access.h"
#include "../../object/names_internal.h"
#include "script_internal.h"

enum {
    MOST_ADDED = 256, // a script cannot give its controller more parameters than this
    PARAMETER_BYTES = 400,
};

// stream/text/parameters.c knows these names and their order.
BOUGH_DEFINE_TYPE(
    BoughParameter, BoughControllable, .flags = BOUGH_TYPE_ADDED,
    .help = "A value that a script reads by this name",
    BOUGH_FIELDS(BOUGH_CHOICE_FIELD(BoughParameter, kind,
                                    BOUGH_CHOICES("number", "flag", "vec2", "vec3", "vec4",
                                                  "rotation", "text", "link"),
                                    .flags = BOUGH_FIELD_FIXED, .help = "Which field counts"),
                 BOUGH_FIELD(BoughParameter, number, .help = "A number; or a flag, true unless 0"),
                 BOUGH_FIELD(BoughParameter, vector, .help = "As many are used as its kind has"),
                 BOUGH_FIELD(BoughParameter, rotation, .help = "A rotation"),
                 BOUGH_FIELD(BoughParameter, text, .help = "Any text"),
                 BOUGH_LINK_FIELD(BoughParameter, link, WEAK, BoughObject, .help = "Any object")));

BoughParameter *bough_script_find_parameter(const BoughScriptController *self, const char *name) {
    for (size_t i = 0; i < bough_list_size(&self->parameters); i++) {
        BoughParameter *parameter = bough_list_item(&self->parameters, i);
        if (!strcmp(bough_name(parameter), name)) return parameter;
    }
    return NULL;
}

BoughParameter *bough_script_parameter(BoughScriptController *script, const char *name,
                                       BoughError *error) {
    BoughParameter *parameter = bough_script_find_parameter(script, name);
    if (parameter) return parameter;
    parameter = bough_object_new(BOUGH_TYPE(BoughParameter), error);
    bool ok = parameter && bough_set_text(parameter, "name", name, error) &&
              bough_list_append(script, "parameters", parameter, error);
    bough_release(parameter);
    return ok ? parameter : NULL;
}

void bough_script_push_parameter(lua_State *lua, const BoughParameter *parameter) {
    double number = parameter->number;
    switch (parameter->kind) {
    case BOUGH_PARAMETER_NUMBER:
        // So that "lamp" .. self.index has no ".0".
        if (fabs(number) < 0x1p31 && number == floor(number))
            lua_pushinteger(lua, (lua_Integer)number);
        else
            lua_pushnumber(lua, number);
        break;
    case BOUGH_PARAMETER_FLAG: lua_pushboolean(lua, number != 0); break;
    case BOUGH_PARAMETER_ROTATION:
        bough_script_push_floats(lua, (const float *)&parameter->rotation, 4, true);
        break;
    case BOUGH_PARAMETER_TEXT: lua_pushstring(lua, parameter->text ? parameter->text : ""); break;
    case BOUGH_PARAMETER_LINK:
        bough_script_push_object(lua, bough_weak_get(parameter->link));
        break;
    default:
        bough_script_push_floats(lua, (const float *)&parameter->vector,
                                 2 + (int)(parameter->kind - BOUGH_PARAMETER_VEC2), false);
    }
}

static void set_field(lua_State *lua, BoughParameter *parameter, const char *name,
                      BoughScriptValue value) {
    const BoughField *field = bough_type_field(BOUGH_TYPE(BoughParameter), name, NULL);
    value.rows = 1, value.width = bough_kind_numbers(field->kind);
    bough_script_set(lua, &parameter->base.base, field, value);
}

// It starts as a link to nothing, which is nil, so taking the change back leaves it as it was.
static BoughParameter *add_parameter(lua_State *lua, BoughScriptController *self,
                                     const char *name) {
    if (bough_list_size(&self->parameters) >= MOST_ADDED)
        luaL_error(lua, "a script cannot add parameters past the limit of %d", MOST_ADDED);
    size_t size = PARAMETER_BYTES + strlen(name);
    bough_script_spend_bytes(lua, size);
    self->added_by_events += (int64_t)size;
    bough_script_machine(lua)->grown += (int64_t)size;
    BoughError error;
    BoughParameter *parameter = bough_script_parameter(self, name, &error);
    bough_script_require(lua, parameter, &error);
    if (parameter) parameter->kind = BOUGH_PARAMETER_LINK;
    return parameter;
}

void bough_script_set_parameter(lua_State *lua, BoughScriptController *self, const char *name,
                                int index) {
    BoughParameter *parameter = bough_script_find_parameter(self, name);
    if (!parameter) parameter = add_parameter(lua, self, name);
    BoughScriptVector vector;
    double kind = BOUGH_PARAMETER_LINK;
    if (lua_type(lua, index) == LUA_TNUMBER || lua_isboolean(lua, index)) {
        kind = lua_isboolean(lua, index) ? BOUGH_PARAMETER_FLAG : BOUGH_PARAMETER_NUMBER;
        double number =
            lua_isboolean(lua, index) ? lua_toboolean(lua, index) : lua_tonumber(lua, index);
        set_field(lua, parameter, "number", (BoughScriptValue){.numbers = &number});
    } else if (lua_type(lua, index) == LUA_TSTRING) {
        kind = BOUGH_PARAMETER_TEXT;
        set_field(lua, parameter, "text", (BoughScriptValue){.text = lua_tostring(lua, index)});
    } else if (bough_script_to_vector(lua, index, &vector)) {
        kind =
            vector.is_rotation ? BOUGH_PARAMETER_ROTATION : BOUGH_PARAMETER_VEC2 + vector.size - 2;
        set_field(lua, parameter, vector.is_rotation ? "rotation" : "vector",
                  (BoughScriptValue){.numbers = vector.parts});
    } else {
        BoughObject *link = bough_script_to_object(lua, index, NULL);
        if (!link && !lua_isnil(lua, index))
            luaL_error(lua, "a parameter holds a number, flag, vector, text or object, not a %s",
                       luaL_typename(lua, index));
        set_field(lua, parameter, "link", (BoughScriptValue){.link = link});
    }
    if (kind != (double)parameter->kind)
        set_field(lua, parameter, "kind", (BoughScriptValue){.numbers = &kind});
}
