// A copy of unsaved work, in a folder of its own in bough/recovery of the state folder. Whoever has
// it open holds a lock, which the system lets go however the program ends. So one that can be
// locked has been abandoned.
#pragma once

#include "document.h"
#include "paths.h"

// What the copy is of. The members are those of SceneFiles.
typedef struct WorkNote {
    char path[BOUGH_PATH_SIZE], origin[BOUGH_PATH_SIZE];
    Stamp loaded;
    bool is_untitled;
} WorkNote;

typedef struct WorkCopy {
    char folder[BOUGH_PATH_SIZE];
    intptr_t lock; // -1 for none
    WorkNote note;
    Stamp written; // when it was opened
    bool is_text;  // set by work_copy_read
} WorkCopy;

// Each returns an open copy, or NULL. A new one has no scene yet.
WorkCopy *work_copy_new(const WorkNote *note, BoughError *error);
// The latest that was abandoned of this file or, for "", of no file.
WorkCopy *work_copy_find(const char *path);
// Without `locks`, it is only for reading.
WorkCopy *work_copy_open(const char *folder, bool locks);
// Both free it, and take NULL. Closing leaves it to be found.
void work_copy_close(WorkCopy *copy);
void work_copy_remove(WorkCopy *copy);

bool work_copy_write(const WorkCopy *copy, const Document *document, BoughError *error);
// The top object, as if loaded from the note's origin.
void *work_copy_read(WorkCopy *copy, BoughLoadOptions options, BoughError *error);
