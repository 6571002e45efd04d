// New objects with enough in them to be seen, and to be edited from there.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

// Whether authors make objects of this type, where a `base` is wanted.
bool is_offered(const BoughType *type, const BoughType *base);
// Whether a controller of this type could do anything to the object.
bool suits(const BoughType *controller, const void *object);
// An authored object, for document_adopt. NULL on failure.
void *new_starter(const BoughType *type, BoughError *error);
// For a controller that has just been attached to `object`.
bool fill_controller(Viewer *viewer, void *controller, void *object, BoughError *error);
// Sets a key in the KeyframeController that a controller's link holds, or in a new one.
bool set_inner_key(Viewer *viewer, void *controller, const char *link, double time, float value,
                   BoughError *error);
