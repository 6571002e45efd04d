// The words of the games' text: scripts of shaders, entities, skins and lists of animations.
// Comments are as in C, a brace or a bracket is a word by itself, and quotes make one of several.
#pragma once

#include "import_internal.h"

typedef struct QuakeWords {
    const char *at, *end;
    size_t line; // of `at`, from 1
} QuakeWords;

typedef struct QuakeWord {
    const char *text; // NULL at the end; no NUL follows it
    size_t length;
    bool is_quoted;
} QuakeWord;

// The text ends at any NUL. One in UTF-16 is converted.
QuakeWords bough_quake_words(QuakeImport *import, QuakeSpan text);
QuakeWord bough_quake_word(QuakeWords *words);
// The same, but it stops at the end of the line, and before a brace.
QuakeWord bough_quake_word_on_line(QuakeWords *words);
void bough_quake_skip_line(QuakeWords *words);
// In any case of letters, and not in quotes.
bool bough_quake_word_is(QuakeWord word, const char *text);
// False, leaving `number` alone, unless the whole word is a number of a moderate size.
bool bough_quake_word_number(QuakeWord word, double *number);

static inline const char *quake_word_text(QuakeImport *import, QuakeWord word) {
    return bough_quake_text(import, word.text, word.length);
}
