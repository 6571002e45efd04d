// The parts of a type record that only the library may set.
#pragma once

#include "type.h"

// For a type whose objects hold the bytes of a file, as a texture does. With a path and no bytes,
// loading reads the file; and saving can leave the bytes out.
typedef struct BoughFileBacking {
    const char *noun; // for messages
    // For a file of text: the suffix that it must have. A text scene names it whenever it can.
    const char *text_suffix;
    size_t path_offset, bytes_offset; // of a text and a byte array in the object's struct
    // True if the object has its content in some other way, so that no file is wanted.
    bool (*is_filled)(const BoughObject *object);
    // True if the bytes are of the right kind. Any other file is never embedded. Finding out
    // may decode up to `limit` bytes.
    bool (*accepts)(const void *bytes, size_t size, uint64_t limit, BoughError *error);
    // Called once it is loaded, to let it hold equal bytes only once. False if memory runs out.
    // This and the next may be NULL.
    bool (*share)(BoughObject *object);
    // Does now, on a loading thread, the decoding that drawing would do.
    void (*decode)(BoughObject *object);
} BoughFileBacking;

typedef struct BoughOptionalBytes {
    const void *sharer; // objects that give the same address have `shared` once between them
    uint64_t shared, own;
} BoughOptionalBytes;

// Memory that drawing takes, but can do without. A load that has no room for it sets
// BOUGH_FLAG_OVER_LIMIT, where a `demand` would have the file refused.
typedef struct BoughOptionalMemory {
    // Called before validation. False if memory runs out.
    bool (*measure)(BoughObject *object, BoughOptionalBytes *bytes);
    const char *loss; // for the warning, such as "its image is left out"
} BoughOptionalMemory;

// Flags that only the library's own fields have.
enum {
    BOUGH_FIELD_PLACES = 1 << 17, // a BOUGH_FIELD_SOLE list whose targets keep their place in it
    BOUGH_FIELD_OFTEN_EQUAL = 1 << 18, // a list that is worth sharing; see bough_list_share
    BOUGH_FIELD_NAME = 1 << 19,        // the object's name, which is cold only if something else is
    BOUGH_FIELD_NEGATED = 1 << 20, // a bool whose opposite text may give, with "un" before its name
    BOUGH_FIELD_BY_NAME = 1 << 23, // a list of Parameters, which text may give as a mapping
};

// Each member that is zero is inherited.
typedef struct BoughTypeLayout {
    // The cold part holds what most objects lack, and is allocated on the first write to it. Like
    // the object's struct, it starts with its parent's.
    size_t cold_size;
    uint32_t flags; // added to BoughObject.flags of each new object
    // Where an object keeps the owner whose BOUGH_FIELD_SOLE field holds it.
    size_t owner_offset;
    // If not 0, it has an owner only through a list of the library's own, and keeps its place in
    // that list here.
    size_t place_offset;
    void (*leaving)(BoughObject *object); // before an edit takes it out of its owner's list
    // Called after an edit gives the object an owner or takes it from `former`.
    void (*owner_changed)(BoughObject *object, BoughObject *former);
    // Called before it gains a counted link, which is refused for want of memory if this is false.
    bool (*will_link)(BoughObject *object, const BoughField *field, BoughObject *target);
    // Called after an edit of any of its counted links, whichever type declares the field, and
    // before what was removed is released.
    void (*link_changed)(BoughObject *object, const BoughField *field);
    void (*renamed)(BoughObject *object);
    // Whether a clone that shares resources is to share what this field holds too.
    bool (*shares_field)(const BoughObject *object, const BoughField *field);
    // The resource that it writes over in every frame, of which each copy needs its own; or NULL.
    BoughObject *(*overwrites)(const BoughObject *object);
    // Called for the top of a clone in which some original is weakly held, as a track's target is.
    // False if memory runs out.
    bool (*cloned)(BoughObject *copy, BoughObject *original);
    // For a node that holds a copy of other objects: whether `original` is one of those. If so it
    // sets `*copy`, to NULL if the copy is gone.
    bool (*counterpart)(const BoughObject *holder, const BoughObject *original, BoughObject **copy);
    const BoughFileBacking *backing;
    const BoughOptionalMemory *optional;
    // Of the family's table of methods. `inherit_methods` fills in what a subtype's leaves out.
    size_t methods_size;
    void (*inherit_methods)(void *methods, const void *parents);
    // Its own validate passes every object that has no cold part. Not inherited.
    bool validates_only_cold;
} BoughTypeLayout;

// `own` may be NULL.
BoughTypeLayout bough_layout_inherit(const BoughTypeLayout *own, BoughTypeLayout parents);
// The table that objects of a type use. It may be made in `room`, of layout->methods_size bytes.
const void *bough_layout_methods(const BoughTypeLayout *layout, const void *own,
                                 const void *parents, void *room);

// For an `inherit_methods` function.
#define BOUGH_INHERIT(methods, parents, member)                                                    \
    ((methods)->member = (methods)->member ? (methods)->member : (parents)->member)
