// The one dialog that can be open: a question, the file chooser, a long text or the help. It takes
// every event.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct Answer {
    const char *label;           // its first letter is its key
    void (*run)(Viewer *viewer); // may be NULL
} Answer;

typedef enum DialogKind {
    DIALOG_NONE,
    DIALOG_QUESTION,
    DIALOG_OPEN,
    DIALOG_SAVE,
    DIALOG_HELP,
    DIALOG_TEXT
} DialogKind;

typedef struct Dialog Dialog;

// NULL if memory runs out.
Dialog *dialog_new(void);
// Takes NULL too.
void dialog_free(Dialog *dialog);

DialogKind dialog_kind(const Viewer *viewer);
// Each replaces any dialog that is open.
void show_help(Viewer *viewer);
void choose_file(Viewer *viewer, DialogKind kind);
void edit_long_text(Viewer *viewer, void *object, const BoughField *field);
void ask(Viewer *viewer, const char *title, const Answer answers[3], const char *format, ...)
    BOUGH_PRINTF(4, 5);
void close_dialog(Viewer *viewer);
void run_dialog(Viewer *viewer);
