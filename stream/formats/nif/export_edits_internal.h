// Takes a scene's edits back to the file that it came from. Each object is compared with its copy
// from the load. The code for its type takes the changed fields that it can write, and whatever is
// left over is named as a loss, so that a new field or type can never be dropped in silence.
#pragma once

#include "../../../object/links_internal.h"
#include "export_internal.h"

typedef struct NifEditor {
    NifExport *out;
    NifFile *file;
    const NifOrigin *origin;
    BoughMap index;   // see bough_nif_index_origin
    BoughReach reach; // of the scene as it is
    // Chains through the originals that have the same block, counted from 1.
    size_t *first_of_block, *next_of_block;
    size_t *data_users;      // for each block, how many have it as their `data`
    NifFile trial;           // for blocks that are only made to be compared
    BoughMap new_data;       // from a geometry to the block that was made for it
    const BoughNode *marked; // its text keys are new, and mark all the clips
} NifEditor;

typedef struct NifEdit {
    NifEditor *editor;
    const NifOriginal *original;
    void *before, *after;
    NifBlock *block; // may be NULL
    bool *changed;   // for each field that has not been taken
} NifEdit;

// Whether any of these fields, apart by spaces, has changed. They then count as written.
bool bough_nif_takes(NifEdit *edit, const char *names);
// The original's object if that is still in the scene, and otherwise NULL. Takes NULL.
void *bough_nif_present(const NifEditor *editor, const NifOriginal *original);
// Whether a link to `before` has become one to the same thing.
bool bough_nif_is_same(const NifEditor *editor, const void *before, const void *after);
bool bough_nif_list_has(const NifEditor *editor, const void *owner, const char *list,
                        const void *item);
bool bough_nif_same_array(const BoughArray *a, const BoughArray *b);
// Puts in `target` what differs between two blocks of the trial file. False if nothing does.
bool bough_nif_merge(NifEditor *editor, NifBlock *target, const NifBlock *before,
                     const NifBlock *after);
// Replaces the links to `old` in a list, or takes them out if `new` is NULL.
void bough_nif_relink(NifEditor *editor, NifBlock *owner, const char *list, const NifBlock *old,
                      const NifBlock *new);
// Fails the save. `what` is a change that would leave a file that games cannot use.
void bough_nif_refuse(NifEditor *editor, const void *object, const char *what);

static inline const NifOriginal *nif_first_of(const NifEditor *editor, const NifBlock *block) {
    size_t first = block && block->index < editor->file->block_count
                       ? editor->first_of_block[block->index]
                       : 0;
    return first ? &editor->origin->objects[first - 1] : NULL;
}

static inline const NifOriginal *nif_next_of(const NifEditor *editor, const NifOriginal *original) {
    size_t next = editor->next_of_block[original - editor->origin->objects];
    return next ? &editor->origin->objects[next - 1] : NULL;
}

static inline void *nif_present_of(const NifEditor *editor, const void *object) {
    return bough_nif_present(editor, nif_original(&editor->index, object));
}

// The block that an object, present or pristine, was read from.
static inline NifBlock *nif_source_of(const NifEditor *editor, const void *object) {
    const NifOriginal *original = nif_original(&editor->index, object);
    return original ? nif_block(editor->file, original->block) : NULL;
}

// Whether nothing that was read from the block is still in the scene.
bool bough_nif_is_gone(const NifEditor *editor, const NifBlock *block);

// export_edit_nodes.c
void bough_nif_edit_children(NifEdit *edit);
void bough_nif_edit_node(NifEdit *edit);
void bough_nif_edit_user_data_list(NifEdit *edit);
void bough_nif_edit_user_data(NifEdit *edit);
// export_edit_names.c: sequences and palettes follow the nodes that were renamed or removed.
void bough_nif_edit_names(NifEditor *editor);
// export_edit_states.c
void bough_nif_edit_state_list(NifEdit *edit);
void bough_nif_edit_state(NifEdit *edit);
void bough_nif_edit_texture(NifEdit *edit);
// export_edit_shapes.c
void bough_nif_edit_mesh(NifEdit *edit);
void bough_nif_edit_geometry(NifEdit *edit);
void bough_nif_edit_skin(NifEdit *edit);
// export_edit_skyrim.c
void bough_nif_edit_packed_shape(NifEdit *edit);
void bough_nif_edit_skyrim_shader(NifEdit *edit);
// export_edit_keys.c
void bough_nif_edit_controller_list(NifEdit *edit);
void bough_nif_edit_keys(NifEdit *edit);
void bough_nif_edit_clip(NifEdit *edit);
void bough_nif_edit_clip_list(NifEdit *edit);
