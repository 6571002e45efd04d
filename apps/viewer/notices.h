// What is said over the picture: passing notices, errors that stay, and the progress of a load.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct Notices Notices;

// NULL if memory runs out.
Notices *notices_new(void);
// Takes NULL too.
void notices_free(Notices *notices);

// Sends the library's warnings to the window too.
void capture_log(void);
void notify(Viewer *viewer, BoughVec4 color, const char *format, ...) BOUGH_PRINTF(3, 4);
// Shows it until it is dismissed, and prints it.
void show_error(Viewer *viewer, const BoughError *error);
bool has_notice(const Viewer *viewer);
bool shows_error(const Viewer *viewer);
void dismiss_error(Viewer *viewer);
void poll_notices(Viewer *viewer);
void run_notices(Viewer *viewer);
