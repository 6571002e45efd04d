// What one run of the viewer tells the run that takes its place: the file, and how it was being
// looked at.
#pragma once

#include "run.h"

typedef struct Viewer Viewer;

// Returns bytes to free, or NULL. A trial only loads and poses the scene.
void *write_handover(Viewer *viewer, bool is_trial, size_t *size, BoughError *error);

// Sets `options->handover`, and the options that it overrides, if this run was given one. Free it
// with bough_free.
bool take_handover(ViewerOptions *options, BoughError *error);
bool is_trial_run(const ViewerOptions *options);
// The folder of the WorkCopy to load, or "" for the file itself.
const char *handed_work(const Handover *handover);
bool hands_over_animation(const Handover *handover);
// Puts back the time, the view and the selection. False unless the document is one handed over.
bool resume_viewing(Viewer *viewer);
