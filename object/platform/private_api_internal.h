// What libbough-core exports for libbough alone. Each such function is also listed in
// object/exports.map, which gives it the symbol version BOUGH_PRIVATE. None is promised.
#pragma once

#include "../api.h"

#define BOUGH_PRIVATE_API __attribute__((visibility("default")))
