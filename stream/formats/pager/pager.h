// The pager: it loads the Pages that views need on a worker, and drops others to keep to a budget.
//
//     BoughViewpoint eye = bough_view_frustum(&view, bough_node_bound(root)).viewpoint;
//     bough_pager_update(pager, &eye, 1, &error);
//     bough_update(root, time);
//     bough_render(renderer, root, &view, &error);
#pragma once

#include "../../../object/task.h"
#include "../../stream.h"
#include "paged_node.h"

BOUGH_BEGIN_API

typedef struct BoughPager BoughPager;

// A member left at zero has its default.
typedef struct BoughPagerOptions {
    // For every page, with `path` the scene's own file; without one, names start from the current
    // folder. A page that is missing, damaged or forbidden is one warning, and is not tried again.
    // The strings must last as long as the pager. `format` and `progress` are not used. The
    // pages in the scene share `limits` as they do the budget; the first left out is a warning.
    BoughLoadOptions load;
    uint64_t budget;       // bytes of pages in the scene or being uploaded; 256 MiB
    size_t loads;          // at a time, which the budget does not count until they end; 2
    BoughWorkers *workers; // must outlast the pager; by default it starts one when it needs it

    // Given each Geometry and Texture of a page before the page is shown, to pass on to
    // bough_renderer_upload. It must not change the scene.
    void (*upload)(void *context, void *resource);
    void *upload_context;
    uint64_t upload_bytes; // an update uploads nothing more once it has sent this many; 1 MiB
} BoughPagerOptions;

// For the paged nodes under `top`, which it retains. `options` may be NULL.
BoughPager *bough_pager_new(BoughNode *top, const BoughPagerOptions *options, BoughError *error);
// Cancels its loads and takes its pages out of the scene. Do this before saving the scene, or they
// are saved with it. Takes NULL too.
void bough_pager_free(BoughPager *pager);

// Once a frame, with every view, before the update and the cull. It never waits for a file, and
// leaves transforms and bounds current. Fails if memory runs out or no thread can be started; the
// scene is then sound, and the next call goes on.
bool bough_pager_update(BoughPager *pager, const BoughViewpoint *views, size_t count,
                        BoughError *error);
// The same, but waits until all that the views need and the budget allows is there.
bool bough_pager_finish(BoughPager *pager, const BoughViewpoint *views, size_t count,
                        BoughError *error);

typedef struct BoughPagerCounters {
    // Now.
    size_t pages;   // in the scene
    size_t waiting; // needed, and yet to be loaded or uploaded
    size_t denied;  // needed, but there is no room
    uint64_t bytes; // counted against the budget: objects, arrays and decoded images

    // Since the start.
    uint64_t most_bytes, loads, evictions, failures;

    size_t over_limits; // now: those of `denied` that pass the limits of loading, not the budget
} BoughPagerCounters;

BoughPagerCounters bough_pager_counters(const BoughPager *pager);

BOUGH_END_API
