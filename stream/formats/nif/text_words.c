// Cuts the text of a file's blocks into words, and reads numbers, text and bytes from them.
#include "../../../object/text.h"
#include "half_internal.h"
#include "text_internal.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_NUMBER = 63
};

static bool is_bracket(char c) {
    return c == '[' || c == ']' || c == '{' || c == '}';
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r';
}

static void skip_blanks(NifScanner *scanner) {
    for (bool in_comment = false; scanner->at < scanner->end; scanner->at++) {
        char c = *scanner->at;
        in_comment = c == '#' || (in_comment && !ends_line(c));
        if (!in_comment && c != ' ' && c != '\t' && !ends_line(c)) return;
        if (c == '\n' || (c == '\r' && (scanner->at + 1 == scanner->end || scanner->at[1] != '\n')))
            scanner->line++, scanner->line_start = scanner->at + 1;
    }
}

void bough_nif_next_word(NifScanner *scanner) {
    skip_blanks(scanner);
    const char *at = scanner->word = scanner->at;
    bool is_whole = at < scanner->end && is_bracket(*at);
    at += is_whole;
    for (bool quoted = false; !is_whole && at < scanner->end && !ends_line(*at); at++) {
        if (!quoted && (*at == ' ' || *at == '\t' || *at == '#' || is_bracket(*at))) break;
        quoted ^= *at == '"';
        is_whole = !quoted && *at == ':';
    }
    scanner->length = (size_t)(at - scanner->word);
    scanner->at = at;
}

NifScanner bough_nif_scanner(NifFile *file, const uint8_t *text, size_t size) {
    const char *start =
        (const char *)text + (size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0);
    NifScanner scanner = {.file = file,
                          .at = start,
                          .end = (const char *)text + size,
                          .line_start = start,
                          .line = 1};
    bough_nif_next_word(&scanner);
    return scanner;
}

bool bough_nif_accept(NifScanner *scanner, const char *word) {
    bool found = scanner->length == strlen(word) && !memcmp(scanner->word, word, scanner->length);
    if (found) bough_nif_next_word(scanner);
    return found;
}

bool bough_nif_fail_here(NifScanner *scanner, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bough_fail(scanner->file->error, BOUGH_ERROR_INVALID, "%s", cause);
    bough_error_at_line(scanner->file->error, scanner->line,
                        (size_t)(scanner->word - scanner->line_start) + 1);
    return false;
}

bool bough_nif_fail_word(NifScanner *scanner, const char *wanted) {
    if (!scanner->length)
        return bough_nif_fail_here(scanner, "the text ends where %s should be", wanted);
    return bough_nif_fail_here(scanner, "'%.*s' stands where %s should be",
                               scanner->length < 60 ? (int)scanner->length : 60, scanner->word,
                               wanted);
}

static bool add_bytes(NifScanner *scanner, const void *bytes, size_t size) {
    if (!BOUGH_RESERVE(scanner->bytes, scanner->bytes.count + size))
        return bough_fail_memory(scanner->file->error);
    memcpy(scanner->bytes.items + scanner->bytes.count, bytes, size);
    scanner->bytes.count += size;
    return true;
}

// A leading zero does not make it octal.
static bool parse_whole(const char *word, const char *ending, int64_t least, int64_t most,
                        uint32_t *bits) {
    char *end;
    long long number = strtoll(word, &end, strpbrk(word, "xX") ? 16 : 10);
    *bits = (uint32_t)number;
    return end != word && !strcmp(end, ending) && number >= least && number <= most;
}

static bool parse_float(const char *word, bool is_half, uint32_t *bits) {
    if (!strncmp(word, "nan(", 4))
        return parse_whole(word + 4, ")", 0, is_half ? UINT16_MAX : UINT32_MAX, bits) &&
               (is_half ? (*bits & 0x7FFF) > 0x7C00 : (*bits & 0x7FFFFFFF) > 0x7F800000);
    char *end;
    float number = strtof(word, &end);
    if (end == word || *end || isnan(number)) return false;
    memcpy(bits, &number, sizeof *bits);
    if (is_half) *bits = nif_to_half(number);
    return !isinf(is_half ? nif_from_half(*bits) : number) || strpbrk(word, "iI");
}

