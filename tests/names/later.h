// A later release: built-ins that take the names in program.h.
#pragma once

#include "tests/support/support.h"

// RoomGroup has these fields throughout the suite.
typedef struct LaterGroup {
    BoughRoomGroup base;
    bool dim;
    uint32_t floor, level;
    float glow;
} LaterGroup;

typedef struct BoughGadget {
    BoughNode base;
    float power;
} BoughGadget;

BOUGH_DECLARE_TYPE(BoughGadget);

// Enters Gadget, Gizmo and Motor, and a Sound such as libbough has.
void register_later_types(void);

// The suffixes of the two forms.
extern const char *const forms[2];
// These must succeed, and their results last as long as the test.
void *opened(const char *path);
void *opened_text(const char *text);
void *reopened(void *object, const char *form);
const char *as_text(void *object);
void *until_end(void *object);
// The warnings of the last load.
extern char warnings[4096];
