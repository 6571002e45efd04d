// What convert and diff do to the blocks of NIF files.
#pragma once

#include "cli.h"

// --replace-texture.
extern const Option replacing_options[];
bool replaces_textures(void);
// Before and after all the files. Each returns an exit status; the second is given that of the
// work.
int start_replacing(void);
int finish_replacing(int status);
// As load_with_progress, with the textures replaced.
void *load_replacing(const char *path, BoughLoadOptions options, BoughError *error);

// Whether saving in this format, by name or suffix, gives the file at `path` back in its own.
bool is_nif_again(const char *path, const char *format);
// As bough_nif_compare, for two scenes that were loaded from `paths`.
ptrdiff_t compare_blocks(void *first, void *second, char *const paths[2],
                         const BoughCompareOptions *options, BoughError *error);
