// Showing users' text, which may be any bytes.
#pragma once

#include "api.h"

BOUGH_BEGIN_API

// The length in bytes of the UTF-8 character that starts `text`, or 0 if none does (the final NUL
// is none). Stores its code point if `code` is not NULL.
size_t bough_utf8_decode(const char *text, uint32_t *code);

// Copies `text`, writing control characters and bytes that are not UTF-8 as \xNN. What does not
// fit in `size` bytes (at least 8) is cut and ends in "...". Returns `out`.
char *bough_printable(char *out, size_t size, const char *text);

// Finds the likeliest meaning of a misspelt word: set `word`, offer every candidate, read `best`.
typedef struct BoughSuggestion {
    const char *word;
    const char *best; // NULL while no candidate is near
    size_t distance;
} BoughSuggestion;

void bough_suggest(BoughSuggestion *suggestion, const char *candidate);

BOUGH_END_API
