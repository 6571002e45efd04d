// What dialog.c shares with the dialogs of each kind.
#pragma once

#include "dialog.h"
#include "paths.h"
#include "pointers.h"
#include "ui.h"

struct Dialog {
    DialogKind kind;
    const char *title;
    char text[BOUGH_PATH_SIZE]; // the question, or the path being typed
    Answer answers[3];          // Enter gives the first, and Escape the last
    char folder[BOUGH_PATH_SIZE];
    Pointers names; // in `folder`
    double scroll;
    TypedText long_text; // which it owns; a copy of this field
    void *object;
    const BoughField *field;
};

// Dims the window, and draws a titled box in its middle. Returns the inside.
BoughRect dialog_frame(Viewer *viewer, float width, float height);
void run_chooser(Viewer *viewer);
void run_help(Viewer *viewer);
void run_text_editor(Viewer *viewer);
