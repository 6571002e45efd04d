// An application's own values on any object, by key. They are saved and cloned with it.
#pragma once

#include "object.h"

BOUGH_BEGIN_API

// The key is its name. Set the fields through access.h.
typedef struct BoughUserData {
    BoughObject base;
    char *text;          // NULL if empty
    BoughArray *numbers; // doubles
    BoughArray *bytes;   // one to a row
    BoughWeak *link;     // to any object
    void *pointer;       // the application's to assign; not saved, cloned or freed

    // The rest is private.
    BoughWeak *indexed_by;
} BoughUserData;

BOUGH_DECLARE_TYPE(BoughUserData);

// The first entry with this key, or NULL.
BoughUserData *bough_user_data_find(const void *object, const char *key);
// The same, added if there is none. NULL if memory runs out.
BoughUserData *bough_user_data(void *object, const char *key);
// False if there was no such entry.
bool bough_user_data_remove(void *object, const char *key);

BOUGH_END_API
