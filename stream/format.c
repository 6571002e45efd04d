// The table of formats.
#include "format_internal.h"

#include <stdio.h>
#include <string.h>

static BoughFormat *formats; // by certainty, then by name, whatever the order of linking

void bough_format_register(BoughFormat *format) {
    BoughFormat **at = &formats;
    while (*at && ((*at)->certainty == format->certainty ? strcmp((*at)->name, format->name) < 0
                                                         : (*at)->certainty < format->certainty))
        at = &(*at)->next;
    format->next = *at;
    *at = format;
}

static bool can(const BoughFormat *format, bool write) {
    return write ? format->write != NULL : format->read != NULL;
}

static bool has_suffix(const BoughFormat *format, const char *suffix) {
    for (const char *const *each = format->suffixes; each && *each; each++)
        if (strcasecmp(*each, suffix) == 0) return true;
    return false;
}

static const char *list_suffixes(char *out, size_t size, bool write) {
    out[0] = '\0';
    for (const BoughFormat *format = formats; format; format = format->next) {
        if (!can(format, write) || format->certainty == BOUGH_AS_LAST_RESORT) continue;
        for (const char *const *each = format->suffixes; each && *each; each++) {
            size_t used = strlen(out);
            snprintf(out + used, size - used, "%s.%s", used ? ", " : "", *each);
        }
    }
    return out;
}

const BoughFormat *bough_format_named(const char *name, bool to_write, BoughError *error) {
    name += *name == '.';
    for (const BoughFormat *format = formats; format; format = format->next)
        if (can(format, to_write) && (!strcasecmp(format->name, name) || has_suffix(format, name)))
            return format;
    char all[256];
    bough_fail(error, BOUGH_ERROR_ARGUMENT, "cannot %s the format '%s'; choose from %s",
               to_write ? "write" : "read", name, list_suffixes(all, sizeof all, to_write));
    return NULL;
}

bool bough_can_save_as(const char *format, BoughError *error) {
    return bough_format_named(format, true, error) != NULL;
}

const BoughFormat *bough_format_of(const uint8_t *bytes, size_t size, const char *path,
                                   BoughError *error) {
    const char *suffix = path ? bough_path_suffix(path) : "";
    const BoughFormat *by_suffix = NULL;
    for (const BoughFormat *format = formats; format; format = format->next) {
        if (!format->read) continue;
        if (by_suffix && format->certainty == BOUGH_AS_LAST_RESORT) break;
        if (format->recognise && format->recognise(bytes, size, suffix)) return format;
        if (!by_suffix && has_suffix(format, suffix)) by_suffix = format;
    }
    char all[256];
    if (!by_suffix)
        bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "this is not a scene in a known format (%s)",
                   list_suffixes(all, sizeof all, false));
    return by_suffix;
}
