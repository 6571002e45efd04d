// What the menders share, and the choice among them.
#include "hints_internal.h"

#include "../../../object/containers/little_endian_internal.h"
#include "../../../object/platform/search_internal.h"
#include "../../../object/text/string_internal.h"
#include "../../../object/text/utf8_internal.h"

#include <stdarg.h>
#include <stdio.h>

bool bough_assimp_is(const BoughAssimpHints *hints, const char *suffix) {
    return bough_casecmp(hints->suffix, suffix) == 0;
}

void *bough_assimp_allocate(BoughScript *script, size_t count, size_t size) {
    void *memory = bough_allocate(count, size);
    bough_assimp_have_memory(script, memory);
    return memory;
}

char *bough_assimp_copy(BoughScript *script, const void *text, size_t length) {
    char *copy = bough_assimp_allocate(script, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

bool bough_assimp_remember(BoughScript *script, BoughDictionary *set, const char *text) {
    size_t length = strlen(text);
    char *key =
        bough_dictionary_find(set, text, length) ? NULL : bough_assimp_copy(script, text, length);
    if (key && bough_assimp_have_memory(script, bough_dictionary_entry(set, key, length)))
        return true;
    bough_free(key);
    return false;
}

void bough_assimp_lose(BoughAssimpHints *hints, const char *what, const char *place) {
    if (!bough_assimp_remember(hints->script, &hints->losses, what)) return;
    if (*place)
        bough_script_warn(hints->script, "left out: %s (first at '%.200s')", what, place);
    else
        bough_script_warn(hints->script, "left out: %s", what);
}

void bough_assimp_put(BoughScript *script, BoughAssimpText *out, const void *text, size_t length) {
    if (!script->failure && out->count + length > script->limit)
        script->failure = BOUGH_ERROR_LIMIT;
    if (!length || script->failure ||
        !bough_assimp_have_memory(script, BOUGH_RESERVE(*out, out->count + length)))
        return;
    memcpy(out->items + out->count, text, length);
    out->count += length;
}

void bough_assimp_print(BoughScript *script, BoughAssimpText *out, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bough_assimp_put(script, out, text, strlen(text));
}

static void free_set(BoughDictionary *set) {
    for (size_t i = 0; i < set->count; i++) bough_free((void *)set->entries[i].key);
    bough_free(set->entries);
}

void bough_assimp_free_hints(BoughAssimpHints *hints) {
    for (size_t i = 0; i < hints->maps.count; i++) bough_free(hints->maps.items[i].path);
    for (size_t i = 0; i < hints->morphs.count; i++) {
        bough_free(hints->morphs.items[i].geometry);
        bough_free(hints->morphs.items[i].weights.items);
    }
    for (size_t i = 0; i < hints->morph_keys.count; i++) {
        bough_free(hints->morph_keys.items[i].keys.times.items);
        bough_free(hints->morph_keys.items[i].keys.values.items);
    }
    bough_free(hints->spans.items);
    bough_free(hints->maps.items);
    bough_free(hints->lenses.items);
    bough_free(hints->morphs.items);
    bough_free(hints->morph_keys.items);
    free_set(&hints->materials);
    free_set(&hints->losses);
}

static const uint8_t *find(const uint8_t *from, const uint8_t *end, const char *text) {
    return from ? bough_find_bytes(from, (size_t)(end - from), text, strlen(text)) : NULL;
}

static void survey_ply(BoughAssimpHints *hints, const uint8_t *bytes, size_t size) {
    const uint8_t *end = find(bytes, bytes + size, "end_header");
    if (!end) return;
    if (find(bytes, end, "\nelement edge") && !find(bytes, end, "\nelement edge 0"))
        bough_assimp_lose(hints, "edges", "");
    const uint8_t *faces = find(bytes, end, "\nelement face");
    const uint8_t *next = faces ? find(faces + 1, end, "\nelement ") : NULL;
    if (find(faces, next ? next : end, " red")) bough_assimp_lose(hints, "colours of faces", "");
}

// The file's last line is a face: a count, that many indices, and perhaps a colour.
static void survey_off(BoughAssimpHints *hints, const uint8_t *bytes, size_t size) {
    while (size && bytes[size - 1] <= ' ') size--;
    size_t start = size, words = 0, corners = 0;
    while (start && bytes[start - 1] != '\n') start--;
    for (size_t i = start; i < size && bytes[i] != '#'; i++) {
        words += bytes[i] > ' ' && (i == start || bytes[i - 1] <= ' ');
        if (words == 1 && bytes[i] > ' ') corners = 10 * corners + (size_t)(bytes[i] - '0');
    }
    if (corners > 2 && words - 1 > corners) bough_assimp_lose(hints, "colours of faces", "");
}

// 3D GameStudio's, whose header is Quake's.
static void survey_mdl(BoughAssimpHints *hints, const uint8_t *bytes, size_t size) {
    enum {
        AT_FRAMES = 68
    };
    if (size >= AT_FRAMES + 4 && memcmp(bytes, "MDL", 3) == 0 && bytes[3] < '7' &&
        bough_le32(bytes + AT_FRAMES) > 1)
        bough_assimp_lose(hints, "all frames but the first", "");
}

static bool is_utf16(const uint8_t *bytes, size_t size) {
    return size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
}

// Assimp reads nothing from UTF-16.
static BoughAssimpText to_utf8(BoughScript *script, const uint8_t *bytes, size_t size) {
    BoughAssimpText out = {0};
    size_t high = bytes[0] == 0xFF;
    uint32_t lead = 0;
    for (size_t at = 2; at + 1 < size; at += 2) {
        uint32_t code = (uint32_t)bytes[at + high] << 8 | bytes[at + !high];
        if (code >> 10 == 0x36) {
            lead = code & 0x3FF;
            continue;
        }
        if (code >> 10 == 0x37) code = 0x10000 + (lead << 10 | (code & 0x3FF));
        char encoded[4], *end = bough_put_utf8(encoded, code);
        bough_assimp_put(script, &out, encoded, (size_t)(end - encoded));
    }
    return out;
}

static BoughAssimpText mend_plain(BoughAssimpHints *hints, const char *suffix, const uint8_t *bytes,
                                  size_t size) {
    if (bough_casecmp(suffix, "mtl") == 0) return bough_assimp_mend_mtl(hints, bytes, size);
    if (bough_assimp_is(hints, "obj")) return bough_assimp_mend_obj(hints, bytes, size);
    if (bough_assimp_is(hints, "dae")) return bough_assimp_mend_collada(hints, bytes, size);
    if (bough_assimp_is(hints, "ply")) survey_ply(hints, bytes, size);
    if (bough_assimp_is(hints, "off")) survey_off(hints, bytes, size);
    if (bough_assimp_is(hints, "mdl")) survey_mdl(hints, bytes, size);
    if (bough_assimp_is(hints, "smd") && find(bytes, bytes + size, "\nvertexanimation"))
        bough_assimp_lose(hints, "vertex animation", "");
    hints->smooths = bough_assimp_is(hints, "md5mesh"); // its games make the normals
    return (BoughAssimpText){0};
}

BoughAssimpText bough_assimp_mend(BoughAssimpHints *hints, const char *suffix, const uint8_t *bytes,
                                  size_t size) {
    BoughAssimpText plain = {0};
    if (is_utf16(bytes, size) && !bough_assimp_is(hints, "stl"))
        plain = to_utf8(hints->script, bytes, size);
    BoughAssimpText mended = plain.items
                                 ? mend_plain(hints, suffix, (uint8_t *)plain.items, plain.count)
                                 : mend_plain(hints, suffix, bytes, size);
    if (!mended.items) return plain;
    bough_free(plain.items);
    return mended;
}
