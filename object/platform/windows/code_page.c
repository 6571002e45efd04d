#include "../code_page_internal.h"

#include "../../memory.h"
#include "system_internal.h"

#include <stdlib.h>

enum {
    REPLACEMENT = 0xFFFD
};

// 0 if there is none of that name. Only pages of one or two bytes to a character are taken.
static UINT page_named(const char *name) {
    static const struct {
        const char *start;
        UINT page; // to which a number after `start` is added
        bool has_number;
    } names[] = {{"CP", 0, true},          {"WINDOWS-", 0, true},    {"ISO-8859-", 28590, true},
                 {"LATIN1", 28591, false}, {"KOI8-R", 20866, false}, {"KOI8-U", 21866, false},
                 {"GBK", 936, false},      {"GB2312", 936, false},   {"BIG5", 950, false},
                 {"EUC-KR", 949, false},   {"EUC-JP", 20932, false}, {"UTF-8", CP_UTF8, false}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(names); i++) {
        size_t length = strlen(names[i].start);
        if (_strnicmp(name, names[i].start, length) != 0) continue;
        char *end = (char *)name + length;
        UINT page = names[i].page + (names[i].has_number ? strtoul(end, &end, 10) : 0);
        CPINFO facts;
        if (!*end && page > CP_THREAD_ACP && GetCPInfo(page, &facts) &&
            (facts.MaxCharSize <= 2 || page == CP_UTF8))
            return page;
    }
    return 0;
}

BoughCodePage *bough_code_page_open(const char *name) {
    return (BoughCodePage *)(uintptr_t)page_named(name); // NOLINT(performance-no-int-to-ptr)
}

// Windows fills the holes of its own pages with control characters, where other systems refuse.
static bool is_hole(UINT page, wchar_t letter) {
    return page / 10 == 125 && letter >= 0x80 && letter < 0xA0;
}

// Returns how many bytes it has.
static int decode_letter(UINT page, const char *text, wchar_t letter[2], int *units) {
    for (int size = 1; size <= 4 && text[size - 1]; size++) {
        *units = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, text, size, letter, 2);
        if (*units && !is_hole(page, *letter)) return size;
        if (*units) break;
    }
    *letter = REPLACEMENT;
    return *units = 1;
}

char *bough_code_page_decode(BoughCodePage *page, const char *text) {
    char *result = bough_allocate(strlen(text) + 1, 3), *out = result;
    while (result && *text) {
        wchar_t letter[2];
        int units;
        text += decode_letter((UINT)(uintptr_t)page, text, letter, &units);
        out += WideCharToMultiByte(CP_UTF8, 0, letter, units, out, 3 * units, NULL, NULL);
    }
    return result;
}

void bough_code_page_close(BoughCodePage *page) {
    (void)page;
}

bool bough_code_page_encode(const char *name, const char *text, char *out, size_t size) {
    UINT page = page_named(name);
    size_t room = strlen(text) + 1;
    wchar_t *wide = page && size <= INT_MAX ? bough_allocate(room, sizeof *wide) : NULL;
    BOOL lacks = FALSE, is_utf8 = page == CP_UTF8;
    bool ok = wide && bough_widen(text, wide, room) &&
              WideCharToMultiByte(page, is_utf8 ? 0 : WC_NO_BEST_FIT_CHARS, wide, -1, out,
                                  (int)size, NULL, is_utf8 ? NULL : &lacks);
    for (const wchar_t *at = wide; ok && *at; at++) lacks |= is_hole(page, *at);
    bough_free(wide);
    return ok && !lacks;
}
