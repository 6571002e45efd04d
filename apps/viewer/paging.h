// Pages that come and go in the shown scene, and letting go of what pointed into them. It owns the
// pager.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct Paging Paging;

// NULL if memory runs out.
Paging *paging_new(void);
// Takes NULL too.
void paging_free(Paging *paging);

// Loads and drops pages for this view, without waiting.
bool update_pages(Viewer *viewer, const BoughView *view, BoughError *error);
void stop_paging(Viewer *viewer);
// Whether the last view still lacks some.
bool awaits_pages(const Viewer *viewer);
