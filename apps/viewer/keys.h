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
