#include "error.h"

#include "object.h"
#include "text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

// Most failures that land here are probes that nobody reads, so its message is composed on demand.
static _Thread_local BoughError last;

static void compose_message(BoughError *error) {
    char place[48] = "";
    const char *gap = error->file[0] ? ": " : "";
    if (error->line && error->column)
        snprintf(place, sizeof place, "%s%u:%u: ", *gap ? ":" : "", error->line, error->column);
    else if (error->line)
        snprintf(place, sizeof place, "%s%u: ", *gap ? ":" : "line ", error->line);
    else if (error->offset >= 0)
        snprintf(place, sizeof place, "%sbyte %" PRId64 ": ", gap, error->offset);
    else
        snprintf(place, sizeof place, "%s", gap);
    snprintf(error->message, sizeof error->message, "%s%s%s%s%s", error->file, place, error->object,
             error->object[0] ? ": " : "", error->cause);
}

BoughError *bough_last_error(void) {
    if (last.kind != BOUGH_ERROR_NONE) compose_message(&last);
    return &last;
}

static BoughError *or_last(BoughError *error) {
    return error ? error : &last;
}

static bool finish(BoughError *error) {
    if (error) compose_message(error);
    return false;
}

BOUGH_PRINTF(3, 0)
static void format_printable(char *out, size_t size, const char *format, va_list arguments) {
    char raw[2048];
    vsnprintf(raw, sizeof raw, format, arguments);
    bough_printable(out, size, raw);
}

bool bough_fail(BoughError *error, BoughErrorKind kind, const char *format, ...) {
    BoughError *into = or_last(error);
    va_list arguments;
    va_start(arguments, format);
    format_printable(into->cause, sizeof into->cause, format, arguments);
    va_end(arguments);
    into->kind = kind;
    into->line = into->column = 0;
    into->offset = -1;
    into->file[0] = into->object[0] = '\0';
    return finish(error);
}

bool bough_fail_memory(BoughError *error) {
    return bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory");
}

bool bough_error_in_file(BoughError *error, const char *file) {
    BoughError *into = or_last(error);
    if (!file || into->file[0]) return false;
    bough_printable(into->file, sizeof into->file, file);
    return finish(error);
}

bool bough_error_at_line(BoughError *error, size_t line, size_t column) {
    BoughError *into = or_last(error);
    if (into->line) return false;
    into->line = (uint32_t)line;
    into->column = (uint32_t)column;
    return finish(error);
}

bool bough_error_at_offset(BoughError *error, uint64_t offset) {
    BoughError *into = or_last(error);
    if (into->offset >= 0) return false;
    into->offset = (int64_t)offset;
    return finish(error);
}

bool bough_error_in_part(BoughError *error, const char *format, ...) {
    BoughError *into = or_last(error);
    if (into->object[0]) return false;
    va_list arguments;
    va_start(arguments, format);
    format_printable(into->object, sizeof into->object, format, arguments);
    va_end(arguments);
    return finish(error);
}

bool bough_error_in_object(BoughError *error, const void *object) {
    const char *type = bough_type_name(bough_type_of(object)), *name = bough_name(object);
    if (!*name) return bough_error_in_part(error, "%s", type);
    return bough_error_in_part(error, "%s '%s'", type, name);
}
