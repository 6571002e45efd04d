#include "../code_page_internal.h"

#include "../../memory.h"

#include <iconv.h>
#include <string.h>

BoughCodePage *bough_code_page_open(const char *name) {
    if (!*name) return NULL; // iconv would take the locale's
    iconv_t converter = iconv_open("UTF-8", name);
    return (intptr_t)converter == -1 ? NULL : converter;
}

char *bough_code_page_decode(BoughCodePage *page, const char *text) {
    static const char replacement[3] = {'\xEF', '\xBF', '\xBD'};
    size_t left = strlen(text), room = 4 * left;
    char *in = (char *)text, *result = bough_allocate(room + 1, 1), *out = result;
    if (!result) return NULL;
    while (iconv(page, &in, &left, &out, &room) == (size_t)-1 && left &&
           room >= sizeof replacement) {
        memcpy(out, replacement, sizeof replacement);
        out += sizeof replacement;
        room -= sizeof replacement;
        in++;
        left--;
    }
    iconv(page, NULL, NULL, &out, &room); // one that combines accents holds a letter back
    return result;
}

void bough_code_page_close(BoughCodePage *page) {
    iconv_close(page);
}

bool bough_code_page_encode(const char *name, const char *text, char *out, size_t size) {
    iconv_t converter = iconv_open(name, "UTF-8");
    if ((intptr_t)converter == -1) return false;
    char *in = (char *)text;
    size_t left = strlen(text) + 1;
    bool ok = iconv(converter, &in, &left, &out, &size) == 0;
    iconv_close(converter);
    return ok;
}
