#pragma once

#include <stdio.h>

enum {
    BOUGH_WORDS_SIZE = 600
};

// Windows' own words for one of its errors, in the user's language.
void bough_spell_failure(unsigned long code, char words[BOUGH_WORDS_SIZE]);
