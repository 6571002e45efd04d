// What the editors of the several kinds of field share.
#pragma once

#include "inspector_internal.h"
#include "pointers.h"

enum {
    SHORT_LIST = 6
};

// One field's editor.
typedef struct Editor {
    Form *form;
    Viewer *viewer;
    void *object;
    const BoughField *field;
    const Pointers *controllers;
    BoughRect area; // right of the label
    BoughRect key;  // right of that
} Editor;

// fields.c

Id id_of(const Editor *editor, size_t index);
const char *field_name(const Editor *editor);
// Enters the area among the controls. The format makes what follows the field's name.
BoughRect named(const Editor *editor, BoughRect area, const char *format, ...) BOUGH_PRINTF(3, 4);
// A further row, as wide as the first.
BoughRect next_area(const Editor *editor);
bool is_in_sight(const Editor *editor, BoughRect area);
void say(const Editor *editor, BoughRect area, const char *text);
// True once the user has asked to see the rest.
bool is_unfolded(const Editor *editor, BoughRect area, const char *label);
// Opens a menu whose subject is this object and field.
void open_field_menu(const Editor *editor, BoughRect anchor);
// Dim without keys, bright where there is a key now. True if it is clicked.
bool run_diamond(const Editor *editor, const void *keys, size_t key);
// Names the step after the field, and finishes it.
bool finish_field(Viewer *viewer, void *object, const BoughField *field, bool ok,
                  BoughError *error);

// field_links.c
void edit_links(const Editor *editor);
// field_arrays.c
void edit_array(const Editor *editor);
// The row that adds and removes rows, for an array whose numbers have been shown in another way.
void edit_array_length(const Editor *editor, BoughRect area);
// field_color.c: true if the first three numbers have changed.
bool edit_color(const Editor *editor, BoughRect swatch, Numbers *color);
