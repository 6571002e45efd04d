// The warnings of loading and saving, and the places of errors in text.
#pragma once

#include "stream.h"

#include <stdarg.h>

// Sends a printable line to `warn`, or to the log if that is NULL. `path` may be NULL.
void bough_send_warning(BoughWarningFunction *warn, void *context, const char *path,
                        const char *format, va_list arguments) BOUGH_PRINTF(4, 0);
// Adds the line and column of the character that follows `size` bytes of UTF-8. Returns false.
bool bough_error_after_text(BoughError *error, const uint8_t *text, size_t size);
