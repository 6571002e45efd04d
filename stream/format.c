// The table of formats.
#include "format_internal.h"

#include "../object/assert_internal.h"
#include "../object/text/string_internal.h"

#include <stdio.h>
#include <string.h>

static BoughFormat *formats; // sorted, so that the order of linking does not show

static bool comes_before(const BoughFormat *a, const BoughFormat *b) {
    if (a->certainty != b->certainty) return a->certainty < b->certainty;
    return a->built_in != b->built_in ? b->built_in : strcmp(a->name, b->name) < 0;
}

void bough_format_register(BoughFormat *format) {
    BOUGH_ASSERT(format->name && *format->name, "a format has a name");
    for (const char *const *each = format->suffixes; each && *each; each++)
        BOUGH_ASSERT(!strpbrk(*each, ".ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
                     "a suffix is in lower case, without the dot");
    for (const BoughFormat *each = formats; each; each = each->next)
        if (each == format) return;
    BoughFormat **at = &formats;
    while (*at && comes_before(*at, format)) at = &(*at)->next;
    format->next = *at;
    *at = format;
}

static bool can(const BoughFormat *format, bool write) {
    return write ? format->write != NULL : format->read != NULL;
}

static bool has_suffix(const BoughFormat *format, const char *suffix) {
    for (const char *const *each = format->suffixes; each && *each; each++)
        if (bough_casecmp(*each, suffix) == 0) return true;
    return false;
}

// A name or suffix stays a program's own when Bough comes to use it too. `first` may be NULL.
static const BoughFormat *preferred(const BoughFormat *first, const BoughFormat *second) {
    return !first || (first->built_in && !second->built_in) ? second : first;
}

static bool is_listed(const char *list, const char *suffix) {
    size_t length = strlen(suffix);
    for (; (list = strchr(list, '.')); list++)
        if (strncmp(list + 1, suffix, length) == 0 &&
            (!list[length + 1] || list[length + 1] == ','))
            return true;
    return false;
}

static void add_suffixes(char *out, size_t size, bool write, bool built_in) {
    for (const BoughFormat *format = formats; format; format = format->next) {
        if (format->built_in != built_in || !can(format, write)) continue;
        for (const char *const *each = format->suffixes; each && *each; each++) {
            size_t used = strlen(out);
            if (!is_listed(out, *each))
                snprintf(out + used, size - used, "%s.%s", used ? ", " : "", *each);
        }
    }
}

static const char *list_suffixes(char *out, size_t size, bool write) {
    out[0] = '\0';
    add_suffixes(out, size, write, true);
    add_suffixes(out, size, write, false);
    return out;
}

const BoughFormat *bough_format_named(const char *name, bool to_write, BoughError *error) {
    name += *name == '.';
    const BoughFormat *found = NULL;
    for (const BoughFormat *format = formats; format; format = format->next)
        if (can(format, to_write) &&
            (!bough_casecmp(format->name, name) || has_suffix(format, name)))
            found = preferred(found, format);
    if (found) return found;
    char all[768];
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
        if (has_suffix(format, suffix)) by_suffix = preferred(by_suffix, format);
    }
    char all[768];
    if (!by_suffix)
        bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "this is not a scene in a known format (%s)",
                   list_suffixes(all, sizeof all, false));
    return by_suffix;
}
