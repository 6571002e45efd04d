// A Lua state that is safe for a stranger's code, and the values that scripts exchange with Bough.
// libbough's systems and commands use it too.
//
// Functions that take a lua_State run inside bough_script_call, and fail by raising a Lua error.
#pragma once

#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../../object/platform/private_api_internal.h"
#include "../../scene/node.h"

#include <lauxlib.h>
#include <lua.h>

// docs/scripts.md repeats these.
enum {
    BOUGH_SCRIPT_STEPS = 1000000,       // in one call
    BOUGH_SCRIPT_BYTES = 32 << 20,      // that one call may allocate
    BOUGH_SCRIPT_KEPT = 256 << 20,      // in a state, and added to scenes by its scripts
    BOUGH_SCRIPT_STRING = 64 << 10,     // so that no one instruction is slow
    BOUGH_SCRIPT_SOURCE = 256 << 10,    // bytes
    BOUGH_SCRIPT_MICROSECONDS = 500000, // for the few instructions that take more than a step
};

typedef struct BoughScriptMachine BoughScriptMachine;

// What one call may do, and what it has done.
typedef struct BoughScriptCall {
    lua_CFunction body;
    void *context;
    int64_t steps, microseconds; // left
    uint32_t seed;               // of math.random
    double time;                 // the scene's
    BoughNode *top;              // where `find` looks, and the branch that it may rearrange
    // If it is set, changes are noted there to be taken back, and lists cannot be changed.
    // Otherwise they stay, unless the call fails.
    BoughList *undo;
    struct BoughScriptController *controller; // may be NULL
    int64_t grown;                            // the bytes that it has added to the scene

    // The rest is the machine's.
    int64_t bytes, next_look; // left; and the steps at which to look at the clock
    uint64_t began;
    uint32_t draws;      // of random numbers
    size_t change_count; // in `undo`
    BoughList changes;   // in its place
    const char *stop;    // why it is over, whatever it catches
} BoughScriptCall;

struct BoughScriptMachine {
    lua_State *lua;
    size_t bytes;
    int64_t grown; // the sum of its owner's calls', for what still exists
    BoughScriptCall *call;
    uint32_t serial;                  // counts calls
    BOUGH_VECTOR(BoughObject *) held; // counted; all that the present call has seen
    BoughMap places;                  // in that, plus one
};

// machine.c

// NULL if memory runs out.
BOUGH_PRIVATE_API BoughScriptMachine *bough_script_machine_new(void);
BOUGH_PRIVATE_API void bough_script_machine_free(BoughScriptMachine *machine);
// Runs the body within the budget. Follow it with bough_script_let_go, which may destroy objects.
BOUGH_PRIVATE_API bool bough_script_call(BoughScriptMachine *machine, BoughScriptCall *call,
                                         BoughError *error);
BOUGH_PRIVATE_API void bough_script_let_go(BoughScriptMachine *machine);
// Pushes the compiled text. `name` starts its errors.
BOUGH_PRIVATE_API void bough_script_compile(lua_State *lua, const char *text, size_t size,
                                            const char *name);
// Pushes the table of the names that every script of this machine has.
BOUGH_PRIVATE_API void bough_script_push_library(lua_State *lua);
// Runs the chunk on top with new globals, whose table takes its place.
BOUGH_PRIVATE_API void bough_script_run_chunk(lua_State *lua);
BOUGH_PRIVATE_API void bough_script_spend(lua_State *lua, uint64_t steps);
// For memory outside Lua's.
BOUGH_PRIVATE_API void bough_script_spend_bytes(lua_State *lua, uint64_t bytes);
// Raises the error's cause unless `ok`.
BOUGH_PRIVATE_API void bough_script_require(lua_State *lua, bool ok, const BoughError *error);

static inline BoughScriptMachine *bough_script_machine(lua_State *lua) {
    return *(BoughScriptMachine **)lua_getextraspace(lua);
}

static inline BoughScriptCall *bough_script_present(lua_State *lua) {
    return bough_script_machine(lua)->call;
}

// basics.c

// Makes the metatable of a kind of userdata, which no script can reach.
BOUGH_PRIVATE_API void bough_script_add_kind(lua_State *lua, const void *key, const char *name,
                                             const luaL_Reg *methods);
BOUGH_PRIVATE_API void *bough_script_new_of_kind(lua_State *lua, const void *key, size_t size);
// NULL if it is of another.
BOUGH_PRIVATE_API void *bough_script_of_kind(lua_State *lua, int index, const void *key);

// values.c: fields of the kinds that are numbers. `member` is the field's address.

BOUGH_PRIVATE_API void bough_script_push_plain(lua_State *lua, const BoughField *field,
                                               const void *member);
BOUGH_PRIVATE_API void bough_script_store_plain(lua_State *lua, int index, const BoughField *field,
                                                void *member);

// objects.c

// nil for NULL. The script may use it until the call ends.
BOUGH_PRIVATE_API void bough_script_push_object(lua_State *lua, void *object);
