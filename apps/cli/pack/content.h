// A game's own files, and all that its scenes name.
#pragma once

#include "bundle.h"

typedef struct ContentRequest {
    const char *top; // the absolute folder that the bundle stands for; it ends in a slash
    const Names *files;
    const char *program;      // left out, if it is among those
    BoughLoadOptions loading; // without `isolate_assimp`, as a child would keep what its hook saw
    bool allow_missing;
} ContentRequest;

// Adds them so that each scene loads from the bundle alone, with no options. It reports each fault
// itself.
bool add_content(Bundle *bundle, const ContentRequest *request);
