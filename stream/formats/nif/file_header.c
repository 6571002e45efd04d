// Reads a NIF file's header, and knows what each version's has.
#include "file_internal.h"

#include "../../../object/platform/search_internal.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    LONGEST_HEADING = 128,
    LAST_BETHESDA_VERSION = 100,
};

uint32_t bough_nif_version_in(const NifValue *heading) {
    size_t start = heading->count;
    while (start && (isdigit(heading->bytes[start - 1]) || heading->bytes[start - 1] == '.'))
        start--;
    const uint8_t *text = heading->bytes + start;
    size_t length = heading->count - start;
    if (length == 4 && !memcmp(text, "3.03", 4)) return NIF_VERSION(3, 0, 3, 0);
    uint32_t parts[4] = {0}, part = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '.') parts[part] = 10 * parts[part] + (uint32_t)(text[i] - '0');
        if (parts[part] > 255 || (text[i] == '.' && ++part == 4)) return 0;
    }
    return NIF_VERSION(parts[0], parts[1], parts[2], parts[3]);
}

bool bough_nif_check_version(NifFile *file) {
    char text[16];
    if (file->version < NIF_VERSION(3, 0, 0, 0) || file->version >= NIF_VERSION(20, 7, 0, 0))
        return bough_fail(file->error, BOUGH_ERROR_UNSUPPORTED,
                          "its version is %s ('%.*s'); Bough reads 3.0 to 20.6",
                          bough_nif_version_text(file->version, text), (int)file->heading.count,
                          (const char *)file->heading.bytes);
    return file->bethesda_version <= LAST_BETHESDA_VERSION ||
           bough_fail(file->error, BOUGH_ERROR_UNSUPPORTED,
                      "its Bethesda version is %" PRIu32 ", as in Fallout 4 and later, whose "
                      "blocks are laid out otherwise; Bough reads up to %d, Skyrim Special Edition",
                      file->bethesda_version, LAST_BETHESDA_VERSION);
}

bool bough_nif_has_bethesda_header(const NifFile *file) {
    uint32_t version = file->version;
    if (version == NIF_VERSION(10, 0, 1, 2)) return true;
    return file->user_version >= 3 &&
           (version == NIF_VERSION(20, 0, 0, 5) || version == NIF_VERSION(20, 2, 0, 7) ||
            (version >= NIF_VERSION(10, 1, 0, 0) && version <= NIF_VERSION(20, 0, 0, 4) &&
             file->user_version <= 11));
}

static bool take_line(NifFile *file, size_t longest, NifValue *line) {
    size_t left = file->end - file->at;
    const uint8_t *start = file->bytes + file->at;
    const uint8_t *end = memchr(start, '\n', left < longest ? left : longest);
    if (!end) return false;
    *line = (NifValue){.bytes = start, .count = (size_t)(end - start), .stride = 1};
    file->at += line->count + 1;
    return true;
}

static bool read_version(NifFile *file) {
    if (!take_line(file, LONGEST_HEADING, &file->heading) ||
        !bough_find_bytes(file->bytes, file->heading.count, " File Format", 12))
        return bough_fail(file->error, BOUGH_ERROR_INVALID,
                          "a NIF file starts with a line such as 'Gamebryo File Format, ...'");
    file->version = bough_nif_version_in(&file->heading);
    if (!file->version || file->version > NIF_LAST_WITH_NOTICES) {
        if (!bough_nif_take_number(file, 4, &file->version)) return false;
        if (file->version >> 24 == 3 && file->version <= NIF_LAST_WITH_NOTICES)
            return bough_fail(file->error, BOUGH_ERROR_INVALID,
                              "its first line and its version number disagree");
        return bough_nif_check_version(file);
    }
    if (!bough_nif_check_version(file)) return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(file->credits); i++)
        if (!take_line(file, SIZE_MAX, &file->credits[i]))
            return bough_fail(file->error, BOUGH_ERROR_INVALID,
                              "it is cut short or damaged: three lines should follow the first");
    return true;
}

static bool read_bethesda_header(NifFile *file) {
    if (!bough_nif_take_number(file, 4, &file->bethesda_version) || !bough_nif_check_version(file))
        return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(file->credits); i++)
        if (!bough_nif_take_counted(file, 1, 1, &file->credits[i])) return false;
    return true;
}

bool bough_nif_take_type_name(NifFile *file, NifValue *name) {
    uint32_t length;
    if (!bough_nif_take_number(file, 4, &length)) return false;
    if (length && length <= NIF_LONGEST_TYPE_NAME) return bough_nif_take(file, length, 1, name);
    bough_fail(file->error, BOUGH_ERROR_INVALID, "a type's name cannot have %" PRIu32 " letters",
               length);
    return false;
}

static bool read_table(NifFile *file, NifTable *table, uint32_t count) {
    if (!bough_nif_could_hold(file, count, 4) ||
        !bough_read_charge_bytes(file->context, (uint64_t)count * sizeof(NifValue)))
        return false;
    while (table->texts.count < count) {
        NifValue text;
        if (!(table == &file->strings ? bough_nif_take_counted(file, 4, 1, &text)
                                      : bough_nif_take_type_name(file, &text)))
            return false;
        if (!BOUGH_PUSH(table->texts, text)) return bough_fail_memory(file->error);
    }
    return true;
}

static bool read_types(NifFile *file, NifValue *types) {
    uint32_t count;
    return bough_nif_take_number(file, 2, &count) && read_table(file, &file->type_names, count) &&
           bough_nif_take(file, file->block_count, 2, types);
}

static bool read_strings(NifFile *file) {
    uint32_t count;
    return bough_nif_take_number(file, 4, &count) &&
           bough_nif_take_number(file, 4, &file->longest_string) &&
           read_table(file, &file->strings, count);
}

bool bough_nif_read_header(NifFile *file, NifValue *types, NifValue *sizes) {
    if (!read_version(file)) return false;
    uint32_t version = file->version, count;
    file->byte_order = 1;
    if (version <= NIF_LAST_WITH_NOTICES) return true;
    if (version >= NIF_FIRST_WITH_BYTE_ORDER && !bough_nif_take_number(file, 1, &file->byte_order))
        return false;
    if (!file->byte_order)
        return bough_fail(file->error, BOUGH_ERROR_UNSUPPORTED,
                          "it is big-endian, as made for consoles; use the PC's copy");
    if ((version >= NIF_FIRST_WITH_USER && !bough_nif_take_number(file, 4, &file->user_version)) ||
        !bough_nif_take_number(file, 4, &count) || !bough_nif_could_hold(file, count, 2))
        return false;
    file->block_count = count;
    return (!bough_nif_has_bethesda_header(file) || read_bethesda_header(file)) &&
           (version < NIF_FIRST_WITH_TYPES || read_types(file, types)) &&
           (version < NIF_FIRST_WITH_SIZES || bough_nif_take(file, count, 4, sizes)) &&
           (version < NIF_FIRST_WITH_STRINGS || read_strings(file)) &&
           (version < NIF_FIRST_WITH_GROUPS || bough_nif_take_counted(file, 4, 4, &file->groups));
}
