// Names in old games' files, which are in a Windows code page that the file does not state.
#pragma once

#include "../object/error.h"

BOUGH_BEGIN_API

// `text` as UTF-8, to be freed with bough_free. `encoding` is "windows-1252" (or NULL),
// "windows-1250", "windows-1251", "shift-jis", or another that iconv knows. Text that is UTF-8
// already is copied as it is, and a byte that the code page lacks becomes U+FFFD.
char *bough_decode_text(const char *text, const char *encoding, BoughError *error);

BOUGH_END_API
