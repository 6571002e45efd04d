// Loading in the background, and again whenever the file changes. It owns the paths, and the
// threads that load.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct SceneFiles SceneFiles;

// Starts to load the options' file. stop_files must follow, whether or not this succeeds.
bool start_files(Viewer *viewer, BoughError *error);
void stop_files(Viewer *viewer);
// Loads in the background. The scene is replaced only if that succeeds, and the user agrees.
void open_file(Viewer *viewer, const char *path);
// The same for an empty scene, which has no name yet.
void new_scene(Viewer *viewer);
void reload_file(Viewer *viewer);
void open_neighbour(Viewer *viewer, int way);
void cancel_load(Viewer *viewer);
// Takes up a finished load, and looks for changes on disk.
void poll_files(Viewer *viewer);
// False if nothing is being loaded.
bool load_progress(const Viewer *viewer, const char **name, double *fraction);
// True too for a load that is done, and waiting for its turn.
bool is_loading(const Viewer *viewer);
// Whether anything has loaded yet.
bool has_scene(const Viewer *viewer);
// Whether it is a new scene that has not been given a name.
bool is_untitled(const Viewer *viewer);
// Where the document is saved, and where it was loaded from. Both start as "" for the demo.
// Those of a scene with no name yet are in the working folder.
const char *document_path(const Viewer *viewer);
const char *document_origin(const Viewer *viewer);
