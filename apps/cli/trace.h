// The parts of `bough trace`.
#pragma once

#include "json.h"

// One controller as it ran in a frame.
typedef struct Step {
    const BoughController *controller;
    const BoughClip *clip; // whose track it is, or NULL
    const BoughObject *target;
    double time; // its control time
} Step;

// An event that has fired.
typedef struct Firing {
    const BoughClipEvent *event;
    const BoughClip *clip;
    const BoughObject *target; // of the mixer
} Firing;

typedef struct TracedFrame {
    BoughScene *scene; // updated and culled
    BoughDrawList *list;
    uint64_t number;
    double time;
} TracedFrame;

// Calls `visit` for each active controller in order, with a mixer's tracks after the mixer.
void visit_steps(const TracedFrame *frame, void (*visit)(const Step *step, void *context),
                 void *context);
const char *target_name(const Step *step);
// Polls each mixer as a game would, so call it once a frame. Returns how many events fired.
size_t visit_firings(const TracedFrame *frame,
                     void (*visit)(const Firing *firing, size_t index, void *context),
                     void *context);

void print_frame_text(const TracedFrame *frame);
void print_frame_json(const TracedFrame *frame);

// Compares frame after frame with the lines of the file, and prints the first departure.
// Returns an exit status.
int compare_with_trace(BoughScene *scene, const char *path, double tolerance);
