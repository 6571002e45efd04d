// A search that ISO C lacks.
#pragma once

#include "../api.h"

// The first place in `bytes` that holds `wanted`, or NULL. It takes linear time.
const void *bough_find_bytes(const void *bytes, size_t size, const void *wanted, size_t length);
