// Giving a file that is to replace another all that said who may use the old one.
#pragma once

#include "../../error.h"

#include <sys/stat.h>

// Fails only if someone would be locked out.
bool bough_keep_ownership(int descriptor, const char *path, const struct stat *old,
                          BoughError *error);
