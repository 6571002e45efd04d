#include "font_internal.h"

#include "../../../object/platform/folders_internal.h"
#include "../../../stream/file.h"
#include "face_files_internal.h"

#include <stb/stb_truetype.h>
#include <stdlib.h>

// The first three are the faces. The last has the scripts that they lack.
enum {
    FONT_FALLBACK = BOUGH_FACE_MONO + 1,
    FONT_COUNT,
    ASCII = 128
};

typedef struct Font {
    uint8_t *bytes; // NULL if there is no such font
    bool sought;
    stbtt_fontinfo info;
} Font;

struct BoughFonts {
    Font fonts[FONT_COUNT];
    BoughLetter ascii[FONT_FALLBACK][ASCII]; // an advance of 0 is not known yet
};

static const char *const file_names[FONT_COUNT][6] = {
    {BOUGH_REGULAR_FILES, "segoeui.ttf"},
    {BOUGH_BOLD_FILES, "segoeuib.ttf"},
    {BOUGH_MONO_FILES, "consola.ttf"},
    {"DroidSansFallbackFull.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "msyh.ttc",
     "msgothic.ttc"},
};

static size_t big_endian(const uint8_t *bytes, size_t size) {
    size_t number = 0;
    for (size_t i = 0; i < size; i++) number = number << 8 | bytes[i];
    return number;
}

// stb_truetype checks no offsets, so at least a file that was cut short is refused here.
static bool tables_are_whole(const uint8_t *bytes, size_t size, size_t start) {
    if ((uint64_t)start + 12 > size) return false;
    size_t tables = big_endian(bytes + start + 4, 2);
    if (start + 12 + tables * 16 > size) return false;
    for (size_t i = 0; i < tables; i++) {
        const uint8_t *record = bytes + start + 12 + i * 16;
        if ((uint64_t)big_endian(record + 8, 4) + big_endian(record + 12, 4) > size) return false;
    }
    return true;
}

static bool load(Font *font, const char *path, BoughError *error) {
    size_t size;
    uint8_t *bytes = bough_read_file(path, &size, error);
    if (!bytes) return false;
    int start = size >= 16 ? stbtt_GetFontOffsetForIndex(bytes, 0) : -1;
    if (start < 0 || !tables_are_whole(bytes, size, (size_t)start) ||
        !stbtt_InitFont(&font->info, bytes, start)) {
        bough_free(bytes);
        bough_fail(error, BOUGH_ERROR_INVALID, "this is not a whole TrueType or OpenType font");
        return bough_error_in_file(error, path);
    }
    font->bytes = bytes;
    return true;
}

static bool load_installed(BoughFonts *fonts, uint32_t which, BoughError *error) {
    fonts->fonts[which].sought = true;
    char path[BOUGH_PATH_SIZE];
    for (const char *const *name = file_names[which]; *name; name++)
        if (bough_find_font(*name, bough_can_read_file, path))
            return load(&fonts->fonts[which], path, error);
    return bough_fail(error, BOUGH_ERROR_IO,
                      "no font was found; install DejaVu (on Debian, fonts-dejavu-core), or set "
                      "BOUGH_FONT to a TrueType file");
}

BoughFonts *bough_fonts_new(const char *path, BoughError *error) {
    BoughFonts *fonts = bough_allocate(1, sizeof *fonts);
    if (!fonts) {
        bough_fail_memory(error);
        return NULL;
    }
    if (!path) path = getenv("BOUGH_FONT");
    bool chosen = path && *path;
    for (size_t i = 0; i < FONT_FALLBACK; i++) fonts->fonts[i].sought = chosen;
    if (chosen ? load(&fonts->fonts[BOUGH_FACE_REGULAR], path, error)
               : load_installed(fonts, BOUGH_FACE_REGULAR, error))
        return fonts;
    bough_free(fonts);
    return NULL;
}

void bough_fonts_free(BoughFonts *fonts) {
    if (!fonts) return;
    for (size_t i = 0; i < FONT_COUNT; i++) bough_free(fonts->fonts[i].bytes);
    bough_free(fonts);
}

const stbtt_fontinfo *bough_fonts_info(const BoughFonts *fonts, uint32_t font) {
    return &fonts->fonts[font].info;
}

static BoughLetter look_up(BoughFonts *fonts, BoughFace face, uint32_t code) {
    const uint32_t order[] = {face, BOUGH_FACE_REGULAR, FONT_FALLBACK};
    BoughLetter letter = {.font = BOUGH_FACE_REGULAR}; // glyph 0 is the font's sign for "missing"
    for (size_t i = 0; i < BOUGH_COUNT_OF(order) && !letter.glyph; i++) {
        Font *font = &fonts->fonts[order[i]];
        if (!font->sought) load_installed(fonts, order[i], NULL);
        if (font->bytes) letter.glyph = stbtt_FindGlyphIndex(&font->info, (int)code);
        if (letter.glyph) letter.font = order[i];
    }
    const stbtt_fontinfo *info = &fonts->fonts[letter.font].info;
    int advance;
    stbtt_GetGlyphHMetrics(info, letter.glyph, &advance, NULL);
    letter.advance = (float)advance * stbtt_ScaleForMappingEmToPixels(info, 1);
    return letter;
}

BoughLetter bough_fonts_letter(BoughFonts *fonts, BoughFace face, uint32_t code) {
    if ((uint32_t)face >= FONT_FALLBACK) face = BOUGH_FACE_REGULAR;
    if (code >= ASCII) return look_up(fonts, face, code);
    BoughLetter *known = &fonts->ascii[face][code];
    if (known->advance == 0) *known = look_up(fonts, face, code);
    return *known;
}
