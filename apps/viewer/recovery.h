// Keeping a copy of unsaved work, and offering one that a crash has left.
#pragma once

#include "processes.h"
#include "work_copy.h"

typedef struct Viewer Viewer;

typedef struct Recovery {
    WorkCopy *own;                    // of this document; may be NULL
    WorkCopy *found;                  // abandoned, and still to be offered; may be NULL
    Process writer;                   // of `own`
    uint64_t revision;                // of the document, at the last attempt
    uint64_t started_at, rests_until; // microseconds
    bool has_tried, has_failed;
} Recovery;

// Brings the copy up to date, without waiting.
void keep_work(Viewer *viewer);
// Whether the document is as it is in its file, or in the copy.
bool is_work_kept(const Viewer *viewer);
// For work that has been saved or discarded.
void forget_work(Viewer *viewer);
// Takes the copy that the document has just been read from.
void resume_work(Viewer *viewer, WorkCopy *copy);
// Looks for abandoned work on the open file. True if there is some.
bool find_lost_work(Viewer *viewer);
// Asks what to do with that, if there is any.
void offer_lost_work(Viewer *viewer);
// Leaves the copies to be found.
void stop_recovery(Viewer *viewer);
