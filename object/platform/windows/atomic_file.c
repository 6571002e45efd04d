// The bytes go to a temporary file in the same folder, which is flushed and then renamed.
#include "../atomic_file_internal.h"

#include "../../memory.h"
#include "../failure_internal.h"
#include "system_internal.h"

#include <stdio.h>

enum {
    MOST_ATTEMPTS = 1000,
    MOST_WAITS = 40, // for a virus scanner or an indexer to let go of the old file
    WAIT_MS = 25,
    // FileRenameInfoEx, and its flags to replace a file even while others read it.
    RENAME_WITH_FLAGS = 22,
    REPLACE_WHILE_OPEN = 3,
    KEPT_ATTRIBUTES = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM |
                      FILE_ATTRIBUTE_NOT_CONTENT_INDEXED | FILE_ATTRIBUTE_ENCRYPTED,
};

static HANDLE handle_of(const BoughAtomicFile *file) {
    return (HANDLE)file->handle; // NOLINT(performance-no-int-to-ptr)
}

// Who may use the old file, to be freed: NULL if its disk keeps no such list. False without memory.
static bool read_access_list(const BoughWidePath *path, void **list) {
    DWORD size = 0;
    GetFileSecurityW(path->text, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    if (!size) return true;
    if (!(*list = bough_allocate(size, 1))) return SetLastError(ERROR_OUTOFMEMORY), false;
    if (!GetFileSecurityW(path->text, DACL_SECURITY_INFORMATION, *list, size, &size)) {
        bough_free(*list);
        *list = NULL;
    }
    return true;
}

static bool open_temporary(BoughAtomicFile *file, void *access_list, DWORD attributes) {
    size_t folder = (size_t)(bough_path_name(file->path) - file->path), size = folder + 64;
    char *name = bough_allocate(size, 1);
    if (!name) return SetLastError(ERROR_OUTOFMEMORY), false;
    SECURITY_ATTRIBUTES security = {sizeof security, access_list, FALSE};
    BoughWidePath wide;
    for (int i = 0; i < MOST_ATTEMPTS; i++) {
        snprintf(name, size, "%.*s.bough-%lu-%d.tmp", (int)folder, file->path, GetCurrentThreadId(),
                 i);
        if (!bough_widen_path(name, &wide)) break;
        file->handle = (intptr_t)CreateFileW(wide.text, GENERIC_WRITE, BOUGH_SHARE_ALL, &security,
                                             CREATE_NEW, attributes, NULL);
        if (file->handle != -1) {
            file->temporary = name;
            return true;
        }
        if (GetLastError() != ERROR_FILE_EXISTS) break;
    }
    DWORD code = GetLastError();
    bough_free(name);
    return SetLastError(code), false;
}

static bool open_directly(BoughAtomicFile *file, const BoughWidePath *path) {
    file->handle = (intptr_t)CreateFileW(path->text, GENERIC_WRITE, BOUGH_SHARE_ALL, NULL,
                                         OPEN_EXISTING, 0, NULL);
    return file->handle != -1;
}

bool bough_atomic_open(BoughAtomicFile *file, const char *path, BoughError *error) {
    *file = (BoughAtomicFile){.handle = -1};
    BoughWidePath wide;
    if (!bough_widen_path(path, &wide)) return bough_fail_system(error, "cannot write", path);
    file->direct = bough_is_device(&wide);
    char real[BOUGH_PATH_SIZE];
    bool exists = bough_final_path(path, real) && bough_widen_path(real, &wide);
    DWORD old = exists ? GetFileAttributesW(wide.text) : 0;
    if (old & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) {
        bough_fail(error, BOUGH_ERROR_IO, "cannot write: %s",
                   strerror(old & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES));
        return bough_error_in_file(error, path);
    }
    file->path = bough_copy_text(exists ? real : path);
    if (!file->path) return bough_fail_memory(error);
    void *access_list = NULL;
    bool ok = (file->direct ? open_directly(file, &wide)
                            : (!exists || read_access_list(&wide, &access_list)) &&
                                  open_temporary(file, access_list, old & KEPT_ATTRIBUTES)) ||
              bough_fail_system(error, "cannot write", path);
    bough_free(access_list);
    return ok;
}

bool bough_atomic_write(BoughAtomicFile *file, const void *bytes, size_t size, BoughError *error) {
    return bough_write_handle(handle_of(file), bytes, size) ||
           bough_fail_system(error, "cannot write", file->path);
}

bool bough_atomic_sync(BoughAtomicFile *file, BoughError *error) {
    if (file->direct) return true;
    bool ok =
        FlushFileBuffers(handle_of(file)) || bough_fail_system(error, "cannot write", file->path);
    CloseHandle(handle_of(file));
    file->handle = -1;
    return ok;
}

// Only NTFS can, and only since Windows 10.
static bool replace_while_open(const BoughWidePath *from, const BoughWidePath *to) {
    union {
        FILE_RENAME_INFO info;
        char room[sizeof(FILE_RENAME_INFO) + sizeof *to];
    } rename = {0};
    size_t size = wcslen(to->text) * sizeof *to->text;
    memcpy(rename.room, &(DWORD){REPLACE_WHILE_OPEN}, sizeof(DWORD));
    rename.info.FileNameLength = (DWORD)size;
    memcpy(rename.room + offsetof(FILE_RENAME_INFO, FileName), to->text, size);
    HANDLE file = CreateFileW(from->text, DELETE, BOUGH_SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool ok = SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS,
                                         &rename, sizeof rename);
    CloseHandle(file);
    return ok;
}

static bool replace(const BoughWidePath *from, const BoughWidePath *to) {
    for (int waits = 0;; waits++) {
        if (MoveFileExW(from->text, to->text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        DWORD code = GetLastError();
        if (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION) return false;
        if (replace_while_open(from, to)) return true;
        if (waits == MOST_WAITS) return SetLastError(ERROR_SHARING_VIOLATION), false;
        Sleep(WAIT_MS);
    }
}

bool bough_atomic_commit(BoughAtomicFile *file, BoughError *error) {
    if (!file->temporary) return true; // it was written directly
    BoughWidePath from, to;
    if (!bough_widen_path(file->temporary, &from) || !bough_widen_path(file->path, &to) ||
        !replace(&from, &to))
        return bough_fail_system(error, "cannot replace", file->path);
    bough_free(file->temporary);
    file->temporary = NULL;
    return true;
}

void bough_atomic_close(BoughAtomicFile *file) {
    BoughWidePath wide;
    if (file->path && file->handle != -1) CloseHandle(handle_of(file));
    if (file->temporary && bough_widen_path(file->temporary, &wide)) DeleteFileW(wide.text);
    bough_free(file->temporary);
    bough_free(file->path);
    *file = (BoughAtomicFile){0};
}
