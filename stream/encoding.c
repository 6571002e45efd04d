#include "encoding_internal.h"

#include "../object/memory.h"
#include "../object/platform/code_page_internal.h"
#include "../object/text.h"
#include "../object/text/string_internal.h"
#include "../object/text/utf8_internal.h"

#include <string.h>

// The default is done here, since a small system may have no converters at all.
static const char WESTERN[] = "CP1252";
enum {
    REPLACEMENT = 0xFFFD
};

// The name that the system has for Windows' own form of it. Its "shift-jis" has a yen for a
// backslash.
static const char *code_page(const char *encoding) {
    static const struct {
        const char *word, *page;
    } pages[] = {{"1252", WESTERN}, {"1250", "CP1250"}, {"1251", "CP1251"},
                 {"932", "CP932"},  {"sjis", "CP932"},  {"shiftjis", "CP932"}};
    char word[32] = "";
    size_t length = 0;
    for (const char *at = encoding; *at && length + 1 < sizeof word; at++)
        if (!strchr("-_ ", *at)) word[length++] = (char)bough_fold_case(*at);
    size_t prefix = !strncmp(word, "windows", 7) ? 7 : !strncmp(word, "cp", 2) ? 2 : 0;
    for (size_t i = 0; i < BOUGH_COUNT_OF(pages); i++)
        if (!strcmp(word + prefix, pages[i].word)) return pages[i].page;
    return encoding;
}

static bool is_utf8(const char *text) {
    for (size_t length; (length = bough_utf8_decode(text, NULL));) text += length;
    return !*text;
}

static uint32_t western_letter(unsigned char byte) {
    static const uint16_t unlike_latin_1[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? unlike_latin_1[byte - 0x80] : byte;
}

static char *decode_western(const char *text) {
    char *result = bough_allocate(strlen(text) + 1, 3), *out = result;
    for (; result && *text; text++) out = bough_put_utf8(out, western_letter((unsigned char)*text));
    return result;
}

// `out` is zeroed, and as long as the text.
static bool encode_western(const char *text, char *out) {
    uint32_t letter;
    for (size_t length; (length = bough_utf8_decode(text, &letter)); text += length) {
        unsigned byte = letter < 0x100 ? letter : 0x80;
        while (byte < 0x100 && western_letter((unsigned char)byte) != letter) byte++;
        if (byte == 0x100 || letter == REPLACEMENT) return false;
        *out++ = (char)byte;
    }
    return !*text;
}

char *bough_decode_text(const char *text, const char *encoding, BoughError *error) {
    if (!encoding) encoding = "1252";
    const char *page = code_page(encoding);
    char *result;
    // Opening a converter is slow, and a name from the table is known to be good without it.
    if (page != encoding && is_utf8(text)) {
        result = bough_copy_text(text);
    } else if (page == WESTERN) {
        result = decode_western(text);
    } else {
        BoughCodePage *converter = bough_code_page_open(page);
        if (!converter && page != encoding) {
            bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "this system has no converter for %s", page);
            return NULL;
        }
        if (!converter) {
            bough_fail(error, BOUGH_ERROR_ARGUMENT,
                       "there is no encoding '%.40s'; try windows-1252, windows-1250, "
                       "windows-1251 or shift-jis",
                       page);
            return NULL;
        }
        result = is_utf8(text) ? bough_copy_text(text) : bough_code_page_decode(converter, text);
        bough_code_page_close(converter);
    }
    if (!result) bough_fail_memory(error);
    return result;
}

char *bough_encode_text(const char *text, const char *encoding, BoughError *error) {
    size_t size = 2 * strlen(text) + 8;
    char *result = bough_allocate(size, 1);
    if (!result) return bough_fail_memory(error), NULL;
    if (!encoding) encoding = "windows-1252";
    const char *page = code_page(encoding);
    if (page == WESTERN ? encode_western(text, result)
                        : bough_code_page_encode(page, text, result, size))
        return result;
    bough_free(result);
    bough_fail(error, BOUGH_ERROR_ARGUMENT, "'%.300s' cannot be written in the encoding %.40s",
               text, encoding);
    return NULL;
}
