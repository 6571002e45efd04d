#include "../system.h"

#include "../../../object/platform/windows/system_internal.h"

#include <fcntl.h>
#include <io.h>
#include <shlwapi.h>
#include <stdio.h>
#include <stdlib.h>

static const int64_t TICKS_A_SECOND = 10000000, SECONDS_FROM_1601 = 11644473600;

static UINT former_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(former_page);
}

void prepare_streams(void) {
    for (int stream = 0; stream < 3; stream++) _setmode(stream, _O_BINARY);
    // Or a console would be given each character's bytes one by one.
    setvbuf(stdout, NULL, _IOFBF, 1 << 14);
    setvbuf(stderr, NULL, _IOFBF, 1 << 14);
    former_page = GetConsoleOutputCP();
    if (former_page && SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    if (GetConsoleMode(console, &mode))
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// It then has a console to itself.
bool is_from_desktop(void) {
    DWORD processes[2];
    return GetConsoleProcessList(processes, 2) == 1 && _isatty(_fileno(stderr));
}

static int64_t joined(DWORD high, DWORD low) {
    return (int64_t)((uint64_t)high << 32 | low);
}

FileFacts facts_of(const char *path) {
    BoughWidePath wide;
    BY_HANDLE_FILE_INFORMATION all;
    if (bough_widen_path(path, &wide) && bough_is_device(&wide))
        return (FileFacts){.kind = FILE_IS_OTHER};
    if (!bough_ask_about(path, &all)) return (FileFacts){0};
    int64_t ticks = joined(all.ftLastWriteTime.dwHighDateTime, all.ftLastWriteTime.dwLowDateTime);
    int64_t number = joined(all.nFileIndexHigh, all.nFileIndexLow);
    char real[BOUGH_PATH_SIZE];
    if (!number && real_path(path, real)) // some servers give none
        for (const char *at = real; *at; at++)
            number = (int64_t)((uint64_t)number * 131 + (uint8_t)*at);
    return (FileFacts){all.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_FOLDER
                                                                       : FILE_IS_PLAIN,
                       all.dwVolumeSerialNumber,
                       number,
                       joined(all.nFileSizeHigh, all.nFileSizeLow),
                       ticks / TICKS_A_SECOND - SECONDS_FROM_1601,
                       ticks % TICKS_A_SECOND * 100};
}

// A file that is kept in a cloud is a reparse point too, but stands for no other name.
bool is_link(const char *path) {
    BoughWidePath wide;
    WIN32_FIND_DATAW item;
    HANDLE search =
        bough_widen_path(path, &wide) ? FindFirstFileW(wide.text, &item) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    return item.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(item.dwReserved0);
}

bool real_path(const char *path, char out[BOUGH_PATH_SIZE]) {
    return bough_final_path(path, out);
}

// A new folder takes its rights from the one above it, and the user's own are private.
bool make_folder(const char *path, bool is_private) {
    (void)is_private;
    BoughWidePath wide;
    if (bough_widen_path(path, &wide) && CreateDirectoryW(wide.text, NULL)) return true;
    DWORD code = GetLastError();
    errno = is_there(path) ? EEXIST : bough_errno_of(code);
    return false;
}

bool visit_folder(const char *path, bool (*visit)(void *context, const char *name), void *context) {
    if (bough_list_names(path, visit, context)) return true;
    errno = bough_errno_of(GetLastError());
    return false;
}

const char *home_folder(void) {
    return getenv("USERPROFILE");
}

bool state_folder(char out[BOUGH_PATH_SIZE], BoughError *error) {
    return bough_folder_in(L"LOCALAPPDATA", out) ||
           bough_fail(error, BOUGH_ERROR_IO, "LOCALAPPDATA names no folder");
}

typedef struct WidePair {
    wchar_t first[BOUGH_PATH_SIZE], second[BOUGH_PATH_SIZE + 2];
} WidePair;

static bool widen_pair(WidePair *pair, const char *first, const char *second) {
    return bough_widen(first, pair->first, BOUGH_PATH_SIZE) &&
           bough_widen(second, pair->second, BOUGH_PATH_SIZE);
}

int compare_names(const char *a, const char *b) {
    WidePair pair;
    int order = widen_pair(&pair, a, b) ? StrCmpLogicalW(pair.first, pair.second) : 0;
    return order ? order : strcmp(a, b);
}

bool contains_in_any_case(const char *text, const char *part) {
    WidePair pair;
    return strstr(text, part) ||
           (widen_pair(&pair, text, part) && StrStrIW(pair.first, pair.second));
}

bool matches_path(const char *pattern, const char *path) {
    WidePair pair;
    if (!widen_pair(&pair, path, pattern)) return false;
    if (PathMatchSpecW(pair.first, pair.second)) return true;
    wmemcpy(pair.second + wcslen(pair.second), L"/*", 3);
    return PathMatchSpecW(pair.first, pair.second);
}
