// Finding comments in YAML, which a parser would silently drop.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A NUL follows the `size` bytes. A # within quotes or a block of text, as in GLSL, is no comment.
bool has_comments(const char *text, size_t size);
