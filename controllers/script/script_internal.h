// The parts of the scripts' library, and the controller.
#pragma once

#include "../../object/field_internal.h"
#include "../../scene/controller_internal.h"
#include "../mixer.h"
#include "../script.h"
#include "machine_internal.h"

// Each adds its names to the table on top.
void bough_script_open_basics(lua_State *lua);
void bough_script_open_tables(lua_State *lua);
void bough_script_open_strings(lua_State *lua);
void bough_script_open_maths(lua_State *lua);
void bough_script_open_vectors(lua_State *lua);
void bough_script_open_objects(lua_State *lua);
void bough_script_open_nodes(lua_State *lua);

// basics.c

// Gives the table on top, which no script can then change, this name in the one below it.
void bough_script_add_library(lua_State *lua, const char *name);
// Pushes it as text that holds no address.
const char *bough_script_push_text(lua_State *lua, int index, size_t *length);

// patterns.c

typedef struct BoughCapture {
    ptrdiff_t start, end; // the end is -1 for a position
} BoughCapture;

enum {
    BOUGH_MOST_CAPTURES = 32
};

typedef struct BoughSearch {
    lua_State *lua;
    const char *text, *pattern; // the pattern is without any ^
    size_t length, pattern_length;
    BoughCapture captures[BOUGH_MOST_CAPTURES];
    int capture_count;
} BoughSearch;

// Where a match that starts at `at` ends, or -1.
ptrdiff_t bough_script_match(BoughSearch *search, size_t at);

// vectors.c

typedef struct BoughScriptVector {
    double parts[4];
    int size;
    bool is_rotation;
} BoughScriptVector;

void bough_script_push_vector(lua_State *lua, BoughScriptVector vector);
void bough_script_push_floats(lua_State *lua, const float *parts, int size, bool is_rotation);
// A vector, or a list of two to four numbers. False for anything else.
bool bough_script_to_vector(lua_State *lua, int index, BoughScriptVector *vector);

// values.c

// A field's value, of any kind but a list. It owns nothing.
typedef struct BoughScriptValue {
    const double *numbers;
    size_t rows, width;
    const char *text;
    BoughObject *link;
} BoughScriptValue;

void bough_script_to_numbers(lua_State *lua, int index, const BoughField *field,
                             double numbers[BOUGH_MOST_NUMBERS]);
void bough_script_push_array(lua_State *lua, const BoughArray *array);
// Pushes the memory that holds the numbers.
BoughScriptValue bough_script_to_array(lua_State *lua, int index, const BoughField *field);

// objects.c

// NULL if it is no object. `type` may be NULL; if not, anything else is an error.
void *bough_script_to_object(lua_State *lua, int index, const BoughType *type);
// Whether it is part of how Bough keeps a scene, and so closed to scripts.
bool bough_script_is_closed(const BoughType *type);

// changes.c

BOUGH_DECLARE_TYPE(BoughScriptChange);

// Sets the field, and notes that in the present call's changes.
void bough_script_set(lua_State *lua, BoughObject *object, const BoughField *field,
                      BoughScriptValue value);
// Fails unless all that the changes touched is still valid.
bool bough_script_validate_changes(const BoughList *changes, BoughError *error);
// Puts back each field that is still as it was left.
void bough_script_take_back(const BoughList *changes);
// Adds `later` to `all`, which has one change for each field. Returns about how many bytes `all`
// holds, or SIZE_MAX if memory runs out.
size_t bough_script_merge_changes(BoughList *all, const BoughList *later);
void bough_script_free_changes(BoughList *changes);

// rewind.c

typedef struct BoughScriptStart {
    BoughWeak *mixer, *layer;
} BoughScriptStart;

// What clips' events have done since a time. It is in no file and no clone. Where it grows too
// large, or memory runs out, it is forgotten, and what it held stays.
typedef struct BoughScriptPast {
    bool is_kept, has_gone_back;
    double since;
    BoughList changes;
    BOUGH_VECTOR(BoughScriptStart) starts;
} BoughScriptPast;

void bough_script_remember_changes(BoughScriptPast *past, const BoughList *changes);
void bough_script_remember_layer(BoughScriptPast *past, BoughMixer *mixer, BoughLayer *layer);
// Returns whether there were any. Not while controllers run.
bool bough_script_remove_past_layers(BoughScriptPast *past);
void bough_script_forget_past(BoughScriptPast *past);

// parameter.c

BoughParameter *bough_script_find_parameter(const BoughScriptController *self, const char *name);
void bough_script_push_parameter(lua_State *lua, const BoughParameter *parameter);
// Adds it if need be.
void bough_script_set_parameter(lua_State *lua, BoughScriptController *self, const char *name,
                                int index);

// nodes.c

// A call of `play` or `stop`. In `apply` it waits until the controllers have run.
typedef struct BoughScriptCue {
    BoughWeak *node, *clip; // the clip is NULL to stop
    double at, fade;
    bool has_start, is_once;
} BoughScriptCue;

// Sets `*changed` unless the node was playing just that already, and `*started` to any new layer.
bool bough_script_follow_cue(const BoughScriptCue *cue, double now, bool *changed,
                             BoughLayer **started, BoughError *error);

void bough_script_drop_cues(BoughScriptController *self);

// controller.c

struct BoughScriptController {
    BoughController base;
    char *script, *path;
    BoughArray *file;
    BoughList parameters, undo;
    double heard_until;

    struct BoughScriptChunk *chunk;
    bool is_stale;                           // the text has changed since that was compiled
    bool hears;                              // it has an `event` function
    bool has_applied, has_heard, has_warned; // since then
    char *failure;                           // why it is stopped
    double time;                             // the scene's, at the last `apply`
    double heard_before;                     // `heard_until` before this update
    int64_t most_in_apply, added_by_events;  // bytes in the scene
    BOUGH_VECTOR(BoughScriptCue) cues;
    BoughScriptPast past;
};

// chunks.c: the one machine of all controllers, and what it has compiled.

typedef struct BoughScriptChunk BoughScriptChunk;

// As bough_script_call. The caller must hold a reference to the controller, or know that another
// does.
bool bough_script_run(BoughScriptController *self, BoughScriptCall *call, BoughError *error);
// For the body of such a call.
void bough_script_push_chunk(lua_State *lua);
void bough_script_drop_chunk(BoughScriptController *self);
