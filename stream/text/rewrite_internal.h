// Saving a scene into the text that it was read from, which changes only where the scene has.
//
// The ordinary writer makes two drafts: one of the scene as it was loaded, and one of it now. In a
// draft every object's id is the number of its node in the text, so the three can be read side by
// side. Where the drafts agree, the text is copied. The result is read back before it is trusted.
#pragma once

#include "../form_internal.h"
#include "text_internal.h"

// draft.c

typedef struct BoughDraft {
    const BoughFileForm *form;
    BoughMap files;   // from the root of each include that is as it was, to its path
    BoughMap adopted; // their clips, which reading adds to the scene's
} BoughDraft;

// Text on one line, to be freed, for the place, options and error of `context`. NULL on failure.
char *bough_draft_text(const BoughWriteContext *context, BoughObject *top);
// For the writer. `position` is the object's among those being written.
size_t bough_draft_number(const BoughWriteContext *context, const BoughObject *object,
                          size_t position);
// The path for which it stands, or NULL.
const char *bough_draft_file(const BoughWriteContext *context, const BoughObject *object);
// As bough_reach, but it stops at what is included.
bool bough_draft_reach(const BoughWriteContext *context, BoughReach *reach, BoughObject *top);

// The number of the object that a node of a draft defines or links to, or 0.
size_t bough_drafted_link(const BoughYaml *node);

// merge.c

typedef struct BoughMerge {
    const BoughFileForm *form;
    BoughYamlDocument written, before, after; // the text, and the two drafts
    BOUGH_VECTOR(char) result;
    bool drops_comments; // a branch that had some has moved to between brackets
} BoughMerge;

// False if memory runs out, or the text cannot be followed.
bool bough_merge_text(BoughMerge *merge);
