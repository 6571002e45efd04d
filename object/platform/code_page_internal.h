// The system's converters from old encodings to UTF-8.
#pragma once

#include "../api.h"

typedef struct BoughCodePage BoughCodePage;

// By a name such as "CP1252". NULL if the system has no such encoding. It is slow.
BoughCodePage *bough_code_page_open(const char *name);
// Returns text to free, or NULL if memory runs out. A byte that the page lacks becomes U+FFFD.
char *bough_code_page_decode(BoughCodePage *page, const char *text);
void bough_code_page_close(BoughCodePage *page);

// From UTF-8 to the code page of this name, with a NUL. False if that lacks a character, or the
// result is longer than `size`.
bool bough_code_page_encode(const char *name, const char *text, char *out, size_t size);
