// Windows' own header, and UTF-8 to and from its wide text. It is inline, so that the programs can
// use it.
#pragma once

#include "../path_internal.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <wchar.h>

#define BOUGH_LONG_PREFIX L"\\\\?\\"
#define BOUGH_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct BoughWidePath {
    wchar_t text[BOUGH_PATH_SIZE + 8];
} BoughWidePath;

// All of these that fail leave the cause in GetLastError.

static inline bool bough_widen(const char *text, wchar_t *wide, size_t room) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, (int)room) > 0;
}

static inline bool bough_narrow(const wchar_t *wide, char *text, size_t room) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)room, NULL, NULL) > 0;
}

// As a whole path, with the prefix that lifts the limit of 260 characters. A device, such as "NUL"
// or "COM1", becomes "\\.\NUL".
static inline bool bough_widen_path(const char *path, BoughWidePath *wide) {
    wchar_t given[BOUGH_PATH_SIZE], *whole = wide->text + 6;
    if (!*path) return SetLastError(ERROR_FILE_NOT_FOUND), false;
    if (!bough_widen(path, given, BOUGH_PATH_SIZE)) return false;
    DWORD length = GetFullPathNameW(given, BOUGH_PATH_SIZE, whole, NULL);
    if (length >= BOUGH_PATH_SIZE) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (!length || length >= BOUGH_PATH_SIZE) return false;
    bool has_prefix = !wcsncmp(whole, BOUGH_LONG_PREFIX, 4) || !wcsncmp(whole, L"\\\\.\\", 4);
    bool is_share = !has_prefix && whole[0] == L'\\';
    const wchar_t *prefix = has_prefix ? L""
                            : is_share ? BOUGH_LONG_PREFIX "UNC"
                                       : BOUGH_LONG_PREFIX;
    wmemmove(wide->text + wcslen(prefix), whole + is_share, length + 1 - is_share);
    wmemcpy(wide->text, prefix, wcslen(prefix));
    return true;
}

static inline bool bough_is_device(const BoughWidePath *path) {
    return path->text[2] == L'.';
}

// Without that prefix, and with forward slashes.
static inline bool bough_narrow_path(const wchar_t *wide, char path[BOUGH_PATH_SIZE]) {
    bool is_share = !wcsncmp(wide, BOUGH_LONG_PREFIX "UNC\\", 8);
    wide += is_share ? 6 : !wcsncmp(wide, BOUGH_LONG_PREFIX, 4) ? 4 : 0;
    if (!bough_narrow(wide, path, BOUGH_PATH_SIZE)) return false;
    if (is_share) path[0] = '/';
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    return true;
}

// A handle for asking about a file or a folder, which keeps nobody from it.
static inline HANDLE bough_open_to_ask(const char *path) {
    BoughWidePath wide;
    if (!bough_widen_path(path, &wide)) return INVALID_HANDLE_VALUE;
    if (bough_is_device(&wide)) return SetLastError(ERROR_INVALID_NAME), INVALID_HANDLE_VALUE;
    return CreateFileW(wide.text, 0, BOUGH_SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static inline bool bough_ask_about(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE file = bough_open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool ok = GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return ok;
}

// With no links, and spelt as the disk has it. Some virtual drives cannot say, and have no links.
static inline bool bough_final_path(const char *path, char out[BOUGH_PATH_SIZE]) {
    HANDLE file = bough_open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) return false;
    BoughWidePath wide;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, BOUGH_PATH_SIZE, 0);
    CloseHandle(file);
    if (!((length && length < BOUGH_PATH_SIZE) || bough_widen_path(path, &wide)) ||
        !bough_narrow_path(wide.text, out))
        return false;
    size_t size = strlen(out), root = bough_path_root(out);
    if (size > root && out[size - 1] == '/') out[size - 1] = '\0';
    if (size == root && out[size - 1] != '/' && size + 1 < BOUGH_PATH_SIZE)
        memcpy(out + size, "/", 2);
    return true;
}

// Until `visit` returns false. An empty drive has no names at all, not even ".".
static inline bool bough_list_names(const char *folder,
                                    bool (*visit)(void *context, const char *name), void *context) {
    BoughWidePath wide;
    if (!bough_widen_path(folder, &wide)) return false;
    size_t length = wcslen(wide.text);
    if (length >= BOUGH_PATH_SIZE) return SetLastError(ERROR_FILENAME_EXCED_RANGE), false;
    wmemcpy(wide.text + length - (wide.text[length - 1] == L'\\'), L"\\*", 3);
    WIN32_FIND_DATAW item;
    HANDLE search =
        FindFirstFileExW(wide.text, FindExInfoBasic, &item, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND;
    char name[3 * MAX_PATH];
    while ((!bough_narrow(item.cFileName, name, sizeof name) || visit(context, name)) &&
           FindNextFileW(search, &item))
        continue;
    FindClose(search);
    return true;
}

static inline bool bough_folder_in(const wchar_t *variable, char folder[BOUGH_PATH_SIZE]) {
    wchar_t wide[BOUGH_PATH_SIZE];
    DWORD length = GetEnvironmentVariableW(variable, wide, BOUGH_PATH_SIZE);
    return length && length < BOUGH_PATH_SIZE && bough_narrow_path(wide, folder);
}

// The C library's number for one of Windows' errors, so that messages read the same everywhere. It
// is EIO if there is none.
static inline int bough_errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NO_UNICODE_TRANSLATION: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    default: return EIO;
    }
}

static inline bool bough_write_handle(HANDLE file, const void *bytes, size_t size) {
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count)
        if (!WriteFile(file, (const char *)bytes + done,
                       (DWORD)(size - done < 1 << 24 ? size - done : 1 << 24), &count, NULL))
            return false;
    return true;
}
