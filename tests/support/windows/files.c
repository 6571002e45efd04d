#include "../support.h"
#include "../system.h"

#include <windows.h>

enum {
    LONGEST = 4096
};

// tests/portable/run.py starts each test in an empty folder, and removes it.
const char *scratch_folder(void) {
    static char folder[LONGEST];
    if (*folder) return folder;
    wchar_t wide[LONGEST];
    cr_assert(CreateDirectoryW(L"scratch", NULL));
    cr_assert(GetFullPathNameW(L"scratch", LONGEST, wide, NULL));
    cr_assert(WideCharToMultiByte(CP_UTF8, 0, wide, -1, folder, LONGEST, NULL, NULL));
    for (char *slash = folder; (slash = strchr(slash, '\\'));) *slash = '/';
    return folder;
}

FILE *open_file(const char *path, const char *mode) {
    wchar_t wide_path[LONGEST], wide_mode[8];
    cr_assert(MultiByteToWideChar(CP_UTF8, 0, path, -1, wide_path, LONGEST));
    cr_assert(MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, BOUGH_COUNT_OF(wide_mode)));
    return _wfopen(wide_path, wide_mode);
}
