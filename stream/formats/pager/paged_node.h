// Levels of detail that stay in files until they are needed. A pager loads them; see pager.h.
#pragma once

#include "../../../scene/lod_node.h"

BOUGH_BEGIN_API

#define BOUGH_MAX_PAGED_LEVELS 32

// A LodNode whose children may be Pages. While the chosen level is not there, the nearest coarser
// one that is stands in for it, or else the nearest finer one.
typedef struct BoughPagedNode {
    BoughLodNode base;
    // Of a sphere round `center` that holds every level, so that the node has a bound and a size
    // before they are loaded. Change it through access.h.
    float radius;
} BoughPagedNode;

BOUGH_DECLARE_TYPE(BoughPagedNode);

// A level in a file of any format, whose root becomes its child. A Page that has been given
// children of its own is always there, and a pager leaves it alone.
typedef struct BoughPage {
    BoughNode base;
    char *file; // from the folder of its source, of the nearest Page's file above it, or of the
                // scene's

    // The rest is private.
    struct BoughPageRecord *record;
    bool renamed;
} BoughPage;

BOUGH_DECLARE_TYPE(BoughPage);

// The `source` of the nearest Instance that it stands in, borrowed. NULL if there is none, or
// another Page is nearer.
const char *bough_page_source(const BoughPage *page);

// For a scene that came from the file `from` and is to be saved as `to`: changes the names in its
// Pages so that they lead to the same files. Fails only if memory runs out.
bool bough_relocate_pages(BoughNode *top, const char *from, const char *to, BoughError *error);

BOUGH_END_API
