#include "../library_internal.h"

#include "system_internal.h"
#include "words_internal.h"

// With no dialog if it fails. The current folder, which may be a stranger's, is never searched.
static BoughLibrary *load(const wchar_t *name, DWORD flags, const char **reason) {
    static _Thread_local char words[BOUGH_WORDS_SIZE];
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE library =
        name ? LoadLibraryExW(name, NULL, flags | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS) : NULL;
    if (!library) {
        bough_spell_failure(name ? GetLastError() : ERROR_INVALID_NAME, words);
        *reason = words;
    }
    SetThreadErrorMode(mode, NULL);
    return (BoughLibrary *)library;
}

BoughLibrary *bough_library_open(const char *path, const char **reason) {
    BoughWidePath wide;
    return load(bough_widen_path(path, &wide) ? wide.text : NULL, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR,
                reason);
}

BoughLibrary *bough_library_find(const char *name, const char **reason) {
    wchar_t wide[MAX_PATH];
    return load(bough_widen(name, wide, MAX_PATH) ? wide : NULL, 0, reason);
}

void *bough_library_symbol(BoughLibrary *library, const char *name) {
    FARPROC function = GetProcAddress((HMODULE)library, name);
    void *address;
    return *(void **)memcpy(&address, &function, sizeof address);
}
