#include "../../../object/text.h"
#include "../../../object/text/utf8_internal.h"
#include "../../encoding.h"
#include "archive_internal.h"

#include <string.h>

// For the Latin and Cyrillic capitals of the code pages. No letter changes its length in UTF-8.
static uint32_t lower_case(uint32_t code) {
    if ((code >= 'A' && code <= 'Z') || (code >= 0xC0 && code <= 0xDE && code != 0xD7) ||
        (code >= 0x410 && code <= 0x42F))
        return code + 0x20;
    if (code >= 0x400 && code <= 0x40F) return code + 0x50;
    if ((code >= 0x100 && code <= 0x12F) || (code >= 0x14A && code <= 0x177) || code == 0x490)
        return code | 1;
    if ((code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17E))
        return code + (code & 1);
    return code == 0x178 ? 0xFF : code;
}

static void fold(char *text) {
    char *out = text;
    uint32_t code;
    for (size_t length; (length = bough_utf8_decode(text, &code)); text += length) {
        if (code < ' ') continue;
        code = code == '\\' ? '/' : lower_case(code);
        out = bough_put_utf8(out, code); // never longer than what it replaces
    }
    *out = '\0';
}

static void tidy(char *path) {
    const char *part = path + (path[0] && path[1] == ':' ? 2 : 0);
    size_t used = 0, depth = 0;
    for (size_t length; *part; part += length + (part[length] == '/')) {
        length = strcspn(part, "/");
        bool up = length == 2 && !strncmp(part, "..", 2);
        if (up && depth) {
            depth--;
            while (used && path[--used] != '/') continue;
        } else if (length > 1 || (length && *part != '.')) {
            depth += !up;
            if (used) path[used++] = '/';
            memmove(path + used, part, length);
            used += length;
        }
    }
    while (used && path[used - 1] == ' ') used--;
    path[used] = '\0';
}

char *bough_windows_path_key(const char *path, const char *encoding, BoughError *error) {
    // Decoding comes first: in Shift-JIS, a character's second byte may be that of a backslash.
    char *key = bough_decode_text(path, encoding, error);
    if (!key) return NULL;
    fold(key);
    tidy(key);
    return key;
}
