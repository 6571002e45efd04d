// Small files of the Quake family, written out field by field.
#pragma once

#include "../support/support.h"

// The bytes last as long as the test.
typedef struct Bytes {
    uint8_t *data;
    size_t size;
} Bytes;

typedef struct Named {
    const char *path;
    Bytes bytes;
} Named;

Bytes text_of(const char *text);
void put_bytes(Bytes *out, const void *data, size_t size);
void put_name(Bytes *out, const char *name, size_t size);
// A copy, with 32 bits changed.
Bytes patched(Bytes bytes, size_t at, uint32_t number);
uint32_t number_at(Bytes bytes, size_t at);

#define PUT(out, Type, ...) put_bytes(out, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))
#define FILES(...) ((const Named[]){__VA_ARGS__, {0}})

Bytes tga(uint8_t red, uint8_t green, uint8_t blue);
// 3 by 2, with the colours 1, 1, 200 and then 3, 3, 3. Colour n is (n, 255 - n, 7), as in
// palette().
Bytes pcx(void);
Bytes palette(void);
Bytes pk3(const Named *files, bool deflated);
Bytes pak(const Named *files);

// Each model has the clockwise triangle (0, 0, 0), (0, 2, 0), (2, 0, 0), which so faces +z. In
// frame f it has moved 10 f along x. The names end with NULL.
Bytes md2(const char *skin, const char *const *frames);
// Has the frames stand1 and stand2 and the group flame1 and flame2, a skin group and a skin, and
// the triangle twice: for the front, and for the back.
Bytes mdl(void);
// The tag, if any, is at (0, 0, 5 + f) and turned a quarter about z.
Bytes md3(const char *surface, const char *shader, const char *tag, size_t frames);
// The triangle goes with `hand`, at z = 1 above `arm`. In the three frames of `slide`, 4 a second,
// `arm` is at x = 0, 2 and 4.
Bytes iqm(uint32_t version);

// Gives each of the 25 animations two frames, at 10 a second. The legs need 36, and the torso 26.
Bytes animation_list(void);

// Two rooms, x < 0 and x > 0, which cannot see each other. Each has a floor at z = 0, of 32 faces
// with this shader; in the second, a patch arches up to z = 32 over x = 64 to 192, y = 128 to 256.
// An unseen wall stands at x = -32 to 0, and a step 16 high at x < -192. Model 1 is a box.
typedef struct LevelOptions {
    const char *shader, *entities;
    bool has_light_maps; // two: all (10, 20, 30) for the first room, and (128, 64, 0)
} LevelOptions;

Bytes level(LevelOptions options);
// Where a lump starts.
size_t lump_at(Bytes level, size_t lump);

// Writes the files, with their folders, and returns the path of the first.
const char *write_files(const Named *files);
// Loads and updates. The scene lasts as long as the test. Its warnings are in `warnings`.
BoughScene *open_with(const char *path, BoughLoadOptions options);
#define open_files(...) open_with(write_files(FILES(__VA_ARGS__)), (BoughLoadOptions){0})
extern char warnings[4096];

void play(BoughScene *scene, const char *clip, double time);
// In the world.
BoughVec3 vertex_of(BoughScene *scene, const char *mesh, size_t vertex);
// The normal of the mesh's first triangle, by its winding.
BoughVec3 front_of(BoughScene *scene, const char *mesh);
void *state_of(BoughNode *mesh, BoughStateKind kind);
// 0xRRGGBB of a texel of the state's texture.
uint32_t texel_of(const BoughTextureState *state, size_t index);
