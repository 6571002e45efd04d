#include "error.h"

#include "object.h"
#include "text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static bool compose_message(BoughError *error) {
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
    return false;
}

BOUGH_PRINTF(3, 0)
static void format_printable(char *out, size_t size, const char *format, va_list arguments) {
    char raw[2048];
    vsnprintf(raw, sizeof raw, format, arguments);
    bough_printable(out, size, raw);
}

bool bough_fail(BoughError *error, BoughErrorKind kind, const char *format, ...) {
    if (!error) return false;
    va_list arguments;
    va_start(arguments, format);
    format_printable(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    error->kind = kind;
    error->line = error->column = 0;
    error->offset = -1;
    error->file[0] = error->object[0] = '\0';
    return compose_message(error);
}

bool bough_fail_memory(BoughError *error) {
    return bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory");
}

bool bough_error_in_file(BoughError *error, const char *file) {
    if (!error || !file || error->file[0]) return false;
    bough_printable(error->file, sizeof error->file, file);
    return compose_message(error);
}

bool bough_error_at_line(BoughError *error, size_t line, size_t column) {
    if (!error || error->line) return false;
    error->line = (uint32_t)line;
    error->column = (uint32_t)column;
    return compose_message(error);
}

bool bough_error_at_offset(BoughError *error, uint64_t offset) {
    if (!error || error->offset >= 0) return false;
    error->offset = (int64_t)offset;
    return compose_message(error);
}

bool bough_error_in_part(BoughError *error, const char *format, ...) {
    if (!error || error->object[0]) return false;
    va_list arguments;
    va_start(arguments, format);
    format_printable(error->object, sizeof error->object, format, arguments);
    va_end(arguments);
    return compose_message(error);
}

bool bough_error_in_object(BoughError *error, const void *object) {
    const char *type = bough_type_name(bough_type_of(object)), *name = bough_name(object);
    if (!*name) return bough_error_in_part(error, "%s", type);
    return bough_error_in_part(error, "%s '%s'", type, name);
}
