// What a load notes of how its file was written.
#pragma once

#include "../object/containers/map_internal.h"
#include "../object/containers/vector_internal.h"
#include "format_internal.h"

typedef struct BoughFormObject {
    BoughWeak *object;
    size_t node; // in the text, from 1; otherwise 0

    // An image's, as they were loaded.
    bool is_image, is_linked;
    char *path;
    BoughArray *bytes; // counted
} BoughFormObject;

// One `{file:}`.
typedef struct BoughFormInclude {
    char *name;
    BoughObject *top, *pristine; // counted: the file's top object, and a clone of it as it was read
    const BoughObject *root;     // what the link goes to
} BoughFormInclude;

struct BoughFileForm {
    char *path; // absolute; NULL if it had none
    bool is_own, is_compressed, links_images;
    BoughSourceSaving sources;
    BOUGH_VECTOR(BoughFormObject) objects;
    BoughMap numbers; // from an object to its index in those, plus one

    // The rest is for text.
    size_t node_count; // 0 for binary
    uint8_t *text;
    size_t size;
    char *draft; // of the scene as it was loaded
    BOUGH_VECTOR(BoughFormInclude) includes;
    BoughLoadOptions options; // to read new text back with
};

// The object's entry, added if it is new. It lasts until the next call. NULL if memory runs out.
BoughFormObject *bough_form_note(BoughFileForm *form, BoughObject *object);
// NULL if the object is not from the file. Takes a NULL form.
const BoughFormObject *bough_form_find(const BoughFileForm *form, const BoughObject *object);
// Completes context->form, once `top` is read from these bytes.
bool bough_form_finish(BoughReadContext *context, BoughObject *top, const void *bytes, size_t size);
// How the file at `to`, which may be NULL, names what the form's file called `name`. Free it; NULL
// if memory runs out.
char *bough_form_relocate(const BoughFileForm *form, const char *name, const char *to);

// The file being written or, for memory, the one that stands for it. May be NULL.
static inline const char *bough_write_place(const BoughWriteContext *context) {
    return context->path ? context->path : context->options->source_path;
}

// What an object that is being written is a copy of, or else itself.
static inline const BoughObject *bough_original_of(const BoughWriteContext *context,
                                                   const BoughObject *object) {
    const BoughMapEntry *entry =
        context->originals ? bough_map_find(context->originals, object) : NULL;
    return entry ? entry->pointer : object;
}

// text/rewrite.c

// Sets the form's `draft`.
bool bough_draft_form(BoughFileForm *form, BoughObject *top, BoughError *error);
// Writes the text of options->form, changed to hold `top`.
bool bough_rewrite_text(BoughWriteContext *context, const BoughFormat *format, BoughObject *top);
