#include "identify.h"

#include "format_internal.h"

const char *bough_identify(const void *bytes, size_t size, const char *path) {
    const BoughFormat *format = size ? bough_format_of(bytes, size, path, NULL) : NULL;
    return format ? format->name : NULL;
}

bool bough_can_load_as(const char *format) {
    return bough_format_named(format, false, NULL) != NULL;
}
