// Events become changes to actions. Those are what a recording holds, and all that a step sees.
#pragma once

#include "../../../object/containers/vector_internal.h"
#include "input.h"

#include <stdio.h>

typedef struct BoughBinding {
    BoughButton button;
    float sign;
} BoughBinding;

typedef struct BoughAction {
    char *name;
    BOUGH_VECTOR(BoughBinding) bindings;
    bool down;
    float value;
    uint32_t presses, releases; // that no step has seen yet, as with the next
    float motion;
    struct {
        bool down, pressed, released;
        float axis;
    } step;
} BoughAction;

typedef enum BoughChangeKind {
    BOUGH_CHANGE_PRESS, // these four are of an action
    BOUGH_CHANGE_RELEASE,
    BOUGH_CHANGE_VALUE,
    BOUGH_CHANGE_MOTION,
    BOUGH_CHANGE_POINTER,
    BOUGH_CHANGE_AREA,
    BOUGH_CHANGE_SCALE,
    BOUGH_CHANGE_FRAME,
} BoughChangeKind;

typedef struct BoughChange {
    BoughChangeKind kind;
    size_t action;
    double x, y;
} BoughChange;

struct BoughInput {
    BOUGH_VECTOR(BoughAction) actions;
    float buttons[BOUGH_BUTTON_LIMIT];
    float dead_zone;
    BoughPointer pointer, step_pointer;
    bool pointer_known;
    double scale; // as last recorded or replayed

    FILE *recording;
    char *recording_path;
    bool replaying;
    BOUGH_VECTOR(BoughChange) replay; // ends with a frame
    size_t replayed;
};

// One that is at rest if there is no such action.
const BoughAction *bough_input_find(const BoughInput *input, const char *name);
// The index of the action, added if it is new.
bool bough_input_action(BoughInput *input, const char *name, size_t *index, BoughError *error);
// Records the change if need be, and makes it.
void bough_input_change(BoughInput *input, BoughChange change);
void bough_input_write_change(BoughInput *input, BoughChange change);
