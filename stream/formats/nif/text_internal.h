// A file's blocks as text, which docs/nif-writing.md describes.
#pragma once

#include "../../../object/text/number_internal.h"
#include "walk_internal.h"

#define NIF_TEXT_HEADING "NIF blocks"

enum {
    NIF_TEXT_VERSION = 1
};

bool bough_nif_write_text(BoughWriteContext *context, NifFile *file);
// Free the file either way.
bool bough_nif_read_text(NifFile *file, BoughReadContext *context, const uint8_t *text,
                         size_t size);
// Whether it starts with the heading, past any comments.
bool bough_nif_is_text(const uint8_t *text, size_t size);

// One number, so that it reads back with the same bits. Returns `out`.
const char *bough_nif_print_cell(char out[BOUGH_NUMBER_SIZE], char cell, const uint8_t *bytes);

// text_words.c: the words of the text, apart by spaces and comments.

typedef struct NifScanner {
    NifFile *file;
    const char *at, *end;
    const char *line_start;
    size_t line;
    // The word at hand, which is empty at the end. Each of [ ] { } is one by itself.
    const char *word;
    size_t length;
    BOUGH_VECTOR(uint8_t) bytes; // of the value being read; free its items
} NifScanner;

// Starts at the first word.
NifScanner bough_nif_scanner(NifFile *file, const uint8_t *text, size_t size);
void bough_nif_next_word(NifScanner *scanner);
// Moves on if this is the word at hand.
bool bough_nif_accept(NifScanner *scanner, const char *word);
// These fail at the word at hand. The first says that `wanted` should be there.
bool bough_nif_fail_word(NifScanner *scanner, const char *wanted);
bool bough_nif_fail_here(NifScanner *scanner, const char *format, ...) BOUGH_PRINTF(2, 3);
// Each adds to `bytes`, and moves on.
bool bough_nif_scan_cell(NifScanner *scanner, char cell);
bool bough_nif_scan_text(NifScanner *scanner);
bool bough_nif_scan_hex(NifScanner *scanner);
