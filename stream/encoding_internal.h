#pragma once

#include "encoding.h"

// The reverse of bough_decode_text. Fails if the code page lacks one of the characters.
char *bough_encode_text(const char *text, const char *encoding, BoughError *error);
