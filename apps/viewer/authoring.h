// Edits as the user means them: a change to a field that has keys is a key at the present time.
// Each shows its own failure, and takes the step back.
#pragma once

#include "pointers.h"
#include "value.h"

typedef struct Viewer Viewer;

bool finish_edit(Viewer *viewer, void *object, bool ok, BoughError *error);
// Names the step being made, for undo, after a change of this field.
void name_change(Viewer *viewer, const void *object, const BoughField *field);
// The object's own controllers, then the playing clip's tracks for it. Free `items`.
Pointers controllers_of(const Viewer *viewer, const void *object);
// The last of those that keys this field, or NULL.
void *keys_of(const Pointers *controllers, const BoughField *field);
// One that has the last word on the field and no keys to edit, as a path has; or NULL.
void *overriding_controller(const Viewer *viewer, const void *object, const BoughField *field);
// What keys give the field now or, without keys, what was authored.
Numbers base_value(const Viewer *viewer, const Pointers *controllers, const void *object,
                   const BoughField *field);
// Sets a key where the field has keys, and otherwise the field.
bool set_base_value(Viewer *viewer, void *object, const BoughField *field, const Numbers *value);
// Keys the field as it is now, adding a controller if it has none.
bool key_field(Viewer *viewer, void *object, const BoughField *field);
void key_selection(Viewer *viewer);
void delete_key(Viewer *viewer, void *keys, size_t index);
// `field` is NULL for a type that does not take one.
void add_controller(Viewer *viewer, void *object, const BoughType *type, const BoughField *field);
void remove_controller(Viewer *viewer, void *controller);
