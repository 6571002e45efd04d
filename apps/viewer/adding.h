// Adding nodes, and parts of objects. Each is one step for undo, and shows its own failure.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

// These three go where the view is aimed. A camera goes where the view is from.
void add_node(Viewer *viewer, const BoughType *type);
void add_shape(Viewer *viewer, const BoughType *geometry);
void add_light(Viewer *viewer, BoughLightKind kind);
// With `carried`, under the selected node and at its origin.
void add_decal(Viewer *viewer, bool carried);
// To a list, or in the place of a single link.
bool put_link(Viewer *viewer, void *object, const BoughField *field, void *target,
              BoughError *error);
void add_part(Viewer *viewer, void *object, const BoughField *field, const BoughType *type);
// Its Entity, or NULL.
void *entity_of(const void *node);
void add_component(Viewer *viewer, BoughNode *node, const BoughType *type);
