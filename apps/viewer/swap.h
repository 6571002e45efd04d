// Putting a newly loaded scene in the place of the old one.
#pragma once

#include "document.h"

typedef struct Viewer Viewer;

// Replaces the document, which it takes. A reload keeps the camera, the time and the selection.
void install_document(Viewer *viewer, Document *document, bool reload);
// Goes to the view that the options, or the scene, ask for.
bool go_to_start_view(Viewer *viewer, BoughError *error);
// Whether it has nothing in it yet.
bool is_blank(const BoughScene *scene);
