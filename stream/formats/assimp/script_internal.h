// A script: the steps that build a scene, as bytes. Assimp's result becomes one, and is then played
// through the field tables. So Assimp can run in a child process that makes no objects, takes none
// of the locks that other threads may have held at the fork, and is not trusted.
#pragma once

#include "../../../object/containers/vector_internal.h"
#include "../../../scene/texture.h"
#include "../../format_internal.h"

typedef enum BoughStepKind {
    BOUGH_STEP_NEW,  // of the type `field`; objects are numbered from 0, which is the Scene
    BOUGH_STEP_TEXT, // these three set `field`
    BOUGH_STEP_FLOATS,
    BOUGH_STEP_ARRAY, // `number` is the width of a row
    BOUGH_STEP_LINK,  // sets or appends the object `number`
    BOUGH_STEP_LOCAL, // a node's transform
    BOUGH_STEP_IMAGE, // finds the file for a texture
    BOUGH_STEP_MASK,  // fills a texture by a BoughScriptMask
    BOUGH_STEP_WARN,
    BOUGH_STEP_FAIL, // `number` is the kind; ends the script
    BOUGH_STEP_DONE,
} BoughStepKind;

// Its data follows, with at least one zero byte, up to a multiple of eight.
typedef struct BoughScriptStep {
    uint32_t kind, object;
    uint64_t number, size;
    char field[24];
} BoughScriptStep;

typedef struct BoughScriptMask {
    uint32_t base, mask; // textures; the first may be 0
    // r, g or b; m for alpha, l for brightness, i for darkness; 0 for alpha if it has any, or l
    uint32_t channel;
} BoughScriptMask;

typedef struct BoughScript {
    BOUGH_VECTOR(uint8_t) bytes;
    uint64_t limit;
    uint32_t objects;
    BoughErrorKind failure; // of memory or the limit; later steps are dropped
} BoughScript;

// Returns the step's data, zeroed if `data` is NULL, to be filled before the next step; or NULL.
void *bough_script_add(BoughScript *script, BoughStepKind kind, uint32_t object, const char *field,
                       uint64_t number, const void *data, size_t size);
uint32_t bough_script_new(BoughScript *script, const char *type, const char *name);
void bough_script_text(BoughScript *script, uint32_t object, const char *field, const char *text);
void bough_script_floats(BoughScript *script, uint32_t object, const char *field,
                         const float *numbers, size_t count);
void bough_script_number(BoughScript *script, uint32_t object, const char *field, float number);
// Of floats or of uint32_t.
void *bough_script_array(BoughScript *script, uint32_t object, const char *field, const void *data,
                         size_t rows, size_t width);
void bough_script_link(BoughScript *script, uint32_t object, const char *field, uint32_t target);
void bough_script_warn(BoughScript *script, const char *format, ...) BOUGH_PRINTF(2, 3);
// Replaces the whole script with its end.
void bough_script_fail(BoughScript *script, const BoughError *error);

// Whether the last step has arrived. `checked` starts at 0, and keeps how far earlier calls got.
bool bough_script_is_whole(const BoughScript *script, size_t *checked);
// For a whole script. Returns the Scene.
void *bough_script_play(const BoughScript *script, BoughReadContext *context);

// Gives `result` the colours of `base`, which may be NULL, and that channel of `mask` as alpha.
bool bough_assimp_apply_mask(BoughReadContext *context, BoughTexture *result, BoughTexture *base,
                             BoughTexture *mask, char channel);

// What is to be imported. `name` has the suffix by which Assimp chooses its reader.
typedef struct BoughAssimpJob {
    BoughReadContext *context;
    const char *name;
    const uint8_t *bytes;
    size_t size;
} BoughAssimpJob;

// Loads the library, once.
bool bough_assimp_open(BoughError *error);
// Runs Assimp, and ends the script one way or the other. Calls none of the caller's functions.
void bough_assimp_import(const BoughAssimpJob *job, BoughScript *script);

// Runs `work` in a child process, and gathers the script that it makes. Fails if the child dies,
// passes the time limit, or is cancelled.
bool bough_assimp_isolate(const BoughAssimpJob *job, BoughScript *script,
                          void (*work)(const BoughAssimpJob *job, BoughScript *script));
