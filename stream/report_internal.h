// What loading and saving share: warnings, and a locale in which numbers have one spelling.
#pragma once

#include "stream.h"

#include <locale.h>
#include <stdarg.h>

// Sends a printable line to `warn`, or to the log if that is NULL. `path` may be NULL.
void bough_send_warning(BoughWarningFunction *warn, void *context, const char *path,
                        const char *format, va_list arguments) BOUGH_PRINTF(4, 0);

// Puts this thread in the "C" locale, and returns what to hand to bough_restore_locale.
locale_t bough_use_plain_locale(void);
void bough_restore_locale(locale_t former);
