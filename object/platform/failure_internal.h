// Why this thread's latest call to the system failed. Read it straight after the failure.
#pragma once

#include "../error.h"
#include "private_api_internal.h"

typedef enum BoughSystemFailure {
    BOUGH_SYSTEM_MISSING, // no such file or folder
    BOUGH_SYSTEM_OTHER,
} BoughSystemFailure;

BOUGH_PRIVATE_API BoughSystemFailure bough_system_failure(void);
// For what stands in for the system, such as a file hook.
void bough_set_system_failure(BoughSystemFailure failure);
// Fails with the system's words after `action`, such as "cannot open". `path` may be NULL.
BOUGH_PRIVATE_API bool bough_fail_system(BoughError *error, const char *action, const char *path);
