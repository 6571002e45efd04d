// By the browser's own tables, which saves sending the C library's.
#include "../code_page_internal.h"

#include "../../memory.h"

#include <emscripten.h>
#include <string.h>

struct BoughCodePage {
    const char *name, *label;
};

static BoughCodePage pages[] = {{"CP1252", "windows-1252"},
                                {"CP1250", "windows-1250"},
                                {"CP1251", "windows-1251"},
                                {"CP932", "shift_jis"}};

// A browser gives a control character for a byte that the page lacks.
// clang-format off
EM_JS(void, bough_js_decode, (const char *label, const char *text, size_t length, char *out), {
    const decoder = new TextDecoder(UTF8ToString(label));
    const whole = decoder.decode(HEAPU8.slice(text, text + length), {stream: true}) + decoder.decode();
    const isControl = (c) => c >= String.fromCharCode(128) && c < String.fromCharCode(160);
    stringToUTF8(Array.from(whole, (c) => isControl(c) ? String.fromCharCode(65533) : c).join(""), out,
                 3 * length + 1);
})

// It has no encoders, so the table is made by decoding every code of one byte or two.
EM_JS(bool, bough_js_encode, (const char *label, const char *text, char *out, size_t size), {
    const name = UTF8ToString(label), tables = Module.codePages = Module.codePages || {};
    if (!tables[name]) {
        const table = tables[name] = new Map(), decoder = new TextDecoder(name);
        for (let code = 1; code < (name == "shift_jis" ? 65536 : 256); code++) {
            const bytes = code < 256 ? [code] : [code >> 8, code & 255];
            const c = decoder.decode(Uint8Array.from(bytes), {stream: true}) + decoder.decode();
            const point = c.charCodeAt(0);
            if (c.length == 1 && !table.has(c) && point != 65533 && (point < 128 || point >= 160))
                table.set(c, bytes);
        }
    }
    const codes = Array.from(UTF8ToString(text), (c) => tables[name].get(c));
    if (codes.includes(undefined) || codes.flat().length >= size) return false;
    HEAPU8.set([...codes.flat(), 0], out);
    return true;
})

BoughCodePage *bough_code_page_open(const char *name) {
    // clang-format on
    for (size_t i = 0; i < BOUGH_COUNT_OF(pages); i++)
        if (strcmp(pages[i].name, name) == 0) return &pages[i];
    return NULL;
}

char *bough_code_page_decode(BoughCodePage *page, const char *text) {
    size_t length = strlen(text);
    char *result = bough_allocate(length + 1, 3);
    if (result) bough_js_decode(page->label, text, length, result);
    return result;
}

void bough_code_page_close(BoughCodePage *page) {
    (void)page;
}

bool bough_code_page_encode(const char *name, const char *text, char *out, size_t size) {
    const BoughCodePage *page = bough_code_page_open(name);
    return page && bough_js_encode(page->label, text, out, size);
}
