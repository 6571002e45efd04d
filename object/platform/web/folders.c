// The page makes these folders in memory; see apps/web/page/bough.js.
#include "../folders_internal.h"

#include "../../memory.h"

#include <stdio.h>

#define PROGRAM_FOLDER "/program"

static char *copy_of(const char *path, BoughError *error) {
    char *copy = bough_copy_text(path);
    if (!copy) bough_fail_memory(error);
    return copy;
}

char *bough_config_folder(BoughError *error) {
    return copy_of("/settings", error);
}

char *bough_program_folder(BoughError *error) {
    return copy_of(PROGRAM_FOLDER, error);
}

// A page cannot read the system's fonts.
bool bough_find_font(const char *name, bool (*can_read)(const char *path),
                     char path[BOUGH_PATH_SIZE]) {
    return snprintf(path, BOUGH_PATH_SIZE, PROGRAM_FOLDER "/fonts/%s", name) < BOUGH_PATH_SIZE &&
           can_read(path);
}
