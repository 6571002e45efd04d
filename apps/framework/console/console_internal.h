#pragma once

#include "../../../object/containers/vector_internal.h"
#include "../../../object/platform/thread_internal.h"
#include "console.h"

enum {
    BOUGH_CONSOLE_LINES = 512,
    BOUGH_CONSOLE_HISTORY = 32,
    BOUGH_CONSOLE_WIDTH = 512, // bytes in a line
};

typedef struct BoughConsoleLine {
    BoughSeverity severity;
    char text[BOUGH_CONSOLE_WIDTH];
} BoughConsoleLine;

struct BoughConsole {
    BoughSettings *settings;
    BOUGH_VECTOR(BoughConsoleCommand) commands;

    BoughMutex lock; // of the next two
    BoughConsoleLine lines[BOUGH_CONSOLE_LINES];
    size_t printed; // ever

    bool open;
    bool skip_text; // the key that opened or closed it also types a character
    double shown;   // from 0 to 1
    size_t scroll;  // lines back from the newest
    char typed[BOUGH_CONSOLE_WIDTH];
    size_t cursor;
    char history[BOUGH_CONSOLE_HISTORY][BOUGH_CONSOLE_WIDTH];
    size_t entered, recalled; // lines ever, and how far back the one being edited is
};

// Extends the last word of `typed` as far as all its candidates agree, and lists them if several.
void bough_console_complete(BoughConsole *console);
