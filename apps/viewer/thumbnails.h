// Small pictures of files. Each is read on a worker, one at a time, when it is first asked for.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct Thumbnails Thumbnails;

typedef struct Thumbnail {
    BoughTexture *picture; // NULL until it is done, and if it failed
    char *failure;         // why; may be NULL
    bool is_done;
} Thumbnail;

// NULL if memory runs out.
Thumbnails *thumbnails_new(void);
// Takes NULL too.
void thumbnails_free(Thumbnails *thumbnails);

// Starts on the file if it is not done and no other is being read. `thumbnail` must last until it
// is done, or until forget_thumbnails.
void want_thumbnail(Viewer *viewer, Thumbnails *thumbnails, Thumbnail *thumbnail, const char *path);
void forget_thumbnails(Thumbnails *thumbnails);
// Draws one that has been read, in the window's hidden buffer, so call it between frames. False if
// none is under way.
bool poll_thumbnails(Viewer *viewer, Thumbnails *thumbnails);
