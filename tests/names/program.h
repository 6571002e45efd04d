// A program written for release 1.0.0, whose names later.c goes on to give to built-ins.
#pragma once

#include <bough/core.h>

typedef struct Gadget {
    BoughNode base;
    float power;
    BoughWeak *twin;
} Gadget;

typedef struct Gizmo {
    BoughObject base;
    int32_t power;
} Gizmo;

typedef struct Hall {
    BoughRoomGroup base;
    double later_fields[4]; // stands for the growth of the base when the program is rebuilt
    bool dim;
    char *floor;
    float glow;
    uint32_t storey; // formerly `level`
    Gizmo *gizmo;
} Hall;

typedef struct Sound {
    BoughObject base;
    float volume;
} Sound;

typedef struct Entity {
    BoughNode base;
    Sound *voice;
} Entity;

BOUGH_DECLARE_TYPE(Gadget);
BOUGH_DECLARE_TYPE(Gizmo);
BOUGH_DECLARE_TYPE(Hall);
BOUGH_DECLARE_TYPE(Sound);
BOUGH_DECLARE_TYPE(Entity);
BOUGH_DECLARE_TYPE(Engine); // formerly Motor
BOUGH_DECLARE_TYPE(Instance);

// Without this a test stands for a tool that lacks the program's types.
bool register_program(BoughError *error);
// What the golden files hold. It is made by name, as far as it can be.
BoughScene *program_scene(BoughError *error);
