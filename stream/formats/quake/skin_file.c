// Quake III's .skin files: on each line a surface, a comma and a shader.
#include "../../../object/containers/sort_internal.h"
#include "files_internal.h"
#include "frames_internal.h"
#include "words_internal.h"

#include <stdlib.h>

static const char *trimmed(QuakeImport *import, const char *start, const char *end) {
    while (start < end && strchr(" \t\"", *start)) start++;
    while (start < end && strchr(" \t\",", end[-1])) end--;
    return bough_quake_text(import, start, (size_t)(end - start));
}

// The game drops the ending by which a coarser model's surfaces are told apart.
static const char *surface_key(QuakeImport *import, const char *name) {
    size_t length = strlen(name);
    if (length > 2 && name[length - 2] == '_' && strchr("0123456789", name[length - 1]))
        length -= 2;
    return bough_quake_key(import, bough_quake_text(import, name, length));
}

enum {
    KEY,
    SHADER,
    LINE_SIZE
};

static int by_key(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

QuakeSkin bough_quake_parse_skin(QuakeImport *import, QuakeSpan text) {
    QuakeWords words = bough_quake_words(import, text);
    BoughDictionary shaders = {0};
    while (!import->failed) {
        QuakeWord word = bough_quake_word(&words);
        if (!word.text) break;
        const char *start = word.text, *end = start;
        for (; word.text; word = bough_quake_word_on_line(&words)) end = word.text + word.length;
        const char *comma = memchr(start, ',', (size_t)(end - start));
        const char *shader = comma ? trimmed(import, comma + 1, end) : "";
        if (!comma && bough_ncasecmp(trimmed(import, start, end), "tag_", 4) != 0)
            bough_read_warn(import->context, "line %zu of a skin is not SURFACE,SHADER: '%.100s'",
                            words.line, trimmed(import, start, end));
        if (!*shader) continue;
        void **known = bough_quake_entry(import, &shaders,
                                         bough_quake_key(import, trimmed(import, start, comma)));
        if (known && !*known) *known = (void *)shader;
    }
    QuakeSkin skin = {bough_quake_scratch(import, shaders.count, LINE_SIZE * sizeof(char *)), 0};
    for (; skin.lines && skin.count < shaders.count; skin.count++) {
        skin.lines[LINE_SIZE * skin.count + KEY] = shaders.entries[skin.count].key;
        skin.lines[LINE_SIZE * skin.count + SHADER] = shaders.entries[skin.count].pointer;
    }
    if (skin.count) bough_sort_stably(skin.lines, skin.count, LINE_SIZE * sizeof(char *), by_key);
    bough_free(shaders.entries);
    return skin;
}

QuakeSkin bough_quake_usual_skin(QuakeImport *import, const char *stem, const char *suffix) {
    const char *const keys[] = {bough_quake_beside(import, "%s_default.skin", stem),
                                bough_quake_beside(import, "%s.skin", stem),
                                bough_quake_beside(import, "%s.%s_0.skin", stem, suffix)};
    QuakeSpan text = {0};
    for (size_t i = 0; !text.bytes && i < BOUGH_COUNT_OF(keys); i++)
        text = bough_quake_file(import, keys[i]);
    return bough_quake_parse_skin(import, text);
}

const char *bough_quake_skin_shader(QuakeImport *import, QuakeSkin skin, const char *surface,
                                    const char *otherwise) {
    if (!skin.count) return otherwise;
    const char *const keys[] = {bough_quake_key(import, surface), surface_key(import, surface)};
    for (size_t i = 0; i < BOUGH_COUNT_OF(keys); i++) {
        const char *const *line =
            bsearch(&keys[i], skin.lines, skin.count, LINE_SIZE * sizeof(char *), by_key);
        if (line) return line[SHADER];
    }
    return otherwise;
}
