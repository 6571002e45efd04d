// A scene being edited. It exists twice: as authored, which only edits change and which is what is
// saved; and as shown, a clone that controllers pose and the viewer may do anything to. So nothing
// that is done for viewing can reach a file, whatever a plugin's controller writes.
//
// The functions take shown objects.
#pragma once

#include "links.h"

// Applying a change swaps it with what the authored object has, so undo and redo are one act.
typedef struct FieldChange {
    void *object; // authored, as is any link in `value`
    const BoughField *field;
    Value value;
    size_t index; // in a list, where value.link is or is not
    bool is_in;
    bool starts_step;
    char *step_name; // on a step's first change; may be NULL
} FieldChange;

static inline void free_change(FieldChange *change) {
    bough_free(change->value.bytes);
    bough_free(change->step_name);
}

typedef struct Document {
    BoughScene *authored, *shown;
    BoughFileForm *form; // of its file; may be NULL
    bool is_bare;        // that file holds a node, and no scene
    BoughMap twins;      // both ways
    Pointers kept;       // a reference to each twin, so that none of their addresses is used again
    Pointers instances;  // an authored one for each source
    Pointers scripts;    // the authored ones that have a file
    BoughSourceCache *sources; // of the instances that are added
    BoughMixer *mixer; // the viewer's own, last on the shown root; NULL if there are no clips

    BOUGH_VECTOR(FieldChange) changes;
    size_t applied;    // those after it are for redo
    size_t step_start; // changes from here to `applied` are the step being made
    size_t saved;      // `applied` when the file was written
    uint64_t revision; // goes up with every change, undo and redo
    uint64_t relinks;  // the same, for changes of links alone
    size_t links_cut;  // goes up for each that an edit leaves leading nowhere
    Pointers cut;      // the nodes last cut, which a paste moves if the revision is still `cut_at`
    uint64_t cut_at;

    // Worked out when they are needed, and good for that count of relinks or that revision.
    Holdings holdings;
    BoughMap overrides;
    uint64_t held_at, overrides_at;
    bool needs_baking;
    uint64_t bakes_checked_at; // one more than the revision
} Document;

// document.c

// Takes the reference to `scene`, on failure too. Any thread may call it.
Document *document_new(BoughScene *scene, BoughError *error);
void document_free(Document *document);
// Makes `mixer`, once there is a clip.
bool document_ready_mixer(Document *document, BoughError *error);
// NULL for an object that is only shown, which cannot be edited.
void *twin_of(const Document *document, const void *object);
// The authored twin if there is one, or else the object itself.
const void *as_authored(const Document *document, const void *object);
// Takes the reference to an authored object that belongs to nothing yet, or NULL for a failure to
// make one. It may link to the document's authored objects. Returns its shown twin, borrowed.
void *document_adopt(Document *document, void *authored, BoughError *error);
// Only makes twins, for several that link to each other. It takes no references.
bool document_adopt_together(Document *document, const Pointers *authored, BoughError *error);
// Adopts a new object of this type.
void *document_new_object(Document *document, const BoughType *type, BoughError *error);
// Gives the shown object's field its authored value.
bool document_mirror(Document *document, void *object, const BoughField *field, BoughError *error);
// The same for all that a controller could have left in it.
bool document_unpose(Document *document, void *object, BoughError *error);

// history.c: edits. They gather into one step for undo until history_end_step.

// `value` is only borrowed, and any link in it is an authored object.
bool edit_value(Document *document, void *object, const char *field, Value value,
                BoughError *error);
bool edit_numbers(Document *document, void *object, const BoughField *field, const Numbers *numbers,
                  BoughError *error);
bool edit_text(Document *document, void *object, const char *field, const char *text,
               BoughError *error);
bool edit_floats(Document *document, void *object, const char *field, const float *floats,
                 size_t rows, size_t width, BoughError *error);
bool edit_link(Document *document, void *object, const char *field, void *target,
               BoughError *error);
bool edit_insert(Document *document, void *object, const char *list, size_t index, void *item,
                 BoughError *error);
bool edit_remove(Document *document, void *object, const char *list, void *item, BoughError *error);
bool edit_remove_at(Document *document, void *object, const char *list, size_t index,
                    BoughError *error);
// Whether the object's type accepts it as it now is. Takes NULL too.
bool edit_check(Document *document, void *object, BoughError *error);

// Says what the step being made does, as in "Move door", once it has a change. The last name
// stands.
void history_name_step(Document *document, const char *format, ...) BOUGH_PRINTF(2, 3);
void history_end_step(Document *document);
// Takes back the step being made.
void history_cancel_step(Document *document);
// Each returns the step's first change, or NULL if there is no step or it fails.
const FieldChange *history_undo(Document *document, BoughError *error);
const FieldChange *history_redo(Document *document, BoughError *error);
bool history_is_unsaved(const Document *document);
