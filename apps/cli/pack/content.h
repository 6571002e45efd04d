// A game's own files, and all that its scenes name.
#pragma once

#include "bundle.h"

typedef struct ContentRequest {
    const char *top; // the absolute folder that the bundle stands for; it ends in a slash
    const FoundFiles *files;
    const char *program;      // left out, if it is among those
    BoughLoadOptions loading; // without `isolate_assimp`, as a child would keep what its hook saw
    bool allow_missing;
} ContentRequest;

// Adds them so that each scene loads from the bundle alone, with no options. It reports each fault
// itself.
bool add_content(Bundle *bundle, const ContentRequest *request);

// From the root, without following the links in `path`.
const char *absolute_path(Bundle *bundle, const char *path);
// The longest start of `folder` that ends in a slash and that `path` has too.
const char *shared_folder(Bundle *bundle, const char *folder, const char *path);
