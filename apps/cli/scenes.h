// Getting a scene from a file, for the commands and the viewer. Each result but a clip is a
// reference for the caller to release, or NULL on failure.
#pragma once

#include <bough/bough.h>

// Any top object. What is not on disk is looked for in the options' archives.
void *load_object(const char *path, const BoughLoadOptions *options, BoughError *error);
// The same, with progress shown at the terminal.
void *load_with_progress(const char *path, BoughLoadOptions options, BoughError *error);
BoughScene *demo_scene_new(BoughError *error);

// Takes the reference that it is given, which may be NULL and came from `path`. A node gets a scene
// round it.
BoughScene *as_scene(void *loaded, const char *path, BoughError *error);

// By its number, or its name as that is shown. Borrowed.
BoughClip *find_typed_clip(BoughScene *scene, const char *typed, BoughError *error);
// The scene or, if its file held only a node and that is still all there is, its root.
void *top_to_save(BoughScene *scene, bool was_bare);
bool is_same_file(const char *a, const char *b);
