// Vectors and rotations in doubles. Pivots far from the origin cancel, which floats would show.
#pragma once

#include "../../../object/elementary_internal.h"

#include <stdbool.h>

typedef struct FbxVector {
    double at[3];
} FbxVector;

typedef struct FbxTurn {
    FbxVector axis;
    double w;
} FbxTurn;

enum {
    FBX_ORDER_COUNT = 6 // xyz, xzy, yzx, yxz, zxy, zyx: the axes as they are applied
};

static inline FbxVector fbx_all(double number) {
    return (FbxVector){{number, number, number}};
}

static inline FbxVector fbx_add(FbxVector a, FbxVector b) {
    return (FbxVector){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

static inline FbxVector fbx_sub(FbxVector a, FbxVector b) {
    return (FbxVector){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

// Number by number.
static inline FbxVector fbx_mul(FbxVector a, FbxVector b) {
    return (FbxVector){{a.at[0] * b.at[0], a.at[1] * b.at[1], a.at[2] * b.at[2]}};
}

static inline FbxVector fbx_scaled(FbxVector a, double factor) {
    return fbx_mul(a, fbx_all(factor));
}

static inline double fbx_dot(FbxVector a, FbxVector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline FbxVector fbx_cross(FbxVector a, FbxVector b) {
    return (FbxVector){{a.at[1] * b.at[2] - a.at[2] * b.at[1],
                        a.at[2] * b.at[0] - a.at[0] * b.at[2],
                        a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline bool fbx_is_all(FbxVector a, double number) {
    return a.at[0] == number && a.at[1] == number && a.at[2] == number;
}

static inline void fbx_put(double *out, FbxVector a) {
    for (int i = 0; i < 3; i++) out[i] = a.at[i];
}

// By more than an exporter's rounding.
bool fbx_is_uneven(FbxVector scale);

FbxTurn fbx_turn_of(FbxVector degrees, unsigned order);
FbxVector fbx_degrees_of(FbxTurn turn, unsigned order);
// `b`, then `a`.
FbxTurn fbx_turn_mul(FbxTurn a, FbxTurn b);
FbxTurn fbx_turn_inverse(FbxTurn turn);
// The short way round.
FbxTurn fbx_turn_between(FbxTurn a, FbxTurn b, double u);
FbxVector fbx_rotate(FbxTurn turn, FbxVector v);
double fbx_log2(double positive);
// Of the number's size, keeping its sign.
double fbx_power(double number, double exponent);
