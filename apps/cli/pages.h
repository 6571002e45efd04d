// Paged scenes, for the commands that show one.
#pragma once

#include <bough/bough.h>

// For a scene that came from `path`. `budget` is in bytes, or 0 for the usual. `path` and
// `renderer` may be NULL.
BoughPager *start_pager(BoughScene *scene, const char *path, BoughLoadOptions load, uint64_t budget,
                        BoughRenderer *renderer, BoughError *error);
// Goes before a frame's update, and returns at once.
bool request_pages(BoughPager *pager, BoughScene *scene, const BoughView *view, BoughError *error);
// Goes after it, and waits, so that the frame is the same every time. New pages are posed at
// `time`.
bool await_pages(BoughPager *pager, BoughScene *scene, const BoughView *view, double time,
                 BoughError *error);