static bool parse_cell(NifScanner *scanner, const char *word, char cell, uint32_t *bits) {
    if (cell == NIF_F32 || cell == NIF_F16)
        return parse_float(word, cell == NIF_F16, bits) ||
               bough_nif_fail_word(scanner, cell == NIF_F16 ? "a number within 65504 of 0"
                                                            : "a number such as -1.5");
    if (nif_cell_links(cell))
        return (*bits = NIF_NONE, !strcmp(word, "none")) ||
               parse_whole(word, "", 0, UINT32_MAX, bits) ||
               bough_nif_fail_word(scanner, "a block's number or 'none'");
    int64_t range = (int64_t)1 << 8 * nif_cell_size(cell);
    int64_t least = cell == NIF_I8 || cell == NIF_I16 || cell == NIF_I32 ? -range / 2 : 0;
    if (parse_whole(word, "", least, least + range - 1, bits)) return true;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, least,
             least + range - 1);
    return bough_nif_fail_word(scanner, wanted);
}

bool bough_nif_scan_cell(NifScanner *scanner, char cell) {
    char word[LONGEST_NUMBER + 1] = "";
    if (scanner->length <= LONGEST_NUMBER && !memchr(scanner->word, 0, scanner->length))
        memcpy(word, scanner->word, scanner->length);
    uint32_t bits = 0;
    if (!parse_cell(scanner, word, cell, &bits)) return false;
    uint8_t bytes[4];
    nif_pack(bytes, nif_cell_size(cell), bits);
    bough_nif_next_word(scanner);
    return add_bytes(scanner, bytes, nif_cell_size(cell));
}

static bool parse_byte(const char *digits, const char *end, uint8_t *byte) {
    if (end - digits < 2 || !isxdigit((uint8_t)digits[0]) || !isxdigit((uint8_t)digits[1]))
        return false;
    *byte = (uint8_t)strtoul((char[]){digits[0], digits[1], 0}, NULL, 16);
    return true;
}

// Moves `at` from an opening quote to just past its match.
static bool scan_quoted(NifScanner *scanner, const char **at, const char *end) {
    const char *close = memchr(*at + 1, '"', (size_t)(end - *at - 1));
    if (!close) return bough_nif_fail_here(scanner, "the quotes are not closed on this line");
    for (++*at; *at < close;) {
        char start[5] = {0};
        size_t left = (size_t)(close - *at);
        size_t length = bough_utf8_decode(memcpy(start, *at, left < 4 ? left : 4), NULL);
        if (!length)
            return bough_nif_fail_here(
                scanner,
                "this is not UTF-8; save the text as that, or write \\x%02X outside the quotes",
                (uint8_t) * *at);
        if (!add_bytes(scanner, *at, length)) return false;
        *at += length;
    }
    ++*at;
    return true;
}

bool bough_nif_scan_text(NifScanner *scanner) {
    const char *at = scanner->word, *end = at + scanner->length;
    do {
        uint8_t byte;
        if (at < end && *at == '"') {
            if (!scan_quoted(scanner, &at, end)) return false;
        } else if (end - at > 2 && !memcmp(at, "\\x", 2) && parse_byte(at + 2, end, &byte)) {
            if (!add_bytes(scanner, &byte, 1)) return false;
            at += 4;
        } else {
            return bough_nif_fail_word(scanner, "text in double quotes");
        }
    } while (at < end);
    bough_nif_next_word(scanner);
    return true;
}

bool bough_nif_scan_hex(NifScanner *scanner) {
    const char *at = scanner->word, *end = at + scanner->length;
    do {
        uint8_t byte;
        if (!parse_byte(at, end, &byte))
            return bough_nif_fail_word(scanner, "pairs of hexadecimal digits or ']'");
        if (!add_bytes(scanner, &byte, 1)) return false;
    } while ((at += 2) < end);
    bough_nif_next_word(scanner);
    return true;
}
