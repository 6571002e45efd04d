// Paged scenes, for the commands that show one.
#pragma once

#include "cli.h"

// --page-budget.
extern const Option page_options[];

// For a scene that came from `path`, with the load options. `path` and `renderer` may be NULL.
BoughPager *start_pager(BoughScene *scene, const char *path, BoughRenderer *renderer,
                        BoughError *error);
// Both go before a frame's update. This one returns at once.
bool request_pages(BoughPager *pager, BoughScene *scene, const BoughView *view, BoughError *error);
// This one waits, so that the frame is the same every time.
bool await_pages(BoughPager *pager, BoughScene *scene, const BoughView *view, BoughError *error);
