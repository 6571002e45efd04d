// Instances: nodes that show another scene file, with changes of their own. See docs/instances.md.
//
// The source's nodes are copied to below the instance, where they are ordinary nodes: edit them as
// any others, and a text file saves the edits as changes. Its geometry, states, images and clips
// are shared by all its instances, so an edit of one of those shows in them all.
#pragma once

#include "../../../controllers/clip.h"
#include "../../stream.h"

BOUGH_BEGIN_API

// A node. Its fields are in docs/types.md.
typedef struct BoughInstance BoughInstance;

BOUGH_DECLARE_TYPE(BoughInstance);

// A cache for BoughLoadOptions.sources. It holds each source until it is freed, and reads one again
// when any of its files has changed on the disk. It and all that was loaded with it belong to one
// thread at a time. Use one cache with one set of options. NULL if memory runs out.
BoughSourceCache *bough_source_cache_new(void);
// Instances keep what they use. Takes NULL.
void bough_source_cache_free(BoughSourceCache *cache);

// An instance of the file at `path`, turned and scaled to stand in `scene`, but not attached. With
// no scene, Y is up and 1 is a metre. `options` may be NULL, but without `sources` in them each
// call reads the file; bough_clone with `share_resources` does not. NULL on failure.
BoughInstance *bough_instance_new(const char *path, const BoughScene *scene,
                                  const BoughLoadOptions *options, BoughError *error);

// The instance's copy of a node of its source, borrowed. In "hips/hand.r" each name is sought
// anywhere below the one before. Fails if there is no match, or more than one.
BoughNode *bough_instance_find(const BoughInstance *instance, const char *path, BoughError *error);
// A clip of its source, borrowed, as bough_scene_find_clip finds it. Play it on a mixer of the
// instance, or of a node below.
BoughClip *bough_instance_find_clip(const BoughInstance *instance, const char *name,
                                    BoughError *error);

// True if `source` has been set to another path, or a file that was read for it has changed on the
// disk since. A source that came embedded in a file has no files to change.
bool bough_instance_is_stale(const BoughInstance *instance);
// A copy of `object` and all that it owns, in which each Instance has its source as the files are
// now, and keeps its changes. `options` may be NULL. NULL on failure.
void *bough_clone_reloaded(void *object, const BoughLoadOptions *options, BoughError *error);

BOUGH_END_API
