// A modifier's `undo` field has a row for each number it changed: what it found, and what it left.
// It is a field so that a scene saved in mid-play goes on as it would have.
#pragma once

#include "../scene/math/simd_internal.h"
#include "channel_internal.h"
#include "modifier.h"

typedef struct BoughUndo {
    float found, left;
} BoughUndo;

// `count` rows to write. NULL if there are none, or memory runs out.
BoughUndo *bough_undo_rows(BoughModifier *self, size_t count);
// The rows from the last change, if there are `count` of them.
BoughUndo *bough_undo_rows_left(BoughModifier *self, size_t count);

// Writes `count` values to the channel, and notes the change in as many rows.
void bough_undo_write(BoughUndo *rows, BoughFieldChannel channel, BoughObject *object,
                      const float *values, size_t count);
// Puts back each number that is still as it was left; a rotation goes back whole or not at all.
void bough_undo_restore(BoughUndo *rows, BoughFieldChannel channel, BoughObject *object,
                        size_t count);

BoughFieldChannel bough_rotation_channel(void);
// For modifiers of one node's rotation: the change, and a `restore` method.
void bough_modify_rotation(BoughModifier *self, BoughNode *node, Float4 left);
void bough_restore_rotation(BoughController *self, BoughObject *target);
