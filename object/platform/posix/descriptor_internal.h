#pragma once

#include "../../api.h"

// Goes on after a short or interrupted write. False, with errno set, on failure.
bool bough_write_all(int descriptor, const void *bytes, size_t size);
