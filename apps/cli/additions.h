// What the options add to a scene once it is loaded, for the commands and the viewer.
#pragma once

#include <bough/bough.h>

// All zeros adds nothing.
typedef struct Additions {
    // Each list is NULL, or ends with NULL.
    const char *const *parts;      // FILE or FILE@BONE
    const char *const *animations; // files, KFM files and folders
    bool shows_markers, starts_emitters;
} Additions;

// Takes the reference that it is given, which may be NULL, and returns it; or NULL on failure.
BoughScene *with_additions(BoughScene *scene, const Additions *additions,
                           const BoughLoadOptions *options, BoughError *error);
