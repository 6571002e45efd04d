#include "encoding.h"

#include "../object/memory.h"
#include "../object/text.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

// The name that iconv has for Windows' own form of it. Its "shift-jis" has a yen for a backslash.
static const char *code_page(const char *encoding) {
    static const struct {
        const char *word, *page;
    } pages[] = {{"1252", "CP1252"}, {"1250", "CP1250"}, {"1251", "CP1251"},
                 {"932", "CP932"},   {"sjis", "CP932"},  {"shiftjis", "CP932"}};
    char word[32] = "";
    size_t length = 0;
    for (const char *at = encoding; *at && length + 1 < sizeof word; at++)
        if (!strchr("-_ ", *at)) word[length++] = (char)tolower((unsigned char)*at);
    size_t prefix = !strncmp(word, "windows", 7) ? 7 : !strncmp(word, "cp", 2) ? 2 : 0;
    for (size_t i = 0; i < BOUGH_COUNT_OF(pages); i++)
        if (!strcmp(word + prefix, pages[i].word)) return pages[i].page;
    return encoding;
}

static bool is_utf8(const char *text) {
    for (size_t length; (length = bough_utf8_decode(text, NULL));) text += length;
    return !*text;
}

static char *convert(const char *text, iconv_t converter) {
    static const char replacement[3] = {'\xEF', '\xBF', '\xBD'};
    size_t left = strlen(text), room = 4 * left;
    char *in = (char *)text, *result = bough_allocate(room + 1, 1), *out = result;
    while (result && iconv(converter, &in, &left, &out, &room) == (size_t)-1 &&
           room >= sizeof replacement) {
        memcpy(out, replacement, sizeof replacement);
        out += sizeof replacement;
        room -= sizeof replacement;
        in++;
        left--;
    }
    if (result)
        iconv(converter, NULL, NULL, &out, &room); // one that combines accents holds a letter back
    return result;
}

char *bough_decode_text(const char *text, const char *encoding, BoughError *error) {
    if (!encoding) encoding = "1252";
    const char *page = code_page(encoding);
    char *result;
    // Opening a converter is slow, and a name from the table is known to be good without it.
    if (page != encoding && is_utf8(text)) {
        result = bough_copy_text(text);
    } else {
        iconv_t converter = iconv_open("UTF-8", *page ? page : "unnamed"); // "" is the locale's
        if ((intptr_t)converter == -1) {
            bough_fail(error, BOUGH_ERROR_ARGUMENT,
                       "there is no encoding '%.40s'; try windows-1252, windows-1250, "
                       "windows-1251 or shift-jis",
                       page);
            return NULL;
        }
        result = is_utf8(text) ? bough_copy_text(text) : convert(text, converter);
        iconv_close(converter);
    }
    if (!result) bough_fail_memory(error);
    return result;
}
