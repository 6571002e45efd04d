// A GLSL program of your own, as a state. docs/rendering.md lists what it is given. It is only text
// until a renderer first draws with it.
#pragma once

#include "state.h"

BOUGH_BEGIN_API

// Sets the program's uniform that has the same name as this object. A float, vec2, vec3, int or
// bool takes as many of the numbers as it needs.
typedef struct BoughUniform {
    BoughControllable base;
    BoughVec4 value;
} BoughUniform;

BOUGH_DECLARE_TYPE(BoughUniform);

typedef struct BoughProgram {
    BoughState base;
    char *vertex, *fragment; // GLSL 3.30; either may be NULL, which keeps the built-in one
    BoughList uniforms;
    uint64_t version; // goes up when the text changes
} BoughProgram;

BOUGH_DECLARE_TYPE(BoughProgram);

BOUGH_END_API
