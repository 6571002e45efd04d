// Editing the keys of a KeyframeController, whose arrays must keep a row for each key.
#pragma once

#include "document.h"

// Both are 0 or NULL for a controller with no keys that can be edited.
size_t key_count(const void *controller);
const float *key_times(const void *controller);
// SIZE_MAX if there is none at that time.
size_t key_at(const void *keys, double time);
const float *key_value(const void *keys, size_t index);
bool key_change(Document *document, void *keys, size_t index, const float *value,
                BoughError *error);
// Changes the key at that time, or adds one.
bool key_set(Document *document, void *keys, double time, const float *value, size_t width,
             BoughError *error);
// No further than its neighbours.
bool key_move(Document *document, void *keys, size_t index, double time, BoughError *error);
bool key_remove(Document *document, void *keys, size_t index, BoughError *error);
// Sets `interpolation`, and gives Hermite and Bézier keys flat handles.
bool keys_interpolate(Document *document, void *keys, BoughInterpolation how, BoughError *error);

// The controller's links to keys, such as an EulerController's `x`: one for each index, then NULL.
const BoughField *linked_keys_field(const void *controller, size_t index);

// A handle is the Bézier control point that a key has, or that its Hermite tangent comes to, a
// third of the way to the key before (`side` -1) or after (1).
bool has_handles(const void *keys);
// Writes a value's worth of floats. False if there is no handle there.
bool key_handle(const void *keys, size_t index, int side, double *time, float *value);
// Unless `alone`, the other handle turns too, so that the curve has no corner.
bool key_move_handle(Document *document, void *keys, size_t index, int side, const float *value,
                     bool alone, BoughError *error);
