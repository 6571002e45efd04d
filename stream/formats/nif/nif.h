// Working on the blocks of a NIF or KF file, with all that a scene leaves out of them. These take
// the bytes of such a file, as bough_read_file or bough_save_memory gives them.
#pragma once

#include "../../../object/compare.h"
#include "../../file.h"

BOUGH_BEGIN_API

// As bough_compare, but by block and field: a difference's path is such as "block 3 (NiNode
// 'Arm')". Blocks are paired by following links from the roots, so one that is added does not make
// all that come after it differ.
ptrdiff_t bough_nif_compare(BoughBytes first, BoughBytes second, const BoughCompareOptions *options,
                            BoughError *error);

// Replaces the paths of textures, in every slot and shader. `pairs` is old, new, old, new and so
// on in UTF-8, and ends with NULL; the first that matches a path is used. An old path matches in
// any case and with either slash: the end of a path, in whole names, or if it ends in a slash the
// start. Just that part is replaced. `encoding` is as for bough_decode_text.
//
// Adds each pair's number of uses to `counts`, which may be NULL. On success `file->data` is freed,
// and replaced.
bool bough_nif_replace_textures(BoughBytes *file, const char *const *pairs, const char *encoding,
                                size_t *counts, BoughError *error);

BOUGH_END_API
