// Choosing from the table of formats, and what only the library's own writers use.
#pragma once

#include "file_internal.h"
#include "format.h"

#include <string.h>

// By name or suffix in any case, with or without a dot.
const BoughFormat *bough_format_named(const char *name, bool to_write, BoughError *error);
const BoughFormat *bough_format_of(const uint8_t *bytes, size_t size, const char *path,
                                   BoughError *error);

// Whether it is the built-in format of this name.
static inline bool bough_format_is(const BoughFormat *format, const char *name) {
    return format->built_in && strcmp(format->name, name) == 0;
}

// Runs `read` as a load of the file at `path` would run its reader. Both may be NULL.
bool bough_read_with(const char *path, const BoughLoadOptions *options,
                     bool (*read)(BoughReadContext *context, void *data), void *data,
                     BoughError *error);

// Notes files in `files`, or with NULL nowhere, from now on. Returns where they were noted before.
BoughFilesRead *bough_read_note_files(BoughReadContext *context, BoughFilesRead *files);

// Returns what `write` writes, to be freed; NULL on failure.
char *bough_write_to_text(bool (*write)(BoughWriteContext *context, const void *data),
                          const void *data, BoughError *error);

// Calls the format's writer, with instances packed if they are to be.
bool bough_write_graph(BoughWriteContext *context, const BoughFormat *format, BoughObject *top);
// As bough_write_link, whatever the options say, and with no warning.
char *bough_find_link(BoughWriteContext *context, const char *path, const void *bytes, size_t size);

bool bough_write_text(BoughWriteContext *context, const char *text);
// Room for `size` bytes, or NULL. Fill some, then say how many.
uint8_t *bough_write_reserve(BoughWriteContext *context, size_t size);
void bough_write_advance(BoughWriteContext *context, size_t size);
