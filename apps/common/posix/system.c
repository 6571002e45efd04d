#include "../system.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

void prepare_streams(void) {}

bool is_from_desktop(void) {
    return false;
}

FileFacts facts_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (FileFacts){0};
    FileKind kind = S_ISREG(status.st_mode)   ? FILE_IS_PLAIN
                    : S_ISDIR(status.st_mode) ? FILE_IS_FOLDER
                                              : FILE_IS_OTHER;
    return (FileFacts){kind,           (int64_t)status.st_dev, (int64_t)status.st_ino,
                       status.st_size, status.st_mtim.tv_sec,  status.st_mtim.tv_nsec};
}

bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool real_path(const char *path, char out[BOUGH_PATH_SIZE]) {
    return realpath(path, out) != NULL;
}

bool make_folder(const char *path, bool is_private) {
    return mkdir(path, is_private ? 0700 : 0777) == 0;
}

bool visit_folder(const char *path, bool (*visit)(void *context, const char *name), void *context) {
    DIR *listing = opendir(path);
    if (!listing) return false;
    for (const struct dirent *entry; (entry = readdir(listing)) && visit(context, entry->d_name);)
        continue;
    closedir(listing);
    return true;
}

const char *home_folder(void) {
    return getenv("HOME");
}

bool state_folder(char out[BOUGH_PATH_SIZE], BoughError *error) {
    const char *state = getenv("XDG_STATE_HOME"), *home = home_folder();
    if (state && *state == '/')
        snprintf(out, BOUGH_PATH_SIZE, "%s", state);
    else if (home && *home == '/')
        snprintf(out, BOUGH_PATH_SIZE, "%s/.local/state", home);
    else
        return bough_fail(error, BOUGH_ERROR_IO, "neither XDG_STATE_HOME nor HOME names a folder");
    return true;
}

int compare_names(const char *a, const char *b) {
    return strverscmp(a, b);
}

bool contains_in_any_case(const char *text, const char *part) {
    return strcasestr(text, part) != NULL;
}

bool matches_path(const char *pattern, const char *path) {
    return fnmatch(pattern, path, FNM_CASEFOLD | FNM_LEADING_DIR) == 0;
}
