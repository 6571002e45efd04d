// A scene: what a file holds.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef enum BoughUp {
    BOUGH_UP_Y,
    BOUGH_UP_Z,
    BOUGH_UP_X
} BoughUp;

typedef struct BoughScene {
    BoughObject base;
    BoughUp up;      // which axis points up; nothing is converted
    BoughNode *root; // never NULL in a scene that was loaded
    BoughList clips; // see clip.h
    float unit;      // the length of 1, in metres; only Instances and exports convert by it
} BoughScene;

BOUGH_DECLARE_TYPE(BoughScene);

// A scene with an empty root. NULL if memory runs out.
BoughScene *bough_scene_new(void);
// The unit vector that `up` names.
BoughVec3 bough_scene_up(const BoughScene *scene);

BOUGH_END_API
