// FBX files for the tests. Each is written as text, and read in the binary form too.
#pragma once

#include "tests/support/support.h"

#define SEEDS SOURCE_DIR "/tests/fuzz/seeds/fbx/"

// A property of version 7.
#define P(name, values) "P: \"" name "\", \"\", \"\", \"A\"," values "\n"
#define PROPERTIES(list) " Properties70: {\n" list "} "
// The body of a mesh.
#define TRIANGLE "Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 } PolygonVertexIndex: *3 { a: 0,1,-3 } "

typedef struct Bytes {
    const void *data;
    size_t size;
} Bytes;

typedef struct BinaryForm {
    unsigned version; // 0 keeps that of the text
    bool big_endian, packed;
} BinaryForm;

extern BoughScene *scene;
extern char warnings[4096];

// The file that is being written. `put` adds to its objects, and `join` connects two of them,
// through a property unless that is NULL.
void put(const char *format, ...) BOUGH_PRINTF(1, 2);
void join(int source, int holder, const char *property);
void put_model(int id, const char *name, int parent, const char *properties);
// A model with this id, and its geometry with the next.
void put_mesh(int id, const char *name, const char *properties, const char *body);
// A take with this id, and a first layer with the next. Times are seconds.
void put_take(int id, const char *name, double start, double stop);

typedef struct Keys {
    size_t count;
    double times[8], values[8];
    uint32_t flags; // 0 for linear
    float slopes[2];
    uint32_t weights;
    const char *more; // records
} Keys;

// Keys for one channel, such as "d|X", of a property.
void put_keys(int layer, int object, const char *property, const char *channel, Keys keys);

// The file so far, which starts a new one. It lasts until the next call.
const char *finish(void);
// It lasts until the next call.
Bytes binary_of(const char *text, BinaryForm form);
// Sets `scene` and `warnings`, and checks that the binary form gives the same scene.
void load_text(const char *text);
void load(void);
BoughScene *try_load(Bytes file, BoughLoadOptions options, BoughError *error);
Bytes bytes_of(const char *text);
void drop_scene(void);

BoughNode *node_named(const char *name);
// Poses the scene at this time of its first clip.
void pose_at(double time);
BoughVec3 world_point_of(const char *name, float x, float y, float z);
// The vertex of this mesh that was at `rest`, as posed, in world space.
BoughVec3 posed_vertex(BoughNode *mesh, BoughVec3 rest);
