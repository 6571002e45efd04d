// How an instance's nodes differ from their source's, and taking that back.
#pragma once

#include "document.h"

typedef struct Viewer Viewer;

// The instance, at or above `node`, whose changes would hold an edit of `object`. May be NULL.
BoughNode *instance_holding(Document *document, const BoughNode *node, const void *object);
// `node` is the object, or the one that it was reached from. Without a field it is about all of
// them and the object's own parts, but not the nodes below; for an instance, about all its nodes.
bool is_overridden(Document *document, const BoughNode *node, const void *object,
                   const BoughField *field);
void revert(Viewer *viewer, void *object, const BoughField *field);
// If `shared` is a part of the source of an instance above `node`, and only one link there leads to
// it, tells the instance that `own` stands for it. Then only what is changed of it is saved.
bool note_own_part(Document *document, const BoughNode *node, const void *shared, void *own,
                   BoughError *error);
// Makes an instance show another file, with the changes that still fit.
void change_source(Viewer *viewer, BoughNode *instance, const char *path);
