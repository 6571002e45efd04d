#include "encoding_internal.h"

#include "../object/memory.h"
#include "../object/platform/code_page_internal.h"
#include "../object/text.h"
#include "../object/text/string_internal.h"

#include <string.h>

// The name that the system has for Windows' own form of it. Its "shift-jis" has a yen for a
// backslash.
static const char *code_page(const char *encoding) {
    static const struct {
        const char *word, *page;
    } pages[] = {{"1252", "CP1252"}, {"1250", "CP1250"}, {"1251", "CP1251"},
                 {"932", "CP932"},   {"sjis", "CP932"},  {"shiftjis", "CP932"}};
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

char *bough_decode_text(const char *text, const char *encoding, BoughError *error) {
    if (!encoding) encoding = "1252";
    const char *page = code_page(encoding);
    char *result;
    // Opening a converter is slow, and a name from the table is known to be good without it.
    if (page != encoding && is_utf8(text)) {
        result = bough_copy_text(text);
    } else {
        BoughCodePage *converter = bough_code_page_open(page);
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
    if (bough_code_page_encode(code_page(encoding), text, result, size)) return result;
    bough_free(result);
    bough_fail(error, BOUGH_ERROR_ARGUMENT, "'%.300s' cannot be written in the encoding %.40s",
               text, encoding);
    return NULL;
}
