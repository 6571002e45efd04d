// Curves, and the takes whose layers play them. Times are the file's ticks.
#pragma once

#include "import_internal.h"

typedef enum FbxSpan {
    FBX_SPAN_LINEAR,
    FBX_SPAN_CUBIC,
    FBX_SPAN_HOLD,
    FBX_SPAN_HOLD_NEXT,
} FbxSpan;

// A handle's slope is per second, and its weight is the share of the span that it reaches over.
typedef struct FbxHandle {
    double slope, weight;
} FbxHandle;

typedef struct FbxKey {
    double time, value;
    FbxHandle before, after;
    FbxSpan span; // to the next key
} FbxKey;

typedef struct FbxBeyond {
    enum {
        FBX_BEYOND_HOLD,
        FBX_BEYOND_SLOPE,
        FBX_BEYOND_REPEAT,
        FBX_BEYOND_MIRROR,
        FBX_BEYOND_ACCUMULATE,
    } mode;
    double count; // of repeats; may be infinite
} FbxBeyond;

typedef struct FbxCurve {
    FbxKey *keys; // at least one, in order of time
    size_t count;
    FbxBeyond before, after;
    double ticks_per_second;
    bool jumps, varies;
} FbxCurve;

typedef BOUGH_VECTOR(double) FbxTimes;

// curve_read.c. Both give NULL for a curve without keys.

const FbxCurve *fbx_read_curve(FbxImport *import, FbxObject *object);
// A take's channel, as files before version 7 have them.
const FbxCurve *fbx_read_channel_curve(FbxImport *import, FbxRecord *channel, const char *name);

// curve.c

double fbx_curve_value(const FbxCurve *curve, double time);
// Adds the times of its keys between these two, repeats included.
void fbx_curve_times(FbxDocument *document, const FbxCurve *curve, double start, double stop,
                     FbxTimes *times);

typedef struct FbxLayer {
    enum {
        FBX_LAYER_ADD,
        FBX_LAYER_REPLACE,
        FBX_LAYER_MIX,
    } mode;
    double weight; // a percentage
    const FbxCurve *weight_curve;
    bool composes_turns, multiplies_scales;
} FbxLayer;

// What one layer says of one property.
typedef struct FbxDrive {
    const FbxObject *object;
    const char *property;
    const FbxLayer *layer;
    size_t rank; // from the lowest layer up
    const FbxCurve *curves[3];
    FbxVector fixed; // where there is no curve
    bool used;
} FbxDrive;

typedef struct FbxTake {
    const char *name;
    double start, stop;
    BOUGH_VECTOR(FbxDrive) drives; // by object, property and rank
} FbxTake;

// A property that a binding reads.
typedef struct FbxInput {
    const FbxObject *object;
    const char *name;
    FbxVector rest;
    FbxDrive *drives;
    size_t drive_count;
} FbxInput;

struct FbxMoment {
    FbxImport *import;
    const FbxTake *take; // NULL at rest
    double time;
    BOUGH_VECTOR(FbxInput) inputs; // noted by a binding's first evaluation, for the later ones
    size_t next_input;
};

// layers.c

int fbx_compare_drives(const void *a, const void *b);
FbxVector fbx_drive_value(const FbxDrive *drive, double time);

// bake.c

// Adds a track for each binding that reads something which the take drives.
void fbx_bake(FbxImport *import, const FbxTake *take, BoughClip *clip);
