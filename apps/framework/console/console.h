// A drop-down console that shows the log, lists, completes and sets settings, and runs commands.
//
// A line is a command and its words, a setting's name to show it, or a name and a value to set it.
// Built in are help, list, set, reset and clear.
#pragma once

#include "../../../object/log.h"
#include "../canvas/canvas.h"
#include "../settings/settings.h"

BOUGH_BEGIN_API

typedef struct BoughConsole BoughConsole;

// The strings must last.
typedef struct BoughConsoleCommand {
    const char *name;
    const char *help;
    // `arguments` is the rest of the line, which may be empty. The console shows a failure.
    bool (*run)(BoughConsole *console, const char *arguments, void *context, BoughError *error);
    void *context;
} BoughConsoleCommand;

// `settings` must outlast it. NULL if memory runs out.
BoughConsole *bough_console_new(BoughSettings *settings);
void bough_console_free(BoughConsole *console);

// Fails if the name is taken.
bool bough_console_add(BoughConsole *console, const BoughConsoleCommand *command,
                       BoughError *error);
bool bough_console_run(BoughConsole *console, const char *line, BoughError *error);

// Adds a line to the last 512. Any thread may call these two; the second is a BoughLogSink.
void bough_console_print(BoughConsole *console, const char *format, ...) BOUGH_PRINTF(2, 3);
void bough_console_log(void *console, BoughSeverity severity, const char *message);
// Copies a line, counting back from the newest at 0. False past the oldest.
bool bough_console_line(BoughConsole *console, size_t age, char *out, size_t size);

// The key under Escape opens and closes it. While it is open it takes the keyboard and the wheel:
// Tab completes, Up and Down recall, Page Up and Page Down scroll. True if it took the event.
bool bough_console_handle(BoughConsole *console, const BoughEvent *event);
bool bough_console_is_open(const BoughConsole *console);
// Draws it, as it slides in or out over `seconds` more.
void bough_console_draw(BoughConsole *console, BoughCanvas *canvas, double seconds);

BOUGH_END_API
