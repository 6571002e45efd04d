// Messages, progress, and users' text made fit to show.
#pragma once

#include <bough/bough.h>

enum {
    EXIT_OK = 0,
    EXIT_BAD_FILE = 1,
    EXIT_WRONG_CALL = 2
};

// Each prints to standard error. They return EXIT_BAD_FILE and EXIT_WRONG_CALL.
int report_error(const BoughError *error);
int report_wrong_call(const char *format, ...) BOUGH_PRINTF(1, 2);
void report_warning(const char *format, ...) BOUGH_PRINTF(1, 2);
// Until it is called with NULL, warnings go to `warn`, which may report them. Not for threads.
void divert_warnings(void (*warn)(void *context, const char *message), void *context);
// For the `warn` of options.
void ignore_warning(void *context, const char *message);
// A BoughProgressFunction whose context is a label. It shows only at a terminal, on long work.
bool show_progress(void *label, double fraction);
void clear_progress(void);

// Users' text as UTF-8, read in the `--encoding` if it is not that already. Lasts for eight calls.
const char *as_utf8(const char *text);
// The same, made safe for a terminal.
const char *shown(const char *text);
// Such as "Mesh 'lift'".
const char *described(const void *object);
// False if there is no such encoding.
bool choose_encoding(const char *name);
