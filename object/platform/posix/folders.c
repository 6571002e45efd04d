#include "../folders_internal.h"

#include "../../memory.h"
#include "../failure_internal.h"
#include "../path_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// NULL if there is none.
static const char *home_folder(void) {
    const char *home = getenv("HOME");
    return home && *home ? home : NULL;
}

char *bough_config_folder(BoughError *error) {
    const char *config = getenv("XDG_CONFIG_HOME"), *home = home_folder();
    bool has_config = config && *config == '/';
    if (!has_config && !home) {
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

// Where Debian's, Fedora's and Arch's packages put them.
// clang-format off
static const char *const font_subfolders[] = {
    "truetype/dejavu", "dejavu", "dejavu-sans-fonts", "dejavu-sans-mono-fonts", "TTF", "truetype",
    ".", "truetype/liberation", "liberation", "truetype/noto", "opentype/noto", "noto", "noto-cjk",
    "truetype/droid", "truetype/wqy", "liberation-sans", "liberation-sans-fonts", "liberation-mono",
    "liberation-mono-fonts", "google-noto",
};
// clang-format on

bool bough_find_font(const char *name, bool (*can_read)(const char *path),
                     char path[BOUGH_PATH_SIZE]) {
    BoughError ignored;
    char *own = bough_program_folder(&ignored);
    bool is_carried = own &&
                      snprintf(path, BOUGH_PATH_SIZE, "%s/fonts/%s", own, name) < BOUGH_PATH_SIZE &&
                      can_read(path);
    bough_free(own);
    if (is_carried) return true;
    const char *const roots[][2] = {{"/usr", "share/fonts"},
                                    {"/usr/local", "share/fonts"},
                                    {home_folder(), ".local/share/fonts"},
                                    {home_folder(), ".fonts"}};
    for (size_t r = 0; r < BOUGH_COUNT_OF(roots); r++)
        for (size_t s = 0; roots[r][0] && s < BOUGH_COUNT_OF(font_subfolders); s++) {
            int length = snprintf(path, BOUGH_PATH_SIZE, "%s/%s/%s/%s", roots[r][0], roots[r][1],
                                  font_subfolders[s], name);
            if (length < BOUGH_PATH_SIZE && can_read(path)) return true;
        }
    return false;
}
