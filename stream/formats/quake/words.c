#include "words_internal.h"

#include <stdlib.h>

#define NO_BREAK_SPACE "\xC2\xA0" // as in text that was copied from a web page

// Names in these files are ASCII, so no more than that is kept.
static QuakeSpan narrowed(QuakeImport *import, QuakeSpan wide) {
    size_t count = wide.size / 2 - 1, low = wide.bytes[0] == 0xFE;
    uint8_t *text = bough_quake_scratch(import, count, 1);
    for (size_t i = 0; text && i < count; i++) {
        const uint8_t *unit = wide.bytes + 2 + 2 * i;
        text[i] = unit[1 - low] ? '?' : unit[low];
    }
    return (QuakeSpan){text, text ? count : 0};
}

QuakeWords bough_quake_words(QuakeImport *import, QuakeSpan text) {
    if (quake_starts_with(text.bytes, text.size, "\xFF\xFE") ||
        quake_starts_with(text.bytes, text.size, "\xFE\xFF"))
        text = narrowed(import, text);
    if (!text.size) text.bytes = (const uint8_t *)"";
    const char *start = (const char *)text.bytes, *end = memchr(start, '\0', text.size);
    size_t mark = quake_starts_with(text.bytes, text.size, "\xEF\xBB\xBF") ? 3 : 0;
    return (QuakeWords){start + mark, end ? end : start + text.size, 1};
}

static bool is_at(const QuakeWords *words, const char pair[2]) {
    return words->end - words->at >= 2 && words->at[0] == pair[0] && words->at[1] == pair[1];
}

static bool ends_line(const QuakeWords *words) {
    return words->at == words->end || *words->at == '\n' || *words->at == '\r';
}

static void step(QuakeWords *words) {
    words->line += ends_line(words) && !is_at(words, "\r\n");
    words->at++;
}

static void skip_space(QuakeWords *words, bool past_lines) {
    while (words->at < words->end && (past_lines || !ends_line(words))) {
        if (is_at(words, "//")) {
            while (!ends_line(words)) words->at++;
        } else if (is_at(words, "/*")) {
            for (words->at += 2; words->at < words->end && !is_at(words, "*/");) step(words);
            if (words->at < words->end) words->at += 2;
        } else if (is_at(words, NO_BREAK_SPACE)) {
            words->at += 2;
        } else if ((unsigned char)*words->at <= ' ') {
            step(words);
        } else {
            break;
        }
    }
}

static bool stands_alone(char c) {
    return c == '{' || c == '}' || c == '(' || c == ')';
}

QuakeWord bough_quake_word(QuakeWords *words) {
    skip_space(words, true);
    if (words->at == words->end) return (QuakeWord){0};
    const char *start = words->at++;
    if (*start == '"') {
        while (words->at < words->end && *words->at != '"') step(words);
        QuakeWord word = {start + 1, (size_t)(words->at - start) - 1, true};
        words->at += words->at < words->end;
        return word;
    }
    // A bracket may be part of a file's name, but not of a number.
    bool is_number = strchr("0123456789.-", *start);
    while (!stands_alone(*start) && words->at < words->end && (unsigned char)*words->at > ' ' &&
           !is_at(words, NO_BREAK_SPACE) && *words->at != '{' && *words->at != '}' &&
           !(is_number && (*words->at == ')' || is_at(words, "//"))))
        words->at++;
    return (QuakeWord){start, (size_t)(words->at - start), false};
}

QuakeWord bough_quake_word_on_line(QuakeWords *words) {
    skip_space(words, false);
    if (ends_line(words) || *words->at == '{' || *words->at == '}') return (QuakeWord){0};
    return bough_quake_word(words);
}

void bough_quake_skip_line(QuakeWords *words) {
    while (bough_quake_word_on_line(words).text) continue;
}

bool bough_quake_word_is(QuakeWord word, const char *text) {
    return word.text && !word.is_quoted && word.length == strlen(text) &&
           bough_ncasecmp(word.text, text, word.length) == 0;
}

bool bough_quake_word_number(QuakeWord word, double *number) {
    char text[64], *end;
    if (!word.length || word.length >= sizeof text) return false;
    memcpy(text, word.text, word.length);
    text[word.length] = '\0';
    double value = strtod(text, &end);
    if (*end || !(fabs(value) < 1e10)) return false;
    *number = value;
    return true;
}
