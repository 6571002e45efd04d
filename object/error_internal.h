// Handing on an error that was built in a variable of the callee's own.
#pragma once

#include "error.h"

// Copies `cause` to the caller's `error`, or to the thread's last one. Returns false.
static inline bool bough_fail_with(BoughError *error, const BoughError *cause) {
    *(error ? error : bough_last_error()) = *cause;
    return false;
}
