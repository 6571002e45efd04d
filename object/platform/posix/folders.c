#include "../folders_internal.h"

#include "../../memory.h"
#include "../failure_internal.h"
#include "../path_internal.h"

#include <stdlib.h>
#include <unistd.h>

char *bough_config_folder(BoughError *error) {
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    bool has_config = config && *config == '/';
    if (!has_config && (!home || !*home)) {
        bough_fail(error, BOUGH_ERROR_IO, "neither XDG_CONFIG_HOME nor HOME names a folder");
        return NULL;
    }
    char *folder = has_config ? bough_copy_text(config) : bough_path_join(home, ".config");
    if (!folder) bough_fail_memory(error);
    return folder;
}

char *bough_program_folder(BoughError *error) {
    char program[BOUGH_PATH_SIZE] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) {
        bough_fail_system(error, "cannot tell where this program is", NULL);
        return NULL;
    }
    char *folder = bough_path_folder(program);
    if (!folder) bough_fail_memory(error);
    return folder;
}
