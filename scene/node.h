// Nodes: the tree of transforms. A node owns its children, and has one parent.
//
// World transforms and bounds are as the last bough_update left them.
#pragma once

#include "controller.h"
#include "math.h"

BOUGH_BEGIN_API

typedef struct BoughGeometry BoughGeometry;
typedef struct BoughViewpoint BoughViewpoint;

// The members are private, and ordered so that culling reads only the first 64 bytes.
typedef struct BoughNode {
    BoughControllable base;
    BoughList children;
    BoughBound bound;
    struct BoughAppearance *appearance; // NULL while it is not in its graph's books
    struct BoughNode *parent;
    BoughAffine world;
    BoughVec3 translation, scale;
    BoughQuat rotation;
    BoughList states;
    BoughGeometry *geometry; // a mesh's
    uint32_t place;          // in its parent's list
    uint32_t user_index;     // in its appearance's
} BoughNode;

BOUGH_DECLARE_TYPE(BoughNode);

// For node types that choose among their children. Each that is left out is the parent type's.
typedef struct BoughNodeMethods {
    // Whether this child is drawn. A NULL `view` asks for the most detailed level.
    bool (*shows_child)(const BoughNode *node, size_t index, const BoughViewpoint *view);
    // Given the world bound of what is under the node, returns the bound to keep.
    BoughBound (*adjust_bound)(const BoughNode *node, BoughBound bound);
    // For a mesh that a view is about to draw: a geometry to draw in place of its own, and within
    // its bound; NULL draws nothing. `*kept`, NULL at first, is a reference that the view keeps for
    // this mesh from cull to cull, and releases when one does not reach it.
    BoughGeometry *(*choose_geometry)(BoughNode *mesh, const BoughViewpoint *view,
                                      BoughGeometry **kept);
    void *reserved[4];
} BoughNodeMethods;

// Makes a node of `type` (a Node or anything derived from it) as the last child of `parent`, and
// returns it borrowed. `name` may be NULL. NULL on failure.
void *bough_node_new_child(BoughNode *parent, const BoughType *type, const char *name,
                           BoughError *error);
// Makes `child` the last child. Fails if it has a parent, or if `parent` is below it.
bool bough_node_attach(BoughNode *parent, BoughNode *child, BoughError *error);
// Drops the parent's reference, so retain the node first to keep it. Later siblings move up.
void bough_node_detach(BoughNode *node);

typedef enum BoughKeep {
    BOUGH_KEEP_LOCAL,
    BOUGH_KEEP_WORLD
} BoughKeep;

// Moves `node` to the end of `parent`'s children. Keeping the world transform needs no update
// first, and fails if the new parent has a zero scale.
bool bough_node_reparent(BoughNode *node, BoughNode *parent, BoughKeep keep, BoughError *error);

BoughNode *bough_node_parent(const BoughNode *node);
size_t bough_node_child_count(const BoughNode *node);
// NULL past the last.
BoughNode *bough_node_child(const BoughNode *node, size_t index);
// The first node with this name, depth first, `top` included; or NULL. A large graph that is
// searched often keeps an index of its names.
BoughNode *bough_node_find(const BoughNode *top, const char *name);
// Follows children's names from `top`, as in "body/arm/hand". Nodes without a name are passed
// through. NULL if there is no such node.
BoughNode *bough_node_find_path(const BoughNode *top, const char *path);

// The local transform is `matrix` (seldom used), then scale, then rotation, then translation.
BoughVec3 bough_node_translation(const BoughNode *node);
BoughQuat bough_node_rotation(const BoughNode *node);
BoughVec3 bough_node_scale(const BoughNode *node);
void bough_node_set_translation(BoughNode *node, BoughVec3 translation);
void bough_node_set_rotation(BoughNode *node, BoughQuat rotation);
void bough_node_set_scale(BoughNode *node, BoughVec3 scale);
BoughAffine bough_node_local(const BoughNode *node);
// Splits the transform into the three parts. One with shear keeps its axes in `matrix`.
// Fails only if memory runs out.
bool bough_node_set_local(BoughNode *node, const BoughAffine *local);

BoughAffine bough_node_world(const BoughNode *node);
// The world transform worked out afresh from the node's ancestors, with no need for an update.
BoughAffine bough_node_compute_world(const BoughNode *node);
// In world space. It encloses everything under the node, drawn or not, that the update covers.
BoughBound bough_node_bound(const BoughNode *node);

// The node's own `visible` field. What is under a hidden node is still updated, unless its
// `update_hidden` field is false: then the controllers below it do not run, what is below it keeps
// its last world transforms, and bounds and queries leave that out, until it is shown again. A
// skin outside the branch still follows its bones inside.
bool bough_node_visible(const BoughNode *node);
// Fails only if memory runs out.
bool bough_node_set_visible(BoughNode *node, bool visible);
// False where a switch or a level of detail leaves the child out. See BoughNodeMethods.
bool bough_node_shows_child(const BoughNode *node, size_t index, const BoughViewpoint *view);

BOUGH_END_API
