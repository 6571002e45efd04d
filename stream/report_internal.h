// The warnings of loading and saving.
#pragma once

#include "stream.h"

#include <stdarg.h>

// Sends a printable line to `warn`, or to the log if that is NULL. `path` may be NULL.
void bough_send_warning(BoughWarningFunction *warn, void *context, const char *path,
                        const char *format, va_list arguments) BOUGH_PRINTF(4, 0);
