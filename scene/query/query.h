// Picking and collision: what a ray, a sphere, a box or a mesh touches.
//
//     BoughHit hit = bough_pick(root, bough_segment(muzzle, aim), NULL, &error);
//     if (hit.mesh) puts(bough_name(hit.mesh));
//
// Queries are in world space, and see the triangles under `top` as of the last update, morphed and
// skinned. A mesh is a surface: what lies wholly inside one does not touch it. Lines, points and
// sprites are never found. `options` may be NULL. A query fails only if memory runs out.
#pragma once

#include "../camera.h"
#include "../mesh.h"

BOUGH_BEGIN_API

typedef struct BoughRay {
    BoughVec3 origin, direction; // a zero direction hits nothing
    bool segment;                // it ends at origin + direction
} BoughRay;

static inline BoughRay bough_segment(BoughVec3 from, BoughVec3 to) {
    BoughRay ray = {from, bough_vec3_sub(to, from), true};
    return ray;
}

// By default a query sees what would be drawn, at the most detailed level, billboards unturned.
typedef struct BoughPickOptions {
    const BoughViewpoint *view; // chooses levels of detail, and turns billboards
    bool hidden_too;            // also what is hidden, as collision meshes often are
    bool fronts_only;           // rays and sweeps pass through the backs of triangles
    bool every_triangle;        // overlaps list each triangle touched, not one for each mesh
    // False leaves out a node and all below it. It must not change the scene.
    bool (*accept)(void *context, const BoughNode *node);
    void *context;
    uint32_t layers; // only meshes on one of these collision layers, a bit for each; 0 is any
} BoughPickOptions;

typedef struct BoughHit {
    BoughMesh *mesh;   // NULL if nothing was hit; the rest is then zero
    uint32_t triangle; // its corners are the geometry's indices from 3 * triangle
    float distance;    // travelled along the ray; for an overlap, from the centre to `point`
    float fraction;    // of the ray's direction, so 0 to 1 along a segment
    BoughVec3 point;   // on the triangle
    // Of unit length, towards what hit it: square to the triangle or, for a sphere, to its centre.
    BoughVec3 normal;
    BoughVec3 smooth_normal; // the vertices' normals blended, or without them the front's
    BoughVec3 weights;       // of the three corners at `point`
    BoughVec2 uv;            // from the first set; zero if there is none
    bool back;               // the triangle was met from behind
} BoughHit;

// Start with all zeros, use it for any number of queries, then bough_free(hits.items).
// Each query replaces what it holds: nearest first, and nothing after a failure.
typedef struct BoughHits {
    BoughHit *items;
    size_t count, capacity;
} BoughHits;

// The nearest hit; of meshes as near as each other, the first depth first. No ray slips between
// triangles that share an edge.
BoughHit bough_pick(BoughNode *top, BoughRay ray, const BoughPickOptions *options,
                    BoughError *error);
// Every hit. Where the ray meets an edge or a corner, the triangles that share it count once.
bool bough_pick_all(BoughNode *top, BoughRay ray, const BoughPickOptions *options, BoughHits *hits,
                    BoughError *error);

// The first thing that a sphere touches as its centre moves along `path`, however fast. One that
// starts in touch with a triangle is stopped at distance 0, unless it moves away or slides along.
BoughHit bough_sweep_sphere(BoughNode *top, BoughRay path, float radius,
                            const BoughPickOptions *options, BoughError *error);

// The same for a capsule: all that is within `radius`, which is above 0, of a line. `axis` runs
// from one end of that line to the other, and its middle moves along `path`.
BoughHit bough_sweep_capsule(BoughNode *top, BoughRay path, BoughVec3 axis, float radius,
                             const BoughPickOptions *options, BoughError *error);

// The meshes that reach into the sphere, each with its point nearest to the centre.
bool bough_overlap_sphere(BoughNode *top, BoughVec3 center, float radius,
                          const BoughPickOptions *options, BoughHits *hits, BoughError *error);
// The meshes that reach into a box, each with a point inside it. `size` is from side to side.
bool bough_overlap_box(BoughNode *top, BoughVec3 center, BoughVec3 size, BoughQuat rotation,
                       const BoughPickOptions *options, BoughHits *hits, BoughError *error);

// Two triangles that touch or cross.
typedef struct BoughContact {
    BoughMesh *meshes[2];
    uint32_t triangles[2];
    BoughVec3 point;      // on both
    BoughVec3 normals[2]; // of their fronts
} BoughContact;

// Used and freed as BoughHits is.
typedef struct BoughContacts {
    BoughContact *items;
    size_t count, capacity;
} BoughContacts;

// One contact for each mesh under `first` and each other mesh under `second` that it touches.
bool bough_overlap_meshes(BoughNode *first, BoughNode *second, const BoughPickOptions *options,
                          BoughContacts *contacts, BoughError *error);

BOUGH_END_API
