#include "../failure_internal.h"

#include "system_internal.h"
#include "words_internal.h"

BoughSystemFailure bough_system_failure(void) {
    return bough_errno_of(GetLastError()) == ENOENT ? BOUGH_SYSTEM_MISSING : BOUGH_SYSTEM_OTHER;
}

void bough_set_system_failure(BoughSystemFailure failure) {
    SetLastError(failure == BOUGH_SYSTEM_MISSING ? ERROR_FILE_NOT_FOUND : ERROR_IO_DEVICE);
    errno = bough_errno_of(GetLastError());
}

void bough_spell_failure(unsigned long code, char words[BOUGH_WORDS_SIZE]) {
    wchar_t wide[BOUGH_WORDS_SIZE / 3];
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD length = FormatMessageW(flags, NULL, code, 0, wide, BOUGH_COUNT_OF(wide), NULL);
    while (length && wcschr(L". ", wide[length - 1])) wide[--length] = L'\0';
    if (!length || !bough_narrow(wide, words, BOUGH_WORDS_SIZE))
        snprintf(words, BOUGH_WORDS_SIZE, "Windows' error %lu", code);
}

bool bough_fail_system(BoughError *error, const char *action, const char *path) {
    char words[BOUGH_WORDS_SIZE];
    DWORD code = GetLastError();
    int number = bough_errno_of(code);
    if (number == EIO) bough_spell_failure(code, words);
    bough_fail(error, number == ENOMEM ? BOUGH_ERROR_MEMORY : BOUGH_ERROR_IO, "%s: %s", action,
               number == EIO ? words : strerror(number));
    bough_error_in_file(error, path);
    SetLastError(code);
    return false;
}
