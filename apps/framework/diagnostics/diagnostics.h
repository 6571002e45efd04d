// Named measurements over the last 120 frames, and an overlay that shows them.
#pragma once

#include "../canvas/canvas.h"

BOUGH_BEGIN_API

#define BOUGH_DIAGNOSTIC_FRAMES 120
// The diagnostic that the overlay graphs, in milliseconds.
#define BOUGH_FRAME_TIME "frame ms"

typedef struct BoughDiagnostics BoughDiagnostics;

// All zeros where nothing has been recorded.
typedef struct BoughDiagnostic {
    size_t count; // of values, at most BOUGH_DIAGNOSTIC_FRAMES
    double last, average, least, greatest;
} BoughDiagnostic;

// NULL if memory runs out.
BoughDiagnostics *bough_diagnostics_new(void);
void bough_diagnostics_free(BoughDiagnostics *diagnostics);

// Adds this frame's value, and forgets the oldest. `name` is copied. False if the value is not
// finite or memory runs out.
bool bough_diagnostics_record(BoughDiagnostics *diagnostics, const char *name, double value);
BoughDiagnostic bough_diagnostics_get(const BoughDiagnostics *diagnostics, const char *name);

// Draws a graph of BOUGH_FRAME_TIME against the budget, its worst, and a row for every other
// diagnostic, with the panel's top right corner at `corner`. Returns the area that it covers.
BoughRect bough_diagnostics_draw(const BoughDiagnostics *diagnostics, BoughCanvas *canvas,
                                 BoughVec2 corner, double budget_ms);

BOUGH_END_API
