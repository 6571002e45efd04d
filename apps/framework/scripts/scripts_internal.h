#pragma once

#include "../../../controllers/script/machine_internal.h"
#include "scripts.h"

// A function of a script's that the application calls.
typedef struct BoughScriptEntry {
    struct BoughGameScript *script;
    struct BoughScriptEntry *next;
    int function; // its place in the registry
    bool is_stopped;
    char *help;
    char name[];
} BoughScriptEntry;

typedef struct BoughGameScript {
    struct BoughGameScript *next;
    BoughApp *app;
    BoughScriptMachine *machine;
    BoughScriptEntry *entries;
    char path[];
} BoughGameScript;

// The `context` of each of its calls.
typedef struct BoughGameCall {
    BoughGameScript *script;
    const BoughScriptEntry *entry; // NULL while the file is run
    const char *text, *path;       // a command's arguments, or the file
    size_t size;
    BoughEntity entity;
    float seconds;
} BoughGameCall;

static inline BoughGameCall *bough_game_call(lua_State *lua) {
    return bough_script_present(lua)->context;
}

// entity_values.c

// Adds the names of entities, resources and input to the table on top.
void bough_script_open_world(lua_State *lua);
// nil for none.
void bough_script_push_entity(lua_State *lua, BoughEntity entity);
const BoughType *bough_script_component_type(lua_State *lua, int index);
