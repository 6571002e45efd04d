// Where the user's and the program's files are. Each returns text to free.
#pragma once

#include "../error.h"
#include "private_api_internal.h"

// Where applications keep their settings, a folder each. It need not exist.
BOUGH_PRIVATE_API char *bough_config_folder(BoughError *error);
// That of the running program's file.
BOUGH_PRIVATE_API char *bough_program_folder(BoughError *error);
