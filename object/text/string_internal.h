// What <string.h> lacks in ISO C. Case is that of ASCII letters alone, whatever the locale.
#pragma once

#include "../api.h"

#include <string.h>

static inline int bough_fold_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

// Like strncmp, ignoring case.
static inline int bough_ncasecmp(const char *a, const char *b, size_t most) {
    for (; most; a++, b++, most--) {
        int order = bough_fold_case(*a) - bough_fold_case(*b);
        if (order || !*a) return order;
    }
    return 0;
}

// Like strcmp, ignoring case.
static inline int bough_casecmp(const char *a, const char *b) {
    return bough_ncasecmp(a, b, SIZE_MAX);
}

// Like strstr, ignoring case. For short words: it may compare all of one at every place.
static inline const char *bough_casestr(const char *text, const char *word) {
    for (size_t length = strlen(word); bough_ncasecmp(text, word, length) != 0; text++)
        if (!*text) return NULL;
    return text;
}

// Copies, and returns the end of the copy.
static inline void *bough_put_bytes(void *out, const void *bytes, size_t size) {
    return (char *)memcpy(out, bytes, size) + size;
}

// Copies `text` and its NUL, and returns where that NUL went.
static inline char *bough_put_text(char *out, const char *text) {
    return (char *)bough_put_bytes(out, text, strlen(text) + 1) - 1;
}
