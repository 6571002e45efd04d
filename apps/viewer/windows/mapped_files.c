// A loaded DLL can be neither written nor deleted, but it can be renamed. So it steps aside,
// hidden, and a copy takes its name. A later run deletes it.
#include "../mapped_files.h"

#include "../../../object/platform/windows/system_internal.h"

#include <stdio.h>

#define ASIDE ".bough-loaded-"

static bool name_beside(const char *path, const char *name, BoughWidePath *wide) {
    char beside[2 * BOUGH_PATH_SIZE];
    snprintf(beside, sizeof beside, "%.*s%s", (int)(bough_path_name(path) - path), path, name);
    return bough_widen_path(beside, wide);
}

static bool delete_if_aside(void *path, const char *name) {
    BoughWidePath wide;
    if (strncmp(name, ASIDE, strlen(ASIDE)) == 0 && name_beside(path, name, &wide))
        DeleteFileW(wide.text);
    return true;
}

static bool name_aside(const char *path, BoughWidePath *wide) {
    static unsigned count;
    char name[64];
    snprintf(name, sizeof name, ASIDE "%lu-%u", GetCurrentProcessId(), count++);
    return name_beside(path, name, wide);
}

void detach_mapped_file(const char *path) {
    char real[BOUGH_PATH_SIZE], folder[BOUGH_PATH_SIZE];
    BoughWidePath file, loaded, copy;
    if (!bough_final_path(path, real) || !bough_widen_path(real, &file)) return;
    snprintf(folder, sizeof folder, "%.*s", (int)(bough_path_name(real) - real), real);
    bough_list_names(folder, delete_if_aside, real);
    if (!name_aside(real, &loaded) || !name_aside(real, &copy) ||
        !CopyFileW(file.text, copy.text, TRUE))
        return;
    if (MoveFileW(file.text, loaded.text) && !MoveFileW(copy.text, file.text))
        MoveFileW(loaded.text, file.text);
    SetFileAttributesW(loaded.text, FILE_ATTRIBUTE_HIDDEN);
    DeleteFileW(copy.text);
}
