// What the readers of the Quake family share: one load's state, and the making of objects.
//
// The first failure sticks. After it every call here does nothing and returns NULL or false, and
// each takes NULL for an object, so a reader need only check where it would read or loop.
#pragma once

#include "../../../controllers/clip.h"
#include "../../../controllers/keyframe.h"
#include "../../../object/access.h"
#include "../../../object/containers/little_endian_internal.h"
#include "../../../object/user_data.h"
#include "../../../scene/mesh.h"
#include "../../format_internal.h"

#include <math.h>

enum {
    QUAKE_PATH_SIZE = 256, // the games' own have 64
    QUAKE_UNITS_A_METRE = 32,
};

typedef struct QuakeSpan {
    const uint8_t *bytes;
    size_t size;
} QuakeSpan;

// Records that are known to lie within their file.
typedef struct QuakeTable {
    const uint8_t *bytes;
    size_t count, stride;
} QuakeTable;

typedef struct QuakeImport {
    BoughReadContext *context;
    BoughError *error;
    bool failed;
    BoughScene *scene;
    BOUGH_VECTOR(void *) blocks, objects; // freed and released when the load ends
    struct QuakeFiles *files;             // made on first use
    BoughDictionary textures, scripts, shaders;
    bool has_read_scripts;
    BoughDictionary losses; // from what is left out to the first thing that has it
} QuakeImport;

typedef void QuakeReader(QuakeImport *import, QuakeSpan file);

// Gives `read` an empty scene with z up, and returns that unless the import fails.
void *bough_quake_read(BoughReadContext *context, const uint8_t *bytes, size_t size,
                       QuakeReader *read);

// These return false on failure. The first takes the result of a call that was given `error`.
bool bough_quake_check(QuakeImport *import, bool ok);
bool bough_quake_check_memory(QuakeImport *import, bool ok);
bool bough_quake_fail(QuakeImport *import, BoughErrorKind kind, const char *format, ...)
    BOUGH_PRINTF(3, 4);
// Counts bytes, or steps of work that the file's size does not bound, towards the load's limit.
bool bough_quake_charge(QuakeImport *import, uint64_t count, uint64_t size);
// Notes that a feature is left out, for one warning of all such. Both texts must last for the load.
void bough_quake_lose(QuakeImport *import, const char *feature, const char *where);
// The same for what drawing has no use for, which is listed in the scene instead.
void bough_quake_drop(QuakeImport *import, const char *what, size_t count);

// Memory that lasts for the load. `keep` takes over a block, which is NULL for lack of memory.
void *bough_quake_keep(QuakeImport *import, void *block);
void *bough_quake_scratch(QuakeImport *import, uint64_t count, uint64_t size);
// Up to `most` bytes of a name, as far as any NUL. "" on failure.
const char *bough_quake_text(QuakeImport *import, const void *bytes, size_t most);
// The place for a name, which must last for the load, in one of its dictionaries.
void **bough_quake_entry(QuakeImport *import, BoughDictionary *dictionary, const char *name);

// Reading

static inline bool quake_starts_with(const uint8_t *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

// Fails, naming `what`, if they pass the file's end; the table is then empty.
QuakeTable bough_quake_table(QuakeImport *import, QuakeSpan file, uint64_t offset, uint64_t count,
                             uint64_t stride, const char *what);
// A header that starts with `signature` and then has a version from `oldest` to `newest`.
const uint8_t *bough_quake_header(QuakeImport *import, QuakeSpan file, size_t size,
                                  const char *signature, uint32_t oldest, uint32_t newest);
// Fails unless `index`, which `holder` number `place` has, is that of one of `count` things.
bool bough_quake_within(QuakeImport *import, uint64_t index, uint64_t count, const char *thing,
                        const char *holder, size_t place);
// Both fail on a number that is not finite.
bool bough_quake_finite(QuakeImport *import, double number, const char *what);
BoughVec3 bough_quake_point(QuakeImport *import, const uint8_t *bytes, const char *what);

static inline const uint8_t *quake_row(QuakeTable table, size_t index) {
    return table.bytes + index * table.stride;
}

// Compilers leave junk in numbers that the game does not use, so what is not finite reads as 0.
static inline float quake_float(const uint8_t *bytes) {
    uint32_t bits = bough_le32(bytes);
    float number;
    memcpy(&number, &bits, sizeof number);
    return isfinite(number) ? number : 0;
}

static inline BoughVec3 quake_vec3(const uint8_t *bytes) {
    return bough_vec3(quake_float(bytes), quake_float(bytes + 4), quake_float(bytes + 8));
}

static inline int16_t quake_short(const uint8_t *bytes) {
    return (int16_t)bough_le(bytes, 2);
}

// Making. Each object is borrowed, and lasts for the load.

void *bough_quake_new(QuakeImport *import, const BoughType *type, const char *name);
#define quake_new(import, Struct) ((Struct *)bough_quake_new(import, BOUGH_TYPE(Struct), NULL))
void *bough_quake_child(QuakeImport *import, BoughNode *parent, const BoughType *type,
                        const char *name);
// A copy that shares the original's arrays.
void *bough_quake_clone(QuakeImport *import, const void *object);
// Sets a link, or adds to a list.
void bough_quake_link(QuakeImport *import, void *object, const char *field, void *target);
void bough_quake_append(QuakeImport *import, void *object, const char *field, void *target);
void bough_quake_set_number(QuakeImport *import, void *object, const char *field, double number);
void bough_quake_set_text(QuakeImport *import, void *object, const char *field, const char *text);
// Gives the field zeros, and returns them to be filled in. NULL too if there are none.
void *bough_quake_array(QuakeImport *import, void *object, const char *field, uint64_t rows,
                        uint64_t width);
// User data. Either the text or the numbers may be absent.
void bough_quake_note(QuakeImport *import, void *object, const char *key, const char *text,
                      const double *numbers, size_t count);
// Linear keys, attached to nothing.
BoughKeyframeController *bough_quake_keys(QuakeImport *import, const char *field, size_t count,
                                          size_t width, const float *times, const float *values);
// A clip of the scene.
BoughClip *bough_quake_clip(QuakeImport *import, const char *name, bool loops);
void bough_quake_track(QuakeImport *import, BoughClip *clip, void *keys, void *target);
