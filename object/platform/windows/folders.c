#include "../folders_internal.h"

#include "../../memory.h"
#include "../failure_internal.h"
#include "system_internal.h"

#include <stdio.h>

static bool find_program_folder(char folder[BOUGH_PATH_SIZE]) {
    wchar_t wide[BOUGH_PATH_SIZE];
    if (!GetModuleFileNameW(NULL, wide, BOUGH_PATH_SIZE) || !bough_narrow_path(wide, folder))
        return false;
    size_t length = (size_t)(bough_path_name(folder) - folder);
    folder[length - (length > bough_path_root(folder))] = '\0';
    return true;
}

static char *copy_of(const char *folder, BoughError *error) {
    char *copy = bough_copy_text(folder);
    if (!copy) bough_fail_memory(error);
    return copy;
}

char *bough_config_folder(BoughError *error) {
    char folder[BOUGH_PATH_SIZE];
    if (bough_folder_in(L"APPDATA", folder)) return copy_of(folder, error);
    bough_fail(error, BOUGH_ERROR_IO, "APPDATA names no folder");
    return NULL;
}

char *bough_program_folder(BoughError *error) {
    char folder[BOUGH_PATH_SIZE];
    if (find_program_folder(folder)) return copy_of(folder, error);
    bough_fail_system(error, "cannot tell where this program is", NULL);
    return NULL;
}

bool bough_find_font(const char *name, bool (*can_read)(const char *path),
                     char path[BOUGH_PATH_SIZE]) {
    static const struct {
        const wchar_t *variable; // NULL is the program's folder
        const char *below;
    } places[] = {
        {NULL, "fonts"}, {L"WINDIR", "Fonts"}, {L"LOCALAPPDATA", "Microsoft/Windows/Fonts"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(places); i++) {
        char root[BOUGH_PATH_SIZE];
        if ((places[i].variable ? bough_folder_in(places[i].variable, root)
                                : find_program_folder(root)) &&
            snprintf(path, BOUGH_PATH_SIZE, "%s/%s/%s", root, places[i].below, name) <
                BOUGH_PATH_SIZE &&
            can_read(path))
            return true;
    }
    return false;
}
