// A locale in which numbers have one spelling, for one thread.
#pragma once

#include "private_api_internal.h"

typedef struct BoughLocale BoughLocale;

// Puts this thread in the "C" locale, and returns what to hand to bough_restore_locale.
BOUGH_PRIVATE_API BoughLocale *bough_use_plain_locale(void);
BOUGH_PRIVATE_API void bough_restore_locale(BoughLocale *former);
