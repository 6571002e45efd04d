// Where the user's, the program's and the system's files are. Text that is returned is to free.
#pragma once

#include "../error.h"
#include "path_internal.h"
#include "private_api_internal.h"

// Where applications keep their settings, a folder each. It need not exist.
BOUGH_PRIVATE_API char *bough_config_folder(BoughError *error);
// That of the running program's file.
BOUGH_PRIVATE_API char *bough_program_folder(BoughError *error);
// Tries `fonts` beside the program, and then the system's and the user's, for a file such as
// "DejaVuSans.ttf". `path` becomes the first that `can_read` takes. False if it takes none.
BOUGH_PRIVATE_API bool bough_find_font(const char *name, bool (*can_read)(const char *path),
                                       char path[BOUGH_PATH_SIZE]);
