// Types and graphs for the stream's tests.
#pragma once

#include "tests/support/support.h"

#include <string.h>

// A field of every kind.
typedef struct Specimen {
    BoughObject base;
    bool flag;
    int32_t offset;
    uint32_t count, mood;
    double time, limit;
    float mass, share;
    BoughVec2 size;
    BoughVec3 place;
    BoughVec4 color;
    BoughQuat turn;
    BoughAffine frame;
    char *label;
    BoughArray *bytes, *grid, *indices, *points, *samples;
    BoughObject *part;
    BoughWeak *friend;
    BoughList parts, friends;
} Specimen;

BOUGH_DECLARE_TYPE(Specimen);

// These mean nothing apart from a source's file, so their random graphs are those of
// test_instance_edits.c.
bool is_made_by_instances(const BoughType *type);
// A valid graph with objects of every other type that can be made, under a Specimen. Wild ones have
// any bits in their numbers and any bytes in their text.
void *random_graph(uint64_t seed, size_t objects_per_type, bool wild);

typedef struct Bytes {
    uint8_t *data; // lasts as long as the test
    size_t size;
} Bytes;

Bytes saved_with(void *object, BoughSaveOptions options);
Bytes saved_as(void *object, const char *format);
// These must succeed. The result lasts as long as the test.
void *loaded(Bytes bytes);
void *loaded_text(const char *text);
void *loaded_file(const char *path, BoughLoadOptions options);
// Holds the pointer until the test ends, and returns it.
void *until_end(void *object);
// The warnings of those three so far, a line each.
extern char warnings[4096];
void keep_warning(void *context, const char *message);

void assert_same_bytes(Bytes a, Bytes b);
void assert_same_graph(const void *a, const void *b);
// The text, named "scene.yaml", must be refused with these words.
void assert_refused(const char *text, const char *words);
// Replaces the first `from` by `to`, of the same length, and repairs the checksums.
void patch(Bytes file, const char *from, const char *to);

// The example of the manual.
extern const char yard[];

// Large enough that saving it reports progress midway. It lasts as long as the test.
BoughScene *wide_scene(void);
