// Writes small NIF files, DDS images and BSA archives for the tests.
#pragma once

#include "tests/support/support.h"

#include <stdio.h>

#define VERSION(a, b, c, d) ((uint32_t)(a) << 24 | (b) << 16 | (c) << 8 | (d))

enum {
    MORROWIND = VERSION(4, 0, 0, 2),
    GAMEBRYO = VERSION(10, 2, 0, 0),
    OBLIVION = VERSION(20, 0, 0, 5),
    SIZED = VERSION(20, 2, 0, 7),
};

typedef struct Bytes {
    uint8_t *data;
    size_t size, capacity;
} Bytes;

void add_bytes(Bytes *bytes, const void *data, size_t size);
// Words apart by spaces: 7 is a u32, 7h a u16, 7b a u8, 7.0 a float, z7 seven zero bytes, and
// <text> a length and its bytes. A list, as in [4 5], is its count and then its words.
void add_words(Bytes *bytes, const char *format, ...) BOUGH_PRINTF(2, 3);

// Blocks are numbered from 0 as they are added.
typedef struct Nif {
    uint32_t version, bethesda;
    const char *roots; // block 0 if NULL
    Bytes body, names, types, sizes, strings;
    uint32_t count, string_count;
    size_t block_start;
} Nif;

// As add_words. T and F are bools and 'text' is a string, each as the version has them.
void put(Nif *nif, const char *format, ...) BOUGH_PRINTF(2, 3);
void block(Nif *nif, const char *type, const char *format, ...) BOUGH_PRINTF(3, 4);

// A link of 0 is none, and a list is its words alone.
typedef struct Object {
    const char *name;
    int extra, controller;
    unsigned flags;
    const char *transform; // 13 floats
    const char *properties, *children, *effects;
    const char *volume; // up to 4.2.2.0
    const char *then;   // the type's own words
} Object;

void add_named(Nif *nif, const char *type, Object object);
void add_spatial(Nif *nif, const char *type, Object object);
void add_node(Nif *nif, const char *type, Object object);
void add_shape(Nif *nif, const char *type, int data, int skin, Object object);
#define NAMED(type, ...) add_named(nif, type, (Object){__VA_ARGS__})
#define SPATIAL(type, ...) add_spatial(nif, type, (Object){__VA_ARGS__})
#define NODE(type, ...) add_node(nif, type, (Object){__VA_ARGS__})
#define SHAPE(type, data, skin, ...) add_shape(nif, type, data, skin, (Object){__VA_ARGS__})
#define UNTURNED "1.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 1.0"
#define AT(x, y, z) #x " " #y " " #z " " UNTURNED " 1.0"

// The start of a block of geometry data. `colors` and `uvs` may be NULL.
void add_vertices(Nif *nif, const char *type, int count, const char *positions, const char *colors,
                  int uv_sets, const char *uvs);
// The corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), with the same as coordinates.
void add_triangle(Nif *nif);
void add_extra(Nif *nif, const char *type, const char *name, int next, const char *then);
// The start of a controller with a frequency of 1, from 0 to `stop`.
void add_controller(Nif *nif, const char *type, int next, unsigned flags, double stop,
                    const char *then);
void add_texture(Nif *nif, const char *path);
// A slot of a texturing property. `transform` may be NULL.
void put_map(Nif *nif, int source, int clamp, int filter, int set, const char *transform);
// A texturing property that has only a base map.
void add_texturing(Nif *nif, int source, int controller, const char *transform);
void add_material(Nif *nif, int controller, double alpha);
// A track of a sequence, from 20.1.
void put_track(Nif *nif, int interpolator, int controller, const char *node, const char *type,
               const char *detail);

enum {
    LOOP = 8,
    REVERSE = 10,
    CLAMP = 12,
};

// The whole file, which lasts as long as the test. Empties `nif`.
Bytes finish(Nif *nif);
// Every warning of the last load, a line each.
extern char warnings[16384];
BoughScene *try_load(Bytes file, BoughLoadOptions options, BoughError *error);
// Updated for time 0. It lasts as long as the test.
BoughScene *load(Nif *nif);
BoughScene *load_with(Nif *nif, BoughLoadOptions options);
BoughNode *node_named(const BoughScene *scene, const char *name);
void *state_at(const BoughScene *scene, const char *name, BoughStateKind kind);
void pose(BoughScene *scene, double time);
void play(BoughScene *scene, const char *clip, double time);
// Of the blocks of this type that the scene notes under the key.
double noted(const BoughScene *scene, const char *key, const char *type);

// `format` is the words of the pixel format after its size.
Bytes dds_file(int width, int height, int levels, const char *format, const char *pixels);
// One pixel of this red.
Bytes red_dds(int red);

typedef struct Packed {
    const char *folder, *name;
    Bytes bytes;
    bool compressed;
} Packed;

Bytes morrowind_archive(const Packed *files, size_t count);
Bytes oblivion_archive(const Packed *files, size_t count, int version, unsigned flags);
// Makes the folders on the way too.
const char *place_file(const char *name, Bytes bytes);

// samples.c: files that between them reach most of the reader.
Bytes sample_scene(uint32_t version);
Bytes sample_animation(uint32_t version);
Bytes sample_particles(uint32_t version);
Bytes sample_physics(uint32_t version);
// Those above in several versions. Returns how many.
size_t all_samples(Bytes samples[10]);
