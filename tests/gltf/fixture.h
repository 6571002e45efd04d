// Small glTF files, written in the tests. Their JSON has ' for ".
#pragma once

#include "tests/support/support.h"

#define SEEDS SOURCE_DIR "/tests/fuzz/seeds/gltf/"

enum {
    INT8 = 5120,
    UINT8 = 5121,
    INT16 = 5122,
    UINT16 = 5123,
    UINT32 = 5125,
    FLOAT = 5126,
};

// These add to the file that is being put together, and return the index.
int add_view(const void *bytes, size_t size, const char *more_members);
int add_accessor_json(const char *members);
// `more_members` starts with a comma.
int add_accessor(const char *type, int component, const void *bytes, size_t size,
                 const char *more_members);
#define ADD_FLOATS(type, ...)                                                                      \
    add_accessor(type, FLOAT, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}), "")
// (0, 0, 0), (1, 0, 0) and (0, 1, 0).
int add_triangle(void);

// Loads those views and accessors with these further members, as a .glb in the scratch folder.
BoughScene *try_members(const char *members, BoughError *error);
// The same, and must succeed. What it returns is released when the test ends or it is called again.
BoughScene *load_members(const char *members);
// The same for any file or scene.
BoughScene *keep_scene(void *scene);
// Writes a .gltf with these members beside `asset`.
const char *gltf_file(const char *name, const char *members);

// Options that gather warnings, and all of those so far, a line each.
extern const BoughLoadOptions noting;
const char *warnings(void);

const BoughGeometryData *geometry_of(const BoughScene *scene, const char *name);
void *state_of(const BoughNode *node, BoughStateKind kind);
BoughVec3 position_of(const BoughScene *scene, const char *name);
// Updates the scene with this clip alone, or with none if `clip` is NULL.
void pose_at(BoughScene *scene, const char *clip, double time);
// A vertex of a mesh, in world space.
BoughVec3 posed_vertex(BoughNode *mesh, size_t vertex);
