// Errors. A call that can fail takes a caller-owned BoughError last, which may be NULL, and
// returns false or NULL. It then has changed and leaked nothing. Success leaves the error alone.
#pragma once

#include "api.h"

BOUGH_BEGIN_API

typedef enum BoughErrorKind {
    BOUGH_ERROR_NONE,
    BOUGH_ERROR_MEMORY,
    BOUGH_ERROR_ARGUMENT,    // the call asks for something impossible
    BOUGH_ERROR_INVALID,     // a file or an object breaks a rule
    BOUGH_ERROR_UNSUPPORTED, // well formed, but beyond this program
    BOUGH_ERROR_LIMIT,
    BOUGH_ERROR_IO,
    BOUGH_ERROR_CANCELLED,
} BoughErrorKind;

// Every string is UTF-8 without control characters, so it is safe to print.
typedef struct BoughError {
    BoughErrorKind kind;
    uint32_t line, column; // from 1; 0 if unknown
    int64_t offset;        // in bytes; -1 if unknown
    char file[512];
    char object[256]; // such as "Mesh 'lift'"
    char cause[1024];
    char message[1920]; // all of the above on one line
} BoughError;

// Why this thread's latest call failed, if that call takes no error or was given NULL. Like errno,
// read it straight after the failure: it is never cleared, and a call that succeeds may change it.
// Never NULL, and lasts as long as the thread.
BoughError *bough_last_error(void);

// Starts a new error with this cause. Returns false, for `return bough_fail(...)`.
bool bough_fail(BoughError *error, BoughErrorKind kind, const char *format, ...) BOUGH_PRINTF(3, 4);
bool bough_fail_memory(BoughError *error);

// Each adds a part of the place, unless the error has that part already, and returns false.
bool bough_error_in_file(BoughError *error, const char *file);
bool bough_error_at_line(BoughError *error, size_t line, size_t column);
bool bough_error_at_offset(BoughError *error, uint64_t offset);
bool bough_error_in_object(BoughError *error, const void *object);
// Like bough_error_in_object, for what is not an object yet, such as "accessor 3".
bool bough_error_in_part(BoughError *error, const char *format, ...) BOUGH_PRINTF(2, 3);

BOUGH_END_API
