#include "../out_folder.h"

#include "../../../object/platform/windows/system_internal.h"
#include "../../common/system.h"

#include <stdio.h>

// Windows drops a name's last dots and spaces, and takes a colon for a stream within the file. It
// takes "NUL" or "com1.txt" for a device, in any folder.
static bool is_plain_name(const char *name, size_t length) {
    static const char *const devices[] = {"CON",  "PRN",  "AUX",    "NUL",
                                          "COM?", "LPT?", "CONIN$", "CONOUT$"};
    if (!length || (length == 1 && *name == '.')) return true;
    if (strcspn(name, "<>:\"|?*\\") < length || strchr(". ", name[length - 1])) return false;
    size_t stem = strcspn(name, "./");
    while (stem && name[stem - 1] == ' ') stem--;
    for (size_t i = 0; i < BOUGH_COUNT_OF(devices); i++) {
        size_t letters = strcspn(devices[i], "?");
        if (stem == strlen(devices[i]) && !_strnicmp(name, devices[i], letters) &&
            (letters == stem || strchr("0123456789", name[letters])))
            return false;
    }
    return true;
}

static bool make_folders(char *whole, size_t start) {
    for (char *slash = whole + start; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (make_folder(whole, false)) continue;
        if (errno != EEXIST) return false;
        errno = ENOTDIR;
        if (!is_folder(whole) || is_link(whole)) return false;
    }
    return true;
}

// A move replaces a link itself, and leaves the old file whole until then.
static bool write_by_moving(const char *whole, const char *bytes, size_t size, bool replaces) {
    char temporary[2 * BOUGH_PATH_SIZE + 48];
    snprintf(temporary, sizeof temporary, "%.*s.bough-extract-%lu",
             (int)(bough_path_name(whole) - whole), whole, GetCurrentProcessId());
    BoughWidePath from, to;
    HANDLE file = bough_widen_path(temporary, &from) && bough_widen_path(whole, &to)
                      ? CreateFileW(from.text, GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL)
                      : INVALID_HANDLE_VALUE;
    bool is_made = file != INVALID_HANDLE_VALUE,
         ok = is_made && bough_write_handle(file, bytes, size);
    if (is_made) CloseHandle(file);
    if (ok && MoveFileExW(from.text, to.text, replaces ? MOVEFILE_REPLACE_EXISTING : 0))
        return true;
    errno = bough_errno_of(GetLastError());
    if (is_made) DeleteFileW(from.text);
    return false;
}

bool write_below(const char *folder, char *path, const char *bytes, size_t size, bool replaces) {
    for (const char *name = path; *name; name += *name == '/') {
        size_t length = strcspn(name, "/");
        if (!is_plain_name(name, length)) return errno = EINVAL, false;
        name += length;
    }
    char whole[2 * BOUGH_PATH_SIZE];
    if (snprintf(whole, sizeof whole, "%s/%s", folder, path) >= BOUGH_PATH_SIZE)
        return errno = ENAMETOOLONG, false;
    return make_folders(whole, strlen(folder) + 1) && write_by_moving(whole, bytes, size, replaces);
}
