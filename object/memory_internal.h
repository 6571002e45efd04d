// Failing allocations on purpose, so that tests can reach every out-of-memory path.
#pragma once

#include "memory.h"

// The calling thread's `nth` allocation from now fails, counting from 1; 0 cancels.
void bough_fail_allocation(size_t nth);
// True while the failure asked for has not happened yet.
bool bough_allocation_failure_pending(void);
// Counts one allocation; true if it is the one to fail.
bool bough_allocation_fails(void);
