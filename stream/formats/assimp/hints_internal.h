// Assimp drops or misreads parts of some text formats. Those files are mended before it sees them,
// and what it cannot carry is kept here for the converter.
#pragma once

#include "../../../object/containers/dictionary_internal.h"
#include "script_internal.h"

// A colour past this shows that its file counts to 255.
#define BOUGH_ASSIMP_BRIGHTEST 8

// A texture statement of an MTL file. Assimp is given its number, after this, as the file's name.
#define BOUGH_ASSIMP_MAP "$map"

typedef struct BoughAssimpMap {
    char *path;
    float offset[2], scale[2];
    bool clamps;
    char channel; // of `-imfchan`, or 0
} BoughAssimpMap;

// A Collada camera's optics. Assimp is given its number as the near distance.
typedef struct BoughAssimpLens {
    bool is_orthographic;
    float x, y, aspect, near, far; // 0 where the file is silent
} BoughAssimpLens;

typedef BOUGH_VECTOR(float) BoughAssimpNumbers;

// Linear keys.
typedef struct BoughAssimpKeys {
    BoughAssimpNumbers times, values;
    size_t width;
} BoughAssimpKeys;

// The name of a node, not shown, with a child for each target of a Collada morph.
#define BOUGH_ASSIMP_SHELF "$morph_targets"

typedef struct BoughAssimpMorph {
    char *geometry;
    BoughAssimpNumbers weights; // one for each target
    size_t first;               // of its targets, on the shelf
    bool is_relative;
} BoughAssimpMorph;

typedef struct BoughAssimpMorphKeys {
    size_t morph, target; // the first target, if the keys are wider than 1
    BoughAssimpKeys keys;
} BoughAssimpMorphKeys;

// Assimp puts other names before a Collada clip's, so that follows this, its number and a space.
#define BOUGH_ASSIMP_TAKE "$take"

// The seconds of its keys that a clip plays; both are 0 for all.
typedef struct BoughAssimpSpan {
    float start, end;
} BoughAssimpSpan;

typedef struct BoughAssimpHints {
    BoughScript *script; // for warnings, the limit and failure
    const char *suffix;
    bool smooths; // missing normals are to be made, and smooth
    bool lacks_material_file;
    BOUGH_VECTOR(BoughAssimpMap) maps;
    BoughDictionary materials; // that MTL files define; it owns the names
    BOUGH_VECTOR(BoughAssimpLens) lenses;
    BOUGH_VECTOR(BoughAssimpMorph) morphs;
    BOUGH_VECTOR(BoughAssimpMorphKeys) morph_keys;
    BOUGH_VECTOR(BoughAssimpSpan) spans;
    BoughDictionary losses; // it owns the texts
} BoughAssimpHints;

// Free with bough_free(text.items).
typedef BOUGH_VECTOR(char) BoughAssimpText;

bool bough_assimp_is(const BoughAssimpHints *hints, const char *suffix);

// Returns `ok`, and notes the script's failure if that is false.
static inline bool bough_assimp_have_memory(BoughScript *script, bool ok) {
    if (!ok) script->failure = BOUGH_ERROR_MEMORY;
    return ok;
}

// Zeroed memory to free; NULL is noted as the script's failure.
void *bough_assimp_allocate(BoughScript *script, size_t count, size_t size);
// With a NUL after it, to free.
char *bough_assimp_copy(BoughScript *script, const void *text, size_t length);
// Adds a copy of the text. False if it was there already.
bool bough_assimp_remember(BoughScript *script, BoughDictionary *set, const char *text);
// Warns, once for each kind, that it is left out. `place` may be empty.
void bough_assimp_lose(BoughAssimpHints *hints, const char *what, const char *place);
void bough_assimp_put(BoughScript *script, BoughAssimpText *out, const void *text, size_t length);
// At most 255 bytes.
void bough_assimp_print(BoughScript *script, BoughAssimpText *out, const char *format, ...)
    BOUGH_PRINTF(3, 4);
void bough_assimp_free_hints(BoughAssimpHints *hints);

// Each returns the text that Assimp is to read, which is empty if the file will do as it is.
BoughAssimpText bough_assimp_mend(BoughAssimpHints *hints, const char *suffix, const uint8_t *bytes,
                                  size_t size);
BoughAssimpText bough_assimp_mend_obj(BoughAssimpHints *hints, const uint8_t *bytes, size_t size);
BoughAssimpText bough_assimp_mend_mtl(BoughAssimpHints *hints, const uint8_t *bytes, size_t size);
BoughAssimpText bough_assimp_mend_collada(BoughAssimpHints *hints, const uint8_t *bytes,
                                          size_t size);
