// For the text files of the framework, whose numbers are the same in every locale.
#pragma once

#include "../../../object/error.h"
#include "../../../object/text/number_internal.h"

// False unless the whole text is a finite number.
bool bough_plain_parse(const char *text, double *number);
// The fewest digits that read back as the same double, or the same float. Returns `out`.
char *bough_plain_format(char out[BOUGH_NUMBER_SIZE], double number, bool single);

// Each ends what it returns with a NUL, and moves `rest` on. NULL at the end of the text.
char *bough_plain_line(char **rest);
char *bough_plain_word(char **rest);
// Cuts the spaces from the end, and returns what follows those at the start.
char *bough_plain_trim(char *text);
// Reads a text file, less any byte order mark. Fails if it has a NUL. Free it with bough_free.
char *bough_plain_read(const char *path, BoughError *error);
// True for a name that is one word: letters, digits, '_', '.' and '-', or anything past ASCII.
bool bough_plain_check_name(const char *name, const char *of_what, BoughError *error);
