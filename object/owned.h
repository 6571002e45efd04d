// Listing all that an object owns, for tools that look through a whole scene.
#pragma once

#include "object.h"

BOUGH_BEGIN_API

// `object` and everything it holds through counted links, each once, depth first. The pointers are
// borrowed; free the array with bough_free. NULL if memory runs out.
BoughObject **bough_list_owned(void *object, size_t *count, BoughError *error);

BOUGH_END_API
