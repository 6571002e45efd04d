// Saving, and the questions that keep work from being lost.
#pragma once

typedef struct Viewer Viewer;

void save(Viewer *viewer);
void save_as(Viewer *viewer);
// Asks first if something would be lost.
void save_to(Viewer *viewer, const char *path);
void request_quit(Viewer *viewer);
