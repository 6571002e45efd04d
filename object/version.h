// Which release is running.
#pragma once

#include "api.h"

BOUGH_BEGIN_API

// Such as "1.0.0". It may be later than the BOUGH_VERSION with which the program was compiled.
const char *bough_version(void);

BOUGH_END_API
