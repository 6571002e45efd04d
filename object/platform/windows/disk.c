#include "../disk_internal.h"

#include "../../containers/dictionary_internal.h"
#include "../../memory.h"
#include "system_internal.h"

static HANDLE handle_of(const BoughDiskFile *file) {
    return (HANDLE)file->handle; // NOLINT(performance-no-int-to-ptr)
}

static bool fail_as(const char *kind, BoughError *error) {
    SetLastError(ERROR_ACCESS_DENIED);
    return bough_fail(error, BOUGH_ERROR_IO, "this is a %s, not a file", kind);
}

bool bough_disk_open(BoughDiskFile *file, const char *path, bool allow_pipe, BoughError *error) {
    BoughWidePath wide;
    if (!bough_widen_path(path, &wide)) return bough_fail_system(error, "cannot open", NULL);
    // Opening a device can itself do things.
    if (bough_is_device(&wide) && !(allow_pipe && !_wcsnicmp(wide.text + 4, L"pipe\\", 5)))
        return fail_as("device, pipe or socket", error);
    HANDLE handle = CreateFileW(wide.text, GENERIC_READ, BOUGH_SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) return bough_fail_system(error, "cannot open", NULL);
    DWORD type = GetFileType(handle);
    BY_HANDLE_FILE_INFORMATION facts = {0};
    bool is_pipe = allow_pipe && type == FILE_TYPE_PIPE;
    bool ok = is_pipe ||
              ((type == FILE_TYPE_DISK || fail_as("device, pipe or socket", error)) &&
               (GetFileInformationByHandle(handle, &facts) ||
                bough_fail_system(error, "cannot open", NULL)) &&
               (!(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) || fail_as("folder", error)));
    if (ok)
        *file = (BoughDiskFile){(intptr_t)handle,
                                (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow, is_pipe};
    else
        CloseHandle(handle);
    return ok;
}

ptrdiff_t bough_disk_read(const BoughDiskFile *file, uint64_t offset, void *buffer, size_t size) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    if (ReadFile(handle_of(file), buffer, (DWORD)(size < 1 << 30 ? size : 1 << 30), &count,
                 file->is_pipe ? NULL : &place))
        return count;
    return GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE ? 0 : -1;
}

void bough_disk_close(const BoughDiskFile *file) {
    CloseHandle(handle_of(file));
}

size_t bough_disk_stamp(const char *path) {
    BY_HANDLE_FILE_INFORMATION all;
    if (!bough_ask_about(path, &all)) return 0;
    const DWORD facts[] = {all.nFileIndexHigh,
                           all.nFileIndexLow,
                           all.nFileSizeHigh,
                           all.nFileSizeLow,
                           all.ftLastWriteTime.dwHighDateTime,
                           all.ftLastWriteTime.dwLowDateTime};
    return (size_t)bough_hash_bytes(facts, sizeof facts) | 1;
}

bool bough_disk_can_read(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (bough_ask_about(path, &facts)) return true;
    errno = bough_errno_of(GetLastError());
    return false;
}

bool bough_disk_real_path(const char *path, char out[BOUGH_PATH_SIZE]) {
    return bough_final_path(path, out);
}

typedef struct Listing {
    void (*add)(void *context, const char *name);
    void *context;
} Listing;

static bool add_name(void *context, const char *name) {
    const Listing *listing = context;
    listing->add(listing->context, name);
    return true;
}

void bough_disk_list(const char *folder, void (*add)(void *context, const char *name),
                     void *context) {
    bough_list_names(folder, add_name, &(Listing){add, context});
}

// A new folder takes its rights from the one above it, and the user's own are private.
bool bough_make_folders_of(const char *path, BoughError *error) {
    char *folder = bough_copy_text(path);
    if (!folder) return bough_fail_memory(error);
    bool ok = true;
    for (char *slash = folder + bough_path_root(folder);
         ok && (slash = strpbrk(slash, BOUGH_SLASHES)); *slash++ = '/') {
        *slash = '\0';
        BoughWidePath wide;
        ok = bough_disk_can_read(folder) ||
             (bough_widen_path(folder, &wide) && CreateDirectoryW(wide.text, NULL)) ||
             GetLastError() == ERROR_ALREADY_EXISTS ||
             bough_fail_system(error, "cannot make the folder", folder);
    }
    bough_free(folder);
    return ok;
}

FILE *bough_disk_create_stream(const char *path) {
    BoughWidePath wide;
    return bough_widen_path(path, &wide) ? _wfopen(wide.text, L"wbN") : NULL;
}
