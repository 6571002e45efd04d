// Telling the library's types from a plugin's.
#pragma once

#include <bough/bough.h>

#include <stdio.h>
#include <string.h>

static inline bool is_built_in(const BoughType *type) {
    const char *name = bough_type_name(type), *colon = strchr(name, ':');
    char full_name[256];
    snprintf(full_name, sizeof full_name, "bough:%.240s", colon ? colon + 1 : name);
    return bough_type_find(full_name) == type;
}
